"""Plain data about the table: its dimensions and shape, balls, racks, moves and events."""

"""Plain values that every other package shares: the table, balls, moves, rulings, input frames."""

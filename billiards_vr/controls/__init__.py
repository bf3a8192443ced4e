"""Plain data that passes between the player and the game: input frames, panels, haptics."""

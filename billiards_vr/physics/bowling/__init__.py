"""A ten-pin lane: its sizes, its PyBullet world, and why a ball hooks."""

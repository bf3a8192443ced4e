"""The player in the bar: turns input frames into walking, grabbing and moves."""

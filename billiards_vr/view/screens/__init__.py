"""Draws the two wall screens, each on a texture of its own, and only when it has changed."""

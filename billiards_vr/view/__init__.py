"""Draws the game with Panda3D. It reads the game's state and decides nothing."""

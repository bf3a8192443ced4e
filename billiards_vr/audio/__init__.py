"""Plays the game's sounds. It reads a frozen state and decides nothing."""

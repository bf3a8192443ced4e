"""Chooses shots by trying them in the physics, for the computer's player and for the coach."""

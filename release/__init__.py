"""Builds the downloads for players who have no Python, and checks them."""

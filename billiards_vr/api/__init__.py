"""Plays scenes with no display, and reports on them as values, text, JSON or a plot."""

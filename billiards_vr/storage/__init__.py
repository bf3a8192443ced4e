"""Reads and writes files: scenes, saved games, settings, the bar's layout and crash reports."""

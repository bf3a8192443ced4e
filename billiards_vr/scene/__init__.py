"""Reads scene files and the bar's layout."""

"""Menus, hints and help, and the words for all that the bar and the rules say."""

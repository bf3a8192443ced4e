"""Starts the game in a download, which holds this package as `billiards_vr_launcher`.

The programs that a player opens, windows.c and linux.c, run it. It needs only the standard
library, so that it can still say what is wrong when the game cannot be imported.
"""

"""The games, one class each, behind one protocol. Nothing here knows of time or a display."""

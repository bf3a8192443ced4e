"""Wires the parts together, and runs the frame loops."""

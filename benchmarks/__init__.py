"""Measurements of speed, accuracy, strength and reliability, each against its target."""

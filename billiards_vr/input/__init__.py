"""Adapters that turn a device into input frames."""

"""Easing and smoothing, for animation."""

import math


def eased(share: float) -> float:
    """Ease in and out, from 0 to 1."""
    return (1 - math.cos(math.pi * min(1.0, max(0.0, share)))) / 2


def smoothed_share(seconds: float, lag: float) -> float:
    """Exponential smoothing: the share of a gap closed in `seconds`, with time constant `lag`."""
    return 1 - math.exp(-seconds / lag)


def move_toward(value: float, target: float, most: float) -> float:
    """Move a value toward a target, by no more than `most`."""
    return target if abs(target - value) <= most else value + math.copysign(most, target - value)

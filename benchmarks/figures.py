"""How a benchmark judges and words its figures."""

import math
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def interval(successes: int, tries: int) -> tuple[float, float]:
    """Wilson's, at 95%, for the share of successes."""
    middle = successes + _Z**2 / 2
    half = _Z * math.sqrt(successes * (tries - successes) / tries + _Z**2 / 4)
    return (middle - half) / (tries + _Z**2), (middle + half) / (tries + _Z**2)

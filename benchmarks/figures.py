"""Prints whether figures meet their targets, and gives confidence intervals."""

import math
from collections.abc import Mapping
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def judge(results: Mapping[str, bool]) -> int:
    """Print each line with its verdict. Returns the exit status."""
    for line, is_met in results.items():
        print(f"{line}: {verdict(is_met)}")
    return 0 if all(results.values()) else 1


def interval(successes: int, tries: int) -> tuple[float, float]:
    """Wilson's 95% interval for the share of successes."""
    middle = successes + _Z**2 / 2
    half = _Z * math.sqrt(successes * (tries - successes) / tries + _Z**2 / 4)
    return (middle - half) / (tries + _Z**2), (middle + half) / (tries + _Z**2)

"""Prints whether figures meet their targets, and gives confidence intervals."""

import math
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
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


def report(what: str, outcomes: Sequence[bool], least: float = 0.0, most: float = 1.0) -> bool:
    """Prints the share of successes. Returns whether it is within its target."""
    successes, tries = sum(outcomes), len(outcomes)
    low, high = interval(successes, tries)
    is_met = least <= successes / tries <= most
    target = f"; target {least:.0%} to {most:.0%}: {verdict(is_met)}" if least else ""
    share = f"{successes / tries:.1%} ({low:.1%} to {high:.1%})"
    print(f"{what}: {successes} of {tries}, {share}{target}", flush=True)
    return is_met


def run_parts(parts: Mapping[str, Callable[[], Iterable[bool]]]) -> int:
    """Runs those that the command line names, or else all. Returns the exit status."""
    if unknown := [name for name in sys.argv[1:] if name not in parts]:
        print(f"{unknown[0]} is not a part; use {', '.join(parts)}", file=sys.stderr)
        return 2
    verdicts = [is_met for name in sys.argv[1:] or parts for is_met in parts[name]()]
    return 0 if all(verdicts) else 1

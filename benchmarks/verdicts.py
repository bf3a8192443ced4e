"""Prints figures beside their targets."""

from collections.abc import Mapping


def judge(results: Mapping[str, bool]) -> int:
    """Each line, and whether its target is met. Returns the exit status."""
    for line, is_met in results.items():
        print(f"{line}: {'met' if is_met else 'MISSED'}")
    return 0 if all(results.values()) else 1

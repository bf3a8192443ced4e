"""Balls and numbers in words, and which table's players say what."""

from collections import Counter
from collections.abc import Sequence

from billiards_vr.model.balls import Ball
from billiards_vr.model.table import TableSpec

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def is_british(table: TableSpec) -> bool:
    """Whether its players pot a ball in the middle pocket, and screw back off a cushion."""
    return Ball("black") in table.balls


def table_in_words(name: str) -> str:
    """As in "7 ft"."""
    return name.replace("ft", " ft")


def counted(number: int, noun: str) -> str:
    """As in "1 point" and "4 points"."""
    return f"{number} {noun}{'s' * (number != 1)}"


def spelled(number: int, noun: str) -> str:
    """As in "no cushions", "one cushion" and "two reds"."""
    return f"{_NUMBERS[number] if number < len(_NUMBERS) else number} {noun}{'s' * (number != 1)}"


def signed(number: int) -> str:
    """As in "2" and "minus 2"."""
    return f"minus {-number}" if number < 0 else str(number)


def listed(words: Sequence[str]) -> str:
    """As in "3, 5 and 11"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def balls_in_words(balls: Sequence[Ball]) -> str:
    """As in "the 3 and 5", or "two reds and the black"."""
    if all(ball.number for ball in balls):
        return f"the {listed(balls)}"
    alike = Counter(ball.noun for ball in balls)
    return listed(
        [
            spelled(alike[noun], noun) if alike[noun] > 1 else ball.phrase
            for noun, ball in {ball.noun: ball for ball in balls}.items()
        ]
    )

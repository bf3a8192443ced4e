"""Breaks the words of a page or a sign into lines."""

import re
import textwrap
from itertools import chain

_CLAUSE_ENDS = [re.compile(f"(?<=[{mark}]) ") for mark in ".:,"]


def wrapped(words: str, columns: int) -> list[str]:
    return [line for paragraph in words.splitlines() for line in _lines_of(paragraph, columns)]


def _lines_of(paragraph: str, columns: int) -> list[str]:
    """The fewest. They end where sentences or clauses do if they can, and are otherwise even."""
    fewest = textwrap.wrap(paragraph, columns, break_on_hyphens=False)
    if len(fewest) < 2:
        return fewest
    widths = range(max(1, len(paragraph) // len(fewest)), columns + 1, 2)
    ways = chain(
        (_broken_at(ends, paragraph, columns) for ends in _CLAUSE_ENDS),
        (
            textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)
            for width in widths
        ),
    )
    for lines in ways:
        if len(lines) == len(fewest) and max(map(len, lines)) <= columns:
            return lines
    return fewest


def _broken_at(ends: re.Pattern[str], paragraph: str, columns: int) -> list[str]:
    """Each line has as many parts as fit. A part that is too long stays whole."""
    first, *parts = ends.split(paragraph)
    lines = [first]
    for part in parts:
        if len(joined := f"{lines[-1]} {part}") <= columns:
            lines[-1] = joined
        else:
            lines.append(part)
    return lines

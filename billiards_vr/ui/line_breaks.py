"""Breaks the words of a page or a sign into lines."""

import re
import textwrap
from itertools import chain


def wrapped(words: str, columns: int) -> list[str]:
    return [line for paragraph in words.splitlines() for line in _lines_of(paragraph, columns)]


def _lines_of(paragraph: str, columns: int) -> list[str]:
    """The fewest. They end where sentences or clauses do if they can, and are otherwise even."""
    fewest = textwrap.wrap(paragraph, columns, break_on_hyphens=False)
    if len(fewest) < 2:
        return fewest
    widths = range(max(1, len(paragraph) // len(fewest)), columns + 1, 2)
    ways = chain(
        (_broken_after(mark, paragraph, columns) for mark in ".:,"),
        (
            textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)
            for width in widths
        ),
    )
    for lines in ways:
        if len(lines) == len(fewest) and max(map(len, lines)) <= columns:
            return lines
    return fewest


def _broken_after(mark: str, paragraph: str, columns: int) -> list[str]:
    """Each line has as many parts as fit. A part that is too long stays whole."""
    first, *parts = re.split(f"(?<=[{mark}]) ", paragraph)
    lines = [first]
    for part in parts:
        if len(joined := f"{lines[-1]} {part}") <= columns:
            lines[-1] = joined
        else:
            lines.append(part)
    return lines

"""The error that all bad input raises, and a safe way to show that input in it."""

import reprlib

_brief = reprlib.Repr()
_brief.maxstring, _brief.maxlevel = 40, 1


class GoFishError(ValueError):
    """Bad input. It has changed nothing."""


def quoted(value: object) -> str:
    """Short, on one line, and with its control characters escaped."""
    try:
        return _brief.repr(value)
    except ValueError:  # Python refuses to write out an integer of thousands of digits
        return "a huge number"

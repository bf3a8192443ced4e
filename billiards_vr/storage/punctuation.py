"""Reads past what word processors and web pages put in place of plain characters."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from billiards_vr.errors import SceneError

_Read = TypeVar("_Read")

_DOUBLE, _SINGLE, _SPACES = "\u201c\u201d\u201e", "\u2018\u2019", "\u00a0\u2009\u202f\u3000"
_PLAIN = str.maketrans(
    dict.fromkeys(_DOUBLE, '"')
    | dict.fromkeys(_SINGLE, "'")
    | dict.fromkeys("\u2212\u2013", "-")
    | dict.fromkeys(_SPACES, " ")
    | dict.fromkeys("\ufeff\u200b\x1a", None)
)

# Each ends with its line or its file if it is not closed, so no character is scanned twice.
STRING_OR_COMMENT = "|".join(
    (
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}',
        r"'''(?:[^']|'(?!''))*+'{0,5}",
        r'"(?:[^"\\\n]|\\.)*+"?',
        r"'[^'\n]*+'?",
        r"#.*",
    )
)
"""A pattern for the parts of TOML that may hold any character."""

_ENDS_A_STRING = rf"(?=[ \t{_SPACES}]*+(?:[,.\]}}=#]|$))"
_PIECE = (
    rf"(?m)(?P<kept>{STRING_OR_COMMENT})"
    rf'|[{_DOUBLE}](?P<double>.*?)(?:["{_DOUBLE}]{_ENDS_A_STRING}|(?P<unclosed_double>$))'
    rf"|[{_SINGLE}](?P<single>.*?)(?:['{_SINGLE}]{_ENDS_A_STRING}|(?P<unclosed_single>$))"
    r"|[^\x00-\x7f]"
)


def plain(text: str) -> str:
    """Convert to straight quotes, ordinary spaces and hyphens, and Unix line ends."""
    return _with_unix_line_ends(text.translate(_PLAIN))


def plain_outside_strings(text: str) -> str:
    """As `plain`, but not inside strings or comments, so valid TOML or JSON keeps its meaning."""
    text = _with_unix_line_ends(text.replace("\x1a", ""))
    return text if text.isascii() else re.sub(_PIECE, _plain_piece, text)


def read_as_meant(text: str, read: Callable[[str], _Read]) -> _Read:
    """Strings are taken as written. If `read` refuses that, every curly quote counts as straight.

    So a string may also open with one kind of quote, and close with the other.
    """
    written = plain_outside_strings(text)
    try:
        return read(written)
    except SceneError:
        if (all_plain := plain(text)) != written:
            with suppress(SceneError):
                return read(all_plain)
        raise


def _with_unix_line_ends(text: str) -> str:
    return re.sub(r"\r+\n?", lambda ends: "\n" * (ends[0][-1] == "\n" or len(ends[0])), text)


def _plain_piece(piece: re.Match[str]) -> str:
    match piece.lastgroup:
        case "kept":
            return piece[0]
        case "double":
            return f'"{piece["double"]}"'
        case "single":
            return f"'{piece['single']}'"
    return piece[0].translate(_PLAIN)

"""Converts between a file's bytes, its text, and the TOML or JSON tables in it."""

import json
import math
import os
import re
import tomllib
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any

import charset_normalizer

from billiards_vr.errors import SceneError

MAX_BYTES = 1_000_000

# The encodings that a file may have, by charset_normalizer's name, and the codec for each. Latin-1
# stands for Windows-1252, which the library would rule out for any of its five unassigned bytes.
_CODECS = {"utf_8": "utf-8", "utf_16": "utf-16", "latin_1": "cp1252"}

# What word processors and web pages put in place of plain characters.
_PLAIN = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u2212\u2013", "-")
    | dict.fromkeys("\u00a0\u2009\u202f\u3000", " ")
    | dict.fromkeys("\ufeff\u200b\x1a", None)
)
_TOO_LONG = "is larger than the limit of 1 MB"
_TOO_DEEP = "holds a value that is too long or too deeply nested"


def read_text(path: str | os.PathLike[str]) -> str:
    """Of a file in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise SceneError(f"{path}: cannot be read: {error.strerror}") from None
    if len(data) > MAX_BYTES:
        raise SceneError(f"{path}: {_TOO_LONG}")
    # Its statistics misjudge a short file with one accent, so a sample of one byte and no threshold
    # turn them off. What is left is the byte-order mark, and whether the whole file is valid.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=list(_CODECS),
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None or "\0" in (text := data.decode(_CODECS[match.encoding], errors="replace")):
        raise SceneError(f"{path}: is not a text file; save it as UTF-8")
    return text


def plain(text: str) -> str:
    """With straight quotes, ordinary spaces and hyphens, and Unix line ends."""
    return re.sub(r"\r+\n|\r", "\n", text.translate(_PLAIN))


def escaped(text: str) -> str:
    """TOML whose strings survive `plain`, though a name in one holds a curly quote."""
    return text.translate({code: f"\\u{code:04x}" for code in _PLAIN})


def toml_text(document: Mapping[str, Any]) -> str:
    """TOML that `parse_toml` reads back exactly, to the last bit of every float.

    An enum is written as its value, and a key whose value is None is left out. A list of values,
    or a table within a table, takes one line.
    """
    import tomlkit  # here, since it takes 20 ms and the launch does not need it

    def converted(value: Any, depth: int) -> Any:
        if isinstance(value, Mapping):
            table = tomlkit.inline_table() if depth > 1 else tomlkit.table()
            for key, item in value.items():
                if item is not None:
                    table[key] = converted(item, depth + 1)
            return table
        if isinstance(value, list | tuple):
            return [converted(item, depth) for item in value]
        return value.value if isinstance(value, Enum) else value

    sections = {key: converted(value, 1) for key, value in document.items() if value is not None}
    return escaped(tomlkit.dumps(sections))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    if len(text) > MAX_BYTES:
        raise SceneError(f"{name}: {_TOO_LONG}")
    text = plain(text)
    try:
        tables = tomllib.loads(text)
        repr(tables)  # TOML can hold numbers and depths that Python refuses to write in a message
        return tables
    except tomllib.TOMLDecodeError as error:
        raise SceneError(f"{name}: is not valid TOML: {error}{_quote(text, error)}") from None
    except (RecursionError, ValueError):
        raise SceneError(f"{name}: {_TOO_DEEP}") from None


def parse_json(text: str, name: str) -> dict[str, Any]:
    try:
        tables = json.loads(plain(text))
    except json.JSONDecodeError as error:
        raise SceneError(f"{name}: is not valid JSON: {error}") from None
    except (RecursionError, ValueError):
        raise SceneError(f"{name}: {_TOO_DEEP}") from None
    if not isinstance(tables, dict):
        raise SceneError(f"{name}: is not a JSON object")
    return tables


def _quote(text: str, error: tomllib.TOMLDecodeError) -> str:
    """The line that the parser stopped at, which shows the key."""
    found = re.search(r"at line (\d+)", str(error))
    lines = text.split("\n") if found else text.rstrip().split("\n")
    line = lines[int(found[1]) - 1 if found else -1].strip()
    return f": {line[:80]!r}" if line else ""

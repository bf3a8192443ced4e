"""Converts between a file's bytes, its text, and the TOML or JSON tables in it."""

import json
import math
import os
import re
import tomllib
from collections.abc import Callable, Mapping
from enum import Enum
from pathlib import Path
from typing import Any, TypeVar

import charset_normalizer

from billiards_vr.errors import SceneError
from billiards_vr.storage.punctuation import STRING_OR_COMMENT, read_as_meant

_Read = TypeVar("_Read")

MAX_BYTES = 1_000_000
MAX_KEY_PARTS = 8
"""The most parts in a dotted key. The parser's time and memory grow with their square."""

# The encodings that a file may have, by charset_normalizer's name, and the codec for each. Latin-1
# stands for Windows-1252, which the library would rule out for any of its five unassigned bytes.
_CODECS = {"utf_8": "utf-8", "utf_16": "utf-16", "latin_1": "cp1252"}

_TOO_LONG = "is larger than the limit of 1 MB"
_TOO_DEEP = "holds a value that is too long or too deeply nested"


def read_text(path: str | os.PathLike[str]) -> str:
    """Read a file in UTF-8, in UTF-16 with a byte-order mark, or in Windows-1252."""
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
    return tomlkit.dumps(sections)


def read_toml(text: str, name: str, read: Callable[[dict[str, Any], str], _Read]) -> _Read:
    """`read` is given the tables, and the valid TOML that holds them. It may raise SceneError."""
    if len(text) > MAX_BYTES:
        raise SceneError(f"{name}: {_TOO_LONG}")
    return read_as_meant(text, lambda toml: read(_toml_tables(toml, name), toml))


def parse_toml(text: str, name: str) -> dict[str, Any]:
    return read_toml(text, name, lambda tables, _: tables)


def parse_json(text: str, name: str) -> dict[str, Any]:
    return read_as_meant(text, lambda meant: _json_tables(meant, name))


def _toml_tables(text: str, name: str) -> dict[str, Any]:
    _refuse_long_keys(text, name)
    try:
        tables = tomllib.loads(text)
        repr(tables)  # TOML can hold numbers and depths that Python refuses to write in a message
        return tables
    except tomllib.TOMLDecodeError as error:
        raise SceneError(f"{name}: is not valid TOML: {error}{_quote(text, error)}") from None
    except (RecursionError, ValueError):
        raise SceneError(f"{name}: {_TOO_DEEP}") from None


def _refuse_long_keys(text: str, name: str) -> None:
    # A quoted part counts as one, whatever it holds.
    bare = re.sub(STRING_OR_COMMENT, lambda found: "_" + "\n" * found[0].count("\n"), text)
    if key := re.search(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_KEY_PARTS}}}", bare):
        line = bare.count("\n", 0, key.start()) + 1
        raise SceneError(
            f"{name}: line {line}: a key is over the limit of {MAX_KEY_PARTS} dotted parts"
        )


def _json_tables(text: str, name: str) -> dict[str, Any]:
    try:
        tables = json.loads(text)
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

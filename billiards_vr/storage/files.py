"""Reads, writes and sets aside the player's files, so that none is half written or lost."""

import os
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, TypeVar

from billiards_vr.storage.schema import FORMAT, shown
from billiards_vr.storage.text import read_text, read_toml

_Read = TypeVar("_Read")

DAMAGED = ".damaged-"
"""Part of the name of every file that has been set aside."""

_PAUSES = (0.01, 0.03, 0.1, 0.3)  # seconds
_DRAFT = ".billiards-vr-draft"


class UnusableFileError(Exception):
    """The file is there, is not damaged, and cannot be used. It must be left alone."""


def read_stored(
    path: Path, parse: Callable[[str, str], dict[str, Any]]
) -> tuple[dict[str, Any], str]:
    """Read a file that the game stored, and return its parsed contents and its text.

    Raises SceneError if it is damaged, UnusableFileError, or FileNotFoundError.
    """
    text = _stored_text(path)
    return _unless_newer(parse(text, str(path)), path), text


def read_stored_toml(path: Path, read: Callable[[dict[str, Any], str], _Read]) -> _Read:
    """Pass a stored TOML file's contents and text to `read`. It raises as `read_stored` does."""
    return read_toml(
        _stored_text(path), str(path), lambda tables, text: read(_unless_newer(tables, path), text)
    )


def set_aside(path: Path) -> str:
    """Move a damaged file out of the way. Returns its new name."""
    names = (path.with_name(f"{path.stem}{DAMAGED}{number}{path.suffix}") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    try:
        path.rename(aside)
    except OSError as error:
        raise UnusableFileError(
            f"{path}: is damaged, and cannot be moved: {error.strerror}"
        ) from None
    return aside.name


def set_aside_with_a_message(path: Path, damage: Exception) -> str:
    """Move a damaged file out of the way, and return what to tell the player."""
    cause = str(damage)
    return f"{cause}{'' if cause.endswith('?') else '.'} It is kept as {set_aside(path)}"


def write_atomically(path: Path, text: str) -> None:
    """A reader finds the old file or the new one, whenever the writer dies."""
    path = _real(path)
    with suppress(FileExistsError):  # a file is in its place, and the write says so
        path.parent.mkdir(parents=True, exist_ok=True)
    try:
        _write_and_rename(path, text)
    except FileNotFoundError:  # another window has just started, and swept the folder
        _write_and_rename(path, text)


def sweep(folder: Path) -> None:
    """Delete the temporary files left by processes that were killed as they wrote."""
    with suppress(OSError):
        for draft in folder.glob(f".*{_DRAFT}"):
            draft.unlink(missing_ok=True)


def sweep_beside(path: Path) -> None:
    sweep(_real(path).parent)


def _stored_text(path: Path) -> str:
    try:
        with path.open("rb"):
            return read_text(path)
    except (FileNotFoundError, NotADirectoryError):
        raise FileNotFoundError(path) from None
    except OSError as error:
        raise UnusableFileError(f"{path}: cannot be read: {error.strerror}") from None


def _unless_newer(tables: dict[str, Any], path: Path) -> dict[str, Any]:
    if isinstance(version := tables.get("format"), int) and version > FORMAT:
        raise UnusableFileError(f"{path}: is from a newer billiards-vr (format {shown(version)})")
    return tables


def _real(path: Path) -> Path:
    """Follow links, so that writing does not replace one. `resolve` would fail on a loop."""
    return Path(os.path.realpath(path))


def _write_and_rename(path: Path, text: str) -> None:
    handle, name = tempfile.mkstemp(_DRAFT, f".{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        replace_patiently(Path(name), path)
    finally:
        Path(name).unlink(missing_ok=True)


def replace_patiently(new: Path, old: Path) -> None:
    """Rename, with retries. Windows refuses while either file is open, as in a virus scanner."""
    for pause in _PAUSES:
        try:
            new.replace(old)
            return
        except PermissionError:
            time.sleep(pause)
    new.replace(old)

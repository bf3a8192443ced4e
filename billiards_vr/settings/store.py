"""Keeps the settings in the user's config folder. No trouble with the file stops the game."""

import os
import tempfile
from itertools import count
from pathlib import Path

import tomlkit
from platformdirs import user_config_path

from billiards_vr.errors import SceneError
from billiards_vr.scene.schema import FORMAT, lookup, validate
from billiards_vr.scene.text import parse_toml, plain, read_text
from billiards_vr.settings.values import Settings


class UnusableFileError(Exception):
    """The file is there, is not damaged, and cannot be used. It must be left alone."""


def settings_path() -> Path:
    return user_config_path("billiards-vr", appauthor=False, roaming=True) / "settings.toml"


def read_settings(path: Path) -> tuple[Settings, str]:
    """The settings and their text. Raises SceneError if the file is damaged."""
    try:
        with path.open("rb"):
            text = read_text(path)
    except FileNotFoundError:
        return Settings(), ""
    except OSError as error:
        raise UnusableFileError(f"{path}: cannot be read: {error.strerror}") from None
    tables = parse_toml(text, str(path))
    if isinstance(version := tables.get("format"), int) and version > FORMAT:
        raise UnusableFileError(f"{path}: is from a newer billiards-vr (format {version})")
    return validate(Settings, tables, str(path)), plain(text)


def load_settings(path: Path) -> tuple[Settings, str | None]:
    """The settings, or the defaults and a line that says why."""
    try:
        try:
            return read_settings(path)[0], None
        except SceneError as damage:
            return Settings(), f"{damage}. It is kept as {_set_aside(path)}; using the defaults"
    except UnusableFileError as error:
        return Settings(), f"{error}; using the defaults"


def save_settings(path: Path, before: Settings, after: Settings) -> str | None:
    """Write what has changed, keeping the file's other lines. Returns any trouble."""
    news = None
    try:
        try:
            document = tomlkit.parse(read_settings(path)[1])
        except SceneError as damage:  # it has been edited since the game began
            news = f"{damage}. It is kept as {_set_aside(path)}"
            document = tomlkit.document()
        old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
        spellings = {lookup(key, new, "key"): key for key in document}
        for name, value in new.items():
            if name not in spellings or value != old[name]:
                document[spellings.get(name, name)] = value
        _write_atomically(path, tomlkit.dumps(document))
    except UnusableFileError as error:
        return f"The settings were not saved. {error}"
    except OSError as error:
        return f"The settings were not saved. {path}: {error.strerror}"
    return news


def _set_aside(path: Path) -> str:
    names = (path.with_name(f"{path.stem}.damaged-{number}.toml") for number in count(1))
    aside = next(name for name in names if not os.path.lexists(name))
    try:
        path.rename(aside)
    except OSError as error:
        raise UnusableFileError(
            f"{path}: is damaged, and cannot be moved: {error.strerror}"
        ) from None
    return aside.name


def _write_atomically(path: Path, text: str) -> None:
    """A reader finds the old file or the new one, whenever the writer dies."""
    path = path.resolve()  # a link into someone's dotfiles stays a link
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(handle)
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)

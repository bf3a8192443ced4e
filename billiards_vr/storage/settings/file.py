"""Keeps the settings in the user's config folder. No trouble with the file stops the game."""

from pathlib import Path
from typing import Any

from platformdirs import user_config_path

from billiards_vr.errors import SceneError
from billiards_vr.storage.files import (
    UnusableFileError,
    read_stored_toml,
    set_aside_with_a_message,
    sweep_beside,
    write_atomically,
)
from billiards_vr.storage.schema import folded, lookup, validate
from billiards_vr.storage.settings.values import Settings


def settings_path() -> Path:
    return user_config_path("billiards-vr", appauthor=False, roaming=True) / "settings.toml"


def read_settings(path: Path) -> tuple[Settings, str]:
    """The settings and their text. Raises SceneError if the file is damaged."""
    try:
        return read_stored_toml(
            path, lambda keys, text: (validate(Settings, keys, str(path)), text)
        )
    except FileNotFoundError:
        return Settings(), ""


def load_settings(path: Path) -> tuple[Settings, str | None]:
    """The settings, or the defaults and a line that says why."""
    sweep_beside(path)
    try:
        try:
            return read_settings(path)[0], None
        except SceneError as damage:
            return Settings(), f"{set_aside_with_a_message(path, damage)}; using the defaults"
    except UnusableFileError as error:
        return Settings(), f"{error}; using the defaults"


def save_settings(path: Path, before: Settings, after: Settings) -> str | None:
    """Write what has changed, keeping the file's other lines, or raise UnusableFileError.

    Returns a line if a damaged file had to be set aside.
    """
    import tomlkit  # here, since it takes 20 ms and the launch does not need it

    message = None
    try:
        try:
            document = tomlkit.parse(read_settings(path)[1])
        except SceneError as damage:  # it has been edited since the game began
            message = set_aside_with_a_message(path, damage)
            document = tomlkit.document()
        old, new = before.model_dump(mode="json"), after.model_dump(mode="json")
        spellings = {lookup(key, new, "key"): key for key in document}
        for name, value in new.items():
            if name not in spellings:
                document[name] = value
            elif value != old[name] and isinstance(value, dict):
                _update(document[spellings[name]], value)
            elif value != old[name]:
                document[spellings[name]] = value
        write_atomically(path, tomlkit.dumps(document))
    except OSError as error:
        raise UnusableFileError(f"{path}: {error.strerror}") from None
    return message


def _update(table: Any, values: dict[str, str]) -> None:
    """Line by line, so that the table keeps its comments and its spellings."""
    spellings = {folded(key): key for key in table}
    for name, value in values.items():
        table[spellings.pop(folded(name), name)] = value
    for key in spellings.values():
        del table[key]

"""Keeps each unfinished game in a file of its own. No trouble with a file stops the game."""

import json
import os
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from billiards_vr.errors import SceneError, UserError
from billiards_vr.model.table import TableSpec
from billiards_vr.storage.background_writer import BackgroundWriter
from billiards_vr.storage.files import (
    DAMAGED,
    UnusableFileError,
    read_stored,
    read_stored_toml,
    set_aside_with_a_message,
    sweep,
    write_atomically,
)
from billiards_vr.storage.record.results import GameResult
from billiards_vr.storage.record.sheet import MatchSheet
from billiards_vr.storage.record.waiting import WAITING, new_waiting_path, write_waiting
from billiards_vr.storage.record_keeper import RecordKeeper
from billiards_vr.storage.scenes.saved import saved_scene, saved_sheet, saved_text
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.scenes.writing import scene_text
from billiards_vr.storage.text import parse_json


def data_folder() -> Path:
    return user_data_path("billiards-vr", appauthor=False, roaming=True)


def new_name() -> str:
    """A file name that is unique even among games begun in one second, in two windows."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}"


@dataclass(frozen=True)
class SavedGame:
    name: str
    scene: Scene
    when: datetime
    sheet: MatchSheet | None = None


class SaveStore:
    """It reads the saved games at once, and writes in the background."""

    def __init__(
        self, folder: Path, check_table: Callable[[TableSpec], None] = lambda table: None
    ) -> None:
        """`check_table` raises UserError for a table that a game could not be resumed on."""
        self._folder, self._check_table = folder, check_table
        self._writer = BackgroundWriter(
            folder, "The game was not saved.", "The game is being saved again."
        )
        self.messages = self._writer.messages
        """Lines for the player. Whoever reads one removes it."""
        self.record = RecordKeeper(folder, self.messages)
        self._games: dict[str, SavedGame] = {}
        self._left_alone: set[Path] = set()
        for kind in ("saves", "screens", "exports", "errors", WAITING):
            sweep(folder / kind)
        for path in self._scene_paths():
            self._read(path, self._open_scene)

    @property
    def is_failing(self) -> bool:
        """Whether some game could not be saved. It is tried again at each save, and on closing."""
        return self._writer.is_failing

    @property
    def games(self) -> list[SavedGame]:
        """The newest first."""
        return sorted(self._games.values(), key=lambda game: game.when, reverse=True)

    def keep(self, name: str, scene: Scene, sheet: MatchSheet | None = None) -> None:
        self._games[name] = SavedGame(name, scene, datetime.now(), sheet)
        path = self._scene_path(name)
        self._writer.save(path, lambda: write_atomically(path, saved_text(scene, sheet)))

    def forget(self, name: str, result: GameResult | None = None) -> None:
        """Delete a saved game, but only once its result, if it has one, is on the disk."""
        after = self.keep_result(result) if result else None
        if self._games.pop(name, None):
            path = self._scene_path(name)
            self._writer.save(path, partial(_delete, path), after)

    def keep_result(self, result: GameResult) -> Path:
        """Save a result. Returns the file in which it waits to enter the record."""
        path = new_waiting_path(self._folder)
        self._writer.save(path, partial(self._write_result, path, result))
        return path

    def archive(self, name: str) -> None:
        """Take a game off the list. Its file moves to `earlier`, and can be opened as a scene.

        It stays while saving fails, since its last position may have yet to be written.
        """
        if not self.is_failing and name in self._games:
            del self._games[name]
            path = self._scene_path(name)
            self._writer.try_once(
                path, partial(_move, path, self._folder / "earlier"), "An old game was not moved."
            )

    def open_screen_game(self, name: str, resume: Callable[[dict[str, Any], str], None]) -> None:
        """`resume` is given the file's tables and path. It raises SceneError if they are wrong."""
        self._read(
            self._screen_path(name),
            lambda path: resume(read_stored(path, parse_json)[0], str(path)),
        )

    def keep_screen_game(
        self, name: str, tables: dict[str, Any], result: GameResult | None = None
    ) -> None:
        """Save a screen's game, but only once its result, if it has one, is on the disk."""
        after = self.keep_result(result) if result else None
        if (path := self._screen_path(name)) not in self._left_alone:
            self._writer.save(path, lambda: write_atomically(path, json.dumps(tables)), after)

    def export(self, scene: Scene) -> None:
        path = self._folder / "exports" / f"{scene.rules}-{new_name()}.toml"
        self._writer.try_once(path, partial(_export, path, scene), "The game was not exported.")

    def close(self) -> None:
        """Waits until all is written."""
        self._writer.close()
        self.record.close()

    def _write_result(self, path: Path, result: GameResult) -> None:
        write_waiting(path, [result])
        self.record.refresh()

    def _scene_paths(self) -> list[Path]:
        try:
            paths = sorted((self._folder / "saves").iterdir())
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            self.messages.append(
                f"The saved games cannot be read. {error.filename}: {error.strerror}"
            )
            return []
        return [path for path in paths if path.suffix == ".toml" and DAMAGED not in path.name]

    def _scene_path(self, name: str) -> Path:
        return self._folder / "saves" / f"{name}.toml"

    def _screen_path(self, name: str) -> Path:
        return self._folder / "screens" / f"{name}.json"

    def _open_scene(self, path: Path) -> None:
        scene, sheet = read_stored_toml(
            path, lambda tables, text: (saved_scene(tables, text, str(path)), saved_sheet(text))
        )
        try:
            self._check_table(scene.table)
        except UserError as error:
            raise SceneError(f"{path}: table: {error}") from None
        when = datetime.fromtimestamp(path.stat().st_mtime)
        self._games[path.stem] = SavedGame(path.stem, scene, when, sheet)

    def _read(self, path: Path, open_game: Callable[[Path], None]) -> None:
        try:
            try:
                open_game(path)
            except SceneError as damage:
                self.messages.append(set_aside_with_a_message(path, damage))
        except UnusableFileError as error:
            self._left_alone.add(path)
            self.messages.append(f"A saved game was left out. {error}")
        except FileNotFoundError:  # there is none yet, or another window has just finished it
            pass


def _export(path: Path, scene: Scene) -> str:
    write_atomically(path, scene_text(scene))
    return f"The game is exported as {path}"


def _move(path: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with suppress(FileNotFoundError):  # another window has finished it, or moved it
        path.replace(folder / path.name)


def _delete(path: Path) -> None:
    if os.path.lexists(path):  # a read-only disk refuses to delete even what is not there
        path.unlink(missing_ok=True)

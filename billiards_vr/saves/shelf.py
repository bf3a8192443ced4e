"""Keeps each unfinished game in a file of its own. No trouble with a file stops the game."""

import json
import secrets
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from billiards_vr.errors import SceneError
from billiards_vr.scene.files import (
    ASIDE,
    UnusableFileError,
    read_kept,
    set_aside,
    write_atomically,
)
from billiards_vr.scene.reading import scene_from
from billiards_vr.scene.scenes import Scene
from billiards_vr.scene.text import parse_json
from billiards_vr.scene.writing import scene_text


def data_folder() -> Path:
    return user_data_path("billiards-vr", appauthor=False, roaming=True)


def new_name() -> str:
    """For a file. Two games that begin in one second, even in two windows, get two."""
    return f"{datetime.now():%Y-%m-%d-%H%M%S}-{secrets.token_hex(3)}"


@dataclass(frozen=True)
class SavedGame:
    name: str
    scene: Scene
    when: datetime


class Shelf:
    """It writes on a thread, in order, since a disk can take longer than a frame."""

    def __init__(self, folder: Path) -> None:
        self.news: deque[str] = deque()
        """Lines for the player. Whoever reads one removes it."""
        self.is_failing = False
        """Whether the last save failed."""
        self._folder = folder
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._games: dict[str, SavedGame] = {}
        self._left_alone: set[Path] = set()
        for path in sorted((folder / "saves").glob("*.toml")):
            if ASIDE not in path.name:
                self._read(path, self._open_scene)

    @property
    def games(self) -> list[SavedGame]:
        """The newest first."""
        return sorted(self._games.values(), key=lambda game: game.when, reverse=True)

    def keep(self, name: str, scene: Scene) -> None:
        self._games[name] = SavedGame(name, scene, datetime.now())
        self._writer.submit(self._save, self._scene_path(name), partial(scene_text, scene))

    def forget(self, name: str) -> None:
        if self._games.pop(name, None):
            self._writer.submit(self._save, self._scene_path(name), None)

    def open_screen_game(self, name: str, resume: Callable[[dict[str, Any], str], None]) -> None:
        """`resume` is given the file's tables and path. It raises SceneError if they are wrong."""
        self._read(
            self._screen_path(name), lambda path: resume(read_kept(path, parse_json)[0], str(path))
        )

    def keep_screen_game(self, name: str, tables: dict[str, Any]) -> None:
        if (path := self._screen_path(name)) not in self._left_alone:
            self._writer.submit(self._save, path, partial(json.dumps, tables))

    def export(self, scene: Scene) -> None:
        self._writer.submit(self._export, scene)

    def close(self) -> None:
        """Waits until all is written."""
        self._writer.shutdown()

    def _scene_path(self, name: str) -> Path:
        return self._folder / "saves" / f"{name}.toml"

    def _screen_path(self, name: str) -> Path:
        return self._folder / "screens" / f"{name}.json"

    def _open_scene(self, path: Path) -> None:
        scene = scene_from(read_kept(path)[0], str(path))
        when = datetime.fromtimestamp(path.stat().st_mtime)
        self._games[path.stem] = SavedGame(path.stem, scene, when)

    def _read(self, path: Path, open_game: Callable[[Path], None]) -> None:
        try:
            try:
                open_game(path)
            except SceneError as damage:
                self.news.append(f"{damage}. It is kept as {set_aside(path)}")
        except UnusableFileError as error:
            self._left_alone.add(path)
            self.news.append(f"A saved game was left out. {error}")
        except FileNotFoundError:  # there is none yet, or another window has just finished it
            pass

    def _save(self, path: Path, text: Callable[[], str] | None) -> None:
        was_failing = self.is_failing
        try:
            write_atomically(path, text()) if text else path.unlink(missing_ok=True)
            self.is_failing = False
        except OSError as error:
            self.is_failing = True
            if not was_failing:
                self.news.append(f"The game was not saved. {path}: {error.strerror}")

    def _export(self, scene: Scene) -> None:
        path = self._folder / "exports" / f"{scene.rules}-{new_name()}.toml"
        try:
            write_atomically(path, scene_text(scene))
            self.news.append(f"The game is exported as {path}")
        except OSError as error:
            self.news.append(f"The game was not exported. {path}: {error.strerror}")

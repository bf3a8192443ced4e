"""Moves waiting results into the database, and replaces a database that is damaged.

A result's file is deleted only once the database has it, and the database takes a game only once.
So a kill at any moment loses nothing, and doubles nothing.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from billiards_vr.errors import SceneError
from billiards_vr.storage.files import UnusableFileError, set_aside, set_aside_with_a_message
from billiards_vr.storage.record.checking import read_waiting
from billiards_vr.storage.record.database import DamagedRecordError, add_results, connected
from billiards_vr.storage.record.results import GameResult
from billiards_vr.storage.record.salvage import salvage
from billiards_vr.storage.record.waiting import (
    DATABASE,
    WAITING,
    new_waiting_path,
    waiting_paths,
    write_waiting,
)

_Read = TypeVar("_Read")


class RecordFiles:
    """`tell` is given a line for the player about each trouble that does not stop the work."""

    def __init__(self, home: Path, tell: Callable[[str], None]) -> None:
        self.path = Path(os.path.realpath(home / DATABASE))  # so that a link stays a link
        self._home, self._tell = home, tell

    def file_results(self) -> None:
        """Move the waiting results into the database. If that fails, they go on waiting."""
        try:
            with _naming_the_file(self.path):
                if waiting_paths(self._home):
                    with self._alone():
                        self._file()
        except UnusableFileError as error:
            self._tell(f"New results are kept, but are not yet in your record. {error}")

    def read(self, query: Callable[[Path], _Read]) -> _Read | None:
        """None if there is no record yet. Raises UnusableFileError if it cannot be read."""
        with _naming_the_file(self.path):
            with suppress(DamagedRecordError):
                return self._read(query)
            with self._alone():
                try:
                    return self._read(query)  # another window may have mended it
                except DamagedRecordError as damage:
                    self._put_aside(damage)
                self._file()
                return self._read(query)

    def _read(self, query: Callable[[Path], _Read]) -> _Read | None:
        try:
            self.path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return query(self.path)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Keeps other windows out. The lock is not on the record, which may have to be moved."""
        (path := self._home / WAITING / "lock").parent.mkdir(exist_ok=True)
        if path.exists() and path.stat().st_size:  # it is an empty database, or it is spoilt
            os.truncate(path, 0)
        with connected(path) as lock:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield

    def _file(self) -> None:
        try:
            self._add_the_waiting()
        except DamagedRecordError as damage:
            self._put_aside(damage)
            self._add_the_waiting()

    def _add_the_waiting(self) -> None:
        files = {path: self._results_in(path) for path in waiting_paths(self._home)}
        if results := [result for some in files.values() for result in some or ()]:
            results.sort(key=lambda result: datetime.fromisoformat(result.ended))
            add_results(self.path, results)
        for path, some in files.items():
            if some is not None:
                path.unlink(missing_ok=True)

    def _results_in(self, path: Path) -> list[GameResult] | None:
        try:
            try:
                return read_waiting(path)
            except SceneError as damage:
                self._tell(set_aside_with_a_message(path, damage))
        except UnusableFileError as error:
            self._tell(f"A result was left out of your record. {error}")
        return None

    def _put_aside(self, damage: DamagedRecordError) -> None:
        """Move a damaged database away, after saving what can be read of it as waiting results."""
        write_waiting(rescued := new_waiting_path(self._home), results := salvage(self.path))
        try:
            name = set_aside(self.path)
        except UnusableFileError:
            rescued.unlink()  # or there would be another at each try
            raise
        self._tell(
            f"{self.path}: is damaged: {damage}. It is kept as {name}. "
            f"The results that could be read, {len(results):,}, go into a new record."
        )


@contextmanager
def _naming_the_file(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UnusableFileError(f"{error.filename or path}: {error.strerror}") from None
    except DamagedRecordError as damage:  # of a file that has only just been made
        raise UnusableFileError(f"{path}: cannot be used: {damage}") from None

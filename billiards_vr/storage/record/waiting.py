"""Results that have yet to enter the database, each in a small file.

So a result is as safe as a save, whatever state the database is in.
"""

import json
from collections.abc import Iterable
from pathlib import Path

from billiards_vr.storage.files import DAMAGED, write_atomically
from billiards_vr.storage.record.results import RECORD_FORMAT, GameResult, new_id

DATABASE, WAITING = "record.sqlite", "results"
"""In the data folder."""


def new_waiting_path(home: Path) -> Path:
    return home / WAITING / f"{new_id()}.json"


def write_waiting(path: Path, results: Iterable[GameResult]) -> None:
    tables = {"format": RECORD_FORMAT, "results": [result.tables() for result in results]}
    write_atomically(path, json.dumps(tables))


def waiting_paths(home: Path) -> list[Path]:
    try:
        paths = sorted((home / WAITING).iterdir())
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [path for path in paths if path.suffix == ".json" and DAMAGED not in path.name]

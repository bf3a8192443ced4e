"""The record's SQLite file: its format, and how a result goes in and comes out."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from billiards_vr.errors import SceneError
from billiards_vr.storage.files import UnusableFileError
from billiards_vr.storage.record.checking import result_from
from billiards_vr.storage.record.rating import Rating, rating_after
from billiards_vr.storage.record.results import RECORD_FORMAT, GameResult

PAGE_SIZE = 4096
PATIENCE = 3.0  # seconds, for another program's lock

_APPLICATION = int.from_bytes(b"BlVR")
_FORMAT_1 = (
    """CREATE TABLE results (
    number INTEGER PRIMARY KEY,  -- in the order in which they were recorded
    id TEXT NOT NULL UNIQUE,
    ended TEXT NOT NULL,         -- ISO 8601, with the offset from UTC
    kind TEXT NOT NULL,
    game TEXT NOT NULL,
    assists TEXT NOT NULL,       -- a JSON list
    ending TEXT NOT NULL,
    details TEXT NOT NULL,       -- a JSON object
    rating REAL,                 -- the player's after it, if it was rated
    deviation REAL
)""",
    """CREATE TABLE players (
    result INTEGER NOT NULL REFERENCES results,
    seat INTEGER NOT NULL,
    side INTEGER NOT NULL,       -- partners share one
    name TEXT NOT NULL,
    role TEXT NOT NULL,
    identity TEXT,
    rating REAL,                 -- an opponent's, at the time
    standing TEXT,
    score INTEGER,               -- the side's racks, pins or sets
    points INTEGER,
    shots INTEGER,
    pots INTEGER,
    fouls INTEGER,
    best_run INTEGER,
    details TEXT NOT NULL,       -- a JSON object
    PRIMARY KEY (result, seat)
) WITHOUT ROWID""",
    "CREATE INDEX rated ON results (number) WHERE rating IS NOT NULL",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {RECORD_FORMAT}",
)
# A table or a column that is not there is a plain SQLITE_ERROR.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class DamagedRecordError(Exception):
    """The database is corrupt, or is not a record. The message is the cause."""


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Raises DamagedRecordError or UnusableFileError. What is not committed is rolled back."""
    try:
        with closing(sqlite3.connect(path, PATIENCE, isolation_level=None)) as database:
            database.row_factory, database.text_factory = sqlite3.Row, bytes.decode
            yield database
    except UnicodeDecodeError:
        raise DamagedRecordError("some of its text is not text") from None
    except sqlite3.Error as error:
        if (code := getattr(error, "sqlite_errorcode", 0) & 0xFF) in _DAMAGE:
            raise DamagedRecordError(str(error)) from None
        cause = "another program has locked it" if code == sqlite3.SQLITE_BUSY else error
        raise UnusableFileError(f"{path}: {cause}") from None


def is_set_up(database: sqlite3.Connection, path: Path) -> bool:
    """False if the database is blank. Raises UnusableFileError if a newer version wrote it."""
    [application] = database.execute("PRAGMA application_id").fetchone()
    [version] = database.execute("PRAGMA user_version").fetchone()
    refuse_if_newer(path, application, version)
    if (application, version) == (_APPLICATION, RECORD_FORMAT):
        return True
    if application or version or database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise DamagedRecordError("it is not marked as a record")
    return False


def refuse_if_newer(path: Path, application: int, version: int) -> None:
    if application == _APPLICATION and version > RECORD_FORMAT:
        raise UnusableFileError(f"{path}: is from a newer billiards-vr (format {version})")


def add_results(path: Path, results: Iterable[GameResult]) -> None:
    """Add the results in one transaction. A game that is there already is skipped."""
    with connected(path) as database:
        database.execute(f"PRAGMA page_size = {PAGE_SIZE}")
        # The caller deletes its copy next, so the journal's deletion must be on the disk too.
        database.execute("PRAGMA synchronous = EXTRA")
        database.execute("BEGIN IMMEDIATE")
        if not is_set_up(database, path):
            for statement in _FORMAT_1:
                database.execute(statement)
        # Writing to a damaged file could spoil what is still there.
        if (found := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise DamagedRecordError(found.splitlines()[-1])
        rating = latest_rating(database) or Rating()
        for result in results:
            if not database.execute("SELECT 1 FROM results WHERE id = ?", [result.id]).fetchone():
                _insert(database, result, after := rating_after(rating, result))
                rating = after or rating
        database.execute("COMMIT")


def latest_rating(database: sqlite3.Connection) -> Rating | None:
    row = database.execute(
        "SELECT rating, deviation FROM results WHERE rating IS NOT NULL ORDER BY number DESC"
    ).fetchone()
    if row and not (is_a_rating(row[0]) and is_a_rating(row[1]) and row[1] > 0):
        raise DamagedRecordError("the rating is not a number")
    return Rating(*row) if row else None


def is_a_rating(value: object) -> bool:
    return isinstance(value, float) and abs(value) < 1e6


def result_of(database: sqlite3.Connection, row: sqlite3.Row) -> GameResult:
    """`row` is a whole row of `results`."""
    seats = database.execute("SELECT * FROM players WHERE result = ? ORDER BY seat", [row[0]])
    try:
        players = [_decoded(seat, leaving=("result", "seat")) for seat in seats]
        tables = _decoded(row, leaving=("number", "rating", "deviation"))
        return result_from(tables | {"players": players}, f"result {row[0]}")
    except SceneError as error:
        raise DamagedRecordError(str(error)) from None
    except (ValueError, TypeError, RecursionError):
        raise DamagedRecordError(f"result {row[0]} cannot be read") from None


def _decoded(row: sqlite3.Row, leaving: tuple[str, ...]) -> dict[str, object]:
    return {
        column: json.loads(value) if column in ("assists", "details") else value
        for column, value in dict(row).items()
        if column not in leaving
    }


def _insert(database: sqlite3.Connection, result: GameResult, rating: Rating | None) -> None:
    tables = result.tables()
    players = tables.pop("players")
    if rating:
        tables |= {"rating": rating.points, "deviation": rating.deviation}
    number = _insert_row(database, "results", tables | {"assists": json.dumps(result.assists)})
    for seat, player in enumerate(players, 1):
        _insert_row(database, "players", player | {"result": number, "seat": seat})


def _insert_row(database: sqlite3.Connection, table: str, row: dict[str, object]) -> int | None:
    row = row | {"details": json.dumps(row["details"])}
    columns, marks = ", ".join(row), ", ".join("?" * len(row))
    statement = f"INSERT INTO {table} ({columns}) VALUES ({marks})"
    return database.execute(statement, [*row.values()]).lastrowid

"""Reads the record. SQLite does the sums, since it releases the GIL while frames are drawn."""

import sqlite3
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from billiards_vr.storage.record.database import (
    DamagedRecordError,
    connected,
    is_a_rating,
    is_set_up,
    latest_rating,
    result_of,
)
from billiards_vr.storage.record.summary import RatedResult, RecordSummary, ResultTotals

LATEST = 10

_TOTALS = """
SELECT kind, game, opponent,
    sum(own), sum(own AND standing IS 'won'), sum(NOT own),
    total(own * score), total(own * shots), total(own * pots), total(own * fouls),
    max(own * ifnull(score, 0)), max(own * ifnull(best_run, 0)),
    total(own * max(0, points)), total(own * max(0, min(1000000, innings)))
FROM (
    SELECT kind, game, assists = '[]' AS own, standing, score, shots, pots, fouls, best_run, points,
        CASE WHEN points IS NOT NULL AND json_valid(you.details) THEN
            CAST(json_extract(you.details, '$.innings') AS INTEGER)
        END AS innings,
        ifnull(CASE kind WHEN 'match' THEN (
            SELECT ifnull(other.identity, other.role) FROM players AS other
            WHERE other.result = you.result AND other.side != you.side
            ORDER BY other.identity IS NULL
        ) END, '') AS opponent
    FROM players AS you JOIN results ON number = you.result
    WHERE role = 'you'
)
GROUP BY kind, game, opponent
"""


class RatingPoint(NamedTuple):
    when: datetime
    points: float
    deviation: float


def read_summary(path: Path) -> RecordSummary:
    with connected(path) as database:
        database.execute("BEGIN")  # so that all is of one moment
        if not is_set_up(database, path):
            return RecordSummary()
        [rated] = database.execute(
            "SELECT count(*) FROM results WHERE rating IS NOT NULL"
        ).fetchone()
        latest = database.execute(
            "SELECT * FROM results WHERE kind = 'match' ORDER BY number DESC LIMIT ?", [LATEST]
        ).fetchall()
        return RecordSummary(
            totals=tuple(map(_totals, database.execute(_TOTALS))),
            rating=latest_rating(database),
            rated_matches=rated,
            latest=tuple(_rated(database, row) for row in latest),
        )


def read_ratings(path: Path) -> list[RatingPoint]:
    """The rating after each rated match, the oldest first."""
    with connected(path) as database:
        if not is_set_up(database, path):
            return []
        rows = database.execute(
            "SELECT ended, rating, deviation FROM results WHERE rating IS NOT NULL ORDER BY number"
        )
        return [_point(*row) for row in rows]


def _totals(row: sqlite3.Row) -> ResultTotals:
    kind, game, opponent, *figures = row
    if not all(isinstance(word, str) for word in (kind, game, opponent)) or not all(
        figure is not None and 0 <= figure < 2**53 for figure in figures
    ):
        raise DamagedRecordError("its figures do not add up")
    return ResultTotals(kind, game, opponent, *map(int, figures))


def _rated(database: sqlite3.Connection, row: sqlite3.Row) -> RatedResult:
    result = result_of(database, row)
    if row["rating"] is None:
        return RatedResult(result, None)
    return RatedResult(result, _point(row["ended"], row["rating"], row["deviation"]).points)


def _point(ended: str, points: float, deviation: float) -> RatingPoint:
    try:
        when = datetime.fromisoformat(ended)
    except (TypeError, ValueError):
        raise DamagedRecordError("a match's time cannot be read") from None
    if not (when.tzinfo and is_a_rating(points) and is_a_rating(deviation)):
        raise DamagedRecordError("a match's rating cannot be read")
    return RatingPoint(when, points, deviation)

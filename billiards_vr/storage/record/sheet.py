"""The figures of a match that is under way. They are saved with its table, as one line."""

import json
from typing import NamedTuple, Self

from billiards_vr.storage.record.results import RECORD_FORMAT


class SideFigures(NamedTuple):
    shots: int = 0
    pots: int = 0
    """At carom, the strokes that scored."""
    fouls: int = 0
    run: int = 0
    """Pots in a row, up to now. In a game of points, their points: snooker's break."""
    best_run: int = 0
    points: int = 0
    """What its own strokes have scored, without penalties either way."""
    innings: int = 0
    """How many it has begun, in a game of points."""


class MatchSheet(NamedTuple):
    id: str
    sides: tuple[SideFigures, ...]
    assists: tuple[str, ...] = ()
    is_scripted: bool = False
    """Whether a scene has made any of its moves."""

    def assisted_by(self, assist: str) -> Self:
        return self._replace(assists=tuple(sorted({*self.assists, assist})))

    def as_line(self) -> str:
        return json.dumps({"format": RECORD_FORMAT, **self._asdict()})

    @classmethod
    def from_line(cls, line: str) -> Self | None:
        """None if it cannot be read. The match is then still worth resuming."""
        try:
            tables = json.loads(line)
            sides = tuple(SideFigures(*side) for side in tables["sides"])
            sheet = cls(tables["id"], sides, tuple(tables["assists"]), bool(tables["is_scripted"]))
            is_known = tables["format"] == RECORD_FORMAT
        except (ValueError, TypeError, KeyError, RecursionError):
            return None
        are_counts = all(type(n) is int and 0 <= n < 2**30 for side in sides for n in side)
        are_words = all(type(w) is str and w.isprintable() for w in (sheet.id, *sheet.assists))
        return sheet if is_known and are_counts and are_words else None

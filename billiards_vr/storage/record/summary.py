"""The record's totals. Assisted games are counted apart, and are in no other figure."""

from collections.abc import Iterable
from typing import NamedTuple

from billiards_vr.storage.record.rating import Rating
from billiards_vr.storage.record.results import GameResult


class ResultTotals(NamedTuple):
    """The player's own figures, summed over some of their games."""

    kind: str = ""
    game: str = ""
    opponent: str = ""
    """In a match: the computer's level if it played, or else "person" or "bot"."""
    played: int = 0
    won: int = 0
    assisted: int = 0
    score: int = 0
    shots: int = 0
    pots: int = 0
    fouls: int = 0
    best_score: int = 0
    best_run: int = 0
    """Counted in pots; or, in a game of points, in points."""
    points: int = 0
    innings: int = 0


class RatedResult(NamedTuple):
    result: GameResult
    rating: float | None
    """The player's rating after the match, if it was rated."""


class RecordSummary(NamedTuple):
    totals: tuple[ResultTotals, ...] = ()
    """One for each kind, game and opponent."""
    rating: Rating | None = None
    rated_matches: int = 0
    latest: tuple[RatedResult, ...] = ()
    """The last few matches, the newest first."""

    def of(self, kind: str) -> list[ResultTotals]:
        return [totals for totals in self.totals if totals.kind == kind]


def added(parts: Iterable[ResultTotals]) -> ResultTotals:
    parts = [ResultTotals(), *parts]
    return ResultTotals(
        played=sum(part.played for part in parts),
        won=sum(part.won for part in parts),
        assisted=sum(part.assisted for part in parts),
        score=sum(part.score for part in parts),
        shots=sum(part.shots for part in parts),
        pots=sum(part.pots for part in parts),
        fouls=sum(part.fouls for part in parts),
        best_score=max(part.best_score for part in parts),
        best_run=max(part.best_run for part in parts),
        points=sum(part.points for part in parts),
        innings=sum(part.innings for part in parts),
    )

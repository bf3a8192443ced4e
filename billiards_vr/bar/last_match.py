"""The match that ended last, as its result card and its review show it."""

from typing import NamedTuple

from billiards_vr.match.state import MatchState
from billiards_vr.model.players import Computer, Level, Regular, next_above
from billiards_vr.opponent.review import ShotReview
from billiards_vr.storage.record.sheet import SideFigures


class ReviewedShot(NamedTuple):
    number: int
    """Its place among the people's shots of the match, from 1."""
    player: str
    review: ShotReview


class LastMatch(NamedTuple):
    end: MatchState
    sides: tuple[SideFigures, ...]
    is_scripted: bool
    is_assisted: bool
    shots: int
    """How many shots there are to review. `gone_over` counts those that are done."""
    gone_over: int = 0
    costliest: tuple[ReviewedShot, ...] = ()
    """The worst shots, once all have been reviewed."""
    trouble: str = ""
    """Why the review stopped, if it did."""

    @property
    def next_opponent(self) -> Computer | None:
        """The next level or regular up, if the player has just beaten one."""
        opponent = self.end.scene.opponent
        if isinstance(opponent, Regular):
            return next_above(opponent) if self.wins_a_trophy else None
        is_beaten = self.end.turn.player == 1
        return next_above(opponent) if is_beaten and isinstance(opponent, Level) else None

    @property
    def wins_a_trophy(self) -> bool:
        is_beaten = self.end.turn.player == 1 and not (self.is_assisted or self.is_scripted)
        return is_beaten and isinstance(self.end.scene.opponent, Regular)

    def reviewed(self, number: int) -> ReviewedShot | None:
        return next((shot for shot in self.costliest if shot.number == number), None)

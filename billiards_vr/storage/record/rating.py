"""The player's rating, on Elo's scale, where 400 points are odds of ten to one on a rack.

As in Glicko, it comes with a deviation, so it moves quickly while it is unsure.
"""

import math
from itertools import accumulate
from typing import NamedTuple

from billiards_vr.model.players import COMPUTERS, Computer, Level, Regular
from billiards_vr.storage.record.results import GameResult, ResultKind

RACKS_AGAINST_THE_LEVEL_BELOW = {
    Level.CASUAL: (124, 26),
    Level.STRONG: (122, 28),
    Level.EXPERT: (124, 26),
}
"""Won and lost, at eight-ball, nine-ball and ten-ball together, in `benchmarks.opponent`."""

RACKS_OF_THE_REGULARS: dict[Regular, tuple[Computer, int, int]] = {
    Regular.FRESHER: (Level.BEGINNER, 42, 58),
    Regular.DABS: (Level.BEGINNER, 65, 35),
    Regular.TRACTOR: (Regular.FRESHER, 72, 28),
    Regular.DUCHESS: (Regular.DABS, 83, 17),
    Regular.SKIPPER: (Regular.TRACTOR, 93, 7),
    Regular.ROCKET: (Regular.DUCHESS, 87, 13),
    Regular.PROF: (Regular.SKIPPER, 81, 19),
    Regular.ACE: (Regular.ROCKET, 79, 21),
}
"""Against whom, won and lost, at eight-ball, in `benchmarks.ladder`."""

_PER_POINT = math.log(10) / 400  # of the odds' logarithm
_BEGINNER = 1000
_DRIFT = 15.0  # the deviation of a player's true strength from one match to the next
_GAPS = (math.log(won / lost) / _PER_POINT for won, lost in RACKS_AGAINST_THE_LEVEL_BELOW.values())

LEVEL_RATINGS = dict(zip(Level, map(round, accumulate(_GAPS, initial=_BEGINNER)), strict=True))


def _rating_of(player: Computer) -> int:
    if isinstance(player, Level):
        return LEVEL_RATINGS[player]
    other, won, lost = RACKS_OF_THE_REGULARS[player]
    return _rating_of(other) + round(math.log(won / lost) / _PER_POINT)


RATINGS = {player: _rating_of(player) for player in COMPUTERS.values()}


class Rating(NamedTuple):
    points: float = 1200.0
    deviation: float = 350.0

    def after(self, opponent: float, won: int, lost: int) -> "Rating":
        """The likeliest strength, given this one and those racks.

        Glicko takes one Newton step toward it, which overshoots wildly after a long race.
        """
        variance, racks = self.deviation**2 + _DRIFT**2, won + lost
        pull = variance * _PER_POINT  # points, for each rack more than was expected
        low, high = self.points - pull * lost, self.points + pull * won
        while high - low > 1e-3:
            middle = (low + high) / 2
            if middle < self.points + pull * (won - racks * chance(middle, opponent)):
                low = middle
            else:
                high = middle
        odds = chance(points := (low + high) / 2, opponent)
        information = racks * odds * (1 - odds) * _PER_POINT**2
        return Rating(points, (1 / variance + information) ** -0.5)


def chance(rating: float, opponent: float) -> float:
    """The probability of winning a rack against that opponent."""
    return (1 + math.tanh((rating - opponent) * _PER_POINT / 2)) / 2


def rating_after(before: Rating, result: GameResult) -> Rating | None:
    """The new rating; or None, unless it was an unassisted match against one rated opponent."""
    you, others = result.you, [player for player in result.players if player is not result.you]
    if result.kind != ResultKind.MATCH or result.assists or not you or len(others) != 1:
        return None
    [opponent] = others
    if opponent.rating is None or you.score is None or opponent.score is None:
        return None
    return before.after(opponent.rating, you.score, opponent.score)

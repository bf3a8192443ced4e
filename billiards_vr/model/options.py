"""The variations that a match may be played with."""

from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.model.equipment import POOL_BALLS
from billiards_vr.model.table import TableSpec

MOST_POINTS = 1000
"""The highest score that a game may be played to."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """Each is off unless it is asked for. A game's `variations` name those that apply to it."""

    winner_breaks: bool = False
    """Otherwise the breaks alternate."""
    no_assists: bool = False
    """Nobody has the aim guide or the coach."""
    three_ball_break: bool = False
    """Three object balls must drop or cross the head string, or the break is illegal."""

    # Eight-ball, as bars play it
    eight_on_the_break_wins: bool = False
    """Sinking it on the break wins, or with a scratch loses."""
    call_only_the_eight: bool = False
    """Any other ball of the shooter's counts, however it drops."""
    behind_the_line: bool = False
    """Ball in hand is always in the kitchen."""
    scratch_on_the_eight_loses: bool = False

    play_to: int = 0
    """The points that win at straight pool or three-cushion. 0 is the game's own number."""


class FirstBreak(StrEnum):
    PLAYER_ONE = "player-1"
    PLAYER_TWO = "player-2"
    LAG = "lag"


class ClothSpeed(StrEnum):
    SLOW = "slow"
    USUAL = "usual"
    FAST = "fast"

    def physics_on(self, table: TableSpec) -> dict[str, float]:
        """The parameters that this speed changes from the table's own.

        At pool these are a worn bar table's cloth, and new worsted. Elsewhere a ball rolls a
        fifth less far than usual, or a quarter farther.
        """
        if self is ClothSpeed.USUAL:
            return {}
        is_slow, own = self is ClothSpeed.SLOW, table.parameters.rolling_friction
        if table.balls == POOL_BALLS:
            return {"rolling_friction": 0.014 if is_slow else 0.007}
        return {"rolling_friction": round(own * (1.25 if is_slow else 0.8), 6)}

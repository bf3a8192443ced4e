"""How a game stands."""

from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.model.balls import Ball, Group, balls_of

_BALLS = {group: frozenset(balls_of(group)) for group in Group}


class Result(StrEnum):
    SOLID_WIN = "solid win"
    STRIPE_WIN = "stripe win"
    GAME_OVER = "game over"
    PLAYER_ONE_WIN = "player 1 win"
    PLAYER_TWO_WIN = "player 2 win"


@dataclass(frozen=True)
class Standing:
    balls: frozenset[Ball]
    """The numbered balls that have not been sunk."""
    cleared_last: Group | None = None
    result: Result | None = None
    reason: str | None = None

    def left(self, group: Group) -> int:
        return len(self.balls & _BALLS[group])

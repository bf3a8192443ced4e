"""A carom: the cue ball touches two other balls, with some cushions on its way."""

from collections.abc import Sequence
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind, ball_met_by

CUSHIONS = 3
"""How many a point needs at three-cushion."""


class Carom(NamedTuple):
    """How much of a carom the cue ball made."""

    balls: tuple[Ball, ...]
    """The balls that it touched, in order, each listed once."""
    cushions: int
    """How many it met before the second ball; or in all, if there was no second."""

    @property
    def scores(self) -> bool:
        return self.is_made_by(CUSHIONS)

    def is_made_by(self, cushions: int) -> bool:
        """Whether it touched both balls, with at least this many cushions before the second."""
        return len(self.balls) == 2 and self.cushions >= cushions


def carom_of(cue_ball: Ball, events: Sequence[Event]) -> Carom:
    balls: dict[Ball, None] = {}
    cushions = 0
    for event in events:
        if event.kind is EventKind.CUSHION:
            cushions += event.ball is cue_ball
        elif event.kind is EventKind.BALL and cue_ball in (event.ball, event.other):
            balls[ball_met_by(cue_ball, event)] = None
            if len(balls) == 2:
                break
    return Carom(tuple(balls), cushions)

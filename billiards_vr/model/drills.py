"""A drill, and whether a shot has made it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point


@dataclass(frozen=True)
class Scratched:
    pass


@dataclass(frozen=True)
class WrongRoute:
    first: Ball
    is_kick: bool


@dataclass(frozen=True)
class Missed:
    ball: Ball
    pocket: Pocket


@dataclass(frozen=True)
class OutOfPosition:
    distance: float
    """Beyond what the drill allows."""


Shortfall = Scratched | WrongRoute | Missed | OutOfPosition


@dataclass(frozen=True)
class Drill:
    """What one shot must do. The scene's first move is a stroke that does it."""

    title: str
    goal: str
    sink: Mapping[Ball, Pocket]
    cue_ends: Point | None
    within: float
    first: Ball | None
    """The ball that the cue ball must hit first."""
    is_kick: bool
    """Whether it must meet a cushion before that, or must not."""

    def shortfall(
        self, cue_ball: Ball, events: Sequence[Event], balls: Mapping[Ball, Point]
    ) -> Shortfall | None:
        """What a shot has left undone. None if it has made the drill."""
        lost = EventKind.POCKET, EventKind.OFF_TABLE
        gone = {event.ball: event.other for event in events if event.kind in lost}
        if cue_ball in gone:
            return Scratched()
        before = list(takewhile(lambda event: event.kind is not EventKind.BALL, events))
        hit = events[len(before)].other if len(before) < len(events) else None
        if self.first and (hit != self.first or bool(before) != self.is_kick):
            return WrongRoute(self.first, self.is_kick)
        for ball, pocket in self.sink.items():
            if gone.get(ball) != pocket:
                return Missed(ball, pocket)
        if self.cue_ends and (off := math.dist(balls[cue_ball], self.cue_ends) - self.within) > 0:
            return OutOfPosition(off)
        return None

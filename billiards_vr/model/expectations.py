"""What a move is expected to do, and where it falls short. Scenes and drills are checked alike."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Literal, NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.caroms import Carom, carom_of
from billiards_vr.model.events import Event, EventKind, ball_met_by
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.rulings import Foul
from billiards_vr.model.space import Point


class WrongFoul(NamedTuple):
    wanted: Foul | None
    found: Foul | None


class WrongFirstBall(NamedTuple):
    wanted: Ball
    found: Ball | None


class WrongRoute(NamedTuple):
    wants_a_kick: bool


class NoCarom(NamedTuple):
    cushions: int
    found: Carom


class WrongPocket(NamedTuple):
    """None means that the ball was to stay up, or did."""

    ball: Ball
    wanted: Pocket | None
    found: Pocket | None


class OutOfPosition(NamedTuple):
    ball: Ball
    wanted: Point
    within: float
    found: Point | None


Shortfall = WrongFoul | WrongFirstBall | WrongRoute | NoCarom | WrongPocket | OutOfPosition


@dataclass(frozen=True, kw_only=True)
class Expectation:
    """What a move must do. A field that is None is not checked."""

    sunk: Mapping[Ball, Pocket] | None = None
    """Every object ball that drops. The cue ball is checked only if it is named."""
    first: Ball | None = None
    """The ball that the cue ball hits first."""
    is_kick: bool | None = None
    """Whether it meets a cushion before that."""
    carom: int | None = None
    """It must touch two balls, and at least this many cushions before the second."""
    foul: Foul | Literal["none"] | None = None
    near: Mapping[Ball, Point] = field(default_factory=dict)
    within: float = 0.01

    def shortfalls(
        self,
        cue_ball: Ball,
        events: Sequence[Event],
        balls: Mapping[Ball, Point],
        foul: Foul | None,
    ) -> Iterator[Shortfall]:
        """Each way in which a move failed, the most serious first. `balls` is where they ended."""
        if self.foul and self.foul != (foul or "none"):
            yield WrongFoul(None if self.foul == "none" else self.foul, foul)
        own = [event for event in events if cue_ball in (event.ball, event.other)]
        before = list(takewhile(lambda event: event.kind is not EventKind.BALL, own))
        hits = (ball_met_by(cue_ball, event) for event in own[len(before) :])
        if self.first and (hit := next(hits, None)) is not self.first:
            yield WrongFirstBall(self.first, hit)
        is_kick = any(event.kind is EventKind.CUSHION for event in before)
        if self.is_kick is not None and self.is_kick != is_kick:
            yield WrongRoute(self.is_kick)
        if self.carom is not None and not (found := carom_of(cue_ball, own)).is_made_by(self.carom):
            yield NoCarom(self.carom, found)
        if self.sunk is not None:
            sunk = {e.ball: Pocket(str(e.other)) for e in events if e.kind is EventKind.POCKET}
            for ball in {**self.sunk, **sunk}:
                wanted, fell_in = self.sunk.get(ball), sunk.get(ball)
                if wanted is not fell_in and (wanted or ball is not cue_ball):
                    yield WrongPocket(ball, wanted, fell_in)
        for ball, place in self.near.items():
            if ball not in balls or math.dist(balls[ball], place) > self.within:
                yield OutOfPosition(ball, place, self.within, balls.get(ball))

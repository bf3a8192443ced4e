"""Fans of strokes that differ only in aim, along the lines that a three-cushion player looks at."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Point
from billiards_vr.opponent import aiming
from billiards_vr.opponent.levels import Ability
from billiards_vr.opponent.pot_lines import ahead, angle_between
from billiards_vr.opponent.trials import Trials
from billiards_vr.rules.still_table import StillTable

FARTHEST_TIP = 0.47  # radii; the tip slips at about 0.55

_SOFTEST, _HARDEST = 1.9, 4.0  # m/s
_THICKEST, _THINNEST = math.radians(8), math.radians(68)  # cuts
_TURNS = math.radians(28), math.radians(55)  # of the cue ball, by most hits on the first ball
_BREAK_SPEED, _BREAK_SIDE, _BREAK_TOP = (2.2, 2.7), (0.28, 0.4), (0.15, 0.25)
_BREAK_CUTS = math.radians(15), math.radians(45)
_RUNNING_SIDE = 0.8  # the share of strokes that have it; the rest have none, or check side
_BY_A_CUSHION = 0.25  # m; a ball so near one can be hit off it
_TOGETHER = 0.3  # m; two balls so close are one mark for a shot off three cushions first
_OFF_A_CUSHION, _ROUND_THE_TABLE = 0.25, 0.4  # how often each is swept, for a ball-first line's 1
_FAR = 1.5  # m; a first ball so far away is swept half as often


@dataclass(frozen=True)
class Sweep:
    stroke: StrikeMove
    headings: tuple[float, float]
    first: Ball | None
    """That the cue ball is to hit. With none, it goes round the table at both balls."""
    mark: Point
    """That it must then reach."""


class Sweeps:
    """Each has a fresh speed and spin."""

    def __init__(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> None:
        self._position, self._ability, self._trials, self._rng = position, ability, trials, rng
        self._cue = position.cue_place
        self._balls = {b: at for b, at in position.balls.items() if b is not position.cue_ball}

    def __iter__(self) -> Iterator[Sweep]:
        """Without end. Every line that is worth a look comes up in each round."""
        while True:
            found = [sweep for sweep in self._round() if sweep]
            self._rng.shuffle(found)
            yield from found

    def _round(self) -> Iterator[Sweep | None]:
        position, rng = self._position, self._rng
        is_break, frozen = position.turn.is_break, position.frozen_to_the_cue_ball
        for ball in (ball for ball in position.targets if ball not in frozen):
            distance = math.dist(self._cue, self._balls[ball])
            for edge in (self._far_edge(ball),) if is_break else (-1, 1):
                if rng.random() < 1 / (1 + (distance / _FAR) ** 2):
                    yield self._ball_first(ball, edge)
        if is_break and not frozen:
            return
        flair = 1 + 8 * self._ability.flair
        for ball in self._balls if self._ability.plays_trick_shots or frozen else ():
            for image in self._images(ball):
                if rng.random() < _OFF_A_CUSHION * flair:
                    yield self._cushion_first(ball, image)
        if frozen or math.dist(*self._balls.values()) < _TOGETHER:
            for headings in self._sectors():
                if rng.random() < _ROUND_THE_TABLE * flair:
                    yield self._round_the_table(headings)

    def _far_edge(self, ball: Ball) -> int:
        """The standard break crosses the table, and comes back off long, short and long."""
        return 1 if self._cue[1] < self._balls[ball][1] else -1

    def _ball_first(self, ball: Ball, edge: int) -> Sweep:
        """From thick to thin, on the ball's left edge for 1, and its right for -1."""
        position, place = self._position, self._balls[ball]
        line, diameter = lines.bearing(self._cue, place), position.table.balls.diameter
        if position.turn.is_break:
            stroke, cuts = self._break_stroke(edge), _BREAK_CUTS
        else:
            stroke = self._stroke(place, line + edge * self._rng.uniform(*_TURNS))
            cuts = _THICKEST, _THINNEST
        full = aiming.aim_to_send(stroke, ball, line, position, self._trials.physics)
        centre = math.radians(full.aim) if full else line  # which allows for squirt and swerve
        reach = min(1.0, diameter / math.dist(self._cue, place))
        jitter = self._rng.uniform(-_THICKEST, _THICKEST) / 2
        thick, thin = (math.asin(reach * math.sin(c + jitter)) for c in cuts)
        return Sweep(stroke, (centre + edge * thick, centre + edge * thin), ball, self._other(ball))

    def _cushion_first(self, ball: Ball, image: Point) -> Sweep:
        """Across the ball's image in a cushion. One edge of it gives the ticky."""
        line = lines.bearing(self._cue, image)
        half = math.atan2(self._position.table.balls.diameter, math.dist(self._cue, image))
        stroke = self._stroke(self._cue, line, most_side=0.25)
        return Sweep(stroke, (line - half, line + half), ball, self._other(ball))

    def _round_the_table(self, headings: tuple[float, float]) -> Sweep:
        one, other = self._balls.values()
        middle = ahead(one, lines.bearing(one, other), math.dist(one, other) / 2)
        return Sweep(self._stroke(self._cue, sum(headings) / 2), headings, None, middle)

    def _images(self, ball: Ball) -> Iterator[Point]:
        (x, y), (length, width) = self._balls[ball], self._position.table.open_half_size
        if length - abs(x) < _BY_A_CUSHION:
            yield math.copysign(2 * length, x) - x, y
        if width - abs(y) < _BY_A_CUSHION:
            yield x, math.copysign(2 * width, y) - y

    def _sectors(self) -> Iterator[tuple[float, float]]:
        """Between a corner and a line square to a cushion, running side is always the same side."""
        length, width = self._position.table.open_half_size
        corners = (
            lines.bearing(self._cue, (x * length, y * width)) for x in (-1, 1) for y in (-1, 1)
        )
        edges = sorted((*corners, *(quarter * math.pi / 2 for quarter in range(-2, 3))))
        for low, high in pairwise(edges):
            margin = angle_between(low, high) * self._rng.uniform(0.05, 0.2)
            yield low + margin, high - margin

    def _other(self, ball: Ball) -> Point:
        return next(place for other, place in self._balls.items() if other is not ball)

    def _break_stroke(self, edge: int) -> StrikeMove:
        ranges = _BREAK_SPEED, _BREAK_SIDE, _BREAK_TOP
        speed, side, top = (round(self._rng.uniform(*each), 2) for each in ranges)
        return StrikeMove(0.0, speed, edge * side, top)

    def _stroke(self, start: Point, heading: float, most_side: float = FARTHEST_TIP) -> StrikeMove:
        """For a ball that will go to its first cushion from there. It has no aim yet."""
        rng, ability = self._rng, self._ability
        _, rebound = lines.rebound(self._position.table, start, heading)
        running = -1 if math.sin(rebound - heading) > 0 else 1  # left side, for a turn to the left
        most_side = min(most_side, ability.side)
        if ability.always_uses_side or rng.random() < _RUNNING_SIDE:
            side = running * most_side * rng.uniform(0.3, 1.0)
        else:
            side = -running * most_side * rng.uniform(-0.3, 0.7)
        highest = min(ability.top, math.sqrt(FARTHEST_TIP**2 - side**2))
        top = highest * rng.triangular(-1.0, 1.0, 0.9)
        speed = _SOFTEST * (_HARDEST / _SOFTEST) ** rng.uniform(*ability.pace)
        return StrikeMove(0.0, round(speed, 2), round(side, 2) + 0.0, round(top, 2) + 0.0)

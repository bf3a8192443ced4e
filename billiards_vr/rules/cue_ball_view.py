"""What the cue ball can see of a ball, past those that are in the way."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache

from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.placing import is_clear
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Places

_SLIVERS = [step / 10 for step in sorted(range(-10, 11), key=abs)]
_D_RINGS, _D_SPOKES = 4, 12
_ESCAPE_LINES, _ESCAPE_STRIDE, _ESCAPE_CUSHIONS = 720, 277, 3


class CueBallView:
    """The view from one place. A ball that is on never counts as hiding another."""

    def __init__(
        self, table: TableSpec, start: Point, balls: Mapping[Ball, Point], on: Collection[Ball]
    ) -> None:
        cue_ball = table.balls.cue_balls[0]
        self._start, self._balls, self._on = start, balls, on
        self._touching = table.balls[cue_ball].radius + table.balls.radius
        others = (ball for ball in balls if ball is not cue_ball and ball not in on)
        self._others = sorted(others, key=lambda ball: math.dist(start, balls[ball]))

    @property
    def is_snookered(self) -> bool:
        """Whether no ball on can be hit on both its edges."""
        return all(self._snookering(ball) for ball in self._on)

    @property
    def is_totally_snookered(self) -> bool:
        return all(self._in_the_way(ball, aside) for ball in self._on for aside in _SLIVERS)

    @property
    def has_a_full_hit(self) -> bool:
        return not all(self._in_the_way(ball, 0.0) for ball in self._on)

    def is_snookered_by(self, other: Ball) -> bool:
        """Whether that is the nearest ball in the way of every ball on."""
        return all(self._snookering(ball) is other for ball in self._on)

    def _snookering(self, ball: Ball) -> Ball | None:
        in_the_way = {self._in_the_way(ball, aside) for aside in (-1.0, 0.0, 1.0)}
        return next((other for other in self._others if other in in_the_way), None)

    def _in_the_way(self, ball: Ball, aside: float) -> Ball | None:
        """What blocks a straight hit on a ball. `aside` is 0 for full, 1 or -1 for an edge."""
        (x0, y0), touching = self._start, self._touching
        away = max(touching, math.dist(self._start, self._balls[ball]))
        off = math.asin(aside * touching / away)
        heading = lines.bearing(self._start, self._balls[ball]) + off
        run = away * math.cos(off) - touching * math.sqrt(1 - aside**2)
        cos, sin = math.cos(heading), math.sin(heading)
        for other in self._others:
            x, y = self._balls[other]
            along, across = (x - x0) * cos + (y - y0) * sin, (y - y0) * cos - (x - x0) * sin
            is_on_the_line = along > 0 and abs(across) < touching
            if is_on_the_line and along - math.sqrt(touching**2 - across**2) < run:
                return other
        return None


def views_of(
    table: TableSpec, balls: Mapping[Ball, Point], on: Collection[Ball], area: InHand | None
) -> Iterator[CueBallView]:
    """The view from where the cue ball lies; or, if it is in hand, from all over the D."""
    starts = places_in_the_d(table, balls) if area else [balls[table.balls.cue_balls[0]]]
    return (CueBallView(table, start, balls, on) for start in starts)


def places_in_the_d(table: TableSpec, balls: Mapping[Ball, Point]) -> Iterator[Point]:
    """A sample of the free places in the D, from its rim inward."""
    others = {ball: at for ball, at in balls.items() if ball not in table.balls.cue_balls}
    for ring in range(_D_RINGS, 0, -1):
        radius = table.d_radius * ring / _D_RINGS
        for spoke in range(_D_SPOKES + 1):
            angle = math.pi * spoke / _D_SPOKES
            place = table.head_string - radius * math.sin(angle), radius * math.cos(angle)
            if is_clear(table, place, others):
                yield place


@lru_cache(maxsize=8)  # a search asks it of one position again and again
def has_an_escape(table: TableSpec, places: Places, on: tuple[Ball, ...]) -> bool:
    """Whether some line meets a ball on first, off a few cushions that are taken for mirrors."""
    cue_ball = table.balls.cue_balls[0]
    for line in range(_ESCAPE_LINES):
        balls, heading = dict(places), math.tau * line * _ESCAPE_STRIDE / _ESCAPE_LINES
        for _ in range(_ESCAPE_CUSHIONS + 1):
            if met := lines.first_met(table, cue_ball, heading, balls):
                if met[0] in on:
                    return True
                break
            balls[cue_ball], heading = lines.rebound(table, balls[cue_ball], heading)
    return False

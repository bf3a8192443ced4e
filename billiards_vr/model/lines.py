"""Straight lines among the balls: what a player sees by looking down the cue."""

import math
from collections.abc import Collection, Mapping

from billiards_vr.model.balls import Ball
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec

_LONGEST_COMBINATION = 3
_POCKET_SLACK = math.radians(12)  # throw, squirt and a poor aim
_POCKET_WIDTH = 0.09  # half of it, as seen from nearby


def bearing(start: Point, end: Point) -> float:
    return math.atan2(end[1] - start[1], end[0] - start[0])


def first_met(
    table: TableSpec, ball: Ball, heading: float, balls: Mapping[Ball, Point]
) -> tuple[Ball, Point] | None:
    """The ball that a rolling one would meet first, and where the rolling one would then be."""
    (x0, y0), cos, sin = balls[ball], math.cos(heading), math.sin(heading)
    hits, radius = [], table.balls[ball].radius
    for other, (x, y) in balls.items():
        along, aside = (x - x0) * cos + (y - y0) * sin, (y - y0) * cos - (x - x0) * sin
        if along > 0 and abs(aside) < (touching := radius + table.balls[other].radius):
            hits.append((along - math.sqrt(touching**2 - aside**2), other))
    if not hits:
        return None
    run, other = min(hits)
    return other, (x0 + run * cos, y0 + run * sin)


def intention(
    table: TableSpec,
    cue_ball: Ball,
    heading: float,
    balls: Mapping[Ball, Point],
    targets: Collection[Ball],
) -> tuple[Ball | None, Pocket | None]:
    """The target that an aim sends farthest down the chain, and the pocket that it sends it to."""
    ball, meant, ahead = cue_ball, None, dict(balls)
    for _ in range(_LONGEST_COMBINATION):
        if not (met := first_met(table, ball, heading, ahead)):
            break
        del ahead[ball]
        ball, heading = met[0], bearing(met[1], balls[met[0]])
        if ball in targets:
            meant = ball, _pocket_ahead(table, balls[ball], heading)
    return meant or (None, None)


def open_targets(
    table: TableSpec, cue_ball: Ball, balls: Mapping[Ball, Point], targets: Collection[Ball]
) -> list[Ball]:
    """The nearest first, and those that the cue ball can see before those that it cannot."""
    start = balls[cue_ball]

    def rank(ball: Ball) -> tuple[bool, float]:
        met = first_met(table, cue_ball, bearing(start, balls[ball]), balls)
        return met is None or met[0] is not ball, math.dist(start, balls[ball])

    return sorted((ball for ball in balls if ball in targets), key=rank)


def _pocket_ahead(table: TableSpec, start: Point, heading: float) -> Pocket | None:
    def miss(pocket: Pocket) -> float:
        hole = table.holes[pocket]
        off = abs(math.remainder(bearing(start, hole) - heading, math.tau))
        return off - math.atan2(_POCKET_WIDTH, math.dist(start, hole))

    nearest = min(table.holes, key=miss, default=None)
    return nearest if nearest and miss(nearest) < _POCKET_SLACK else None

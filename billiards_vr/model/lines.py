"""Straight lines among the balls: what a player sees by looking down the cue."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec

_LONGEST_COMBINATION, _MOST_KICKED_RAILS = 3, 2
_THINNER = (0.0, 0.4, -0.4, 0.8, -0.8)  # of a diameter, by which an aim passes a ball's centre
_POCKET_SLACK = math.radians(12)  # throw, squirt and a poor aim
_BANK_SLACK = math.radians(5)  # any wider, and most misses would look like banks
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


class Intention(NamedTuple):
    """What an aim looks meant to do, if cushions were mirrors."""

    chain: tuple[Ball, ...]
    """The object balls that hit each other in turn."""
    pocket: Pocket | None
    """The pocket that the last of them heads for."""
    kind: ShotKind


def intention(
    table: TableSpec, cue_ball: Ball, heading: float, balls: Mapping[Ball, Point]
) -> Intention:
    ball, ahead, kind = cue_ball, dict(balls), ShotKind.POT
    for _ in range(_MOST_KICKED_RAILS):
        if not first_met(table, ball, heading, ahead):
            (ahead[ball], heading), kind = rebound(table, ahead[ball], heading), ShotKind.KICK
    chain: list[Ball] = []
    while met := first_met(table, ball, heading, ahead):
        if len(chain) == _LONGEST_COMBINATION:
            return Intention(tuple(chain), None, ShotKind.COMBINATION)
        del ahead[ball]
        ball, heading = met[0], bearing(met[1], balls[met[0]])
        chain.append(ball)
    if len(chain) > 1:
        kind = ShotKind.COMBINATION
    pocket = _pocket_ahead(table, ahead[ball], heading, _POCKET_SLACK) if chain else None
    if not pocket and kind is ShotKind.POT:
        ahead[ball], heading = rebound(table, ahead[ball], heading)
        if not first_met(table, ball, heading, ahead):
            pocket, kind = _pocket_ahead(table, ahead[ball], heading, _BANK_SLACK), ShotKind.BANK
    return Intention(tuple(chain), pocket, kind)


def targets_by_ease(
    table: TableSpec, cue_ball: Ball, balls: Mapping[Ball, Point], targets: Collection[Ball]
) -> list[Ball]:
    """The targets in order: those with a clear line from the cue ball first, then the nearest."""
    start = balls[cue_ball]

    def rank(ball: Ball) -> tuple[bool, float]:
        met = first_met(table, cue_ball, bearing(start, balls[ball]), balls)
        return met is None or met[0] is not ball, math.dist(start, balls[ball])

    return sorted((ball for ball in balls if ball in targets), key=rank)


def heading_to_hit(
    table: TableSpec, cue_ball: Ball, balls: Mapping[Ball, Point], targets: Sequence[Ball]
) -> float:
    """The heading of the fullest hit on one of the targets; or at the first, if all are hidden."""
    start = balls[cue_ball]
    for share in _THINNER:
        for ball in targets:
            aside = math.atan2(share * table.balls.diameter, math.dist(start, balls[ball]))
            heading = bearing(start, balls[ball]) + aside
            if (met := first_met(table, cue_ball, heading, balls)) and met[0] in targets:
                return heading
    return bearing(start, balls[targets[0]])


def rebound(table: TableSpec, start: Point, heading: float) -> tuple[Point, float]:
    """Where a ball meets a cushion, and its heading from there."""
    way = math.cos(heading), math.sin(heading)
    to_an_end, to_a_side = (
        (math.copysign(reach, along) - at) / along if along else math.inf
        for reach, at, along in zip(table.open_half_size, start, way, strict=True)
    )
    run = max(0.0, min(to_an_end, to_a_side))
    turned = math.pi - heading if to_an_end < to_a_side else -heading
    return (start[0] + run * way[0], start[1] + run * way[1]), turned


def _pocket_ahead(table: TableSpec, start: Point, heading: float, slack: float) -> Pocket | None:
    def miss(pocket: Pocket) -> float:
        hole = table.holes[pocket]
        off = abs(math.remainder(bearing(start, hole) - heading, math.tau))
        return off - math.atan2(_POCKET_WIDTH, math.dist(start, hole))

    nearest = min(table.holes, key=miss, default=None)
    return nearest if nearest and miss(nearest) < slack else None

"""The cue as a solid thing: where it lies for a stroke, and how it clears the rails and balls.

A cue ball is given by its centre as it rests on the cloth, so its z is its radius.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.cues import POOL_CUE
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Point, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec

CUE_LENGTH = POOL_CUE.length
"""No table's cue is longer or thicker than pool's, so each clears whatever that one does."""
GRIP_TO_TIP = 1.1
"""From where the back hand usually holds it."""

TIP_RADIUS, BUTT_RADIUS = POOL_CUE.tip_radius, 0.0145
DOME_RADIUS = 0.009
"""Of the tip's rounded face. A cue's pose is at that sphere's centre, and points along the cue."""

STEEPEST = 85.0  # degrees
JAB_ELEVATION = 45.0
"""A cue as steep as this has no follow-through. Leagues call no double hit from there up."""

_STEPS_PER_DEGREE = 10


def direction_of(aim: float, elevation: float) -> Rotation:
    return Rotation.facing(math.radians(aim), -math.radians(elevation))


def at_contact(strike: StrikeMove, cue_ball: Vec3) -> Pose:
    """The cue as it touches the ball."""
    rotation = direction_of(strike.aim, strike.elevation)
    behind = math.sqrt(1 - strike.side**2 - strike.top**2)
    touching = cue_ball.z + DOME_RADIUS
    offset = Vec3(-behind * touching, -strike.side * touching, strike.top * touching)
    return Pose(cue_ball + rotation.apply(offset), rotation)


def tip_on_the_ball(strike: StrikeMove, cue_ball: Vec3) -> Vec3:
    """The spot that the tip touches."""
    aim, elevation = math.radians(strike.aim), math.radians(strike.elevation)
    (x, y, radius), side, top = cue_ball, strike.side, strike.top
    behind, flat, steep = math.sqrt(1 - side**2 - top**2), math.cos(elevation), math.sin(elevation)
    onward, up = top * steep - behind * flat, top * flat + behind * steep
    cos, sin = radius * math.cos(aim), radius * math.sin(aim)
    return Vec3(x + onward * cos + side * sin, y + onward * sin - side * cos, radius * (1 + up))


def slid(cue: Pose, ahead: float) -> Pose:
    """The cue, moved forward along its own line."""
    return Pose(cue.along(ahead), cue.rotation)


def stroke_along(cue: Pose, cue_ball: Vec3, speed: float) -> tuple[StrikeMove, float] | None:
    """The stroke that pushing a cue straight on would make, and how far it has to go.

    None if its line misses the ball. The distance is negative for a tip in or past the ball.
    """
    (x, y, z), touching = cue.forward, cue_ball.z + DOME_RADIUS
    heading, flat = math.atan2(y, x), math.hypot(x, y)
    aim, elevation = math.degrees(heading), math.degrees(math.atan2(-z, flat))
    cos, sin, (a, b, c) = math.cos(heading), math.sin(heading), cue_ball - cue.position
    onward, left = (a * cos + b * sin) / touching, (b * cos - a * sin) / touching
    ahead, up = onward * flat + c / touching * z, c / touching * flat - onward * z
    if (offset := math.hypot(left, up)) > 0.99:
        return None
    strike = StrikeMove(aim % 360, speed, left, -up, max(0.0, elevation))
    return strike, (ahead - math.sqrt(1 - offset**2)) * touching


def lifted(
    table: TableSpec, strike: StrikeMove, ball: Ball, balls: Mapping[Ball, Point]
) -> StrikeMove:
    """The stroke, with the butt raised until the cue clears the cloth, the rail and the balls."""
    x, y = -math.cos(math.radians(strike.aim)), -math.sin(math.radians(strike.aim))
    cue_ball, width = table.resting(ball, balls[ball]), 3 * table.balls.radius
    x0, y0, _ = cue_ball
    behind = [
        table.resting(other, (a, b))
        for other, (a, b) in balls.items()
        if -width < (a - x0) * y - (b - y0) * x < width and (a - x0) * x + (b - y0) * y > 0
    ]
    if _is_clear(table, at_contact(strike, cue_ball), behind):
        return strike

    def is_clear(elevation: float) -> bool:
        raised = StrikeMove(strike.aim, strike.speed, strike.side, strike.top, elevation)
        return _is_clear(table, at_contact(raised, cue_ball), behind)

    low, high = int(strike.elevation * _STEPS_PER_DEGREE), int(STEEPEST * _STEPS_PER_DEGREE)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if is_clear(middle / _STEPS_PER_DEGREE) else (middle, high)
    return replace(strike, elevation=high / _STEPS_PER_DEGREE)


def cue_radius(from_the_tip: float) -> float:
    return TIP_RADIUS + (BUTT_RADIUS - TIP_RADIUS) * min(1.0, from_the_tip / CUE_LENGTH)


def _is_clear(table: TableSpec, cue: Pose, balls: Iterable[Vec3]) -> bool:
    (x, y, z), (i, j, k), (length, width) = cue.position, cue.forward, table.half_size
    for setback, height in ((0.0, table.nose_height), (table.cushion_width, table.rail_height)):
        to_the_end = (x + math.copysign(length + setback, i)) / i if i else math.inf
        to_the_side = (y + math.copysign(width + setback, j)) / j if j else math.inf
        along = max(0.0, min(to_the_end, to_the_side))
        if along < CUE_LENGTH and z - k * along < height + cue_radius(along):
            return False
    for ball in balls:
        along = min(CUE_LENGTH, max(0.0, (x - ball.x) * i + (y - ball.y) * j + (z - ball.z) * k))
        if math.dist(ball, cue.along(-along)) < ball.z + cue_radius(along):
            return False
    return z >= TIP_RADIUS

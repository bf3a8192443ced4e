"""The arc that shows where a teleport would land."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from billiards_vr.model.layout import Layout
from billiards_vr.model.space import Point, Pose, Vec3
from billiards_vr.player.walking import BODY_RADIUS, Walker

_SPEED, _GRAVITY = 7.0, 9.81  # about 6 m at best
_STEP = 0.025  # seconds of flight between the places that are tested


class Arc(NamedTuple):
    """A parabola, by where it is at the start, half way through and at the end of its flight."""

    start: Vec3
    middle: Vec3
    end: Vec3
    landing: Point | None
    """None where it ends on the table, furniture or a wall."""


def arc_from(hand: Pose, layout: Layout, walker: Walker) -> Arc:
    (x, y, z), (vx, vy, vz), floor = hand.position, hand.forward * _SPEED, layout.room.floor

    def places_at(times: Iterable[float]) -> list[tuple[float, float, float]]:
        return [(x + vx * t, y + vy * t, z + (vz - _GRAVITY * t / 2) * t) for t in times]

    to_the_floor = (vz + math.sqrt(vz * vz + 2 * _GRAVITY * max(0.0, z - floor))) / _GRAVITY
    times = [step * _STEP for step in range(1, math.ceil(to_the_floor / _STEP))]
    blocked = layout.first_solid(places_at(times))
    time = to_the_floor if blocked is None else times[blocked]
    middle, end = map(Vec3._make, places_at((time / 2, time)))
    landing = None
    if blocked is None and not layout.is_solid((end.x, end.y, floor + 0.01)):
        landing = walker.standing_place(end.plan)
    is_near = landing is not None and math.dist(landing, end.plan) <= 1.5 * BODY_RADIUS
    return Arc(hand.position, middle, end, landing if is_near else None)

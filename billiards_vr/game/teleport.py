"""The arc that shows where a teleport would land."""

import math
from dataclasses import dataclass

from billiards_vr.game.walking import BODY_RADIUS, Walker
from billiards_vr.scene.layout import Layout
from billiards_vr.space import Point, Pose, Vec3
from billiards_vr.table.dimensions import FLOOR

_SPEED, _GRAVITY = 7.0, 9.81  # about 6 m at best
_STEP = 0.025  # seconds of flight between points


@dataclass(frozen=True)
class Arc:
    points: tuple[Vec3, ...]
    landing: Point | None
    """None where it ends on the table, furniture or a wall."""


def arc_from(hand: Pose, layout: Layout, walker: Walker) -> Arc:
    (x, y, z), (vx, vy, vz) = hand.position, hand.forward * _SPEED
    points = [hand.position]
    while not layout.is_solid(points[-1]):
        time = len(points) * _STEP
        points.append(Vec3(x + vx * time, y + vy * time, z + (vz - _GRAVITY * time / 2) * time))
    if len(points) < 2 or points[-1].z > FLOOR:
        return Arc(tuple(points), None)

    above, below = points[-2:]
    points[-1] = end = above.toward(below, (above.z - FLOOR) / (above.z - below.z))
    landing = walker.standing_place(end.plan)
    is_near = landing is not None and math.dist(landing, end.plan) <= BODY_RADIUS + 1e-6
    return Arc(tuple(points), landing if is_near else None)

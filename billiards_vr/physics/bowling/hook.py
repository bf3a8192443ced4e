"""Why a bowling ball hooks: it skids on the oil, and its side roll grips on the dry boards."""

import math

from billiards_vr.model.space import Vec3
from billiards_vr.physics.body import GRAVITY, SLIP_PER_KICK
from billiards_vr.physics.bowling.lane import BALL_RADIUS, OILED, Delivery

OIL_FRICTION, DRY_FRICTION = 0.04, 0.2

_FORWARD_ROLL, _MOST_SIDE_ROLL = 20.0, 24.0  # rad/s; together 300 rpm


def release(delivery: Delivery) -> tuple[Vec3, Vec3]:
    """The ball's velocity and spin."""
    heading = math.radians(delivery.line)
    ahead, left = math.cos(heading), math.sin(heading)
    spin = Vec3(-left, ahead) * _FORWARD_ROLL - Vec3(ahead, left) * delivery.hook * _MOST_SIDE_ROLL
    return Vec3(ahead, left) * delivery.speed, spin


def track(delivery: Delivery, x: float) -> float:
    """Where across the lane the ball will be at `x`, if no gutter takes it first.

    Friction opposes the slip, whose direction never changes. So the path is a parabola on the oil,
    another on the dry boards, and a straight line once the ball rolls. Only aiming uses this.
    """
    (ahead, left, _), spin = release(delivery)
    slip_x, slip_y = ahead - spin.y * BALL_RADIUS, left + spin.x * BALL_RADIUS
    slip = math.hypot(slip_x, slip_y)
    along, across = slip_x / slip, slip_y / slip
    reached, y = 0.0, delivery.position
    for end, friction in ((min(x, OILED), OIL_FRICTION), (x, DRY_FRICTION)):
        braking, way = friction * GRAVITY, max(0.0, end - reached)
        final = math.sqrt(max(0.0, ahead**2 - 2 * braking * along * way))
        time = min(2 * way / (ahead + final), slip / (SLIP_PER_KICK * braking))
        reached += (ahead - braking * along * time / 2) * time
        y += (left - braking * across * time / 2) * time
        ahead, left = ahead - braking * along * time, left - braking * across * time
        slip -= SLIP_PER_KICK * braking * time
    return y + (x - reached) * left / ahead


def aimed(delivery: Delivery, x: float, y: float) -> Delivery:
    """With the line that brings the ball to that place, or as near as a line can."""
    for _ in range(3):
        miss = y - track(delivery, x)
        delivery = delivery.changed(line=delivery.line + math.degrees(miss / x))
    return delivery

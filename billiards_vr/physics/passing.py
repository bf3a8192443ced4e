"""Which balls a path of several seconds passes near, and when it meets one."""

from collections.abc import Iterable
from math import hypot, inf, sqrt

from billiards_vr.physics.body import Body
from billiards_vr.physics.sweep import BITE, BITTEN, is_parting, time_to_close

Bounds = tuple[float, float, float, float]
"""West, east, south and north."""

_WELL_CLEAR = 1e-4  # m
_MOST_LEAPS = 40


def near_the_path(
    body: Body, others: Iterable[Body], time: float, diameter: float
) -> tuple[list[Body], Bounds]:
    """All but the resting balls that lie clear of a ball's path, and a box round what it sweeps.

    A path bends one way only, so it lies in the triangle of its chord and its end tangents.
    """
    x, y, room = body.x, body.y, diameter + _WELL_CLEAR
    dx, dy, _, _, _, _ = body.travel(time)
    chord = hypot(dx, dy)
    ux, uy = (dx / chord, dy / chord) if chord else (1.0, 0.0)
    across, along = x * uy - y * ux, x * ux + y * uy
    left, right, back, front = across - room, across + room, along - room, along + chord + room
    bow = 0.0
    if bend := body.bends_for:
        half = (bend if bend < time else time) / 2  # the tangents cross this far along the first
        aside, ahead = (body.vx * uy - body.vy * ux) * half, (body.vx * ux + body.vy * uy) * half
        left, right = (left + aside, right) if aside < 0.0 else (left, right + aside)
        beyond = -ahead if ahead < 0.0 else ahead - chord if ahead > chord else 0.0
        back, front, bow = back - beyond, front + beyond, abs(aside) + beyond
    near = []
    for other in others:  # a comprehension would read these numbers from cells, which is slower
        if other.awake or (
            left < other.x * uy - other.y * ux < right
            and back < other.x * ux + other.y * uy < front
        ):
            near.append(other)
    x, y, margin = x + dx / 2, y + dy / 2, room / 2 + bow
    half_x, half_y = abs(dx) / 2 + margin, abs(dy) / 2 + margin
    return near, (x - half_x, x + half_x, y - half_y, y + half_y)


def time_to_meet(a: Body, b: Body, limit: float) -> float:
    """Until two balls meet: infinite if not within `limit`, and 0 if they touch and may stay so.

    It looks seconds ahead, where a slide's friction would be far too strong a bound.
    """
    x, y, z = x0, y0, z0 = a.x - b.x, a.y - b.y, a.z - b.z
    vx, vy, vz = b.vx - a.vx, b.vy - a.vy, b.vz - a.vz
    time, acceleration, touching = 0.0, a.acceleration + b.acceleration, a.radius + b.radius
    for _ in range(_MOST_LEAPS):
        apart = sqrt(x * x + y * y + z * z) or BITE
        gap, approach = apart - touching, (vx * x + vy * y + vz * z) / apart
        if gap > (BITTEN if time else 0.0):
            left = limit - time
            if gap + BITE >= left * (approach + acceleration * left * 0.5):
                return inf
            time += time_to_close(gap + BITE, approach, acceleration)
        elif not time and a.on_cloth and b.on_cloth and is_parting(gap, approach, acceleration):
            if not acceleration or (time := -approach / acceleration) >= limit / 2:
                return inf
        else:
            break
        x, y, z, vx, vy, vz = a.travel(time)
        x, y, z, vx, vy, vz = x0 + x, y0 + y, z0 + z, -vx, -vy, -vz
        acceleration = a.acceleration_after(time)
        if b.awake:
            b_x, b_y, b_z, b_vx, b_vy, b_vz = b.travel(time)
            x, y, z, vx, vy, vz = x - b_x, y - b_y, z - b_z, vx + b_vx, vy + b_vy, vz + b_vz
            acceleration += b.acceleration_after(time)
    return time

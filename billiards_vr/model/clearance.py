"""How far a cue that lies anywhere must rise to clear the table and the balls."""

import math
from collections.abc import Iterable

from billiards_vr.model.space import Point, Pose, Vec3
from billiards_vr.model.stick import BUTT_RADIUS, CUE_LENGTH, cue_radius
from billiards_vr.model.table import TableSpec


def surface_height(table: TableSpec, place: Point) -> float:
    """The z of the cloth, cushion, rail or floor at a place. The pockets count as rail."""
    beyond = max(abs(place[0]) - table.half_size[0], abs(place[1]) - table.half_size[1])
    if beyond < -1e-9:
        return 0.0
    if beyond > table.rail_width + 1e-9:
        return table.floor
    share = min(1.0, beyond / table.cushion_width)
    return table.nose_height + (table.rail_height - table.nose_height) * share


def rise_to_clear(table: TableSpec, cue: Pose, balls: Iterable[Vec3]) -> float:
    """How far to lift the cue straight up. The table is solid to the floor; `balls` are centres."""
    tip, back = cue.position, cue.forward * -1.0
    rise = 0.0
    for along in (0.0, CUE_LENGTH, *_edges_crossed(table, tip, back)):
        x, y, z = tip + back * along
        rise = max(rise, surface_height(table, (x, y)) + cue_radius(along) - z)
    radius, butt = table.balls.radius, tip + back * CUE_LENGTH
    reach, flat = radius + BUTT_RADIUS, math.hypot(back.x, back.y)
    near = [
        ball
        for ball in balls
        if abs((ball.x - tip.x) * back.y - (ball.y - tip.y) * back.x) <= reach * flat
        and ball.z + reach > min(tip.z, butt.z) + rise
    ]
    # Rising off one ball can bring the cue up against another.
    for _ in near:
        before = rise
        for ball in near:
            rise += _rise_over(Vec3(tip.x, tip.y, tip.z + rise), back, ball, radius)
        if rise == before:
            break
    return rise


def distance_to_the_edge(table: TableSpec, start: Point, heading: float) -> float:
    """From a place on the table to the outside of the rails."""
    ways = math.cos(heading), math.sin(heading)
    return min(
        (math.copysign(half, way) - at) / way if way else math.inf
        for at, way, half in zip(start, ways, table.outer_half_size, strict=True)
    )


def _edges_crossed(table: TableSpec, tip: Vec3, back: Vec3) -> list[float]:
    """Distances from the tip, between which the surface under the cue is flat or an even slope."""
    crossings = (
        (side * (half + setback) - start) / way
        for start, way, half in zip(tip.plan, back.plan, table.half_size, strict=True)
        if way
        for setback in (0.0, table.cushion_width, table.rail_width)
        for side in (-1, 1)
    )
    return [along for along in crossings if 0 < along < CUE_LENGTH]


def _rise_over(tip: Vec3, back: Vec3, ball: Vec3, radius: float) -> float:
    def gap(rise: float) -> float:
        offset = Vec3(ball.x - tip.x, ball.y - tip.y, ball.z - tip.z - rise)
        along = min(CUE_LENGTH, max(0.0, offset.dot(back)))
        return (offset - back * along).length - radius - cue_radius(along)

    if gap(0.0) > -1e-6:
        return 0.0
    low, high = 0.0, CUE_LENGTH + 3 * radius
    while high - low > 1e-4:
        middle = (low + high) / 2
        low, high = (low, middle) if gap(middle) >= 0 else (middle, high)
    return high

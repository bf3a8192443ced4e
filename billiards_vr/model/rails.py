"""How far a place is from a table's outside, in plan."""

import math

from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec


def gap_to(table: TableSpec, place: Point) -> float:
    """How far a place is outside the rails, along whichever axis it is farther out."""
    x, y = table.outer_half_size
    return max(abs(place[0]) - x, abs(place[1]) - y)


def backed_off(table: TableSpec, place: Point, gap: float) -> Point:
    """Move a place straight out from the nearest rail, until it is `gap` away."""
    (x, y), (half_x, half_y) = place, table.outer_half_size
    if gap_to(table, place) >= gap:
        return place
    if abs(x) - half_x > abs(y) - half_y:
        return math.copysign(half_x + gap, x), y
    return x, math.copysign(half_y + gap, y)

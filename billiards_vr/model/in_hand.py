"""The part of the cloth in which a ball in hand may be put down. With no area, it is all of it."""

import math

from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand

_ON_THE_LINE = 1e-6


def is_past_the_string(table: TableSpec, x: float) -> bool:
    """Whether a cue ball is past the head string. One that is on the string is not."""
    return x > table.head_string + _ON_THE_LINE


def is_within(table: TableSpec, area: InHand | None, place: Point) -> bool:
    if area in (None, InHand.ANYWHERE):
        return True
    if area is InHand.D and math.dist(place, table.head_spot) > table.d_radius + _ON_THE_LINE:
        return False
    return not is_past_the_string(table, place[0])


def nearest_within(table: TableSpec, area: InHand | None, place: Point) -> Point:
    if area in (None, InHand.ANYWHERE):
        return place
    behind, y = max(0.0, table.head_string - place[0]), place[1]
    if area is InHand.D and (out := math.hypot(behind, y) / table.d_radius) > 1:
        return table.head_string - behind / out, y / out
    return min(place[0], table.head_string), y


def usual_place(table: TableSpec, area: InHand | None) -> Point:
    """Where a ball in hand starts: the head spot, or in the D between the brown and the yellow."""
    return (table.head_string, -table.d_radius / 2) if area is InHand.D else table.head_spot

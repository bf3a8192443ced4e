"""Someone fades away while they are in the player's place, or hide their shot or the table."""

import math
from collections.abc import Iterable, Sequence

from billiards_vr.model.space import Point, Vec3
from billiards_vr.model.table import TableSpec

FADING = 0.2
"""Seconds."""

Sightline = tuple[Vec3, Vec3, TableSpec | None]
"""From the player's eye to the cue ball, while they aim. At other times both are the eye.

The table is given while the desktop's camera watches it.
"""

_PERSONAL_SPACE, _LEEWAY = 0.45, 0.1


def is_in_the_way(places: Iterable[Sequence[float]], sight: Sightline, was: bool) -> bool:
    """Whether hips or a head, at `places`, block the sight. `was` adds hysteresis."""
    (left, near, _), (right, far, _), table = sight
    run, rise, room = right - left, far - near, _PERSONAL_SPACE + _LEEWAY * was
    for place in places:
        x, y = place[0] - left, place[1] - near
        if run or rise:
            along = max(0.0, min(1.0, (x * run + y * rise) / (run * run + rise * rise)))
            x, y = x - run * along, y - rise * along
        if math.hypot(x, y) < room:
            return True
        if table and _hides_the_cloth(place, (left, near), table, _LEEWAY * was):
            return True
    return False


def circle_round(sight: Sightline) -> tuple[Point, float]:
    """A circle in plan, outside which nobody is in the way."""
    (left, near, _), (right, far, _), table = sight
    if table:
        farthest = max(math.hypot(left, near), math.hypot(*table.half_size))
        return (0.0, 0.0), farthest + _PERSONAL_SPACE + _LEEWAY
    half = math.hypot(right - left, far - near) / 2
    return ((left + right) / 2, (near + far) / 2), half + _PERSONAL_SPACE + _LEEWAY


def _hides_the_cloth(place: Sequence[float], eye: Point, table: TableSpec, leeway: float) -> bool:
    """Whether, in plan, a place is off the cloth and has some of it behind, as the eye sees it."""
    enters, leaves, is_over_it = 1.0, math.inf, True  # along the ray, on which the place is at 1
    for start, at, half in zip(eye, place, table.half_size, strict=False):
        is_over_it &= abs(at) < half - leeway
        way = at - start or 1e-9
        first, last = sorted((side * (half + leeway) - start) / way for side in (-1, 1))
        enters, leaves = max(enters, first), min(leaves, last)
    return enters < leaves and not is_over_it

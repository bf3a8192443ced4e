"""Someone fades away while they are in the player's place, or before their shot."""

import math
from collections.abc import Iterable, Sequence

from billiards_vr.model.space import Point, Vec3

FADING = 0.2
"""Seconds."""

Sightline = tuple[Vec3, Vec3]
"""From the player's eye to the cue ball, while they aim. At other times both are the eye."""

_PERSONAL_SPACE, _LEEWAY = 0.45, 0.1


def is_in_the_way(places: Iterable[Sequence[float]], sight: Sightline, was: bool) -> bool:
    """Whether hips or a head, at `places`, are near the sightline. `was` adds hysteresis."""
    (left, near, _), (right, far, _) = sight
    run, rise, room = right - left, far - near, _PERSONAL_SPACE + _LEEWAY * was
    for place in places:
        x, y = place[0] - left, place[1] - near
        if run or rise:
            along = max(0.0, min(1.0, (x * run + y * rise) / (run * run + rise * rise)))
            x, y = x - run * along, y - rise * along
        if math.hypot(x, y) < room:
            return True
    return False


def circle_round(sight: Sightline) -> tuple[Point, float]:
    """A circle in plan, outside which nobody is in the way."""
    (left, near, _), (right, far, _) = sight
    half = math.hypot(right - left, far - near) / 2
    return ((left + right) / 2, (near + far) / 2), half + _PERSONAL_SPACE + _LEEWAY

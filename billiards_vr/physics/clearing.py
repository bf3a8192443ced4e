"""Finds room for a ball that is let go inside something."""

from collections.abc import Collection

from billiards_vr.model.space import UP, Vec3
from billiards_vr.physics.body import Body
from billiards_vr.physics.colliders import StaticColliders, Zone

_TOUCHING = 1e-6
_MOST_PUSHES = 8
_MOST_LIFTS = 40  # of a radius each: from the floor to above the counter


def clear_place(
    colliders: StaticColliders, bodies: Collection[Body], radius: float, wanted: Vec3
) -> Vec3 | None:
    """A place beside or above `wanted` where a ball overlaps nothing, if there is one."""
    for lift in range(_MOST_LIFTS):
        place = start = wanted + UP * (lift * radius)
        for _ in range(_MOST_PUSHES):
            depth, normal = _deepest_overlap(colliders, bodies, radius, place)
            if depth < _TOUCHING:
                return place
            place += normal * depth
            if (place - start).length > 2 * radius + _TOUCHING:
                break
    return None


def _deepest_overlap(
    colliders: StaticColliders, bodies: Collection[Body], radius: float, place: Vec3
) -> tuple[float, Vec3]:
    overlaps = [(0.0, UP)]
    for body in bodies:
        away = place - Vec3(body.x, body.y, body.z)
        if (apart := away.length) < (touching := radius + body.radius):
            overlaps.append((touching - apart, away * (1 / apart) if apart > _TOUCHING else UP))
    for surface in colliders.surfaces_along(place, place, margin=0.0, on_cloth=False):
        if not isinstance(surface.kind, Zone):
            gap, normal = colliders.gap(surface, radius, *place)
            overlaps.append((-gap, Vec3(*normal)))
    return max(overlaps)

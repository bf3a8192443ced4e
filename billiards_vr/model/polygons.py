"""Convex polygons in plan, listed anticlockwise."""

import math
from collections.abc import Iterator

from billiards_vr.model.space import Point

Polygon = tuple[Point, ...]

_SPECK = 1e-9  # m²; clipping leaves slivers this small where edges meet
_ARC_PIECES, _MOST_OF_AN_EDGE = 16, 0.95


def rectangle(x0: float, y0: float, x1: float, y1: float) -> Polygon:
    return (x0, y0), (x1, y0), (x1, y1), (x0, y1)


def circle(centre: Point, radius: float, sides: int) -> Polygon:
    angles = (math.tau * (side + 0.5) / sides for side in range(sides))
    return tuple(
        (centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle))
        for angle in angles
    )


def rounded_corner(before: Point, corner: Point, after: Point, radius: float) -> Polygon:
    """An arc to replace a corner. The curve is tighter where an edge is too short."""
    if not radius:
        return (corner,)
    (x0, y0), (x, y), (x1, y1) = before, corner, after
    arriving = math.atan2(y - y0, x - x0)
    turn = (math.atan2(y1 - y, x1 - x) - arriving) % math.tau
    shortest = min(math.dist(before, corner), math.dist(corner, after))
    radius = min(radius, _MOST_OF_AN_EDGE * shortest / math.tan(turn / 2))
    inward, reach = arriving + (turn + math.pi) / 2, radius / math.cos(turn / 2)
    x, y = x + reach * math.cos(inward), y + reach * math.sin(inward)
    angles = (arriving + turn * piece / _ARC_PIECES for piece in range(_ARC_PIECES + 1))
    return tuple((x + radius * math.sin(a), y - radius * math.cos(a)) for a in angles)


def edges(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, (*polygon[1:], *polygon[:1]), strict=True)


def nearest_on_outline(polygon: Polygon, place: Point) -> Point:
    def nearest_on_edge(a: Point, b: Point) -> Point:
        run, rise = b[0] - a[0], b[1] - a[1]
        along = ((place[0] - a[0]) * run + (place[1] - a[1]) * rise) / (run * run + rise * rise)
        along = min(1.0, max(0.0, along))
        return a[0] + run * along, a[1] + rise * along

    return min((nearest_on_edge(*e) for e in edges(polygon)), key=lambda p: math.dist(p, place))


def contains(polygon: Polygon, place: Point) -> bool:
    (x, y), (x0, y0) = place, polygon[-1]
    for x1, y1 in polygon:  # `_leftness`, written out, since every frame asks
        if not (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0) >= 0:
            return False
        x0, y0 = x1, y1
    return True


def distance(polygon: Polygon, place: Point) -> float:
    """How far a place is outside a polygon; negative inside."""
    away = math.dist(place, nearest_on_outline(polygon, place))
    return -away if contains(polygon, place) else away


def is_beyond(polygon: Polygon, place: Point, reach: float) -> bool:
    """A quick test that a place is farther than `reach` from a polygon. It may miss that it is."""
    xs, ys = zip(*polygon, strict=True)
    return not (
        min(xs) - reach <= place[0] <= max(xs) + reach
        and min(ys) - reach <= place[1] <= max(ys) + reach
    )


def subtract(polygon: Polygon, hole: Polygon) -> list[Polygon]:
    """What is left of a polygon around a hole, as convex pieces that fan out from the hole."""
    centre = (sum(x for x, _ in hole) / len(hole), sum(y for _, y in hole) / len(hole))
    pieces = (
        _left_of(_left_of(_left_of(polygon, b, a), centre, a), b, centre) for a, b in edges(hole)
    )
    return [piece for piece in pieces if area(piece) > _SPECK]


def area(polygon: Polygon) -> float:
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(polygon)) / 2


def _leftness(a: Point, b: Point, place: Point) -> float:
    return (b[0] - a[0]) * (place[1] - a[1]) - (b[1] - a[1]) * (place[0] - a[0])


def _left_of(polygon: Polygon, a: Point, b: Point) -> Polygon:
    """The part of a polygon to the left of the line from a to b."""
    kept = []
    for start, end in edges(polygon):
        before, after = _leftness(a, b, start), _leftness(a, b, end)
        if before >= 0:
            kept.append(start)
        if before * after < 0:
            part = before / (before - after)
            kept.append(
                (start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part)
            )
    return tuple(kept)

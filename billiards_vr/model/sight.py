"""What a panel would cut through or hide, as seen from one place."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from billiards_vr.model import polygons
from billiards_vr.model.layout import FurnitureKind, Layout
from billiards_vr.model.space import UP, ZERO, Vec3

_HALF_EYE_GAP = 0.036  # of eyes that are wide apart
_CLEARANCE = 0.01
_BEAMS = 0.22  # their depth, under the ceiling
_LONGEST_SIGHT = 2.0  # m; no panel's corner is farther from the eyes


class Subject(NamedTuple):
    """Something to keep in sight: all within `radius` of a point, a line or a convex face."""

    corners: Sequence[Vec3]
    radius: float = 0.0


class Sight:
    """The pyramid from between the eyes to a panel's corners, which run clockwise as seen.

    Every frame asks about each sign, so the sums are written out.
    """

    def __init__(self, eye: Vec3, corners: Sequence[Vec3]) -> None:
        self._eye = eye
        self._rays = [corner - eye for corner in corners]
        self._sides: list[tuple[float, float, float]] = []  # their normals, pointing in
        self._depth = ZERO

    def room(self, layout: Layout) -> float:
        """How many times as far the panel could be, with nothing in it or in front of it.

        It may be too low, but never too high. Whatever the eyes are inside is left out.
        """
        eye, room = self._eye, layout.room
        most = _LONGEST_SIGHT / max(map(math.hypot, *zip(*self._rays, strict=True)))
        for at, low, high, ways in zip(
            eye, room.low, room.high - UP * _BEAMS, zip(*self._rays, strict=True), strict=True
        ):
            for gap, closing in ((at - low, -min(ways)), (high - at, max(ways))):
                if gap > 0 and closing > 0:
                    most = min(most, (gap - _CLEARANCE) / closing)
        blocks = _blocks_near(layout, round(eye.x), round(eye.y))
        return min(most, min(map(self._room_before, blocks), default=most))

    def _room_before(self, block: "_Block") -> float:
        """`room`, for one box. The panel is clear while it is outside any one face."""
        (x, y, z), (a, b, c, d), most = self._eye, self._rays, -math.inf
        for i, j, k, level in block:
            if (gap := i * x + j * y + k * z - level) > 0:
                closing = -min(
                    i * a[0] + j * a[1] + k * a[2],
                    i * b[0] + j * b[1] + k * b[2],
                    i * c[0] + j * c[1] + k * c[2],
                    i * d[0] + j * d[1] + k * d[2],
                )
                if closing <= 0:
                    return math.inf
                most = max(most, (gap - _CLEARANCE) / closing)
        return math.inf if most == -math.inf else most

    def hides(self, subjects: Sequence[Subject]) -> bool:
        """Whether either eye would see the panel over any part of one, nearer or farther."""
        if not self._sides:
            self._find_the_sides()
        (a, b, c), (i, j, k) = self._eye, self._depth
        (a0, b0, c0), (a1, b1, c1), (a2, b2, c2), (a3, b3, c3) = self._sides
        for corners, radius in subjects:
            insides = []  # how far each corner reaches inside each side, for the worse eye
            for corner in corners:
                x, y, z = corner[0] - a, corner[1] - b, corner[2] - c
                ahead = i * x + j * y + k * z
                margin = radius + _HALF_EYE_GAP * abs(1 - ahead)
                left, top = a0 * x + b0 * y + c0 * z + margin, a1 * x + b1 * y + c1 * z + margin
                right, low = a2 * x + b2 * y + c2 * z + margin, a3 * x + b3 * y + c3 * z + margin
                if left >= 0 and top >= 0 and right >= 0 and low >= 0 and ahead >= 0:
                    return True
                insides.append((left, top, right, low, ahead))
            if len(insides) == 1 or min(map(max, *insides)) < 0:
                continue  # all of it is beyond one side
            if len(corners) > 2 and self._is_over(corners):
                return True
            if any(map(_passes_through, insides, insides[1:] + insides[:1])):
                return True
        return False

    def _find_the_sides(self) -> None:
        a, b, c, d = self._rays
        for (i, j, k), (x, y, z) in ((d, a), (a, b), (b, c), (c, d)):
            i, j, k = j * z - k * y, k * x - i * z, i * y - j * x
            length = math.hypot(i, j, k)
            self._sides.append((i / length, j / length, k / length))
        facing = (b - a).cross(d - a)
        self._depth = facing * (1 / facing.dot(a))  # by which the panel is 1 away

    def _is_over(self, face: Sequence[Vec3]) -> bool:
        """Whether the line through the panel's middle meets a face."""
        rays = [corner - self._eye for corner in face]
        winding, (x, y, z) = rays[0].cross(rays[1]).dot(rays[2]), self._rays[0] + self._rays[2]
        for (a, b, c), (i, j, k) in zip(rays, rays[1:] + rays[:1], strict=True):
            if winding * (x * (b * k - c * j) + y * (c * i - a * k) + z * (a * j - b * i)) <= 0:
                return False
        return True


def _passes_through(start: Sequence[float], end: Sequence[float]) -> bool:
    """Whether some part of a line is inside every side, given how far its ends are."""
    enters, leaves = 0.0, 1.0
    for a, b in zip(start, end, strict=True):
        if a < 0 and b < 0:
            return False
        if a < 0:
            enters = max(enters, a / (a - b))
        elif b < 0:
            leaves = min(leaves, a / (a - b))
    return enters <= leaves


_Block = tuple[tuple[float, float, float, float], ...]
"""An upright box, as the outward normal of each face and how far along that the face lies."""


@lru_cache(maxsize=64)
def _blocks_near(layout: Layout, x: int, y: int) -> list[_Block]:
    """Those that a panel could reach from within a square metre."""
    return [
        block
        for outline, block in obstacles(layout)
        if not polygons.is_beyond(outline, (x, y), _LONGEST_SIGHT + 0.5)
    ]


@lru_cache(maxsize=2)
def obstacles(layout: Layout) -> list[tuple[polygons.Polygon, _Block]]:
    """All that a panel must keep out of, each with its outline in plan."""
    table, ceiling = layout.table, layout.room.high.z
    prisms = [(table.footprint, layout.room.floor, max(table.rail_height, table.balls.diameter))]
    for thing in (*layout.furniture, *layout.fittings):
        is_hung = thing.kind in (FurnitureKind.LAMP, "pendant")
        prisms.append((thing.footprint, thing.pose.position.z, ceiling if is_hung else thing.top))
    return [(outline, _block(outline, bottom, top)) for outline, bottom, top in prisms]


def _block(outline: polygons.Polygon, bottom: float, top: float) -> _Block:
    faces = [(0.0, 0.0, 1.0, top), (0.0, 0.0, -1.0, -bottom)]
    for (x0, y0), (x1, y1) in polygons.edges(outline):
        length = math.hypot(x1 - x0, y1 - y0)
        i, j = (y1 - y0) / length, (x0 - x1) / length
        faces.append((i, j, 0.0, i * x0 + j * y0))
    return tuple(faces)

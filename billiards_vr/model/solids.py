"""The table as convex solids. The physics collides with these, and the view draws the same ones."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import pairwise, product

from billiards_vr.model import polygons
from billiards_vr.model.dimensions import (
    CUSHION_WIDTH,
    FLOOR,
    HALF_LENGTH,
    HALF_WIDTH,
    HOLE_RADIUS,
    NOSE_HEIGHT,
    OUTER_HALF_LENGTH,
    OUTER_HALF_WIDTH,
    POCKET_DEPTH,
    RAIL_HEIGHT,
)
from billiards_vr.model.pockets import CUSHIONS, Cushion, Pocket
from billiards_vr.model.polygons import Polygon
from billiards_vr.model.space import Vec3

_HOLE_SIDES = 24
_HOLE_CORNERS = HOLE_RADIUS / math.cos(math.pi / _HOLE_SIDES)  # 0.5 mm outside the true circle
_UNDERCUT = 0.016  # how far a cushion's foot lies behind its nose
_BASE_THICKNESS = 0.06
_LEG_WIDTH = 0.16


class Part(Enum):
    SLATE = auto()
    CUSHION = auto()
    RAIL = auto()
    BASE = auto()  # closes the pockets from below
    LEG = auto()
    ROOM = auto()  # floor, walls, ceiling and furniture


@dataclass(frozen=True)
class Solid:
    """A convex solid: rings of equally many corners, anticlockwise, from the bottom up."""

    part: Part
    rings: tuple[tuple[Vec3, ...], ...]
    name: str = ""

    @property
    def corners(self) -> list[Vec3]:
        return [corner for ring in self.rings for corner in ring]


def prism(part: Part, outline: Polygon, bottom: float, top: float) -> Solid:
    return Solid(part, (_ring(outline, bottom), _ring(outline, top)))


FOOTPRINT = polygons.rectangle(
    -OUTER_HALF_LENGTH, -OUTER_HALF_WIDTH, OUTER_HALF_LENGTH, OUTER_HALF_WIDTH
)
BED = polygons.rectangle(
    -HALF_LENGTH - CUSHION_WIDTH,
    -HALF_WIDTH - CUSHION_WIDTH,
    HALF_LENGTH + CUSHION_WIDTH,
    HALF_WIDTH + CUSHION_WIDTH,
)
"""What the rails enclose."""


@cache
def table_solids() -> tuple[Solid, ...]:
    underside = -POCKET_DEPTH - _BASE_THICKNESS
    half = _LEG_WIDTH / 2
    legs = (
        prism(
            Part.LEG, polygons.rectangle(x - half, y - half, x + half, y + half), FLOOR, underside
        )
        for x, y in product((-1.08, 1.08), (-0.52, 0.52))
    )
    base = prism(Part.BASE, FOOTPRINT, underside, -POCKET_DEPTH)
    return (*map(_cushion, CUSHIONS), *_slate_and_rails(), base, *legs)


def _ring(outline: Polygon, z: float) -> tuple[Vec3, ...]:
    return tuple(Vec3(x, y, z) for x, y in outline)


def _cushion(cushion: Cushion) -> Solid:
    """Nose and jaws in one piece, so there is no joint for a ball to catch on."""
    foot = _ring(cushion.outline(_UNDERCUT, _UNDERCUT), 0.0)
    nose = _ring(cushion.outline(), NOSE_HEIGHT)
    top = _ring(cushion.outline(CUSHION_WIDTH / 2, 0.003), RAIL_HEIGHT)
    return Solid(Part.CUSHION, (foot, nose, top), cushion.name)


def _slate_and_rails() -> Iterator[Solid]:
    """A grid of blocks, with the holes cut out of those that lie around a pocket."""
    bed_x, bed_y = BED[2]
    margin = HOLE_RADIUS + 0.02
    corner_x, corner_y = Pocket.FOOT_LEFT.centre
    xs = (margin, corner_x - margin, bed_x, OUTER_HALF_LENGTH)
    ys = (corner_y - margin, bed_y, OUTER_HALF_WIDTH)
    columns = pairwise(sorted((*xs, *(-x for x in xs))))
    rows = pairwise(sorted((*ys, *(-y for y in ys))))
    for (x0, x1), (y0, y1) in product(columns, rows):
        block = polygons.rectangle(x0, y0, x1, y1)
        pieces = [block]
        for pocket in Pocket:
            if polygons.distance(block, pocket.centre) < HOLE_RADIUS:
                hole = polygons.circle(pocket.centre, _HOLE_CORNERS, _HOLE_SIDES)
                pieces = polygons.subtract(block, hole)
        is_slate = polygons.contains(BED, ((x0 + x1) / 2, (y0 + y1) / 2))
        part, top = (Part.SLATE, 0.0) if is_slate else (Part.RAIL, RAIL_HEIGHT)
        for piece in pieces:
            yield prism(part, piece, -POCKET_DEPTH, top)

"""The bar's layout: the one source of where things stand, for drawing, walking and bouncing."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from billiards_vr.model import polygons
from billiards_vr.model.polygons import Polygon
from billiards_vr.model.solids import Part, Solid, prism
from billiards_vr.model.space import Point, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec

SCREEN_EDGE, SCREEN_RECESS = 0.07, 0.014
"""How far a screen's glass is from the sides of its case, and behind the front."""

_WALL_THICKNESS = 1.0
_TRIM = 0.3  # a window has curtains


class FurnitureKind(StrEnum):
    FIREPLACE = "fireplace"
    SCOREBOARD = "scoreboard"
    LAMP = "lamp"
    COUNTER = "counter"
    SHELVES = "shelves"
    STOOL = "stool"
    ARMCHAIR = "armchair"
    SIDE_TABLE = "side-table"
    CUE_RACK = "cue-rack"
    FLOOR_LAMP = "floor-lamp"
    BARREL = "barrel"
    BOWLING_SCREEN = "bowling-screen"
    GO_FISH_SCREEN = "go-fish-screen"


@dataclass(frozen=True, kw_only=True)
class Placed:
    at: Point
    facing: float
    """Degrees from +x toward +y."""
    above_floor: float
    floor: float
    """Its z."""

    @cached_property
    def pose(self) -> Pose:
        return Pose(
            Vec3(*self.at, self.floor + self.above_floor),
            Rotation.facing(math.radians(self.facing)),
        )


@dataclass(frozen=True, kw_only=True)
class Fixture(Placed):
    kind: str
    size: Vec3  # depth, width, height

    @cached_property
    def footprint(self) -> Polygon:
        depth, width, _ = self.size
        return self._outline(depth / 2, width / 2)

    @property
    def top(self) -> float:
        return self.pose.position.z + self.size[2]

    def _outline(self, ahead: float, aside: float) -> Polygon:
        outline = polygons.rectangle(-ahead, -aside, ahead, aside)
        return tuple(self.pose.place(Pose(Vec3(x, y))).position.plan for x, y in outline)


@dataclass(frozen=True, kw_only=True)
class Furniture(Fixture):
    """A thing that fills a box, whose underside is centred on `pose`."""

    kind: FurnitureKind

    @property
    def solid(self) -> Solid:
        return prism(Part.ROOM, self.footprint, self.pose.position.z, self.top)

    def distance_along(self, line: Pose) -> float:
        """How far a line runs before it enters the box; infinity if it never does."""
        depth, width, height = self.size
        corner = Vec3(depth / 2, width / 2, height)
        local = self.pose.inverse.place(line)
        enters, leaves = _crossing(local, Vec3(-corner.x, -corner.y, 0.0), corner)
        return enters if 0 <= enters <= leaves else math.inf


@dataclass(frozen=True, kw_only=True)
class Fitting(Fixture):
    """A thing that is only seen, since it lies flat or hangs out of the way."""

    @cached_property
    def footprint(self) -> Polygon:
        """With room to spare. One on a wall stands out by its whole depth, and has its trim."""
        depth, width, _ = self.size
        return self._outline(depth, width / 2 + _TRIM)


@dataclass(frozen=True, kw_only=True)
class Room:
    x: tuple[float, float]  # of the two walls
    y: tuple[float, float]
    height: float
    floor: float
    origin: Point = 0.0, 0.0
    """Where a pool table would stand. A bigger table stands elsewhere, so the room is shifted."""

    @cached_property
    def low(self) -> Vec3:
        return Vec3(self.x[0], self.y[0], self.floor)

    @cached_property
    def high(self) -> Vec3:
        return Vec3(self.x[1], self.y[1], self.floor + self.height)

    def contains(self, place: Vec3) -> bool:
        return self.clamp(place) == place

    def clamp(self, place: Vec3) -> Vec3:
        """The nearest place in the room."""
        return Vec3(*map(min, map(max, place, self.low), self.high))

    @property
    def shell(self) -> list[Solid]:
        """The floor, the ceiling and four walls, as slabs."""
        margin = Vec3(1.0, 1.0, 1.0) * _WALL_THICKNESS
        slabs = []
        for axis in range(3):
            for is_far in (False, True):
                low, high = list(self.low - margin), list(self.high + margin)
                if is_far:
                    low[axis] = self.high[axis]
                else:
                    high[axis] = self.low[axis]
                outline = polygons.rectangle(low[0], low[1], high[0], high[1])
                slabs.append(prism(Part.ROOM, outline, low[2], high[2]))
        return slabs


_Block = tuple[float, float, float, float, float, float, Polygon]
"""A thing's outline, after the opposite corners of a box around it."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Layout:
    """The bar, with one table in it."""

    table: TableSpec
    room: Room
    spawn: Placed
    furniture: tuple[Furniture, ...]
    fittings: tuple[Fitting, ...]

    def the(self, kind: FurnitureKind) -> Furniture:
        """The first piece of furniture of that kind."""
        return self._firsts[kind]

    @cached_property
    def rack(self) -> Furniture:
        return self.the(FurnitureKind.CUE_RACK)

    @cached_property
    def _firsts(self) -> dict[FurnitureKind, Furniture]:
        return {thing.kind: thing for thing in reversed(self.furniture)}

    @property
    def solids(self) -> list[Solid]:
        """The room's and the furniture's solids, without the table's."""
        return [*self.room.shell, *(thing.solid for thing in self.furniture)]

    def is_solid(self, place: tuple[float, float, float]) -> bool:
        """Whether a place is in the furniture, the table's outline, the walls or the floor."""
        return self.first_solid((place,)) is not None

    def first_solid(self, places: Iterable[tuple[float, float, float]]) -> int | None:
        """The index of the first place that `is_solid`."""
        blocks, (x0, y0, z0, x1, y1, z1) = self._blocks, self._walls
        for index, (x, y, z) in enumerate(places):
            if not (x0 < x < x1 and y0 < y < y1 and z0 < z < z1):
                return index
            for west, south, bottom, east, north, top, outline in blocks.get((x // 1, y // 1), ()):
                is_near = bottom <= z <= top and west <= x <= east and south <= y <= north
                if is_near and polygons.contains(outline, (x, y)):
                    return index
        return None

    @cached_property
    def _walls(self) -> tuple[float, ...]:
        return *self.room.low, *self.room.high

    @cached_property
    def _blocks(self) -> dict[Point, list[_Block]]:
        """Those that reach into each square metre, by its least corner."""
        table = prism(Part.ROOM, self.table.footprint, self.room.floor, self.table.rail_height)
        blocks: dict[Point, list[_Block]] = {}
        for solid in (table, *(thing.solid for thing in self.furniture)):
            low, high = Vec3(*map(min, *solid.corners)), Vec3(*map(max, *solid.corners))
            block = *low, *high, tuple(corner.plan for corner in solid.rings[0])
            for x in range(math.floor(low.x), math.floor(high.x) + 1):
                for y in range(math.floor(low.y), math.floor(high.y) + 1):
                    blocks.setdefault((x, y), []).append(block)
        return blocks

    def clear_distance(self, line: Pose) -> float:
        """How far a line from inside the room runs before it meets furniture or leaves."""
        leaves = _crossing(line, self.room.low, self.room.high)[1]
        return min(leaves, *(thing.distance_along(line) for thing in self.furniture))


def _crossing(line: Pose, low: Vec3, high: Vec3) -> tuple[float, float]:
    """The distances at which a line enters and leaves a box. It misses if they are out of order."""
    enters, leaves = -math.inf, math.inf
    for start, slope, a, b in zip(line.position, line.forward, low, high, strict=True):
        near, far = sorted((side - start) / (slope or 1e-12) for side in (a, b))
        enters, leaves = max(enters, near), min(leaves, far)
    return enters, leaves

"""Pockets, and the cushions between them, in plan."""

import math
from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.model import polygons
from billiards_vr.model.polygons import Polygon
from billiards_vr.model.space import Point

_CURVE_PIECES = 24  # of a curved jaw; each turns by about 3 degrees


class Pocket(StrEnum):
    HEAD_LEFT = "head-left"
    HEAD_RIGHT = "head-right"
    SIDE_LEFT = "side-left"
    SIDE_RIGHT = "side-right"
    FOOT_LEFT = "foot-left"
    FOOT_RIGHT = "foot-right"

    @property
    def cushions(self) -> set[str]:
        """The names of the cushions whose jaws guard it, or along which a ball can run to it."""
        end, side = self.split("-")
        return {f"{side}-head", f"{side}-foot"} | ({end} - {"side"})


@dataclass(frozen=True)
class Jaw:
    """A cushion's nose turns back at a pocket in a straight line, as on a pool table."""

    angle: float
    """Between the nose and the jaw, in radians."""
    radius: float = 0.0
    """Of the curve that joins them. Pool's jaws have none."""

    @property
    def lead(self) -> float:
        """How far short of the mouth the nose stops being straight."""
        return self.radius / math.tan(self.angle / 2)


@dataclass(frozen=True, kw_only=True)
class CurvedJaw:
    """A nose curves all the way to the rail in two tangent arcs, as on a snooker table."""

    lead: float
    """How far short of the mouth the nose stops being straight."""
    radius: float
    turn: float
    """In radians, of the first arc."""
    second_radius: float

    def curve(self, shallowest: float, deepest: float, inset: float) -> list[Point]:
        """The jaw between two depths behind the nose, as points: (run into the mouth, depth)."""
        first, last = self._turn_at(shallowest, inset), self._turn_at(deepest, inset)
        steps = range(_CURVE_PIECES + 1)
        return [self._point(first + (last - first) * n / _CURVE_PIECES, inset) for n in steps]

    def _centre(self, is_second: bool) -> tuple[float, float, float]:
        """An arc's run and depth, and its radius."""
        radius = self.second_radius if is_second else self.radius
        apart = self.radius - radius
        run, depth = apart * math.sin(self.turn), self.radius - apart * math.cos(self.turn)
        return run - self.lead, depth, radius

    def _point(self, turn: float, inset: float) -> Point:
        run, depth, radius = self._centre(turn > self.turn)
        return run + (radius - inset) * math.sin(turn), depth - (radius - inset) * math.cos(turn)

    def _turn_at(self, depth: float, inset: float) -> float:
        _, centre, radius = self._centre(depth > self._point(self.turn, inset)[1])
        return math.acos(min(1.0, (centre - depth) / (radius - inset)))


@dataclass(frozen=True, kw_only=True)
class PocketSpec:
    mouth: float
    """Between the points of straight jaws. Between curved ones, it is their gap near the fall."""
    shelf: float
    """To the edge of the hole, from a line as long as the mouth that joins the noses' lines."""
    jaw: Jaw | CurvedJaw


@dataclass(frozen=True)
class Cushion:
    """A straight nose that turns back into a jaw at each end. The cloth lies to its left."""

    name: str
    start: Point
    end: Point
    start_jaw: Jaw | CurvedJaw
    end_jaw: Jaw | CurvedJaw
    width: float

    def outline(self, nose_inset: float = 0.0, jaw_inset: float = 0.0) -> Polygon:
        """The corners anticlockwise, back edge first, with the faces moved in by the insets."""
        length = math.dist(self.start, self.end)
        along_x, along_y = ((b - a) / length for a, b in zip(self.start, self.end, strict=True))

        def from_the_nose_back(tip: Point, outward: int, jaw: Jaw | CurvedJaw) -> list[Point]:
            depths = nose_inset, self.width
            if isinstance(jaw, CurvedJaw):
                face = jaw.curve(*depths, jaw_inset)
            else:
                face = [
                    (-depth / math.tan(jaw.angle) - jaw_inset / math.sin(jaw.angle), depth)
                    for depth in depths
                ]
            x, y = tip
            return [
                (
                    x + along_x * outward * run + along_y * depth,
                    y + along_y * outward * run - along_x * depth,
                )
                for run, depth in face
            ]

        start, *start_curve, back_start = from_the_nose_back(self.start, -1, self.start_jaw)
        end, *end_curve, back_end = from_the_nose_back(self.end, 1, self.end_jaw)
        return (
            back_start,
            back_end,
            *reversed(end_curve),
            *_joint(back_end, end, start, self.end_jaw),
            *_joint(end, start, back_start, self.start_jaw),
            *start_curve,
        )


def _joint(before: Point, corner: Point, after: Point, jaw: Jaw | CurvedJaw) -> Polygon:
    radius = jaw.radius if isinstance(jaw, Jaw) else 0.0
    return polygons.rounded_corner(before, corner, after, radius)

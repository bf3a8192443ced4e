"""Pockets, and the cushions between them, in plan."""

import math
from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.model import polygons
from billiards_vr.model.polygons import Polygon
from billiards_vr.model.space import Point


class Pocket(StrEnum):
    HEAD_LEFT = "head-left"
    HEAD_RIGHT = "head-right"
    SIDE_LEFT = "side-left"
    SIDE_RIGHT = "side-right"
    FOOT_LEFT = "foot-left"
    FOOT_RIGHT = "foot-right"

    @property
    def cushions(self) -> set[str]:
        """The names of those whose jaws guard it, or along which a ball can run to it."""
        end, side = self.split("-")
        return {f"{side}-head", f"{side}-foot"} | ({end} - {"side"})


@dataclass(frozen=True)
class Jaw:
    """How a cushion's nose turns back at a pocket."""

    angle: float
    """Between the nose and the jaw, in radians."""
    radius: float = 0.0
    """Of the curve that joins them. Pool's jaws have none."""


@dataclass(frozen=True, kw_only=True)
class PocketSpec:
    mouth: float
    """Between the two points at which the lines of the noses and the jaws meet."""
    shelf: float
    """From the mouth to the edge of the hole."""
    jaw: Jaw


@dataclass(frozen=True)
class Cushion:
    """A straight nose that turns back into a jaw at each end. The cloth lies to its left."""

    name: str
    start: Point
    end: Point
    start_jaw: Jaw
    end_jaw: Jaw
    width: float

    def outline(self, nose_inset: float = 0.0, jaw_inset: float = 0.0) -> Polygon:
        """The corners anticlockwise, back edge first, with the faces moved in by the insets."""
        length = math.dist(self.start, self.end)
        along_x, along_y = ((b - a) / length for a, b in zip(self.start, self.end, strict=True))

        def corner(tip: Point, outward: int, jaw: Jaw, depth: float) -> Point:
            run = outward * (-depth / math.tan(jaw.angle) - jaw_inset / math.sin(jaw.angle))
            x, y = tip
            return x + along_x * run + along_y * depth, y + along_y * run - along_x * depth

        back_start = corner(self.start, -1, self.start_jaw, self.width)
        back_end = corner(self.end, 1, self.end_jaw, self.width)
        end = corner(self.end, 1, self.end_jaw, nose_inset)
        start = corner(self.start, -1, self.start_jaw, nose_inset)
        return (
            back_start,
            back_end,
            *polygons.rounded_corner(back_end, end, start, self.end_jaw.radius),
            *polygons.rounded_corner(end, start, back_start, self.start_jaw.radius),
        )

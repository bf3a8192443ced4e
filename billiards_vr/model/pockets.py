"""The six pockets, and the six cushions between them, in plan."""

import math
from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.model.dimensions import (
    CORNER_JAW_ANGLE,
    CORNER_MOUTH,
    CORNER_SHELF,
    CUSHION_WIDTH,
    HALF_LENGTH,
    HALF_WIDTH,
    HOLE_RADIUS,
    SIDE_JAW_ANGLE,
    SIDE_MOUTH,
    SIDE_SHELF,
)
from billiards_vr.model.space import Point


class Pocket(StrEnum):
    HEAD_LEFT = "head-left"
    HEAD_RIGHT = "head-right"
    SIDE_LEFT = "side-left"
    SIDE_RIGHT = "side-right"
    FOOT_LEFT = "foot-left"
    FOOT_RIGHT = "foot-right"

    @property
    def centre(self) -> Point:
        """The centre of the round hole in the slate."""
        return _HOLES[self]

    @property
    def cushions(self) -> set[str]:
        """The names of those whose jaws guard it, or along which a ball can run to it."""
        end, side = self.split("-")
        return {f"{side}-head", f"{side}-foot"} | ({end} - {"side"})


# A corner's mouth runs between two points that lie this far back from where the noses would meet.
_CORNER_CUT = CORNER_MOUTH / math.sqrt(2)
_PAST_CORNER = (CORNER_SHELF + HOLE_RADIUS - CORNER_MOUTH / 2) / math.sqrt(2)
_CORNER_X, _CORNER_Y = HALF_LENGTH + _PAST_CORNER, HALF_WIDTH + _PAST_CORNER
_SIDE_Y = HALF_WIDTH + SIDE_SHELF + HOLE_RADIUS
_HOLES = {
    Pocket.HEAD_LEFT: (-_CORNER_X, _CORNER_Y),
    Pocket.HEAD_RIGHT: (-_CORNER_X, -_CORNER_Y),
    Pocket.SIDE_LEFT: (0.0, _SIDE_Y),
    Pocket.SIDE_RIGHT: (0.0, -_SIDE_Y),
    Pocket.FOOT_LEFT: (_CORNER_X, _CORNER_Y),
    Pocket.FOOT_RIGHT: (_CORNER_X, -_CORNER_Y),
}


def pocket_near(place: Point, within: float = HOLE_RADIUS) -> Pocket | None:
    """The pocket whose centre is `within` reach of a place; by default, the one that it is over."""
    return next(
        (pocket for pocket, hole in _HOLES.items() if math.dist(place, hole) < within), None
    )


@dataclass(frozen=True)
class Cushion:
    """A straight nose that turns back into a jaw at each end. The cloth lies to its left."""

    name: str
    start: Point
    end: Point
    start_jaw: float  # the angle between nose and jaw, in radians
    end_jaw: float

    def outline(self, nose_inset: float = 0.0, jaw_inset: float = 0.0) -> tuple[Point, ...]:
        """The corners anticlockwise, back edge first, with the faces moved in by the insets."""
        length = math.dist(self.start, self.end)
        along_x, along_y = ((b - a) / length for a, b in zip(self.start, self.end, strict=True))

        def corner(tip: Point, outward: int, jaw: float, depth: float) -> Point:
            run = outward * (-depth / math.tan(jaw) - jaw_inset / math.sin(jaw))
            x, y = tip
            return x + along_x * run + along_y * depth, y + along_y * run - along_x * depth

        return (
            corner(self.start, -1, self.start_jaw, CUSHION_WIDTH),
            corner(self.end, 1, self.end_jaw, CUSHION_WIDTH),
            corner(self.end, 1, self.end_jaw, nose_inset),
            corner(self.start, -1, self.start_jaw, nose_inset),
        )


def _cushions() -> tuple[Cushion, ...]:
    x, y = HALF_LENGTH, HALF_WIDTH
    tip_x, tip_y, side = x - _CORNER_CUT, y - _CORNER_CUT, SIDE_MOUTH / 2
    return (
        Cushion("head", (-x, tip_y), (-x, -tip_y), CORNER_JAW_ANGLE, CORNER_JAW_ANGLE),
        Cushion("right-head", (-tip_x, -y), (-side, -y), CORNER_JAW_ANGLE, SIDE_JAW_ANGLE),
        Cushion("right-foot", (side, -y), (tip_x, -y), SIDE_JAW_ANGLE, CORNER_JAW_ANGLE),
        Cushion("foot", (x, -tip_y), (x, tip_y), CORNER_JAW_ANGLE, CORNER_JAW_ANGLE),
        Cushion("left-foot", (tip_x, y), (side, y), CORNER_JAW_ANGLE, SIDE_JAW_ANGLE),
        Cushion("left-head", (-side, y), (-tip_x, y), SIDE_JAW_ANGLE, CORNER_JAW_ANGLE),
    )


CUSHIONS = _cushions()

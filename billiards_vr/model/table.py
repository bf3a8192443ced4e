"""A table, as a value: its sizes, pockets, cloth, balls and cue. Lengths are in metres."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball, BallSet
from billiards_vr.model.cues import POOL_CUE, CueSpec
from billiards_vr.model.markings import Markings
from billiards_vr.model.parameters import Parameters, Rubber
from billiards_vr.model.pockets import Cushion, Jaw, Pocket, PocketSpec
from billiards_vr.model.polygons import Polygon
from billiards_vr.model.space import Point, Vec3

_MITRE = Jaw(math.radians(135))  # where two cushions meet with no pocket between them


@dataclass(frozen=True, kw_only=True)
class Pockets:
    corner: PocketSpec
    side: PocketSpec


@dataclass(frozen=True, kw_only=True)
class TableSpec:
    """Ranges in comments are those of the WPA's equipment specification."""

    name: str
    length: float
    """From nose to nose, as the width is."""
    width: float
    balls: BallSet
    pockets: Pockets | None
    nose_height: float
    parameters: Parameters = field(default_factory=Parameters)
    rubber: Rubber = field(default_factory=Rubber)
    markings: Markings = field(default_factory=Markings)
    cue: CueSpec = POOL_CUE
    reports_jumps: bool = False
    """Whether a cue ball that passes over another ball is an event, as its games need."""
    height: float = 0.76  # of the cloth above the floor; 0.743 to 0.787
    cushion_width: float = 0.050  # 0.048 to 0.051
    undercut: float = 0.016
    """How far a cushion's foot lies behind its nose."""
    rail_width: float = 0.165  # with the cushion; 0.102 to 0.190
    rail_height: float = 0.042
    hole_radius: float = 0.062
    pocket_depth: float = 0.15

    def __hash__(self) -> int:
        return hash((self.name, self.length))  # it keys caches that a search reads all the time

    @cached_property
    def half_size(self) -> Point:
        """From the centre to the noses, along the table and across it."""
        return self.length / 2, self.width / 2

    @cached_property
    def outer_half_size(self) -> Point:
        """To the outside of the rails."""
        x, y = self.half_size
        return x + self.rail_width, y + self.rail_width

    @cached_property
    def open_half_size(self) -> Point:
        """To the centre of the largest ball, where it touches a nose."""
        (x, y), reach = self.half_size, self.nose_reach(self.balls.radius)
        return x - reach, y - reach

    @cached_property
    def footprint(self) -> Polygon:
        x, y = self.outer_half_size
        return polygons.rectangle(-x, -y, x, y)

    @cached_property
    def bed(self) -> Polygon:
        """What the rails enclose."""
        x, y = (half + self.cushion_width for half in self.half_size)
        return polygons.rectangle(-x, -y, x, y)

    @property
    def floor(self) -> float:
        """Its z, since the cloth is at z = 0."""
        return -self.height

    @cached_property
    def head_string(self) -> float:
        """Its x. The kitchen, or baulk, lies behind it."""
        return self.length * self.markings.head_string

    @cached_property
    def d_radius(self) -> float:
        return self.width * self.markings.d_radius

    @cached_property
    def spots(self) -> Mapping[Ball, Point]:
        """The spot of each ball that has its own."""
        return {ball: (x * self.length, y * self.width) for ball, (x, y) in self.markings.spots}

    @property
    def head_spot(self) -> Point:
        return self.head_string, 0.0

    @property
    def foot_spot(self) -> Point:
        return self.length / 4, 0.0

    @cached_property
    def carry_height(self) -> float:
        """Of a carried ball's centre: just clear of the rails and of other balls."""
        return 3 * self.balls.radius + 0.004

    def resting(self, ball: Ball, place: Point) -> Vec3:
        """The centre of a ball that lies there. Its z is the ball's radius."""
        return Vec3(*place, self.balls[ball].radius)

    def is_in_the_kitchen(self, place: Point) -> bool:
        """A ball on the head string is outside it."""
        return place[0] < self.head_string

    def nose_reach(self, radius: float) -> float:
        """How far, in plan, a ball's centre is from a nose that it touches, which is above it."""
        return math.sqrt(radius**2 - (self.nose_height - radius) ** 2)

    @cached_property
    def holes(self) -> Mapping[Pocket, Point]:
        """The centre of each pocket's round hole in the slate."""
        if not self.pockets:
            return {}
        corner, side, (x, y) = self.pockets.corner, self.pockets.side, self.half_size
        past = (corner.shelf + self.hole_radius - corner.mouth / 2) / math.sqrt(2)
        corner_x, corner_y, side_y = x + past, y + past, y + side.shelf + self.hole_radius
        return {
            Pocket.HEAD_LEFT: (-corner_x, corner_y),
            Pocket.HEAD_RIGHT: (-corner_x, -corner_y),
            Pocket.SIDE_LEFT: (0.0, side_y),
            Pocket.SIDE_RIGHT: (0.0, -side_y),
            Pocket.FOOT_LEFT: (corner_x, corner_y),
            Pocket.FOOT_RIGHT: (corner_x, -corner_y),
        }

    def pocket_near(self, place: Point, within: float | None = None) -> Pocket | None:
        """The pocket whose centre is `within` reach; by default, the one that a place is over."""
        within = within or self.hole_radius
        for pocket, hole in self.holes.items():
            if math.dist(place, hole) < within:
                return pocket
        return None

    @cached_property
    def cushions(self) -> tuple[Cushion, ...]:
        (x, y), width = self.half_size, self.cushion_width
        if not self.pockets:
            corners = (-x, y), (-x, -y), (x, -y), (x, y)
            sides = zip(("head", "right", "foot", "left"), polygons.edges(corners), strict=True)
            return tuple(Cushion(name, *ends, _MITRE, _MITRE, width) for name, ends in sides)
        # A corner's mouth runs between points this far back from where the noses would meet.
        cut, half_mouth = self.pockets.corner.mouth / math.sqrt(2), self.pockets.side.mouth / 2
        tip_x, tip_y = x - cut, y - cut
        corner, side = self.pockets.corner.jaw, self.pockets.side.jaw
        return (
            Cushion("head", (-x, tip_y), (-x, -tip_y), corner, corner, width),
            Cushion("right-head", (-tip_x, -y), (-half_mouth, -y), corner, side, width),
            Cushion("right-foot", (half_mouth, -y), (tip_x, -y), side, corner, width),
            Cushion("foot", (x, -tip_y), (x, tip_y), corner, corner, width),
            Cushion("left-foot", (tip_x, y), (half_mouth, y), corner, side, width),
            Cushion("left-head", (-half_mouth, y), (-tip_x, y), side, corner, width),
        )

    @cached_property
    def cushion_outlines(self) -> Mapping[str, Polygon]:
        """At the height of the nose, by name."""
        return {cushion.name: cushion.outline() for cushion in self.cushions}

    def cushions_near(self, place: Point) -> Iterator[tuple[str, Polygon]]:
        """The name and outline of each cushion whose bounding box is within a ball of a place."""
        for name, (west, south, east, north) in self._cushion_bounds.items():
            if west < place[0] < east and south < place[1] < north:
                yield name, self.cushion_outlines[name]

    @cached_property
    def _cushion_bounds(self) -> Mapping[str, tuple[float, float, float, float]]:
        bounds, reach = {}, self.balls.diameter
        for name, outline in self.cushion_outlines.items():
            xs, ys = zip(*outline, strict=True)
            bounds[name] = min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach
        return bounds

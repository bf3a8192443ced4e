"""Where a ball may lie on the cloth: free places, and spots."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball
from billiards_vr.model.in_hand import is_within
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand

OVERLAP_TOLERANCE = 1e-4
"""Balls that overlap each other or a cushion by no more than this count as touching."""

FROZEN_GAP = 9e-5
"""Things with no wider a gap than this touch. It allows for a place typed to four decimals."""

_CLEARANCE = 1e-4  # left around a ball that is put back
# PyBullet rounds a hull's corners, and so sets a jaw back by up to 0.105 mm. A ball can rest there.
_JAW_TOLERANCE, _IN_A_MOUTH = 1.2e-4, 1e-3


@dataclass(frozen=True)
class Obstruction:
    """Why a ball cannot lie at a place. With nothing named, the place is off the table."""

    ball: Ball | None = None
    cushion: str | None = None
    pocket: Pocket | None = None
    overlap: float = 0.0

    def __str__(self) -> str:
        """For an error, after the ball's name."""
        if self.ball or self.cushion:
            thing = self.ball.exact_phrase if self.ball else f"the {self.cushion} cushion"
            return f"overlaps {thing} by {self.overlap * 1000:.2f} mm"
        if self.pocket:
            return f"is in the {self.pocket} pocket"
        return "is off the table (places are in metres from its centre)"


def frozen_cushions(table: TableSpec, ball: Ball, place: Point) -> list[str]:
    """The names of the cushions that a ball there touches."""
    reach, (open_x, open_y) = table.nose_reach(table.balls[ball].radius), table.open_half_size
    if max(abs(place[0]) - open_x, abs(place[1]) - open_y) < -FROZEN_GAP:
        return []
    outlines = table.cushions_near(place)
    return [name for name, edge in outlines if polygons.distance(edge, place) - reach < FROZEN_GAP]


def frozen_balls(table: TableSpec, ball: Ball, balls: Mapping[Ball, Point]) -> list[Ball]:
    """The other balls that `ball` touches."""
    place, radius = balls[ball], table.balls[ball].radius
    return [
        other
        for other, there in balls.items()
        if other is not ball
        and math.dist(place, there) - radius - table.balls[other].radius < FROZEN_GAP
    ]


def obstruction(
    table: TableSpec, ball: Ball, place: Point, others: Mapping[Ball, Point]
) -> Obstruction | None:
    balls, (open_x, open_y) = table.balls, table.open_half_size
    radius, beyond = balls[ball].radius, max(abs(place[0]) - open_x, abs(place[1]) - open_y)
    if beyond >= 0 and (found := _by_the_table(table, radius, place, beyond > _IN_A_MOUTH)):
        return found
    for other, there in others.items():
        overlap = radius + balls[other].radius - math.dist(place, there)
        # The nanometre keeps a typed overlap of exactly the tolerance from failing on rounding.
        if overlap > OVERLAP_TOLERANCE + 1e-9:
            return Obstruction(ball=other, overlap=overlap)
    return None


def _by_the_table(
    table: TableSpec, radius: float, place: Point, is_in_a_mouth: bool
) -> Obstruction | None:
    if pocket := table.pocket_near(place):
        return Obstruction(pocket=pocket)
    if not polygons.contains(table.bed, place):
        return Obstruction()
    tolerance = _JAW_TOLERANCE if is_in_a_mouth else OVERLAP_TOLERANCE
    for name, outline in table.cushions_near(place):
        if (overlap := table.nose_reach(radius) - polygons.distance(outline, place)) > tolerance:
            return Obstruction(cushion=name, overlap=overlap)
    return None


def is_clear(table: TableSpec, place: Point, others: Mapping[Ball, Point]) -> bool:
    """Whether a ball could be spotted there, and touch no other."""
    spacing = table.balls.diameter + FROZEN_GAP
    return all(math.dist(place, there) >= spacing for there in others.values())


def nearest_free_place(
    table: TableSpec,
    ball: Ball,
    wanted: Point,
    others: Mapping[Ball, Point],
    area: InHand | None = None,
) -> Point:
    """The place itself if it is free, else the nearest one beside the balls that lie there."""
    if obstruction(table, ball, wanted, others) is None:
        return wanted
    beside = _beside(wanted, others.values(), table.balls.diameter + _CLEARANCE)
    nearest = sorted(beside, key=lambda place: math.dist(place, wanted))
    return next(
        p for p in nearest if is_within(table, area, p) and not obstruction(table, ball, p, others)
    )


def onto_the_cloth(table: TableSpec, place: Point) -> Point:
    """The nearest place that is clear of the cushions and the pockets."""
    x, y = (half - table.balls.radius for half in table.half_size)
    return max(-x, min(x, place[0])), max(-y, min(y, place[1]))


def on_the_long_string(table: TableSpec, ball: Ball, others: Mapping[Ball, Point]) -> Point:
    """The foot spot, or the nearest free place in line with it."""
    return in_line_with(table, ball, table.foot_spot, others)


def in_line_with(table: TableSpec, ball: Ball, spot: Point, others: Mapping[Ball, Point]) -> Point:
    """The spot, or the nearest free place along the table from it: footward, then headward."""
    (foot, line), spacing = spot, table.balls.diameter + _CLEARANCE
    xs = [foot]
    for x, y in others.values():
        if abs(y := y - line) < spacing:
            reach = math.sqrt(spacing**2 - y * y)
            xs += (x - reach, x + reach)
    xs.sort(key=lambda x: (x < foot, abs(x - foot)))
    # A ball blocks two diameters of the line at most, so none of `TABLES` has all of it blocked.
    places = ((x, line) for x in xs if abs(x) < table.half_size[0])
    return next(place for place in places if not obstruction(table, ball, place, others))


def _beside(wanted: Point, balls: Iterable[Point], spacing: float) -> Iterator[Point]:
    """Places that just clear one ball, or nestle between two. The nearest is among them."""
    balls = list(balls)
    for x, y in balls:
        toward = math.atan2(wanted[1] - y, wanted[0] - x)
        for degrees in range(0, 360, 5):  # the others are for when a cushion blocks the first
            angle = toward + math.radians(degrees)
            yield x + spacing * math.cos(angle), y + spacing * math.sin(angle)
    for a, b in combinations(balls, 2):
        if 0 < (apart := math.dist(a, b)) < 2 * spacing:
            out = math.sqrt(spacing**2 - apart**2 / 4) / apart
            middle_x, middle_y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            for side in (out, -out):
                yield middle_x - (b[1] - a[1]) * side, middle_y + (b[0] - a[0]) * side

"""The straight lines by which a ball can reach a pocket, and how good a pot each gives."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import ENGLISH, NINE_FOOT, SNOOKER
from billiards_vr.model.lines import bearing
from billiards_vr.model.pockets import CurvedJaw, Jaw, Pocket
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec

THINNEST_CUT = math.radians(80)
BEST_CUT = math.radians(22)
"""It leaves the cue ball free to go anywhere."""

# How far a ball's line may pass from the middle of a mouth, as measured in the physics at 1.5 m/s
# on the 9 ft table. A wider mouth gives half of its extra width to each side.
_CORNER_ROOM, _ROOM_ALONG_A_RAIL, _SIDE_ROOM = 0.032, 0.026, 0.043  # m
_ALONG_A_RAIL, _SIDE_CLOSES = math.radians(33), math.radians(63)  # from the pocket's axis
_CLOSING = 1.5  # the power of the slant by which curved jaws close
_RAIL_DEPTH = 0.013  # m; a ball along a rail is best sent this far into the mouth
_IN_THE_JAWS = 0.03  # m short of the mouth; from there on, the hole itself is the mark
_GRAZE = 0.01  # m by which a ball in the jaws may be met from beyond the line of the cushions
_EASY_WINDOW = math.radians(4)
_THROW_SPREAD = math.radians(0.3)  # of the object ball, from errors of speed and spin


class PotLine(NamedTuple):
    pocket: Pocket
    goal: Point
    heading: float
    length: float
    window: float
    """By how many radians, either way, the ball may stray and still drop."""
    ghost: Point
    """Where another ball must be when it hits this one."""


def ahead(start: Point, heading: float, distance: float) -> Point:
    return start[0] + distance * math.cos(heading), start[1] + distance * math.sin(heading)


def angle_between(first: float, second: float) -> float:
    """From 0 to π, for two headings."""
    return abs(math.remainder(first - second, math.tau))


class _Curves(NamedTuple):
    """Curved jaws, as measured in the physics at 1.4 m/s."""

    depth: float
    """How far into the mouth a ball is best sent, from any side."""
    room: float
    """For a ball that comes in squarely."""
    closes: float
    """The slant at which none is left, in degrees."""
    mouth: float


def _measured(
    table: TableSpec, *rows: tuple[float, float, float]
) -> dict[Jaw | CurvedJaw, _Curves]:
    assert table.pockets is not None
    specs = table.pockets.corner, table.pockets.side
    return {spec.jaw: _Curves(*row, spec.mouth) for spec, row in zip(specs, rows, strict=True)}


_CURVES = {
    **_measured(SNOOKER, (0.009, 0.025, 46.0), (0.014, 0.039, 70.0)),
    **_measured(ENGLISH, (0.009, 0.0265, 46.0), (0.019, 0.025, 60.0)),
}


class _Mouth(NamedTuple):
    middle: Point
    axis: float
    """The heading that leads squarely in."""
    extra_room: float
    curves: _Curves | None


@lru_cache(maxsize=8)
def _mouths(table: TableSpec) -> dict[Pocket, _Mouth]:
    mouths = {}
    for pocket, (x, y) in table.holes.items():
        assert table.pockets is not None
        assert NINE_FOOT.pockets is not None
        spec, measured = (p.corner if x else p.side for p in (table.pockets, NINE_FOOT.pockets))
        axis = math.atan2(math.copysign(1, y), math.copysign(1, x) if x else 0.0)
        middle = ahead((x, y), axis, -table.hole_radius - spec.shelf)
        if curves := _CURVES.get(spec.jaw):
            middle = ahead(middle, axis, curves.depth)
        extra_room = (spec.mouth - (curves or measured).mouth) / 2
        mouths[pocket] = _Mouth(middle, axis, extra_room, curves)
    return mouths


def line_to(table: TableSpec, pocket: Pocket, start: Point) -> PotLine | None:
    """On an empty table. None if the jaws shut the pocket from there."""
    (goal, axis, extra_room, curves), hole = _mouths(table)[pocket], table.holes[pocket]
    slant, diameter = angle_between(bearing(start, goal), axis), table.balls.diameter
    distance = math.dist(start, goal)
    if distance * math.cos(slant) < _IN_THE_JAWS and distance < diameter:
        goal, room = hole, curves.room if curves else _SIDE_ROOM
    elif curves:
        room = curves.room * (1 - (math.degrees(slant) / curves.closes) ** _CLOSING)
    elif not hole[0]:
        room = _SIDE_ROOM * (1 - (slant / _SIDE_CLOSES) ** 2)
    elif slant < _ALONG_A_RAIL:
        room = _CORNER_ROOM
    else:
        goal, room = ahead(goal, axis, _RAIL_DEPTH), _ROOM_ALONG_A_RAIL
    if (room := room + extra_room) <= 0:
        return None
    heading, length = bearing(start, goal), math.dist(start, goal)
    ghost = ahead(start, heading, -diameter)
    return PotLine(pocket, goal, heading, length, math.atan2(room, length), ghost)


@lru_cache(maxsize=256)  # most balls lie still through every trial of a shot
def lines_from(table: TableSpec, start: Point) -> list[PotLine]:
    lines = (line_to(table, pocket, start) for pocket in table.holes)
    return [line for line in lines if line and is_on_the_cloth(table, line.ghost)]


def open_lines(table: TableSpec, ball: Ball, balls: Mapping[Ball, Point]) -> list[PotLine]:
    """Those that no object ball blocks, with room behind for the cue ball."""
    others = besides(balls, ball, *table.balls.cue_balls)
    lines = lines_from(table, balls[ball])
    return [line for line in lines if is_clear(table, line.ghost, line.goal, others)]


def is_on_the_cloth(table: TableSpec, place: Point) -> bool:
    x, y = table.open_half_size
    return abs(place[0]) < x + _GRAZE and abs(place[1]) < y + _GRAZE


def besides(balls: Mapping[Ball, Point], *left_out: Ball) -> list[Point]:
    return [place for ball, place in balls.items() if ball not in left_out]


def is_clear(table: TableSpec, start: Point, end: Point, others: Iterable[Point]) -> bool:
    """Whether a ball can roll from one place to another and touch none of the others."""
    (x0, y0), diameter = start, table.balls.diameter
    dx, dy = end[0] - x0, end[1] - y0
    square = dx * dx + dy * dy
    room = diameter * math.sqrt(square)
    for x, y in others:
        if -room < (x - x0) * dy - (y - y0) * dx < room:
            along = (x - x0) * dx + (y - y0) * dy
            if 0 < along < square or math.dist((x, y), end) < diameter:
                return False
    return True


def cut_of(start: Point, ghost: Point, heading: float) -> float:
    """How thinly a ball from `start` hits one that it sends along `heading`. Full is 0."""
    return angle_between(bearing(start, ghost), heading)


def spread_after_a_hit(table: TableSpec, spread: float, distance: float, cut: float) -> float:
    """The spread of a struck ball's direction, from that of the ball that rolls up and hits it."""
    return math.hypot(spread * distance / (table.balls.diameter * math.cos(cut)), _THROW_SPREAD)


def odds(window: float, spread: float) -> float:
    """The chance that a normal error keeps within a window."""
    return math.erf(window / (spread * math.sqrt(2)))


def control(cut: float, too_full: float, too_thin: float) -> float:
    """1 at the best cut for playing position. The fullest and the thinnest lose so much."""
    if cut < BEST_CUT:
        return 1 - too_full * (1 - cut / BEST_CUT) ** 2
    return 1 - too_thin * ((cut - BEST_CUT) / (THINNEST_CUT - BEST_CUT)) ** 2


def tightness(table: TableSpec, place: Point, room_to_cue: float) -> float:
    """1 against a cushion, and 0 from `room_to_cue` metres away."""
    x, y = table.open_half_size
    gap = min(x - abs(place[0]), y - abs(place[1]))
    return min(1.0, max(0.0, 1 - gap / room_to_cue))


def awkwardness(
    lines: Iterable[PotLine], easy_window: float = _EASY_WINDOW, one_pocket: float = 0.8
) -> float:
    """1 for a ball with no open line. Each easy pocket takes off the share `one_pocket`."""
    return math.prod(1 - one_pocket * min(1.0, line.window / easy_window) for line in lines)

"""The straight lines by which a ball can reach a pocket, and the odds of sending it down one."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import (
    BALL_DIAMETER,
    CORNER_SHELF,
    HALF_LENGTH,
    HALF_WIDTH,
    HOLE_RADIUS,
    NOSE_REACH,
    SIDE_SHELF,
)
from billiards_vr.model.lines import bearing
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point

REACH = HALF_LENGTH - NOSE_REACH, HALF_WIDTH - NOSE_REACH
"""How far from the middle a ball's centre goes, along the table and across it."""

THINNEST_CUT = math.radians(80)

# How far a ball's line may pass from the middle of a mouth, as measured in the physics at 1.5 m/s.
_CORNER_ROOM, _ROOM_ALONG_A_RAIL, _SIDE_ROOM = 0.032, 0.026, 0.043  # m
_ALONG_A_RAIL, _SIDE_CLOSES = math.radians(33), math.radians(63)  # from the pocket's axis
_RAIL_DEPTH = 0.013  # m; a ball along a rail is best sent this far into the mouth
_IN_THE_JAWS = 0.03  # m short of the mouth; from there on, the hole itself is the mark
_GRAZE = 0.01  # m by which a ball in the jaws may be met from beyond the line of the cushions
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


def _mouth(pocket: Pocket) -> tuple[Point, float]:
    """Its middle, and the heading that leads squarely in."""
    x, y = pocket.centre
    axis = math.atan2(math.copysign(1, y), math.copysign(1, x) if x else 0.0)
    return ahead(pocket.centre, axis, -HOLE_RADIUS - (CORNER_SHELF if x else SIDE_SHELF)), axis


def ahead(start: Point, heading: float, distance: float) -> Point:
    return start[0] + distance * math.cos(heading), start[1] + distance * math.sin(heading)


def between(first: float, second: float) -> float:
    """The angle between two headings."""
    return abs(math.remainder(first - second, math.tau))


_MOUTHS = {pocket: _mouth(pocket) for pocket in Pocket}


def line_to(pocket: Pocket, start: Point) -> PotLine | None:
    """On an empty table. None if the jaws shut the pocket from there."""
    goal, axis = _MOUTHS[pocket]
    slant = between(bearing(start, goal), axis)
    distance = math.dist(start, goal)
    if distance * math.cos(slant) < _IN_THE_JAWS and distance < BALL_DIAMETER:
        goal, room = pocket.centre, _SIDE_ROOM
    elif not pocket.centre[0]:
        room = _SIDE_ROOM * (1 - (slant / _SIDE_CLOSES) ** 2)
    elif slant < _ALONG_A_RAIL:
        room = _CORNER_ROOM
    else:
        goal, room = ahead(goal, axis, _RAIL_DEPTH), _ROOM_ALONG_A_RAIL
    if room <= 0:
        return None
    heading, length = bearing(start, goal), math.dist(start, goal)
    ghost = ahead(start, heading, -BALL_DIAMETER)
    return PotLine(pocket, goal, heading, length, math.atan2(room, length), ghost)


@lru_cache(maxsize=256)  # most balls lie still through every trial of a shot
def _lines_from(start: Point) -> list[PotLine]:
    pot_lines = (line_to(pocket, start) for pocket in Pocket)
    return [line for line in pot_lines if line and is_on_the_cloth(line.ghost)]


def open_lines(ball: Ball, balls: Mapping[Ball, Point]) -> list[PotLine]:
    """Those that no numbered ball blocks, with room behind for the cue ball."""
    others = besides(balls, ball, Ball.CUE)
    return [line for line in _lines_from(balls[ball]) if is_clear(line.ghost, line.goal, others)]


def is_on_the_cloth(place: Point) -> bool:
    return abs(place[0]) < REACH[0] + _GRAZE and abs(place[1]) < REACH[1] + _GRAZE


def besides(balls: Mapping[Ball, Point], *left_out: Ball) -> list[Point]:
    return [place for ball, place in balls.items() if ball not in left_out]


def is_clear(start: Point, end: Point, others: Iterable[Point]) -> bool:
    """Whether a ball can roll from one place to another and touch none of the others."""
    x0, y0 = start
    dx, dy = end[0] - x0, end[1] - y0
    square = dx * dx + dy * dy
    room = BALL_DIAMETER * math.sqrt(square)
    for x, y in others:
        if -room < (x - x0) * dy - (y - y0) * dx < room:
            along = (x - x0) * dx + (y - y0) * dy
            if 0 < along < square or math.dist((x, y), end) < BALL_DIAMETER:
                return False
    return True


def cut_of(start: Point, ghost: Point, heading: float) -> float:
    """How thinly a ball from `start` hits one that it sends along `heading`. Full is 0."""
    return between(bearing(start, ghost), heading)


def passed_on(spread: float, distance: float, cut: float) -> float:
    """The spread of a struck ball's direction, from that of the ball that rolls up and hits it."""
    return math.hypot(spread * distance / (BALL_DIAMETER * math.cos(cut)), _THROW_SPREAD)


def odds(window: float, spread: float) -> float:
    """That a normal error keeps within a window."""
    return math.erf(window / (spread * math.sqrt(2)))

"""Where a ball may lie on the cloth: racks, spots and free places."""

import math
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball, Group, balls_of
from billiards_vr.model.dimensions import (
    BALL_DIAMETER,
    BALL_RADIUS,
    FOOT_SPOT,
    HALF_LENGTH,
    HALF_WIDTH,
    HEAD_STRING,
    NOSE_REACH,
    OVERLAP_TOLERANCE,
)
from billiards_vr.model.pockets import CUSHIONS, pocket_near
from billiards_vr.model.solids import BED
from billiards_vr.model.space import Point

_RACK_GAP = 1e-4  # on average; a rack with no gaps breaks chaotically
_CLEARANCE = 1e-4  # left around a ball that is put back
_SPACING = BALL_DIAMETER + _CLEARANCE
# A ball typed as one radius from a nose is 1.1 mm clear of it, and is meant to be frozen.
_FROZEN = BALL_RADIUS - NOSE_REACH + OVERLAP_TOLERANCE
_OPEN_X, _OPEN_Y = HALF_LENGTH - NOSE_REACH, HALF_WIDTH - NOSE_REACH
# PyBullet rounds a hull's corners, and so sets a jaw back by up to 0.105 mm. A ball can rest there.
_JAW_TOLERANCE, _IN_A_MOUTH = 1.2e-4, 1e-3
_OUTLINES = {cushion.name: cushion.outline() for cushion in CUSHIONS}


def full_rack(rng: random.Random) -> dict[Ball, Point]:
    """Fifteen balls, apex on the foot spot, the 8 in the middle, one of each group at the back."""
    solids, stripes = balls_of(Group.SOLIDS), balls_of(Group.STRIPES)
    corners = [group.pop(rng.randrange(len(group))) for group in (solids, stripes)]
    order = solids + stripes
    rng.shuffle(order)
    rng.shuffle(corners)
    for index, ball in ((4, Ball.EIGHT), (10, corners[0]), (14, corners[1])):
        order.insert(index, ball)
    return _racked(order, (1, 2, 3, 4, 5), rng)


def diamond_rack(rng: random.Random) -> dict[Ball, Point]:
    """Nine balls, the 1 at the apex, the 9 in the middle and on the foot spot."""
    order = [ball for ball in Ball if 2 <= ball.number <= 8]
    rng.shuffle(order)
    order = [Ball.ONE, *order[:3], Ball.NINE, *order[3:]]
    return _racked(order, (1, 2, 3, 2, 1), rng, row_on_the_spot=2)


def _racked(
    order: Sequence[Ball], rows: Sequence[int], rng: random.Random, row_on_the_spot: int = 0
) -> dict[Ball, Point]:
    pitch = BALL_DIAMETER + _RACK_GAP
    play = _RACK_GAP / 3  # each way; small enough that neighbours never touch
    places = (
        (
            FOOT_SPOT[0] + row * pitch * math.sqrt(3) / 2 + rng.uniform(-play, play),
            FOOT_SPOT[1] + (seat - (seats - 1) / 2) * pitch + rng.uniform(-play, play),
        )
        for row, seats in enumerate(rows, -row_on_the_spot)
        for seat in range(seats)
    )
    return dict(zip(order, places, strict=True))


def is_a_rack(balls: Mapping[Ball, Point]) -> bool:
    """Whether the numbered balls lie bunched at the foot spot, waiting for a break."""
    places = [place for ball, place in balls.items() if ball is not Ball.CUE]
    return len(places) >= 9 and all(math.dist(p, FOOT_SPOT) < 4.1 * BALL_DIAMETER for p in places)


def is_in_the_kitchen(place: Point) -> bool:
    """A ball on the head string is not."""
    return place[0] < HEAD_STRING


def frozen_cushions(place: Point) -> list[str]:
    """The names of the cushions that a ball there touches."""
    return [
        name
        for name, outline in _OUTLINES.items()
        if polygons.distance(outline, place) < NOSE_REACH + _FROZEN
    ]


def obstruction(place: Point, others: Mapping[Ball, Point]) -> str | None:
    """Why a ball cannot lie at a place, worded to follow the ball's name; None if it can."""
    is_in_the_open = abs(place[0]) < _OPEN_X and abs(place[1]) < _OPEN_Y
    if not is_in_the_open and (cause := _obstruction_by_the_table(place)):
        return cause
    for ball, other in others.items():
        # The nanometre keeps a typed overlap of exactly the tolerance from failing on rounding.
        if (overlap := BALL_DIAMETER - math.dist(place, other)) > OVERLAP_TOLERANCE + 1e-9:
            return f"overlaps {ball.phrase} by {overlap * 1000:.2f} mm"
    return None


def _obstruction_by_the_table(place: Point) -> str | None:
    if pocket := pocket_near(place):
        return f"is in the {pocket} pocket"
    if not polygons.contains(BED, place):
        return "is off the table (places are in metres from its centre)"
    is_in_a_mouth = max(abs(place[0]) - _OPEN_X, abs(place[1]) - _OPEN_Y) > _IN_A_MOUTH
    tolerance = _JAW_TOLERANCE if is_in_a_mouth else OVERLAP_TOLERANCE
    for name, outline in _OUTLINES.items():
        if (overlap := NOSE_REACH - polygons.distance(outline, place)) > tolerance:
            return f"overlaps the {name} cushion by {overlap * 1000:.2f} mm"
    return None


def nearest_free_place(
    wanted: Point, others: Mapping[Ball, Point], greatest_x: float = math.inf
) -> Point:
    """The place itself if it is free, else the nearest one beside the balls that lie there."""
    if obstruction(wanted, others) is None:
        return wanted
    candidates = sorted(_beside(wanted, others.values()), key=lambda p: math.dist(p, wanted))
    return next(p for p in candidates if p[0] <= greatest_x and not obstruction(p, others))


def onto_the_cloth(place: Point) -> Point:
    """The nearest place that is clear of the cushions and the pockets."""
    x, y = HALF_LENGTH - BALL_RADIUS, HALF_WIDTH - BALL_RADIUS
    return max(-x, min(x, place[0])), max(-y, min(y, place[1]))


def spot(others: Mapping[Ball, Point]) -> Point:
    """The foot spot, or the nearest free place on the long string: footward, then headward."""
    xs = [FOOT_SPOT[0]]
    for x, y in others.values():
        if abs(y) < _SPACING:
            reach = math.sqrt(_SPACING**2 - y * y)
            xs += (x - reach, x + reach)
    xs.sort(key=lambda x: (x < FOOT_SPOT[0], abs(x - FOOT_SPOT[0])))
    # Fifteen balls can block 1.7 m of the string's 2.5, so some place is always free.
    return next((x, 0.0) for x in xs if abs(x) < HALF_LENGTH and not obstruction((x, 0.0), others))


def _beside(wanted: Point, balls: Iterable[Point]) -> Iterator[Point]:
    """Places that just clear one ball, or nestle between two. The nearest is among them."""
    balls = list(balls)
    for x, y in balls:
        toward = math.atan2(wanted[1] - y, wanted[0] - x)
        for degrees in range(0, 360, 5):  # the others are for when a cushion blocks the first
            angle = toward + math.radians(degrees)
            yield x + _SPACING * math.cos(angle), y + _SPACING * math.sin(angle)
    for a, b in combinations(balls, 2):
        if 0 < (apart := math.dist(a, b)) < 2 * _SPACING:
            out = math.sqrt(_SPACING**2 - apart**2 / 4) / apart
            middle_x, middle_y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
            for side in (out, -out):
                yield middle_x - (b[1] - a[1]) * side, middle_y + (b[0] - a[0]) * side

"""Racks of balls."""

import math
import random
from collections.abc import Mapping, Sequence

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.markings import STARTING_SPOT
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec

TRIANGLE = (1, 2, 3, 4, 5)

_GAP = 1e-4  # on average; a rack with no gaps breaks chaotically
_BLACKBALL_ROWS = ("R", "YR", "RBY", "YRYR", "RYYRY")


def racked(
    table: TableSpec,
    order: Sequence[Ball],
    rows: Sequence[int],
    rng: random.Random,
    row_on_the_spot: float = 0,
) -> dict[Ball, Point]:
    """Lay the balls out in `order`, from the apex back. `rows` has the length of each row."""
    (x, y), pitch = table.foot_spot, table.balls.diameter + _GAP
    play = _GAP / 3  # each way; small enough that neighbours never touch
    places = (
        (
            x + (row - row_on_the_spot) * pitch * math.sqrt(3) / 2 + rng.uniform(-play, play),
            y + (seat - (seats - 1) / 2) * pitch + rng.uniform(-play, play),
        )
        for row, seats in enumerate(rows)
        for seat in range(seats)
    )
    return dict(zip(order, places, strict=True))


def full_rack(table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
    """Fifteen balls, apex on the foot spot, the 8 in the middle, one of each group at the back."""
    solids, stripes = map(table.balls.of_group, table.balls.groups)
    corners = [group.pop(rng.randrange(len(group))) for group in (solids, stripes)]
    order = solids + stripes
    rng.shuffle(order)
    rng.shuffle(corners)
    for index, ball in ((4, Ball(8)), (10, corners[0]), (14, corners[1])):
        order.insert(index, ball)
    return racked(table, order, TRIANGLE, rng)


def blackball_rack(table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
    """The WPA's pattern, with the black on its spot."""
    left = {"R": table.balls.of_group(Group.REDS), "Y": table.balls.of_group(Group.YELLOWS)}
    order = [left[c].pop(0) if c in left else Ball("black") for c in "".join(_BLACKBALL_ROWS)]
    return racked(table, order, TRIANGLE, rng, row_on_the_spot=2)


def snooker_rack(table: TableSpec, rng: random.Random, rows: int = 5) -> dict[Ball, Point]:
    """The colours on their spots, and the reds as near the pink as they can be."""
    reds = table.balls.of_group(Group.REDS)[: sum(TRIANGLE[:rows])]
    behind_the_pink = -1.01 * 2 / math.sqrt(3)  # in rows
    return racked(table, reds, TRIANGLE[:rows], rng, behind_the_pink) | dict(table.spots)


def carom_opening(table: TableSpec, cue_ball: Ball) -> dict[Ball, Point]:
    """The red on the foot spot, the other side's ball on the head spot, and this one beside it."""
    balls = dict.fromkeys(table.balls.cue_balls, table.head_spot)
    return balls | {cue_ball: (table.head_string, -STARTING_SPOT), Ball("red"): table.foot_spot}


def usual_rack(table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
    """The rack of the game that a table's balls are made for."""
    if len(table.balls.cue_balls) > 1:
        return carom_opening(table, table.balls.cue_balls[0])
    if Ball("pink") in table.balls:
        return snooker_rack(table, rng)
    return (blackball_rack if Ball("black") in table.balls else full_rack)(table, rng)


def is_a_rack(table: TableSpec, balls: Mapping[Ball, Point]) -> bool:
    """Whether the object balls lie bunched at the foot spot, waiting for a break."""
    places = [place for ball, place in balls.items() if ball not in table.balls.cue_balls]
    reach = 4.1 * table.balls.diameter
    return len(places) >= 9 and all(math.dist(p, table.foot_spot) < reach for p in places)

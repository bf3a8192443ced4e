"""Racks of balls."""

import math
import random
from collections.abc import Mapping, Sequence

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec

_GAP = 1e-4  # on average; a rack with no gaps breaks chaotically


def racked(
    table: TableSpec,
    order: Sequence[Ball],
    rows: Sequence[int],
    rng: random.Random,
    row_on_the_spot: int = 0,
) -> dict[Ball, Point]:
    """In rows of so many, from the apex back."""
    (x, y), pitch = table.foot_spot, table.balls.diameter + _GAP
    play = _GAP / 3  # each way; small enough that neighbours never touch
    places = (
        (
            x + row * pitch * math.sqrt(3) / 2 + rng.uniform(-play, play),
            y + (seat - (seats - 1) / 2) * pitch + rng.uniform(-play, play),
        )
        for row, seats in enumerate(rows, -row_on_the_spot)
        for seat in range(seats)
    )
    return dict(zip(order, places, strict=True))


def full_rack(table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
    """Fifteen balls, apex on the foot spot, the 8 in the middle, one of each group at the back."""
    solids, stripes = map(table.balls.of_group, Group)
    corners = [group.pop(rng.randrange(len(group))) for group in (solids, stripes)]
    order = solids + stripes
    rng.shuffle(order)
    rng.shuffle(corners)
    for index, ball in ((4, Ball(8)), (10, corners[0]), (14, corners[1])):
        order.insert(index, ball)
    return racked(table, order, (1, 2, 3, 4, 5), rng)


def is_a_rack(table: TableSpec, balls: Mapping[Ball, Point]) -> bool:
    """Whether the object balls lie bunched at the foot spot, waiting for a break."""
    places = [place for ball, place in balls.items() if ball not in table.balls.cue_balls]
    reach = 4.1 * table.balls.diameter
    return len(places) >= 9 and all(math.dist(p, table.foot_spot) < reach for p in places)

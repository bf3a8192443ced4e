"""The chance of running out, judged by how much room each ball leaves to play it from."""

import math
from collections.abc import Iterator, Mapping
from functools import lru_cache

from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.opponent import pot_lines
from billiards_vr.opponent.pot_lines import ahead, is_clear

# Where the cue ball might stand: at these cuts, and so many metres behind the ghost ball.
_CUTS = tuple(map(math.radians, (-50, -25, 0, 25, 50)))
_DISTANCES = (0.15, 0.4)
_ENOUGH_ROOM = 4.0  # such places, each weighed by the odds of the pot from it
_BEHIND_OUR_OWN = 0.5  # what a place counts for while a ball of the same side is in the way
_FREE = 0.985  # the chance of dealing with a ball that has all the room it needs
_BURIED, _FOR_EACH_TRY = 0.15, 0.06  # and with one that has none: each other pot may break it out
_TRAVEL = 0.04  # the chance of losing position, for each square metre of the way to the next ball
_BY_DISTANCE = 0.6  # the share of an awkward ball's cost, at 1 m, that comes of getting to it

Layout = tuple[tuple[Ball, Point], ...]


@lru_cache(maxsize=256)
def chance_after(
    table: TableSpec,
    layout: Layout,
    first: Ball,
    ours: tuple[Ball, ...],
    last: Ball | None,
    spread: float,
) -> float:
    """Of sinking the rest of ours, nearest first, once `first` is down. `last` follows them all."""
    balls, ease = dict(layout), _eases(table, layout, ours, last, spread)
    left, place, chance = [ball for ball in ours if ball is not first], balls[first], 1.0
    while left:
        legs = {ball: math.dist(place, balls[ball]) for ball in left}
        ball = min(left, key=lambda ball: math.inf if ball is last else legs[ball])
        chance *= ease[ball] ** (1 + _BY_DISTANCE * (legs[ball] - 1))
        chance *= math.exp(-_TRAVEL * legs[ball] ** 2)
        left.remove(ball)
        place = balls[ball]
    return chance


@lru_cache(maxsize=64)  # most pots that drop leave the rest as they were
def _eases(
    table: TableSpec, layout: Layout, ours: tuple[Ball, ...], last: Ball | None, spread: float
) -> dict[Ball, float]:
    """The chance of getting on each of our balls, and sinking it."""
    balls, found = dict(layout), {}
    for ball in ours:
        movable = [] if ball is last else [b for b in ours if b not in (ball, last)]
        room = sum(_places(table, balls, ball, ours, movable, last, spread))
        buried = _BURIED + _FOR_EACH_TRY * (len(ours) - 1)
        found[ball] = _FREE - (_FREE - buried) * math.exp(-room / _ENOUGH_ROOM)
    return found


def _places(
    table: TableSpec,
    balls: Mapping[Ball, Point],
    ball: Ball,
    ours: tuple[Ball, ...],
    movable: list[Ball],
    last: Ball | None,
    spread: float,
) -> Iterator[float]:
    """Each place from which the ball can be potted, as a weight."""
    fixed = [place for b, place in balls.items() if b is not ball and (b is last or b not in ours)]
    own, reach = [balls[b] for b in movable], max(_DISTANCES) + table.balls.diameter
    for line in pot_lines.lines_from(table, balls[ball]):
        if not is_clear(table, line.ghost, line.goal, fixed):
            continue
        is_open = is_clear(table, line.ghost, line.goal, own)
        near = [place for place in fixed if math.dist(place, line.ghost) < reach]
        own_near = [place for place in own if math.dist(place, line.ghost) < reach]
        for place, odds in _stands(table, line, spread):
            if not near or is_clear(table, place, line.ghost, near):
                is_free = is_open and (not own_near or is_clear(table, place, line.ghost, own_near))
                yield odds if is_free else odds * _BEHIND_OUR_OWN


@lru_cache(maxsize=512)
def _stands(table: TableSpec, line: pot_lines.PotLine, spread: float) -> list[tuple[Point, float]]:
    stands = []
    for cut in _CUTS:
        for distance in _DISTANCES:
            place = ahead(line.ghost, line.heading + cut, -distance)
            odds = pot_lines.odds(
                line.window, pot_lines.spread_after_a_hit(table, spread, distance, cut)
            )
            if odds > 0.5 and pot_lines.is_on_the_cloth(table, place):
                stands.append((place, odds**4))
    return stands

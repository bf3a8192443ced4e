"""The shots that geometry suggests: straight pots, banks, combinations and kicks."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import Pot
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.opponent import pot_lines
from billiards_vr.opponent.pot_lines import THINNEST_CUT, ahead, besides, is_clear
from billiards_vr.rules.still_table import StillTable

_CLEAR_OF_A_POCKET = 0.15  # m from its centre; nearer, a ball meets a jaw and not a cushion
_CUSHION_SPREAD = math.radians(0.5)  # what errors of speed and spin do to a rebound
_KEPT_BY_A_CUSHION, _KEPT_BY_A_BALL = 0.55, 0.7  # of a ball's speed, once it rolls again


class Rail(NamedTuple):
    """The line along which a ball's centre turns back."""

    axis: int
    at: float

    def mirrored(self, place: Point) -> Point:
        x, y = place
        return (x, 2 * self.at - y) if self.axis else (2 * self.at - x, y)

    def crossing(self, table: TableSpec, start: Point, end: Point) -> Point | None:
        """Where a line meets it, if that is on a cushion."""
        before, after = start[self.axis] - self.at, end[self.axis] - self.at
        if before * after >= 0:
            return None
        place = ahead(start, bearing(start, end), math.dist(start, end) * before / (before - after))
        is_on_a_cushion = pot_lines.is_on_the_cloth(table, place) and not table.pocket_near(
            place, _CLEAR_OF_A_POCKET
        )
        return place if is_on_a_cushion else None


def _rails(table: TableSpec) -> list[Rail]:
    return [
        Rail(axis, way * reach)
        for axis, reach in enumerate(table.open_half_size)
        for way in (-1, 1)
    ]


@dataclass(frozen=True)
class Route:
    """Each ball of the chain hits the next, and the last goes by the rails to the goal."""

    position: StillTable
    chain: tuple[Ball, ...]
    """The cue ball is first, and in a kick it is alone."""
    rails: tuple[Rail, ...]
    goal: Point
    pocket: Pocket | None
    chance: float
    """A first guess, from the geometry alone."""

    @property
    def pot(self) -> Pot | None:
        return Pot(self.chain[-1], self.pocket) if self.pocket else None

    def headings(self, goal: Point) -> list[float]:
        """The way that each ball of the chain must leave, if cushions were mirrors."""
        headings, mark = [], _mirrored_in(self.rails, goal)
        for ball in reversed(self.chain):
            place = self.position.balls[ball]
            headings.append(heading := bearing(place, mark))
            mark = ahead(place, heading, -self.position.table.balls.diameter)
        return headings[::-1]

    def least_speed(self, deceleration: float) -> float:
        """About how fast the cue ball must roll for the last ball to arrive."""
        places = [self.position.balls[ball] for ball in self.chain]
        run = math.dist(places[-1], _mirrored_in(self.rails, self.goal))
        speed = math.sqrt(2 * deceleration * run) / _KEPT_BY_A_CUSHION ** len(self.rails)
        legs = zip(pairwise(places), pairwise(self.headings(self.goal)), strict=True)
        for ends, headings in reversed(list(legs)):
            speed /= _KEPT_BY_A_BALL * math.cos(pot_lines.angle_between(*headings))
            speed = math.sqrt(speed**2 + 2 * deceleration * math.dist(*ends))
        return speed


def straight_pots(position: StillTable, spread: float) -> Iterator[Route]:
    """`spread` is that of the cue ball's direction, in radians."""
    table, cue_ball = position.table, position.cue_ball
    for ball in position.direct_targets:
        for line in pot_lines.open_lines(table, ball, position.balls):
            if sent := _spread_of_the_last_ball(position, (cue_ball, ball), line.heading, spread):
                chance = pot_lines.odds(line.window, sent)
                yield Route(position, (cue_ball, ball), (), line.goal, line.pocket, chance)


def banks(position: StillTable, spread: float) -> Iterator[Route]:
    table, cue_ball = position.table, position.cue_ball
    for ball in position.direct_targets:
        place, others = position.balls[ball], besides(position.balls, ball, cue_ball)
        for rail, pocket in product(_rails(table), table.holes):
            line = pot_lines.line_to(table, pocket, rail.mirrored(place))
            if not (line and _is_clear_by(table, (rail,), place, line.goal, others)):
                continue
            heading = bearing(place, rail.mirrored(line.goal))
            if sent := _spread_of_the_last_ball(position, (cue_ball, ball), heading, spread):
                chance = pot_lines.odds(line.window, math.hypot(sent, _CUSHION_SPREAD))
                yield Route(position, (cue_ball, ball), (rail,), line.goal, pocket, chance)


def combinations(position: StillTable, spread: float) -> Iterator[Route]:
    """In a game with groups, the ball that drops must be of the group that is hit."""
    for first in position.direct_targets:
        for ball in position.balls:
            is_foreign = position.rules.has_groups and ball.group is not first.group
            if ball not in (position.cue_ball, first) and not is_foreign:
                yield from combinations_of(position, first, ball, spread)


def combinations_of(
    position: StillTable, first: Ball, ball: Ball, spread: float
) -> Iterator[Route]:
    chain = position.cue_ball, first, ball
    rest = {other: place for other, place in position.balls.items() if other is not first}
    for line in pot_lines.open_lines(position.table, ball, rest):
        if sent := _spread_of_the_last_ball(position, chain, line.heading, spread):
            chance = pot_lines.odds(line.window, sent)
            yield Route(position, chain, (), line.goal, line.pocket, chance)


def kicks(position: StillTable, spread: float) -> Iterator[Route]:
    """At a target, by one cushion or two. The chance is that of hitting it."""
    table, cue_ball, diameter = position.table, position.cue_ball, position.table.balls.diameter
    cue, others = position.cue_place, besides(position.balls, cue_ball)
    for ball in position.targets:
        goal = position.balls[ball]
        for rails in (*permutations(_rails(table), 1), *permutations(_rails(table), 2)):
            if _is_clear_by(table, rails, cue, goal, others, stops_short=diameter * 1.01):
                window = math.atan2(diameter, math.dist(cue, _mirrored_in(rails, goal)))
                chance = pot_lines.odds(window, math.hypot(spread, _CUSHION_SPREAD) * len(rails))
                yield Route(position, (cue_ball,), rails, goal, None, chance)


def _spread_of_the_last_ball(
    position: StillTable, chain: Sequence[Ball], heading: float, spread: float
) -> float | None:
    """The spread with which a chain sends its last ball along a heading; None if it cannot."""
    *before, ball = chain
    if not before:
        return spread
    table, start = position.table, position.balls[before[-1]]
    ghost = ahead(position.balls[ball], heading, -table.balls.diameter)
    cut = pot_lines.cut_of(start, ghost, heading)
    if cut > THINNEST_CUT or not pot_lines.is_on_the_cloth(table, ghost):
        return None
    if not is_clear(table, start, ghost, besides(position.balls, *chain)):
        return None
    arriving = _spread_of_the_last_ball(position, before, bearing(start, ghost), spread)
    return arriving and pot_lines.spread_after_a_hit(table, arriving, math.dist(start, ghost), cut)


def _mirrored_in(rails: Sequence[Rail], place: Point) -> Point:
    for rail in reversed(rails):
        place = rail.mirrored(place)
    return place


def _is_clear_by(
    table: TableSpec,
    rails: Sequence[Rail],
    start: Point,
    end: Point,
    others: list[Point],
    stops_short: float = 0.0,
) -> bool:
    """Whether a ball can go by these rails, in order, and meet nothing else."""
    for index, rail in enumerate(rails):
        turn = rail.crossing(table, start, _mirrored_in(rails[index:], end))
        if turn is None or not is_clear(table, start, turn, others):
            return False
        start = turn
    return is_clear(table, start, ahead(end, bearing(start, end), -stops_short), others)

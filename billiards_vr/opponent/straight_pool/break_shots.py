"""Break balls, key balls, and pots that send the cue ball on into a cluster."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

from billiards_vr.model.lines import bearing
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.opponent import pot_lines
from billiards_vr.opponent.pot_lines import PotLine, ahead
from billiards_vr.rules.straight_pool import is_in_the_rack

_FULLEST, _FULL_POWER = math.radians(5), math.radians(35)  # cuts; a full hit leaves no speed
_BENT = math.radians(20)  # how far follow or draw can turn the cue ball off its tangent
_A_LONG_WAY = 0.55  # m; a cluster so far along the tangent is opened half as often
_OFF_A_CUSHION = 0.25  # the chance of opening one that is not on the tangent
_BREAK_CUT, _BEHIND = math.radians(38), 0.4  # of the cue ball for a break shot; and in m
_USUAL_SPREAD = math.radians(0.3)
_NEAR_A_KEY_BALL = 0.6  # m that the cue ball has to go, which loses position a third of the time
_STOPS, _TURNS_A_LITTLE = 0.6, 0.4  # the shares of a key ball's worth that do and do not hang on it


def opening(table: TableSpec, cue: Point, line: PotLine, cluster: Iterable[Point]) -> float:
    """The chance that the cue ball opens a cluster, once it has potted a ball along a line."""
    cut = math.remainder(bearing(cue, line.ghost) - line.heading, math.tau)
    power = min(1.0, max(0.0, (abs(cut) - _FULLEST) / (_FULL_POWER - _FULLEST)))
    tangent, best = line.heading + math.copysign(math.pi / 2, cut), _OFF_A_CUSHION
    for place in cluster:
        distance = math.dist(line.ghost, place)
        off = pot_lines.angle_between(bearing(line.ghost, place), tangent) / _BENT
        best = max(best, math.exp(-(off**2) / 2) / (1 + (distance / _A_LONG_WAY) ** 2))
    return power * best


@lru_cache(maxsize=256)  # most balls lie still through every trial of a shot
def as_a_break_ball(table: TableSpec, place: Point) -> tuple[float, Point]:
    """How good a ball would be as the last, from 0 to 1, and where to play it from."""
    if is_in_the_rack(table, place):
        return 0.0, place
    rack, best = rack_places(table), (0.0, place)
    for line in pot_lines.lines_from(table, place):
        if not pot_lines.is_clear(table, line.ghost, line.goal, rack):
            continue
        odds = pot_lines.odds(
            line.window, pot_lines.spread_after_a_hit(table, _USUAL_SPREAD, _BEHIND, _BREAK_CUT)
        )
        for cut in (-_BREAK_CUT, _BREAK_CUT):
            cue = ahead(line.ghost, line.heading + cut, -_BEHIND)
            if pot_lines.is_on_the_cloth(table, cue) and pot_lines.is_clear(
                table, cue, line.ghost, rack
            ):
                best = max(best, (odds * opening(table, cue, line, rack), cue))
    return best


def as_a_key_ball(ghost: Point, break_shot_from: Point) -> float:
    """How surely a pot leads to the break shot, from 0 to 1. The best needs only a stop shot."""
    way = math.dist(ghost, break_shot_from) / _NEAR_A_KEY_BALL
    return _TURNS_A_LITTLE + _STOPS / (1 + way**2)


@lru_cache(maxsize=8)
def rack_places(table: TableSpec) -> Sequence[Point]:
    """Of fourteen balls, with the apex empty."""
    (x, y), size = table.foot_spot, table.balls.diameter
    return [
        (x + row * size * math.sqrt(3) / 2, y + (seat - row / 2) * size)
        for row in range(1, 5)
        for seat in range(row + 1)
    ]

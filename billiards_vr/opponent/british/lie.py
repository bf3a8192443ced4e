"""How the balls lie: which have a pocket, and what the cue ball can do about it."""

import math
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.in_hand import nearest_within
from billiards_vr.model.lines import bearing
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Places
from billiards_vr.opponent import pot_lines
from billiards_vr.opponent.pot_lines import BEST_CUT, PotLine, ahead, besides, is_clear
from billiards_vr.rules.still_table import StillTable

ROOM_TO_CUE = 0.06
"""Metres from a cushion."""

_EASY_ROOM, _EASY_RUN = 0.024, 0.25  # m at the pocket, from this share of the table's length
_ONE_POCKET = 0.85  # how open a ball is that has one easy pocket
_THINNEST = math.cos(math.radians(75))
_THROW = 1.5  # the scatter that throw gives an object ball, over that of the stroke's direction
_TOO_FULL, _TOO_THIN = 0.1, 0.4  # what a dead straight pot loses, and the thinnest
_CRAMPED = 0.15  # what a cue ball that is tight on a cushion loses
_BRIDGE, _HAMPERED = 0.12, 0.25  # m, and what it loses with a ball so near behind it
_TOO_CLOSE = 0.04  # m; with less to go, the cue may hit the ball twice
_FROM_HAND = 0.25  # m behind the ghost ball
_USUAL_REACH, _USUAL_RUN, _USUAL_ROOM = 0.14, 0.2, 0.022  # shares of the length; and m
_KEEPS_POSITION = 0.93


class OpenPot(NamedTuple):
    ball: Ball
    chance: float
    control: float
    """From 0 to 1: how free it leaves the cue ball to go on to the next."""


class ObjectBalls:
    """How they lie. The cue ball is left out, since most trials of a pot move no other."""

    def __init__(self, table: TableSpec, places: Places) -> None:
        self.table, self.balls = table, dict(places)
        self._lines: dict[Ball, list[PotLine]] = {}
        self._openness: dict[Ball, float] = {}

    def lines(self, ball: Ball) -> list[PotLine]:
        if ball not in self._lines:
            self._lines[ball] = pot_lines.open_lines(self.table, ball, self.balls)
        return self._lines[ball]

    def openness(self, ball: Ball) -> float:
        """From 0, for one that is buried or safe on a cushion, to 1."""
        if ball not in self._openness:
            easy = _EASY_ROOM / (_EASY_RUN * self.table.length)
            self._openness[ball] = 1 - pot_lines.awkwardness(self.lines(ball), easy, _ONE_POCKET)
        return self._openness[ball]


_cached_lie = lru_cache(maxsize=32)(ObjectBalls)


def lie_of(position: StillTable) -> ObjectBalls:
    cue_ball = position.cue_ball
    places = sorted(item for item in position.balls.items() if item[0] is not cue_ball)
    return _cached_lie(position.table, tuple(places))


def open_pots(
    position: StillTable, lie: ObjectBalls, values: Mapping[Ball, float], spread: float
) -> Iterator[OpenPot]:
    """The best straight pot of each of these balls, in the order of chance times value."""
    table, area, found = position.table, position.turn.ball_in_hand, []
    for ball, value in values.items():
        for line in lie.lines(ball):
            if area:
                cue = nearest_within(table, area, ahead(line.ghost, line.heading, -_FROM_HAND))
            else:
                cue = position.cue_place
            if chance := chance_of(table, cue, line, spread):
                found.append((chance * value, chance, ball, cue, line))
    seen = set()
    for _, chance, ball, cue, line in sorted(found, reverse=True):
        if ball not in seen and is_clear(table, cue, line.ghost, besides(lie.balls, ball)):
            seen.add(ball)
            yield OpenPot(ball, chance, _control(lie, cue, line))


def chance_of(table: TableSpec, cue: Point, line: PotLine, spread: float) -> float:
    """Of a pot, if nothing is in the way."""
    fullness = math.cos(bearing(cue, line.ghost) - line.heading)
    if fullness < _THINNEST:
        return 0.0
    lever = math.dist(cue, line.ghost) / (table.balls.diameter * fullness)
    return pot_lines.odds(line.window, spread * math.hypot(lever, _THROW))


@lru_cache(maxsize=16)
def steadiness(table: TableSpec, spread: float) -> float:
    """The chance of making a usual pot in a break, and of having another after it."""
    lever = _USUAL_REACH * table.length / table.balls.diameter
    window = _USUAL_ROOM / (_USUAL_RUN * table.length)
    return _KEEPS_POSITION * pot_lines.odds(window, spread * lever)


def hiddenness(position: StillTable, targets: Iterable[Ball]) -> float:
    """0 if one of them can be hit full, 0.4 if only on an edge, and 1 from a snooker."""
    if position.turn.ball_in_hand:
        return 0.0
    table, cue, targets = position.table, position.cue_place, list(targets)
    others = besides(position.balls, position.cue_ball, *targets)
    for cuts, hidden in (((0.0,), 0.0), ((-1.0, 1.0), 0.4)):
        for place in (position.balls[ball] for ball in targets):
            for cut in cuts:
                ghost = ahead(place, bearing(cue, place) + cut, -table.balls.diameter)
                if is_clear(table, cue, ghost, others):
                    return hidden
    return 1.0


def _control(lie: ObjectBalls, cue: Point, line: PotLine) -> float:
    table, aim = lie.table, bearing(cue, line.ghost)
    if (cut := pot_lines.angle_between(aim, line.heading)) < BEST_CUT:
        control = 1 - _TOO_FULL * (1 - cut / BEST_CUT) ** 2
    else:
        control = 1 - _TOO_THIN * ((cut - BEST_CUT) / (math.pi / 2 - BEST_CUT)) ** 1.5
    is_free = is_clear(table, cue, ahead(cue, aim, -_BRIDGE), lie.balls.values())
    if not is_free or math.dist(cue, line.ghost) < _TOO_CLOSE:
        control *= 1 - _HAMPERED
    return control * (1 - _CRAMPED * pot_lines.tightness(table, cue, ROOM_TO_CUE))

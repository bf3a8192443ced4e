"""What a position at straight pool is worth: mostly, the chance of a run into the next rack."""

import math
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Places, Turn
from billiards_vr.opponent import pot_lines
from billiards_vr.opponent.answers import answered
from billiards_vr.opponent.levels import Ability, Foresight
from billiards_vr.opponent.pot_lines import PotLine
from billiards_vr.opponent.straight_pool import break_shots
from billiards_vr.rules.still_table import StillTable

_A_POINT = 0.012
_ON_FOULS = (0.0, 0.015, 0.06)  # what it costs to be on none, one or two in a row
# The worth of a position to the player at the table, who has:
_THE_BREAK, _NO_POT, _A_LONG_RUN = 0.42, 0.47, 0.97
_UNSEEN = 0.6  # how good the next shot is taken to be, by a player who does not look
_SPARE_POTS = (1.0, 0.6, 0.4)  # how much the best pot counts, and the next two
_TOO_FULL, _TOO_THIN = 0.04, 0.3  # what a dead straight pot loses, and the thinnest
_NEAR_A_RAIL, _CRAMPED = 0.05, 0.1  # m, and what a cue ball frozen there loses
_NEAR_A_BALL, _OVER_A_BALL = 2.5, 0.15  # diameters, and what bridging over one loses
_TOO_CLOSE = 0.05  # m from the ghost ball, within which a stroke risks a double hit

_FOR_EACH_STUCK_BALL = 0.85  # the chance of potting one without a plan for it
_OPENS = 0.85  # the chance that going into a cluster leaves a shot
_LATER, _BESIDE_A_CLUSTER = 0.4, 0.3  # that a loose ball will open one, if it is so many metres off
_AWKWARD = 0.04  # what a loose ball with no easy pocket loses
_NO_BREAK_BALL = 0.5  # what a run loses if it must end with the rack
_END_PATTERN = 4  # balls; with more, a break ball may yet be made or spoilt
_NO_KEY_BALL = 0.35  # of the break ball's worth, which may be got to from a third ball


def worth(position: StillTable, side: int, ability: Ability) -> float:
    """From 0 to 1 for the table, plus the side's lead."""
    position = answered(position, ability, worth)
    value = _to_the_shooter(position, ability)
    return lead(position.turn, side) + (value if position.turn.player == side else 1 - value)


def lead(turn: Turn, side: int) -> float:
    """In points, and in how far the other side is nearer a third foul."""
    own, other = side - 1, turn.side_after(side) - 1
    fouls = _ON_FOULS[turn.fouls[other]] - _ON_FOULS[turn.fouls[own]]
    return _A_POINT * (turn.points[own] - turn.points[other]) + fouls


def _to_the_shooter(position: StillTable, ability: Ability) -> float:
    if position.turn.is_won:
        return 1.0
    if position.turn.is_break:
        return _THE_BREAK
    if ability.foresight is Foresight.THE_POT:
        return _NO_POT + (_A_LONG_RUN - _NO_POT) * _UNSEEN / 2
    cue_ball, turn = position.cue_ball, position.turn
    lie = _lie_of(position.table, tuple(i for i in position.balls.items() if i[0] is not cue_ball))
    needed = position.rules.points_to_win - turn.points[turn.player - 1]
    runs: dict[Ball, tuple[float, float]] = {}
    for ball, cue, line, odds in _pots(position, lie, ability):
        going_on = lie.going_on(ball, cue, line, needed)
        runs[ball] = max(runs.get(ball, (0.0, 0.0)), (odds * going_on, odds))
    chance, is_wanted = 0.0, 1.0
    for (run, odds), weight in zip(sorted(runs.values(), reverse=True), _SPARE_POTS, strict=False):
        chance += is_wanted * weight * run
        is_wanted *= 1 - weight * odds
    return _NO_POT + (_A_LONG_RUN - _NO_POT) * chance


def _pots(
    position: StillTable, lie: "_Lie", ability: Ability
) -> Iterator[tuple[Ball, Point, PotLine, float]]:
    """Each straight pot, with the cue ball's place and its odds, less the cost in control."""
    table, spread = position.table, ability.error.spread(position.cue_radius)
    for ball in position.direct_targets:
        others = lie.besides(ball)
        for line in lie.lines[ball]:
            for cue in _cue_places(position, line):
                cut = pot_lines.cut_of(cue, line.ghost, line.heading)
                if cut < pot_lines.THINNEST_CUT and pot_lines.is_clear(
                    table, cue, line.ghost, others
                ):
                    sent = pot_lines.spread_after_a_hit(
                        table, spread, math.dist(cue, line.ghost), cut
                    )
                    control = pot_lines.control(cut, _TOO_FULL, _TOO_THIN)
                    ease = control * _room_to_cue(table, cue, line.ghost, others)
                    yield ball, cue, line, pot_lines.odds(line.window, sent) * ease


def _cue_places(position: StillTable, line: PotLine) -> list[Point]:
    """With ball in hand, a few along the head string."""
    if not position.turn.ball_in_hand:
        return [position.cue_place]
    table = position.table
    return [(table.head_string, table.width * share) for share in (-0.4, -0.2, 0.0, 0.2, 0.4)]


def _room_to_cue(table: TableSpec, cue: Point, ghost: Point, others: list[Point]) -> float:
    distance = math.dist(cue, ghost)
    room = 1 - _CRAMPED * pot_lines.tightness(table, cue, _NEAR_A_RAIL)
    back = _NEAR_A_BALL * table.balls.diameter / max(distance, 1e-6)
    bridge = cue[0] + back * (cue[0] - ghost[0]), cue[1] + back * (cue[1] - ghost[1])
    is_hampered = distance < _TOO_CLOSE or not pot_lines.is_clear(table, cue, bridge, others)
    return room * (1 - _OVER_A_BALL * is_hampered)


class _Lie:
    """What can be said of the object balls alone. Most pots leave the rest as they were."""

    def __init__(self, table: TableSpec, balls: Places) -> None:
        self._table, self._balls = table, dict(balls)
        self.lines = {ball: pot_lines.open_lines(table, ball, self._balls) for ball in self._balls}
        self._loose = [ball for ball in self._balls if self.lines[ball]]
        self._stuck = [place for ball, place in balls if not self.lines[ball]]

    def besides(self, ball: Ball) -> list[Point]:
        return [place for other, place in self._balls.items() if other is not ball]

    def going_on(self, ball: Ball, cue: Point, line: PotLine, needed: int) -> float:
        """The chance of a run through the next break shot, or to the game's end, from this pot."""
        if needed <= len(self._loose):
            return 1.0
        chance = self._ease / self._eases[ball]
        if self._stuck:
            shut = self._stays_shut / (1 - self._openers[ball])
            shut *= 1 - break_shots.opening(self._table, cue, line, self._stuck)
            lost = 1 - _FOR_EACH_STUCK_BALL ** len(self._stuck)
            chance *= 1 - lost * (1 - _OPENS * (1 - shut))
        if needed < len(self._balls):
            return chance
        at_stake = _NO_BREAK_BALL * math.pow(min(1.0, _END_PATTERN / len(self._balls)), 1.5)
        return chance * (1 - at_stake * (1 - self._end_pattern(ball, line)))

    def _end_pattern(self, first: Ball, line: PotLine) -> float:
        """How good a break ball and a key ball are left, once one ball is down."""
        if len(self._balls) == 2:
            [last] = self.besides(first)
            quality, stand = break_shots.as_a_break_ball(self._table, last)
            return quality * break_shots.as_a_key_ball(line.ghost, stand)
        pairs = (worth for worth, pair in self._last_two if first not in pair)
        return next(pairs, 0.0)

    @cached_property
    def _last_two(self) -> list[tuple[float, tuple[Ball, Ball]]]:
        """Break balls with their key balls, the best first."""
        found = {b: break_shots.as_a_break_ball(self._table, self._balls[b]) for b in self._loose}
        pairs = []
        for last in sorted(found, key=found.__getitem__, reverse=True)[:2]:
            quality, stand = found[last]
            for key in (ball for ball in self._loose if ball is not last):
                leads = self._eases[key] * break_shots.as_a_key_ball(self._balls[key], stand)
                pairs.append((quality * (1 - _NO_KEY_BALL * (1 - leads)), (last, key)))
        return sorted(pairs, key=lambda pair: pair[0], reverse=True)

    @cached_property
    def _eases(self) -> Mapping[Ball, float]:
        return {b: 1 - _AWKWARD * pot_lines.awkwardness(self.lines[b]) for b in self._loose}

    @cached_property
    def _ease(self) -> float:
        return math.prod(self._eases.values())

    @cached_property
    def _openers(self) -> Mapping[Ball, float]:
        """The chance that each loose ball will serve to open the clusters, on a later shot."""

        def chance(place: Point) -> float:
            nearest = min(math.dist(place, other) for other in self._stuck)
            return _LATER / (1 + (nearest / _BESIDE_A_CLUSTER) ** 2) + _LATER / 4

        return {ball: chance(self._balls[ball]) for ball in self._loose}

    @cached_property
    def _stays_shut(self) -> float:
        return math.prod(1 - chance for chance in self._openers.values())


_lie_of = lru_cache(maxsize=32)(_Lie)

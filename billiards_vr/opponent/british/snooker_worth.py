"""What a position at snooker is worth: in points to come, and as a chance of the frame."""

import math
from dataclasses import replace
from itertools import islice

from billiards_vr.model.balls import Ball
from billiards_vr.opponent.answers import answered
from billiards_vr.opponent.british.lie import (
    ROOM_TO_CUE,
    ObjectBalls,
    hiddenness,
    lie_of,
    open_pots,
    steadiness,
)
from billiards_vr.opponent.levels import Ability, Foresight
from billiards_vr.opponent.pot_lines import tightness
from billiards_vr.rules.snooker_balls import (
    COLOURS,
    balls_on,
    colours_in,
    points_remaining,
    reds_in,
    value_of,
)
from billiards_vr.rules.still_table import StillTable

_LEAST_PENALTY = 4
_A_SNOOKER, _A_LONG_SAFETY = 4.0, 2.5  # the points that each costs the player who is left it
_AT_STAKE = 0.15  # and each costs this share of the break that the table offers
_THE_INITIATIVE = 2.0  # points; a break that ends in a safety leaves the other side in trouble
_UNSEEN = 0.3  # the chance of the next pot, to a player who does not look
_RISK_AVERSION = 1.4  # a pot is worth this power of its chance, since a miss lets the other side in
_A_SECOND_POT = 0.35  # of its worth, since the better one may not suit
_BURIED = 0.45  # the chance of dealing with a ball that has no pocket
_A_LOW_COLOUR = 3.0
_FOR_EACH_METRE = 0.06  # the share of a break that is lost between a ball and the next
_TO_RANK_POTS = 12.0  # about the points that follow any pot
_SCATTER, _SCATTER_FOR_A_POINT = 3.0, 0.17  # of a frame's margin, with so many points left
_A_SNOOKER_PAYS, _ENOUGH_BALLS = 0.3, 7  # the chance of getting one, with so many on the table
_HALF_WON = 0.65  # the share of a needed snooker that is had once it is laid


def worth(position: StillTable, side: int, ability: Ability) -> float:
    """Roughly, the chance of winning the frame."""
    position = answered(position, ability, worth)
    chance = _to_the_striker(position, ability)
    return chance if position.turn.player == side else 1 - chance


def margin(position: StillTable, side: int, ability: Ability) -> float:
    """The lead that a side can expect when this visit is over."""
    position = answered(position, ability, margin)
    points = _lead(position) + (0.0 if position.turn.is_won else _visit(position, ability))
    return points if position.turn.player == side else -points


def shortfall(position: StillTable, side: int) -> int:
    """By how much a side would still trail after clearing the table. Below 0, it would lead."""
    turn, lead = position.turn, _lead(position)
    if side == turn.player:
        return -lead - points_remaining(turn, position.balls)
    plain = replace(turn, is_on_a_colour=False, has_a_free_shot=False)
    return lead - points_remaining(plain, position.balls)


def snookers_needed(position: StillTable, side: int) -> int:
    """To tie, at the least that a foul can now give away."""
    lowest = min(map(value_of, position.balls.keys() - {position.cue_ball}), default=0)
    return max(0, math.ceil(shortfall(position, side) / max(_LEAST_PENALTY, lowest)))


def values(position: StillTable) -> dict[Ball, int]:
    """What each ball that may be potted would score. A free ball scores as the ball on."""
    if not position.turn.has_a_free_shot:
        return {ball: value_of(ball) for ball in position.targets}
    on = balls_on(position.table, position.turn, position.balls)
    return dict.fromkeys(position.targets, value_of(on[0]) if on else 0)


def _lead(position: StillTable) -> int:
    turn = position.turn
    return turn.points[turn.player - 1] - turn.points[turn.next_side - 1]


def _to_the_striker(position: StillTable, ability: Ability) -> float:
    turn = position.turn
    if turn.is_won:
        return 1.0
    if turn.is_break or not position.targets:
        return 0.5
    visit, left = _visit(position, ability), points_remaining(turn, position.balls)
    if (short := shortfall(position, turn.player)) > 0:
        return _needing_snookers(position, short, 0.0) * (1 + visit / (4 * left))
    if (short := shortfall(position, turn.next_side)) > 0:
        hidden = hiddenness(position, position.targets)
        return 1 - _needing_snookers(position, short, hidden) / (1 + max(0.0, visit) / 2)
    if len(position.balls.keys() - {position.cue_ball}) == 1 and not turn.is_on_a_colour:
        return 0.5 + visit / (2 * (left + _THE_INITIATIVE))  # the last black decides it
    return _from_a_lead(_lead(position) + visit, left)


def _from_a_lead(lead: float, left: float) -> float:
    return 0.5 + math.tanh(lead / (_SCATTER + _SCATTER_FOR_A_POINT * left) / 2) / 2


def _needing_snookers(position: StillTable, short: int, laid: float) -> float:
    """The chance of the side that is so far short. It needs balls on the table to hide behind."""
    balls = len(position.balls.keys() - {position.cue_ball})
    each = _A_SNOOKER_PAYS * math.sqrt((min(balls, _ENOUGH_BALLS) - 1) / (_ENOUGH_BALLS - 1))
    needed = 1 + (short - 1) / _LEAST_PENALTY - _HALF_WON * laid
    left = sum(map(value_of, colours_in(position.balls)))
    return float(_from_a_lead(-left, left) * each**needed)


def _visit(position: StillTable, ability: Ability) -> float:
    """The points that the striker can expect of having the table, less what it may give away."""
    if not (worths := values(position)):
        return 0.0
    if ability.foresight is Foresight.THE_POT:
        return _UNSEEN * max(worths.values())
    table, lie = position.table, lie_of(position)
    spread = ability.error.spread(position.cue_radius)
    prospect = _Break(position, lie, steadiness(table, spread), ability.foresight)
    ranks = {ball: value + _TO_RANK_POTS for ball, value in worths.items()}
    pots = [
        (
            math.pow(pot.chance, _RISK_AVERSION),
            worths[pot.ball] + pot.control * prospect.after(pot.ball),
        )
        for pot in islice(open_pots(position, lie, ranks, spread), 3)
    ]
    pots.sort(key=math.prod, reverse=True)
    (chance, points), (second_chance, second_points), *_ = (*pots, (0.0, 0.0), (0.0, 0.0))
    second = _A_SECOND_POT * second_chance
    otherwise = second * second_points
    if chance < 0.8:
        otherwise -= (1 - second) * _trouble(position, prospect.after(None))
    return chance * points + (1 - chance) * otherwise


def _trouble(position: StillTable, at_stake: float) -> float:
    """What it costs to have no pot: the most from a snooker, and some from far off on a cushion."""
    if position.turn.ball_in_hand:
        return 0.0
    table, cue = position.table, position.cue_place
    away = min(math.dist(cue, position.balls[ball]) for ball in position.targets) / table.length
    awkward = away * (1 + tightness(table, cue, ROOM_TO_CUE) / 2)
    hidden, stake = hiddenness(position, position.targets), _AT_STAKE * at_stake
    return hidden * (_A_SNOOKER + stake) + (1 - hidden / 2) * awkward * (_A_LONG_SAFETY + stake)


class _Break:
    """The points that the rest of a break can be expected to bring, by how the balls lie."""

    def __init__(
        self, position: StillTable, lie: ObjectBalls, steady: float, foresight: Foresight
    ) -> None:
        self._turn, self._lie, self._steady = position.turn, lie, steady
        self._sees_the_lie = foresight >= Foresight.THE_RACK
        self._reds = sorted(reds_in(lie.balls), key=self._ease, reverse=True)
        self._colours = colours_in(lie.balls)
        high = (COLOURS[ball] * self._ease(ball) for ball in self._colours[-3:])
        self._with_a_red = max((_A_LOW_COLOUR, *high))

    def after(self, potted: Ball | None) -> float:
        reds = [red for red in self._reds if red is not potted]
        is_in_order = not (self._reds or self._turn.is_on_a_colour)
        is_down = is_in_order and potted in self._colours[:1]
        colours = self._colours[1:] if is_down else self._colours
        points, chance = _THE_INITIATIVE, 1.0
        if potted and self._reds and not self._turn.is_on_a_colour:
            chance *= self._steady
            points += chance * self._with_a_red
        elif potted and (following := reds[:3] or colours[:1]):
            balls = self._lie.balls
            chance -= _FOR_EACH_METRE * min(math.dist(balls[potted], balls[b]) for b in following)
        for red in reds:
            chance *= self._steady * self._ease(red)
            points += chance
            chance *= self._steady
            points += chance * self._with_a_red
        for colour in colours:
            chance *= self._steady * self._ease(colour)
            points += chance * COLOURS[colour]
        return points

    def _ease(self, ball: Ball) -> float:
        if not self._sees_the_lie:
            return 0.85
        return _BURIED + (1 - _BURIED) * self._lie.openness(ball)

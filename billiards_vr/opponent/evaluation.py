"""What a position is worth, at a glance: roughly, the chance of winning the rack from it."""

import math
from collections.abc import Iterator
from functools import lru_cache

from billiards_vr.model.balls import Ball
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import Choice
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand
from billiards_vr.opponent import pot_lines, run_out
from billiards_vr.opponent.levels import Ability, Foresight
from billiards_vr.rules.still_table import StillTable

# The worth of a position to the player at the table, who has:
_A_SNOOKER, _NO_POT, _THE_BREAK, _A_SURE_POT = 0.3, 0.45, 0.55, 0.65

WORTH_WITH_NO_POT = 0.4
"""To a player with `Foresight.THE_RUN_OUT`."""

_ANY_RUN = 0.15  # the share of a pot's worth that does not hang on clearing the rest

_IN_HAND = {InHand.ANYWHERE: 1.0, InHand.KITCHEN: 0.8}  # how good a shot it gives
_UNSEEN = 0.7  # how good the next shot is taken to be, by a player who does not look
_A_SECOND_POT = 0.3  # of a second pot's quality, since the better one may not suit
_TOO_FULL, _TOO_THIN = 0.1, 0.45  # what a dead straight pot loses, and the thinnest
_NEAR_A_RAIL, _CRAMPED = 0.05, 0.1  # m, and what a cue ball frozen there loses
_BURIED, _FREE = 0.6, 0.96  # the chance of dealing with a ball, by how it lies


def worth(position: StillTable, player: int, ability: Ability) -> float:
    value = _to_the_shooter(position, ability)
    return value if position.turn.player == player else 1 - value


def _worth_of_a_choice(position: StillTable, choice: Choice, ability: Ability) -> float:
    ruling = position.answer(choice)
    return worth(position.after(ruling, position.balls), position.turn.player, ability)


def _to_the_shooter(position: StillTable, ability: Ability) -> float:
    turn = position.turn
    if turn.is_won:
        return 1.0
    if turn.choices:
        return max(_worth_of_a_choice(position, choice, ability) for choice in turn.choices)
    if turn.is_break:
        return _THE_BREAK
    if ability.foresight is Foresight.THE_RUN_OUT:
        return _to_one_who_runs_out(position, ability)
    shot = next_shot(position, ability)
    idle = _NO_POT if shot or turn.ball_in_hand or can_see_a_target(position) else _A_SNOOKER
    run = _run_out(position, sees_the_lie=ability.foresight is Foresight.THE_RACK)
    return idle + shot * (_A_SURE_POT + (1 - _A_SURE_POT) * run - idle)


def next_shot(position: StillTable, ability: Ability) -> float:
    """How good a pot the shooter has, from 0 to 1."""
    if in_hand := position.turn.ball_in_hand:
        return _IN_HAND[in_hand] if position.direct_targets else 0.0
    if ability.foresight is Foresight.THE_POT:
        return _UNSEEN
    best, second, *_ = (*sorted((q for _, q in _pots(position, ability)), reverse=True), 0.0, 0.0)
    return best + (1 - best) * second * _A_SECOND_POT


def _to_one_who_runs_out(position: StillTable, ability: Ability) -> float:
    """A shot at an awkward ball is worth more than one at an easy ball, which can wait."""
    spread, last = ability.error.spread(position.cue_radius), position.rules.game_ball
    layout = tuple(item for item in position.balls.items() if item[0] is not position.cue_ball)
    has_groups = position.rules.has_groups

    def rest_after(ball: Ball) -> float:
        ours = tuple(b for b, _ in layout if not has_groups or b.group in (ball.group, None))
        return run_out.chance_after(position.table, layout, ball, ours, last, spread)

    if in_hand := position.turn.ball_in_hand:
        lie = _open_lines(position)
        pots = [(ball, _IN_HAND[in_hand]) for ball in position.direct_targets if lie[ball]]
    else:
        pots = list(_pots(position, ability))
    runs = sorted(
        (quality * (_ANY_RUN + (1 - _ANY_RUN) * rest_after(ball)), quality)
        for ball, quality in pots
    )
    if not runs:
        return WORTH_WITH_NO_POT if in_hand or can_see_a_target(position) else _A_SNOOKER
    best, quality = runs.pop()
    best += (1 - quality) * runs[-1][0] * _A_SECOND_POT if runs else 0.0
    return WORTH_WITH_NO_POT + (1 - WORTH_WITH_NO_POT) * best


def can_see_a_target(position: StillTable) -> bool:
    """Whether the cue ball has a straight line to the middle of one, or to either edge."""
    table, cue, cue_ball = position.table, position.cue_place, position.cue_ball
    for ball in position.direct_targets:
        place, others = position.balls[ball], pot_lines.besides(position.balls, ball, cue_ball)
        for cut in (0.0, -1.0, 1.0):
            ghost = pot_lines.ahead(place, bearing(cue, place) + cut, -table.balls.diameter)
            if pot_lines.is_clear(table, cue, ghost, others):
                return True
    return False


def _pots(position: StillTable, ability: Ability) -> Iterator[tuple[Ball, float]]:
    """How good each straight pot is: its odds, less what it costs in control of the cue ball."""
    table, cue, cue_ball = position.table, position.cue_place, position.cue_ball
    spread = ability.error.spread(position.cue_radius)
    freedom = 1 - _CRAMPED * pot_lines.tightness(table, cue, _NEAR_A_RAIL)
    lie = _open_lines(position)
    # The winning ball needs no position after it. Only the best player allows for that.
    winner = position.rules.game_ball if ability.foresight is Foresight.THE_RUN_OUT else None
    for ball in position.targets:
        for line in lie[ball]:
            cut = pot_lines.cut_of(cue, line.ghost, line.heading)
            if cut < pot_lines.THINNEST_CUT and pot_lines.is_clear(
                table, cue, line.ghost, pot_lines.besides(position.balls, ball, cue_ball)
            ):
                sent = pot_lines.spread_after_a_hit(table, spread, math.dist(cue, line.ghost), cut)
                control = 1.0 if ball is winner else pot_lines.control(cut, _TOO_FULL, _TOO_THIN)
                yield ball, pot_lines.odds(line.window, sent) * control * freedom


def _run_out(position: StillTable, sees_the_lie: bool) -> float:
    """The chance of going on to sink every ball that the shooter needs. An open table has two."""
    lie = _open_lines(position) if sees_the_lie else None

    def ease(ball: Ball) -> float:
        if lie is None:
            return _FREE
        return _FREE - (_FREE - _BURIED) * pot_lines.awkwardness(lie[ball])

    numbered = [ball for ball in position.balls if ball is not position.cue_ball]
    if not position.rules.has_groups:
        return math.prod(map(ease, numbered))
    groups = dict.fromkeys(ball.group for ball in position.targets)
    return max(
        (math.prod(ease(b) for b in numbered if b.group in (group, None)) for group in groups),
        default=0.0,
    )


class _OpenLines(dict[Ball, list[pot_lines.PotLine]]):
    """Each ball's open lines, found when they are first wanted."""

    def __init__(self, table: TableSpec, balls: tuple[tuple[Ball, Point], ...]) -> None:
        self._table, self._balls = table, dict(balls)

    def __missing__(self, ball: Ball) -> list[pot_lines.PotLine]:
        self[ball] = pot_lines.open_lines(self._table, ball, self._balls)
        return self[ball]


_cached_lines = lru_cache(maxsize=16)(_OpenLines)  # most pots that drop leave the rest as they were


def _open_lines(position: StillTable) -> _OpenLines:
    cue_ball = position.cue_ball
    return _cached_lines(
        position.table, tuple(item for item in position.balls.items() if item[0] is not cue_ball)
    )

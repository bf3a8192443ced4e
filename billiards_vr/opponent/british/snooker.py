"""Snooker's abilities, choices, break-off and search."""

import math
import random
from collections.abc import Mapping
from dataclasses import replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import Choice, StrikeMove
from billiards_vr.model.players import Computer
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent import aiming
from billiards_vr.opponent.british import in_hand
from billiards_vr.opponent.british.abilities import at_snooker
from billiards_vr.opponent.british.search import BritishSearch
from billiards_vr.opponent.british.snooker_worth import (
    margin,
    shortfall,
    snookers_needed,
    values,
    worth,
)
from billiards_vr.opponent.levels import COACH, REVIEWER, Ability, Foresight
from billiards_vr.opponent.plans import Plan
from billiards_vr.opponent.playbook import Playbook
from billiards_vr.opponent.shot_generator import Idea, Tried
from billiards_vr.opponent.trials import Trials
from billiards_vr.rules.snooker_balls import value_of
from billiards_vr.rules.still_table import StillTable

_MOST_SNOOKERS = 3  # that it will play on for
_A_POINT = 0.01  # of a frame, once that is safe
_TO_RANK_POTS = 25  # about the points that follow any pot

# The break-off: from beside the brown, thin on the end red of the back row, with outside spin.
_BESIDE_THE_BROWN = 0.3, 0.7  # of the D's radius
_BREAK_CUT = math.radians(48), math.radians(57)
_BREAK_SPEED, _BREAK_SIDE = (2.3, 2.65), (0.05, 0.22)
_FULL_SIZE = 3.569  # m
_STEADY, _WILDEST = 0.06, 0.3  # diameters by which the cue ball strays on its way there


class SnookerPlaybook(Playbook):
    coach = at_snooker(replace(COACH, budget=2 * COACH.budget))
    reviewer = at_snooker(replace(REVIEWER, budget=2 * REVIEWER.budget))

    def ability(self, player: Computer) -> Ability:
        return at_snooker(super().ability(player))

    def choice(self, position: StillTable, ability: Ability) -> Choice | None:
        if _is_hopeless(position):
            return Choice.CONCEDE_FRAME
        return super().choice(position, ability)

    def search(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> Idea:
        return SnookerSearch(position, ability, trials, rng).best()

    def worth(self, position: StillTable, side: int, ability: Ability) -> float:
        return worth(position, side, ability)

    def is_for_the_rack(self, position: StillTable, plan: Plan) -> bool:
        """Frame ball: with it, the other side needs snookers."""
        if not plan.pot or (short := shortfall(position, position.turn.next_side)) > 0:
            return False
        points = values(position).get(plan.pot.ball, 0)
        stays_down = plan.pot.ball.group or not position.calls.nominations
        gone = (8 if plan.pot.ball.group else value_of(plan.pot.ball)) if stays_down else 0
        return short + points + gone > 0


def _is_hopeless(position: StillTable) -> bool:
    """It is asked as a visit begins, and not straight after a foul that may bring another."""
    turn, balls = position.turn, len(position.balls) - 1
    if turn.run or turn.choices or turn.has_a_free_shot:
        return False
    return snookers_needed(position, turn.player) > max(0, min(_MOST_SNOOKERS, balls - 1))


class SnookerSearch(BritishSearch):
    break_cost = 3

    def __init__(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> None:
        turn = position.turn
        if shortfall(position, turn.player) > 0 and ability.foresight > Foresight.THE_POT:
            ability = replace(ability, caution=math.inf)  # it needs snookers
        super().__init__(position, ability, trials, rng)
        self._is_safe = shortfall(position, turn.next_side) > 0
        self._now = worth(self._position, turn.player, ability)

    def _worth_of(self, after: StillTable) -> float:
        """Once the frame is safe it plays for points. A slim chance is scaled up, to count."""
        side = self._position.turn.player
        if self._is_safe:
            is_lost = after.turn.is_won and after.turn.player != side
            return _A_POINT * margin(after, side, self._ability) - is_lost
        scale = max(2 * min(self._now, 1 - self._now), 1e-9)
        return worth(after, side, self._ability) / scale

    def _wanted(self) -> Mapping[Ball, float]:
        scores = values(self._position)
        best = max(scores.values()) + _TO_RANK_POTS
        return {ball: (points + _TO_RANK_POTS) / best for ball, points in scores.items()}

    def _try_a_break(self) -> Tried:
        """Two reds reach a cushion, and the cue ball goes round the angles and back to baulk."""
        rng, position, table = self._rng, self._position, self._position.table
        if position.turn.ball_in_hand:
            out = table.d_radius * rng.uniform(*_BESIDE_THE_BROWN) * rng.choice((-1, 1))
            position = in_hand.placed(position, (table.head_string, out)) or position
        way = math.copysign(1, position.cue_place[1])
        corner = max(position.targets, key=lambda ball: way * position.balls[ball][1])
        # A wild stroke would miss from so fine a line, so it goes fuller and harder.
        reach = math.dist(position.cue_place, position.balls[corner]) / table.balls.diameter
        wildness = min(max(0.0, self._spread * reach - _STEADY), _WILDEST)
        speed = rng.uniform(*_BREAK_SPEED) * math.sqrt(table.length / _FULL_SIZE) * (1 + wildness)
        side = -way * min(rng.uniform(*_BREAK_SIDE), self._ability.side)
        stroke = StrikeMove(0.0, round(speed, 2), round(side, 2) + 0.0)
        line = bearing(position.cue_place, position.balls[corner])
        heading = line - way * rng.uniform(*_BREAK_CUT) * (1 - wildness)
        strike = aiming.aim_to_send(stroke, corner, heading, position, self._trials.physics)
        strike = strike or aiming.aim_along(stroke, line, position)
        return self._generator.as_given(Idea(ShotKind.SAFETY, position, strike))

"""Pool's search, with straight pool's own break, defence and valuation."""

import math
import random
from dataclasses import replace
from functools import partial

from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import Declaration, StrikeMove
from billiards_vr.model.placing import is_clear
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent import aiming, routes
from billiards_vr.opponent.deep_search import DeepSearch
from billiards_vr.opponent.in_hand import placings
from billiards_vr.opponent.levels import Ability, Foresight
from billiards_vr.opponent.routes import Route
from billiards_vr.opponent.search import Candidate, Search
from billiards_vr.opponent.shot_generator import Idea
from billiards_vr.opponent.straight_pool.worth import lead, worth
from billiards_vr.opponent.trials import Trials
from billiards_vr.rules.still_table import StillTable

# The safe break: thin on a back corner of the rack, from near the side.
_OUT_TO_THE_SIDE = 0.22, 0.36  # of the table's width
_BREAK_CUT = math.radians(40), math.radians(49)
_BREAK_SPEED = 1.75, 2.1  # m/s, on the 9 ft table
_NINE_FEET = 2.54  # m
_STEADY, _WILDEST = 0.08, 0.35  # diameters by which the cue ball strays on its way there
_OUTSIDE_SPIN = 0.12  # radii, at most
_TRIALS_PER_BREAK, _BREAK_TRIALS = 4, 3  # the second is how many times pool's, as it is softer

_TIGHT = 1.3  # diameters between centres
_TIGHT_BALLS_SQUARED = 50  # that make a simulation cost one more
_FEWEST_TRIALS = 12
_A_PACK = 10  # tight balls
_FIRM = 0.45  # of the speeds that would serve; a break shot takes no less
_AN_EASY_POT = 0.85  # with one this likely, no combination is worth listing
_A_SAFE_LEAVE = 0.52  # a shot that is worth less than this may lose to a safety
_FOR_SAFETIES = 0.62  # the share of the budget that may be gone after them
_CAUTION_TO_FOUL = 0.4  # the caution that it takes to think of a deliberate foul
_TAP, _TAPS = 0.1, 3  # m/s; and how many ways it is tried


class StraightPoolSearch(Search):
    def __init__(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> None:
        turn, tight = position.turn, _tight_balls(position)
        self._lead = lead(turn, turn.player)
        if turn.is_break:
            ability = replace(ability, budget=_BREAK_TRIALS * ability.budget)
        else:
            budget = round(ability.budget / (1 + tight**2 / _TIGHT_BALLS_SQUARED))
            fewest = min(ability.budget, _FEWEST_TRIALS)
            if _is_on_two_fouls(position):
                fewest = 3 * _FEWEST_TRIALS
            ability = replace(ability, budget=max(budget, fewest))
        if tight >= _A_PACK and ability.foresight > Foresight.THE_POT:
            softest, hardest = ability.pace
            ability = replace(ability, pace=(max(softest, _FIRM), max(hardest, 1.5 * _FIRM)))
        super().__init__(position, ability, trials, rng)

    def _worth_of(self, after: StillTable) -> float:
        return worth(after, self._position.turn.player, self._ability) - self._lead

    def _scout_breaks(self) -> None:
        for _ in range(max(1, self._budget // _TRIALS_PER_BREAK)):
            self._try(self._safe_break())

    def _safe_break(self) -> Idea:
        """Two balls go to the cushions and back, and the cue ball returns to the head."""
        rng, position, table = self._rng, self._position, self._position.table
        if position.turn.ball_in_hand:
            [position] = placings(position, 1, rng)
            out = table.width * rng.uniform(*_OUT_TO_THE_SIDE) * rng.choice((-1, 1))
            wanted = position.cue_place[0], round(out, 3)
            if is_clear(table, wanted, {b: position.balls[b] for b in position.targets}):
                position = position.with_the_cue_ball_at(wanted)
        way = math.copysign(1, position.cue_place[1])
        corner = max(position.targets, key=lambda ball: way * position.balls[ball][1])
        # A wild stroke would foul from so fine a line, so it goes fuller and harder.
        reach = math.dist(position.cue_place, position.balls[corner]) / table.balls.diameter
        wildness = min(max(0.0, self._spread * reach - _STEADY), _WILDEST)
        speed = (
            rng.uniform(*_BREAK_SPEED) * math.sqrt(table.length / _NINE_FEET) * (1 + 1.5 * wildness)
        )
        side = -way * rng.uniform(0, min(_OUTSIDE_SPIN, self._ability.side))
        stroke = StrikeMove(0.0, round(speed, 2), round(side, 2) + 0.0, call=Declaration.SAFETY)
        line = bearing(position.cue_place, position.balls[corner])
        heading = line - way * rng.uniform(*_BREAK_CUT) * (1 - 1.5 * wildness)
        strike = aiming.aim_to_send(stroke, corner, heading, position, self._trials.physics)
        return Idea(ShotKind.SAFETY, position, strike or aiming.aim_along(stroke, line, position))

    def _pots(self) -> list[Route]:
        pots = [pot for at in self._placings for pot in routes.straight_pots(at, self._spread)]
        is_easy = any(pot.chance > _AN_EASY_POT for pot in pots) and not self._ability.flair
        return pots if is_easy else super()._pots()

    def _scout_shots(self) -> None:
        """A pot that leads nowhere may be worth less than giving up the table."""
        super()._scout_shots()
        best = max(self._viable, key=lambda candidate: candidate.mean, default=None)
        pot = best if best and best.idea.pot else None
        if self._ability.caution < _CAUTION_TO_FOUL or (pot and pot.mean > _A_SAFE_LEAVE):
            return
        if pot:  # the ball comes up behind the rack
            strike = replace(pot.idea.strike, call=Declaration.SAFETY)
            self._try(Idea(ShotKind.SAFETY, pot.idea.position, strike))
            self._scout(partial(self._try_a_safety, self._placings), _FOR_SAFETIES)
        for _ in range(0 if _is_on_two_fouls(self._position) else _TAPS):
            position, stroke = self._placings[0], StrikeMove(0.0, _TAP, call=Declaration.SAFETY)
            strike = aiming.aim_along(stroke, self._rng.uniform(0, math.tau), position)
            self._try(Idea(ShotKind.DELIBERATE_FOUL, position, strike))

    def _try(self, idea: Idea) -> None:
        self._add((idea, self._trials.play(idea.position, idea.strike)))

    @property
    def _viable(self) -> list[Candidate]:
        return [
            candidate
            for candidate in self._candidates
            if candidate.comes_off or candidate.idea.kind is ShotKind.DELIBERATE_FOUL
        ]


class DeepStraightPoolSearch(StraightPoolSearch, DeepSearch):
    pass


def _is_on_two_fouls(position: StillTable) -> bool:
    return position.turn.fouls[position.turn.player - 1] == 2


def _tight_balls(position: StillTable) -> int:
    """How many lie against another. A shot that meets them is slow to simulate."""
    places = [position.balls[ball] for ball in position.targets]
    reach = _TIGHT * position.table.balls.diameter
    return sum(any(0 < math.dist(one, other) < reach for other in places) for one in places)

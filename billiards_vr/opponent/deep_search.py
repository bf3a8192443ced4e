"""The best player's search, which adds three things to the usual one.

It polishes its best pots, makes a second pass over a hard table, and checks that the shot it likes
leads on to another.
"""

import math
import random
from dataclasses import replace
from functools import partial
from itertools import islice

from billiards_vr.opponent.evaluation import WORTH_WITH_NO_POT
from billiards_vr.opponent.levels import Ability, slips
from billiards_vr.opponent.search import Candidate, Search
from billiards_vr.opponent.shot_generator import MOST_TRIES, Idea
from billiards_vr.opponent.trials import Trials
from billiards_vr.rules.still_table import StillTable

_FIRST_PASS, _SECOND_PASS = 0.4, 0.25  # shares of the budget; looking ahead may take the rest
_A_HARD_TABLE = 0.85  # its best shot is worth less than this
_FOR_A_WINNER, _FOR_POLISH = 0.02, 0.8  # the shares of a pass that may be gone after each
_SAMPLES_OF_A_WINNER = 60
_TRIALS_PER_POLISHED = 35  # of a pass, for each pot that polishing starts from
_PARENTS = 4  # about so many of the best are varied
_FEW_SAMPLES = 3
_MOST_PLANS = 7  # whose next shot may be searched
_ANOTHER_PLAN = 0.2  # m between the places where two plans leave the cue ball
_SAMPLES_OF_A_PLAN, _AT_A_TIME = 24, 8
_NEXT_SCOUTS, _NEXT_FINALISTS, _NEXT_SAMPLES = 60, 4, 6
_COST_OF_THE_NEXT = _NEXT_SCOUTS + MOST_TRIES + _NEXT_FINALISTS * _NEXT_SAMPLES
_WEIGHT_OF_THE_NEXT = 0.7  # of a short search for the next shot, beside its estimate


class DeepSearch(Search):
    def __init__(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> None:
        self._whole_budget, self._limit = ability.budget, trials.count + ability.budget
        first_pass = replace(ability, budget=round(_FIRST_PASS * ability.budget))
        super().__init__(position, first_pass, trials, rng)

    def best(self) -> Idea:
        if self._position.turn.is_break:
            return super().best()
        if winner := self._a_sure_winner():
            return winner
        if (best := self._one_pass()).mean < _A_HARD_TABLE:
            self._began_at = self._trials.count
            self._budget = round(_SECOND_PASS * self._whole_budget)
            best = self._one_pass()
        return self._look_ahead(best).idea

    def _a_sure_winner(self) -> Idea | None:
        """A pot that wins the rack, and never fails in trials, leaves nothing to think about."""
        position = self._position
        if list(position.targets) != [position.rules.game_ball] or not (pots := self._pots()):
            return None
        self._scout(partial(self._try_one_of, pots), _FOR_A_WINNER)
        for candidate in self._ranked[:3]:
            self._try_with_slips(candidate, _SAMPLES_OF_A_WINNER)
            if min(candidate.worths[1:]) == 1:
                return candidate.idea
        return None

    def _one_pass(self) -> Candidate:
        self._scout_shots()
        self._polish()
        return self._play_off(self._viable or self._candidates)

    def _polish(self) -> None:
        """The best few pots are varied, and any stroke that looks better is tried with slips."""
        pots = [c for c in self._ranked if c.route and c.route.pot]
        pots = pots[: self._budget // _TRIALS_PER_POLISHED]
        for candidate in pots:
            self._try_with_slips(candidate, _FEW_SAMPLES)
        for _ in range(self._budget if pots else 0):
            if not self._may_spend(_FOR_POLISH):
                break
            pots.sort(key=lambda c: c.mean, reverse=True)
            parent = pots[min(int(self._rng.expovariate(1 / _PARENTS)), len(pots) - 1)]
            self._try_with_slips(parent, 1)  # so that a lucky one falls back
            assert parent.route
            if tried := self._generator.along(parent.route, like=parent.idea):
                self._add(tried, parent.route)
                child = self._candidates[-1]
                if child.comes_off and child.mean > parent.mean:
                    self._try_with_slips(child, _FEW_SAMPLES)
                    pots.append(child)

    def _look_ahead(self, best: Candidate) -> Candidate:
        """The next pot may look easy, and yet give no way to the ball after it.

        So whichever plan leads is checked, until one still leads after its check.
        """
        plans = [best]
        for other in self._ranked:
            is_tried_pot = other.idea.pot and other.worths[1:]
            if is_tried_pot and len(plans) < _MOST_PLANS and all(_differ(other, p) for p in plans):
                plans.append(other)
        corrections: dict[int, float] = {}

        def corrected(number: int) -> float:
            return plans[number].mean + corrections.get(number, 0.0)

        while self._trials.count + _COST_OF_THE_NEXT <= self._limit:
            number = max(range(len(plans)), key=corrected)
            plan = plans[number]
            if number in corrections:
                return plan
            if (wanted := _SAMPLES_OF_A_PLAN - len(plan.worths)) > 0:
                self._try_with_slips(plan, min(wanted, _AT_A_TIME))
            else:
                corrections[number] = _WEIGHT_OF_THE_NEXT * self._correction(plan.after)
        return plans[max(corrections, key=corrected, default=0)]

    def _correction(self, after: StillTable | None) -> float:
        """How much better a position is, by a short search, than it looks."""
        player = self._position.turn.player
        if not after or after.turn.is_won or after.turn.player != player or after.turn.choices:
            return 0.0
        search = type(self)(after, self._ability, self._trials, self._rng)
        return search._worth_of_the_best_pot() - search._worth_of(after)

    def _worth_of_the_best_pot(self) -> float:
        """By a short search."""
        pots = self._pots()
        for _ in range(_NEXT_SCOUTS if pots else 0):
            if self._spent < _NEXT_SCOUTS:
                self._try_one_of(pots)
        finalists = self._ranked[:_NEXT_FINALISTS]
        for finalist in finalists:
            self._try_with_slips(finalist, _NEXT_SAMPLES)
        return max((finalist.mean for finalist in finalists), default=WORTH_WITH_NO_POT)

    def _try_with_slips(self, candidate: Candidate, times: int) -> None:
        self._sample(candidate, islice(slips(self._rng), times))

    @property
    def _ranked(self) -> list[Candidate]:
        return sorted(self._viable, key=lambda candidate: candidate.mean, reverse=True)


def _differ(one: Candidate, other: Candidate) -> bool:
    if one.idea.pot != other.idea.pot or not (one.after and other.after and other.comes_off):
        return True
    return math.dist(one.after.cue_place, other.after.cue_place) > _ANOTHER_PLAN

"""Straight pool's search, and what counts as a success in it."""

import random

from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent.levels import Ability, Foresight
from billiards_vr.opponent.plans import Plan
from billiards_vr.opponent.playbook import Playbook
from billiards_vr.opponent.shot_generator import Idea
from billiards_vr.opponent.straight_pool.search import DeepStraightPoolSearch, StraightPoolSearch
from billiards_vr.opponent.straight_pool.worth import worth
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.rules.still_table import StillTable


class StraightPoolPlaybook(Playbook):
    def search(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> Idea:
        is_deep = ability.foresight >= Foresight.THE_RACK
        search = DeepStraightPoolSearch if is_deep else StraightPoolSearch
        return search(position, ability, trials, rng).best()

    def worth(self, position: StillTable, side: int, ability: Ability) -> float:
        return worth(position, side, ability)

    def is_for_the_rack(self, position: StillTable, plan: Plan) -> bool:
        points = position.turn.points[position.turn.player - 1]
        return plan.pot is not None and points + 1 >= position.rules.points_to_win

    def comes_off(self, idea: Idea, trial: Trial) -> bool:
        """A deliberate foul does if it touches no ball, and does not scratch."""
        if idea.kind is not ShotKind.DELIBERATE_FOUL:
            return idea.comes_off(trial)
        return not (trial.shot.sunk or trial.shot.first_hit)

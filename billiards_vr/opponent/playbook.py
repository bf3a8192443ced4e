"""How the computer plays a game. The base class plays pool; other games override it."""

import random
from dataclasses import replace

from billiards_vr.model.moves import Choice
from billiards_vr.model.players import Computer
from billiards_vr.opponent import evaluation
from billiards_vr.opponent.answers import best_answer
from billiards_vr.opponent.deep_search import DeepSearch
from billiards_vr.opponent.levels import COACH, REVIEWER, Ability
from billiards_vr.opponent.plans import Plan
from billiards_vr.opponent.regulars import ability_of
from billiards_vr.opponent.search import Search
from billiards_vr.opponent.shot_generator import Idea
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.rules.still_table import StillTable


class Playbook:
    coach: Ability = COACH
    """Every chance that the coach or a review states assumes this stroke error."""
    reviewer: Ability = REVIEWER

    @property
    def practice_coach(self) -> Ability:
        """With no opponent, a safety gains nothing."""
        return replace(self.coach, caution=0.0)

    def ability(self, player: Computer) -> Ability:
        return ability_of(player)

    def choice(self, position: StillTable, ability: Ability) -> Choice | None:
        """Asked before every shot. None means that there is nothing to choose, and it shoots."""
        return best_answer(position, ability, self.worth)

    def search(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> Idea:
        """The shot to play, in any position but a lag."""
        search = DeepSearch if ability.searches_deeply else Search
        return search(position, ability, trials, rng).best()

    def worth(self, position: StillTable, side: int, ability: Ability) -> float:
        """From 0 to 1. A review ignores a loss of less than 0.03 as noise."""
        return evaluation.worth(position, side, ability)

    def is_for_the_rack(self, position: StillTable, plan: Plan) -> bool:
        """Whether the shot would win the rack, so that `Ability.nerves` applies."""
        return plan.pot is not None and plan.pot.ball is position.rules.game_ball

    def comes_off(self, idea: Idea, trial: Trial) -> bool:
        """Whether a trial counts as a success in the chance that the coach states."""
        return idea.comes_off(trial)

    def scores(self, position: StillTable, trial: Trial) -> bool:
        """Whether a trial counts as a success in a review: a ball is legally sunk."""
        is_still_in = trial.ruling.turn.player == position.turn.player
        return bool(trial.shot.sunk) and not trial.ruling.foul and is_still_in

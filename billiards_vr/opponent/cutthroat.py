"""How the computer plays cutthroat. A position is worth a share of the win to each of three sides.

A side with more balls has more than its share, so the computer attacks the stronger opponent. A
side that is out has nothing, so it never plays for its own last ball.
"""

import math
import random
from collections import Counter

from billiards_vr.opponent.answers import answered
from billiards_vr.opponent.deep_search import DeepSearch
from billiards_vr.opponent.evaluation import next_shot
from billiards_vr.opponent.levels import Ability
from billiards_vr.opponent.plans import Plan
from billiards_vr.opponent.playbook import Playbook
from billiards_vr.opponent.routes import Route
from billiards_vr.opponent.search import Search
from billiards_vr.opponent.shot_generator import Idea
from billiards_vr.opponent.trials import Trials
from billiards_vr.rules.cutthroat import owner_of
from billiards_vr.rules.still_table import StillTable

_STRENGTH = 1.5  # a side's share goes by this power of its balls
_EVEN_SPREAD = math.radians(0.6)  # of the stroke that keeps the table after half of its shots
_THE_BREAK = 0.5  # how good a shot it is
_IS_OUT = 0.1  # balls; a foul may yet bring it back


def worth(position: StillTable, side: int, ability: Ability) -> float:
    position = answered(position, ability, worth)
    turn = position.turn
    if turn.is_won:
        return float(turn.player == side)
    balls = position.table.balls.object_balls if turn.is_break else position.balls
    left = Counter(owner_of(ball) for ball in balls if ball.number)
    needed = left.total() - left[turn.player]
    keeps = 1 / (1 + math.pow(ability.error.spread(position.cue_radius) / _EVEN_SPREAD, 1.5))
    shot = _THE_BREAK if turn.is_break else next_shot(position, ability)
    runs_out = shot * keeps ** (needed - 1)
    # Short of that, its visit takes as large a part of each opponent's balls.
    spared = 1 - min(shot / (1 - keeps), needed / 2) / max(1, needed)
    strengths: dict[int, float] = {
        each: max(_IS_OUT, left[each] * (1.0 if each == turn.player else spared)) ** _STRENGTH
        for each in range(1, position.rules.sides + 1)
    }
    share = strengths[side] / sum(strengths.values())
    return runs_out * (turn.player == side) + (1 - runs_out) * share


class CutthroatSearch(Search):
    def _worth_of(self, after: StillTable) -> float:
        return worth(after, self._position.turn.player, self._ability)

    def _pots(self) -> list[Route]:
        """No combination is played for a ball of its own."""
        side = self._position.turn.player
        return [route for route in super()._pots() if owner_of(route.chain[-1]) != side]


class DeepCutthroatSearch(CutthroatSearch, DeepSearch):
    pass


class CutthroatPlaybook(Playbook):
    def search(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> Idea:
        search = DeepCutthroatSearch if ability.searches_deeply else CutthroatSearch
        return search(position, ability, trials, rng).best()

    def worth(self, position: StillTable, side: int, ability: Ability) -> float:
        return worth(position, side, ability)

    def is_for_the_rack(self, position: StillTable, plan: Plan) -> bool:
        return plan.pot is not None and position.targets == [plan.pot.ball]

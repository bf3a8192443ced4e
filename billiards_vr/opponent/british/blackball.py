"""Blackball's abilities, break and search."""

import random
from collections.abc import Mapping
from dataclasses import replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.players import Computer
from billiards_vr.opponent.british import in_hand
from billiards_vr.opponent.british.abilities import at_blackball
from billiards_vr.opponent.british.blackball_worth import balls_on, worth
from billiards_vr.opponent.british.search import BritishSearch
from billiards_vr.opponent.levels import COACH, REVIEWER, Ability
from billiards_vr.opponent.playbook import Playbook
from billiards_vr.opponent.shot_generator import Idea, Tried
from billiards_vr.opponent.trials import Trials
from billiards_vr.rules.still_table import StillTable

_WIDEST_BREAK = 0.25  # of the table's width
_THEIRS = 0.5  # how much it wants to pot the other side's ball with a free shot, beside its own


class BlackballPlaybook(Playbook):
    coach = at_blackball(replace(COACH, budget=2 * COACH.budget))
    reviewer = at_blackball(replace(REVIEWER, budget=2 * REVIEWER.budget))

    def ability(self, player: Computer) -> Ability:
        return at_blackball(super().ability(player))

    def search(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> Idea:
        return BlackballSearch(position, ability, trials, rng).best()

    def worth(self, position: StillTable, side: int, ability: Ability) -> float:
        return worth(position, side, ability)


class BlackballSearch(BritishSearch):
    break_cost = 15

    def _worth_of(self, after: StillTable) -> float:
        return worth(after, self._position.turn.player, self._ability)

    def _wanted(self) -> Mapping[Ball, float]:
        """A free shot may clear the other side's ball from a pocket."""
        theirs = {ball: _THEIRS for ball in self._position.targets if ball.group}
        return theirs | dict.fromkeys(balls_on(self._position), 1.0)

    def _try_a_break(self) -> Tried:
        position, table = self._position, self._position.table
        if position.turn.ball_in_hand:
            out = table.width * self._rng.uniform(-_WIDEST_BREAK, _WIDEST_BREAK)
            position = in_hand.placed(position, (table.head_string, out)) or position
        return self._generator.opening(position)

"""Finds the best shot within a budget of simulations.

First it scouts: many ideas, each tried once as it is meant. Then the best are played again and
again with the player's own stroke error, and the worse are dropped round by round.
"""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from statistics import fmean

from billiards_vr.model import lines
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent import routes
from billiards_vr.opponent.evaluation import can_see_a_target, worth
from billiards_vr.opponent.in_hand import placings
from billiards_vr.opponent.levels import Ability, Slip, slips
from billiards_vr.opponent.routes import Route
from billiards_vr.opponent.shot_generator import MOST_TRIES, Idea, ShotGenerator, Tried
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.rules.still_table import StillTable

_BREAK_COST = 20  # a break takes about as long to simulate as so many other shots

# The shares of the budget that may be gone by the end of each kind of scouting.
_FOR_POTS, _FOR_DOUBTFUL_POTS, _FOR_DEFENCE, _FOR_ANY_HIT = 0.35, 0.2, 0.5, 0.9
_FOR_FLAIR = 0.17
_FIRST_SAMPLES = 3  # of each idea, in the first round
_ROUNDS = 4
_SURVIVING = 0.4  # the share that goes on to the next round
_WORTH_OF_A_MISS = 0.25  # a guess, before any has been simulated
_CHANCE_POWER = 3  # a route's share of the scouting goes by this power of its chance
_AN_EASY_POT = 0.9  # with one this likely, no bank is worth trying
_TRIALS_PER_PLACING = 20


@dataclass
class Candidate:
    idea: Idea
    comes_off: bool
    """When it is struck as meant."""
    worths: list[float] = field(default_factory=list)
    """Of the table after each trial. The first is a guess from the trial with no error."""
    route: Route | None = None
    after: StillTable | None = None
    """When it is struck as meant."""

    @property
    def mean(self) -> float:
        return fmean(self.worths)


class Search:
    def __init__(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> None:
        self._position = position
        self._ability = ability
        self._trials = trials
        self._spread = ability.error.spread(position.cue_radius)
        self._rng = rng
        self._generator = ShotGenerator(ability, trials, rng)
        self._budget, self._began_at = ability.budget, trials.count
        if position.turn.is_break:
            self._budget = max(ability.budget // _BREAK_COST, 1)
        self._placings = placings(position, 2 + ability.budget // _TRIALS_PER_PLACING, rng)
        self._candidates: list[Candidate] = []

    def best(self) -> Idea:
        if self._position.turn.is_break and self._position.targets:
            self._scout_breaks()
        else:
            self._scout_shots()
        return self._play_off(self._viable or self._candidates).idea

    def _scout_breaks(self) -> None:
        """One try says little about a break, so few are generated and each is tried often."""
        for _ in range(max(1, self._budget // 10)):
            idea, trial = self._generator.opening(self._rng.choice(self._placings))
            self._candidates.append(Candidate(idea, True, [self._worth(idea, trial)]))

    def _scout_shots(self) -> None:
        pots = self._pots()
        is_confident = any(route.chance >= self._ability.caution for route in pots)
        if self._ability.flair and (banks := [route for route in pots if route.rails]):
            self._scout(partial(self._try_one_of, banks), _FOR_FLAIR)
        if pots:
            self._scout(
                partial(self._try_one_of, pots), _FOR_POTS if is_confident else _FOR_DOUBTFUL_POTS
            )
        if not (is_confident and self._has_a_shot):
            self._scout_defence()
        while not self._candidates or (not self._has_a_shot and self._may_spend(_FOR_ANY_HIT)):
            self._add(self._generator.blind_kick(self._rng.choice(self._placings)))

    def _pots(self) -> list[Route]:
        spread = self._spread
        pots = [route for at in self._placings for route in routes.straight_pots(at, spread)]
        if self._ability.plays_trick_shots:
            for position in self._placings[:3]:
                pots += routes.combinations(position, spread)
                if self._ability.flair or all(route.chance < _AN_EASY_POT for route in pots):
                    pots += routes.banks(position, spread)
        return pots

    def _scout_defence(self) -> None:
        generator, position = self._generator, self._position
        ways: list[Callable[[], None]] = []
        if seeing := [placing for placing in self._placings if can_see_a_target(placing)]:
            ways += [partial(self._try_a_safety, seeing)] * 4
        if kicks := [kick for at in self._placings[:3] for kick in routes.kicks(at, self._spread)]:
            ways.append(partial(self._try_one_of, kicks))
        if position.turn.offers_a_push_out:
            ways.append(lambda: self._add(generator.push_out(position)))
        if ways:
            self._scout(lambda: self._rng.choice(ways)(), _FOR_DEFENCE)

    def _scout(self, try_one: Callable[[], None], share: float) -> None:
        for _ in range(self._budget):  # an idea may be given up before it costs a simulation
            if self._may_spend(share):
                try_one()

    def _try_one_of(self, choice: Sequence[Route]) -> None:
        [route] = self._rng.choices(choice, [route.chance**_CHANCE_POWER for route in choice])
        if tried := self._generator.along(route):
            self._add(tried, route)

    def _try_a_safety(self, choice: Sequence[StillTable]) -> None:
        position = self._rng.choice(choice)
        nearest = lines.targets_by_ease(
            position.table, position.cue_ball, position.balls, position.direct_targets
        )[:3]
        self._add(self._generator.safety(position, self._rng.choice(nearest)))

    def _add(self, tried: Tried, route: Route | None = None) -> None:
        idea, trial = tried
        value, chance = self._worth(idea, trial), route.chance if route else 1.0
        guess = chance * value + (1 - chance) * min(value, _WORTH_OF_A_MISS)
        self._candidates.append(Candidate(idea, idea.comes_off(trial), [guess], route, trial.after))

    def _sample(self, candidate: Candidate, slipped: Iterable[Slip]) -> None:
        idea, radius = candidate.idea, self._position.cue_radius
        for slip in slipped:
            strike = self._ability.error.spoil(idea.strike, slip, radius)
            candidate.worths.append(self._worth(idea, self._trials.play(idea.position, strike)))

    def _play_off(self, candidates: list[Candidate]) -> Candidate:
        """Drop the worse, round by round. In each, all get the same slips, so none wins by luck."""
        survivors = (self._budget - self._spent) // (_ROUNDS * _FIRST_SAMPLES)
        for rounds_left in range(_ROUNDS, 0, -1):
            candidates = sorted(candidates, key=lambda c: c.mean, reverse=True)[: max(2, survivors)]
            if len(candidates) == 1:
                break
            samples = (self._budget - self._spent) // (rounds_left * len(candidates))
            slipped = list(islice(slips(self._rng), samples))
            for candidate in candidates:
                self._sample(candidate, slipped)
            survivors = int(survivors * _SURVIVING)
        return max(candidates, key=lambda candidate: candidate.mean)

    @property
    def _viable(self) -> list[Candidate]:
        return [candidate for candidate in self._candidates if candidate.comes_off]

    @property
    def _has_a_shot(self) -> bool:
        return any(candidate.comes_off for candidate in self._candidates)

    @property
    def _spent(self) -> int:
        return self._trials.count - self._began_at

    def _may_spend(self, share: float) -> bool:
        return self._spent <= min(share * self._budget, self._budget - MOST_TRIES)

    def _worth(self, idea: Idea, trial: Trial) -> float:
        value = self._worth_of(trial.after)
        is_showy = idea.kind is ShotKind.BANK and idea.comes_off(trial)
        return value + self._ability.flair * is_showy

    def _worth_of(self, after: StillTable) -> float:
        return worth(after, self._position.turn.player, self._ability)

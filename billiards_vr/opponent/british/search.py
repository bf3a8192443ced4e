"""The search of snooker and blackball, where simulations are slow and a miss costs much.

Geometry picks a few pots. Strokes for them are tried once each, and safeties too if no pot is worth
more than giving up the table. The best are varied, and then compared under the player's own error.
"""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice, permutations
from statistics import fmean

from billiards_vr.model.balls import Ball
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.opponent import routes
from billiards_vr.opponent.british import in_hand
from billiards_vr.opponent.british.lie import chance_of, hiddenness, lie_of
from billiards_vr.opponent.british.strokes import BritishGenerator
from billiards_vr.opponent.levels import Ability, Foresight, slips
from billiards_vr.opponent.pot_lines import besides, is_clear
from billiards_vr.opponent.routes import Route
from billiards_vr.opponent.shot_generator import MOST_TRIES, Idea, Tried
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.rules.still_table import StillTable

# The shares of the budget that each step may take.
_FOR_POTS, _FOR_DOUBTFUL_POTS, _FOR_DEFENCE, _FOR_VARYING, _FOR_A_BREAK = 0.35, 0.12, 0.3, 0.15, 0.4
_MOST_POTS, _MOST_KICKS = 5, 8
_CHANCE_POWER = 3  # a pot's share of the trials goes by this power of its promise
_HOPELESS, _EASY = 0.04, 0.6  # chances; with an easy pot, no double or plant is looked for
_NEAR_ENOUGH_TO_PLANT = 4  # diameters
_TRIALS_PER_PLACING = 40
_PARENTS = 3  # about so many of the best are varied
_PRIOR_TRIALS = 12  # geometry's chance of a pot counts for so many trials
_A_FLUKE = 0.2  # the chance of a pot that turned up in a safety
_ROUNDS, _FIRST_SAMPLES = 3, 3
_SURVIVING = 0.45  # the share that goes on to the next round
_IDLING = 0.002  # what each turn in a row that moves nothing costs, so that none ends in stalemate


@dataclass
class Contender:
    """A few trials tell little of a pot's chance, so geometry's is weighed with them."""

    idea: Idea
    route: Route | None
    comes_off: bool
    """When it is struck as meant."""
    chance: float
    made: list[float]
    """The table's worth after each trial that is not in `missed`. The first has no error."""
    missed: list[float] = field(default_factory=list)
    """Its worth after each miss of a pot that comes off with no error. The first is a guess."""

    @property
    def mean(self) -> float:
        if not self.missed:
            return fmean(self.made)
        made, missed = len(self.made) - 1, len(self.missed) - 1
        chance = (made + _PRIOR_TRIALS * self.chance) / (made + missed + _PRIOR_TRIALS)
        return chance * fmean(self.made) + (1 - chance) * fmean(self.missed)


class BritishSearch(ABC):
    break_cost: int
    """A break takes about as long to simulate as so many other shots."""

    def __init__(
        self, position: StillTable, ability: Ability, trials: Trials, rng: random.Random
    ) -> None:
        if position.turn.is_break:
            ability = replace(ability, budget=max(1, ability.budget // self.break_cost))
        if position.turn.choices:  # the coach may be asked first; a stroke takes the first choice
            position = position.after(position.answer(position.turn.choices[0]), position.balls)
        self._position, self._ability, self._trials, self._rng = position, ability, trials, rng
        self._spread = ability.error.spread(position.cue_radius)
        self._generator = BritishGenerator(ability, trials, rng)
        self._budget, self._began_at = ability.budget, trials.count
        self._contenders: list[Contender] = []

    @abstractmethod
    def _worth_of(self, after: StillTable) -> float:
        """To the player who is searching."""

    @abstractmethod
    def _wanted(self) -> Mapping[Ball, float]:
        """The balls that are worth potting, each with how much, from 0 to 1."""

    @abstractmethod
    def _try_a_break(self) -> Tried: ...

    def best(self) -> Idea:
        position = self._position
        if is_a_break := position.turn.is_break and bool(position.targets):
            self._scout(lambda: self._add(self._try_a_break()), _FOR_A_BREAK)
        elif position.targets:
            self._scout_shots()
        while not self._contenders or (not self._viable and self._left >= MOST_TRIES):
            [there] = in_hand.anywhere(position, 1, self._rng)
            self._add(self._try_a_break() if is_a_break else self._generator.escape(there))
        return self._play_off(self._viable or self._contenders).idea

    def _scout_shots(self) -> None:
        ability, wanted = self._ability, self._wanted()

        def promise(route: Route) -> float:
            return (route.chance + ability.flair * bool(route.rails)) * wanted[route.chain[-1]]

        pots = sorted(self._pots(wanted), key=promise, reverse=True)[:_MOST_POTS]
        is_confident = any(pot.chance >= ability.caution for pot in pots)
        if pots:
            weights = [promise(pot) ** _CHANCE_POWER for pot in pots]
            share = _FOR_POTS if is_confident else _FOR_DOUBTFUL_POTS
            self._scout(partial(self._try_one_of, pots, weights), share)
        if not (is_confident and self._viable) or self._would_rather_play_safe():
            self._scout_defence()
        if self._viable and ability.foresight > Foresight.THE_POT:
            self._scout(self._vary, _FOR_VARYING)

    def _would_rather_play_safe(self) -> bool:
        """Whether its best pot is worth less than handing the table over as it is."""
        as_it_is = self._worth_of(self._handed_over(self._position))
        return self._ability.caution > 0 and self._ranked[0].mean < as_it_is

    def _pots(self, wanted: Mapping[Ball, float]) -> list[Route]:
        count = 2 + self._budget // _TRIALS_PER_PLACING
        placings = in_hand.behind_pots(self._position, wanted, self._spread, count, self._rng)
        pots = [pot for position in placings for pot in self._straight_pots(position, wanted)]
        has_an_easy_pot = any(pot.chance > _EASY for pot in pots) and not self._ability.flair
        if self._ability.plays_trick_shots and placings and not has_an_easy_pot:
            pots += routes.banks(placings[0], self._spread)
            pots += self._plants(placings[0])
        least = _HOPELESS if self._ability.caution else 0.0
        if self._position.turn.misses > 1:  # a third could lose the frame
            least = _EASY
        return [pot for pot in pots if pot.chance > least and pot.chain[-1] in wanted]

    def _straight_pots(self, position: StillTable, wanted: Mapping[Ball, float]) -> Iterator[Route]:
        table, cue, lie = position.table, position.cue_place, lie_of(position)
        for ball in wanted:
            for line in lie.lines(ball):
                chance = chance_of(table, cue, line, self._spread)
                if chance and is_clear(table, cue, line.ghost, besides(lie.balls, ball)):
                    chain = position.cue_ball, ball
                    yield Route(position, chain, (), line.goal, line.pocket, chance)

    def _plants(self, position: StillTable) -> Iterator[Route]:
        reach = _NEAR_ENOUGH_TO_PLANT * position.table.balls.diameter
        for first, ball in permutations(position.targets, 2):
            is_near = math.dist(position.balls[first], position.balls[ball]) < reach
            if is_near and ball.group and ball.group is first.group:
                yield from routes.combinations_of(position, first, ball, self._spread)

    def _scout_defence(self) -> None:
        generator, rng, targets = self._generator, self._rng, self._position.targets
        placings = in_hand.anywhere(self._position, 2 + self._budget // _TRIALS_PER_PLACING, rng)
        position = placings[0]

        def a_safety() -> None:
            there = rng.choice(placings)
            self._add(generator.safety_off(there, targets) or generator.escape(there))

        ways: list[Callable[[], None]] = []
        hidden = hiddenness(
            replace(position, turn=replace(position.turn, ball_in_hand=None)), targets
        )
        if hidden < 1 or placings[1:]:
            ways += [a_safety] * 2
        if any(ball in targets for ball in position.frozen_to_the_cue_ball):
            ways += [lambda: self._add(generator.playing_away(position))] * 4
        elif hidden:
            kicks = sorted(routes.kicks(position, self._spread), key=lambda kick: -kick.chance)
            if kicks := kicks[:_MOST_KICKS]:
                weights = [kick.chance**_CHANCE_POWER for kick in kicks]
                ways += [partial(self._try_one_of, kicks, weights)] * 3
            ways.append(lambda: self._add(generator.escape(position)))
        self._scout(lambda: rng.choice(ways)(), _FOR_DEFENCE)

    def _scout(self, try_one: Callable[[], None], share: float) -> None:
        until = self._left - share * self._budget
        for _ in range(self._budget):  # an idea may be given up before it costs a simulation
            if self._left <= until or (self._contenders and self._left < MOST_TRIES):
                break
            try_one()

    def _try_one_of(self, choice: Sequence[Route], weights: Sequence[float]) -> None:
        [route] = self._rng.choices(choice, weights)
        if tried := self._generator.along(route):
            self._add(tried, route)

    def _vary(self) -> None:
        ranked = self._ranked
        parent = ranked[min(int(self._rng.expovariate(1 / _PARENTS)), len(ranked) - 1)]
        if not (parent.route and parent.route.pot):
            self._add(self._generator.varied(parent.idea))
        elif tried := self._generator.along(parent.route, like=parent.idea):
            self._add(tried, parent.route)

    def _add(self, tried: Tried, route: Route | None = None) -> None:
        idea, trial = tried
        comes_off = not trial.ruling.foul if idea.kind is ShotKind.BREAK else idea.comes_off(trial)
        contender = Contender(idea, route, comes_off, 1.0, [self._worth(idea, trial)])
        if idea.pot and comes_off:
            contender.chance = route.chance if route and route.pot else _A_FLUKE
            ball = idea.pot.ball  # the guess at a miss leaves it where it was
            balls = {**trial.after.balls, ball: idea.position.balls[ball]}
            missed = self._worth_of(self._handed_over(replace(idea.position, balls=balls)))
            contender.missed.append(min(missed, contender.made[0]))
        self._contenders.append(contender)

    def _play_off(self, contenders: list[Contender]) -> Contender:
        """Drop the worse, round by round. In each, all get the same slips, so none wins by luck."""
        survivors, radius = self._left // (_ROUNDS * _FIRST_SAMPLES), self._position.cue_radius
        for rounds_left in range(_ROUNDS, 0, -1):
            contenders = sorted(contenders, key=lambda c: c.mean, reverse=True)[: max(2, survivors)]
            if len(contenders) == 1:
                break
            samples = max(0, self._left) // (rounds_left * len(contenders))
            for slip in islice(slips(self._rng), samples):
                for contender in contenders:
                    idea = contender.idea
                    strike = self._ability.error.spoil(idea.strike, slip, radius)
                    trial = self._trials.play(idea.position, strike)
                    is_missed = contender.missed and not idea.comes_off(trial)
                    worths = contender.missed if is_missed else contender.made
                    worths.append(self._worth(idea, trial))
            survivors = int(survivors * _SURVIVING)
        return max(contenders, key=lambda contender: contender.mean)

    def _worth(self, idea: Idea, trial: Trial) -> float:
        is_showy = idea.kind is ShotKind.BANK and idea.comes_off(trial)
        style = self._ability.flair * is_showy / 2 - _IDLING * trial.after.turn.idle_turns
        return self._worth_of(trial.after) + style

    @staticmethod
    def _handed_over(position: StillTable) -> StillTable:
        """As after a miss that is no foul."""
        turn = replace(position.turn.passed(), choices=(), ball_in_hand=None)
        return replace(position, turn=replace(turn, is_on_a_colour=False, has_a_free_shot=False))

    @property
    def _viable(self) -> list[Contender]:
        return [contender for contender in self._contenders if contender.comes_off]

    @property
    def _ranked(self) -> list[Contender]:
        return sorted(self._viable, key=lambda contender: contender.mean, reverse=True)

    @property
    def _left(self) -> int:
        return self._budget - (self._trials.count - self._began_at)

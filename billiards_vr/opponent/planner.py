"""Decides the computer's moves, and gives the coach's advice."""

import random
from dataclasses import replace
from itertools import islice

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import Choose
from billiards_vr.opponent.evaluation import best_choice
from billiards_vr.opponent.levels import ABILITIES, COACH, Ability, Slip, slips
from billiards_vr.opponent.plans import Advice, Attempt, Decision, Plan, ShotKind
from billiards_vr.opponent.position import Position
from billiards_vr.opponent.search import Search
from billiards_vr.opponent.shot_generator import Idea
from billiards_vr.opponent.trials import Trials
from billiards_vr.physics.prediction import Predictor
from billiards_vr.storage.layout import bar_layout
from billiards_vr.storage.parameters import Parameters
from billiards_vr.storage.players import Level
from billiards_vr.storage.scenes.scene import Scene

_SAMPLES, _SAMPLES_OF_A_BREAK = 200, 40  # behind a stated chance


class Planner:
    """It remembers nothing: the same still table, with the same seed, gets the same answer."""

    def __init__(self) -> None:
        self._predictor = Predictor(Parameters(), bar_layout().solids)

    def close(self) -> None:
        self._predictor.close()

    def decide(self, table: Scene, level: Level) -> Decision:
        """For whoever is to play."""
        position, ability = Position.of(table), ABILITIES[level]
        if position.turn.choices:
            return Choose(best_choice(position, ability))
        rng = _rng_for(table)
        slip = next(slips(rng))  # drawn first, and never shown to the search
        _, plan = self._find(table, ability, rng)
        if plan.pot and plan.pot.ball is position.game_ball:
            slip = Slip(*(part * ability.nerves for part in slip))
        return Attempt(plan, ability.error.spoil(plan.strike, slip))

    def advise(self, table: Scene) -> Advice:
        """The chance is from fresh trials, since those that chose the shot would flatter it."""
        rng = _rng_for(table)
        ability = COACH if table.rules.has_referee else replace(COACH, caution=0.0)  # no rival
        idea, plan = self._find(table, ability, rng)
        trials = Trials(self._predictor)
        samples = _SAMPLES_OF_A_BREAK if idea.kind is ShotKind.BREAK else _SAMPLES
        strokes = (COACH.error.spoil(idea.strike, slip) for slip in islice(slips(rng), samples))
        made = sum(idea.comes_off(trials.play(idea.position, stroke)) for stroke in strokes)
        meant = trials.play(idea.position, idea.strike, traced=True)
        ghost = next((e.at for e in meant.shot.events if e.kind is EventKind.BALL), None)
        if ghost and idea.kind is ShotKind.BREAK:  # nobody can foresee the rest
            return Advice(
                plan, made / samples, {Ball.CUE: [meant.paths[Ball.CUE][0], ghost]}, ghost, None
            )
        return Advice(plan, made / samples, meant.paths, ghost, meant.shot.after.get(Ball.CUE))

    def _find(self, table: Scene, ability: Ability, rng: random.Random) -> tuple[Idea, Plan]:
        self._predictor.parameters = table.physics
        position, trials = Position.of(table), Trials(self._predictor)
        idea = Search(position, ability, trials, rng).best()
        place = idea.position.balls[Ball.CUE]
        moved = None if place == position.balls[Ball.CUE] else place
        return idea, Plan(idea.kind, moved, idea.strike, idea.pot, trials.count)


def _rng_for(table: Scene) -> random.Random:
    """From the table alone, so that a resumed game, or a new worker, goes on the same way."""
    return random.Random(repr((table.seed, sorted((table.balls or {}).items()), table.turn)))

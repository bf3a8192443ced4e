"""Decides the computer's moves, and gives the coach's advice."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import fmean

from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import ChooseMove, StrikeMove
from billiards_vr.model.players import Computer
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Turn
from billiards_vr.opponent.lag import lag_stroke
from billiards_vr.opponent.levels import Ability, Slip, slips
from billiards_vr.opponent.plans import Advice, Attempt, Decision, Plan
from billiards_vr.opponent.playbooks import playbook_of
from billiards_vr.opponent.review import ShotReview
from billiards_vr.opponent.shot_generator import Idea
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.physics.prediction import Predictor
from billiards_vr.rules.games import usual_game
from billiards_vr.rules.racks import is_a_rack
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.layout import bar_layout
from billiards_vr.storage.scenes.scene import Bot, Scene

_SAMPLES, _SAMPLES_OF_A_BREAK, _SAMPLES_IN_A_REVIEW = 200, 40, 40  # trials, for a stated chance


class Planner:
    """The same still table, with the same seed, always gets the same answer."""

    def __init__(self) -> None:
        self._predictor: Predictor | None = None

    def close(self) -> None:
        if self._predictor:
            self._predictor.close()
        self._predictor = None

    def decide(self, scene: Scene, level: Computer | Bot) -> Decision:
        """For whoever is to play."""
        if not isinstance(level, str):
            return level.decide(scene)
        predictor = self._predictor_for(scene)
        position = position_of(scene, predictor.table)
        book = playbook_of(position.rules)
        ability = book.ability(level)
        if choice := book.choice(position, ability):
            return ChooseMove(choice)
        rng = _rng_for(scene)
        slip = next(slips(rng))  # drawn first, and never shown to the search
        _, plan = _search(position, ability, Trials(predictor), rng)
        if book.is_for_the_rack(position, plan):
            slip = Slip(*(part * ability.nerves for part in slip))
        return Attempt(plan, ability.error.spoil(plan.strike, slip, position.cue_radius))

    def advise(self, scene: Scene) -> Advice:
        """The chance is from fresh trials, since those that chose the shot overstate it."""
        predictor, rng = self._predictor_for(scene), _rng_for(scene)
        position, trials = position_of(scene, predictor.table), Trials(predictor)
        book = playbook_of(position.rules)
        ability = book.coach if scene.rules.has_referee else book.practice_coach
        idea, plan = _search(position, ability, trials, rng)
        samples = _SAMPLES_OF_A_BREAK if idea.kind is ShotKind.BREAK else _SAMPLES
        tries = _tries(idea.position, idea.strike, islice(slips(rng), samples), trials)
        return _advice(idea, plan, tries, trials)

    def review(self, scene: Scene, played: StrikeMove) -> ShotReview:
        """Both strokes get the same slips. A lucky shot is judged by what it really left."""
        predictor, rng = self._predictor_for(scene), _rng_for(scene)
        position, trials = position_of(scene, predictor.table), Trials(predictor)
        book = playbook_of(position.rules)
        idea, plan = _search(position, book.reviewer, trials, rng)
        slipped, side = list(islice(slips(rng), _SAMPLES_IN_A_REVIEW)), position.turn.player
        advised = _tries(idea.position, idea.strike, slipped, trials)
        again = _tries(position, played, slipped, trials)
        actual = trials.play(position, played, traced=True)
        best, usual, got = (
            fmean(book.worth(one.after, side, book.reviewer) for one in tries)
            for tries in (advised, again, [actual])
        )
        return ShotReview(
            best - max(got, (got + usual) / 2),
            fmean(book.scores(position, one) for one in again),
            bool(actual.ruling.foul),
            actual.paths,
            _advice(idea, plan, advised, trials),
        )

    def _predictor_for(self, scene: Scene) -> Predictor:
        if self._predictor is None or self._predictor.table != scene.table:
            self.close()
            self._predictor = Predictor(bar_layout(scene.table))
        self._predictor.parameters = scene.parameters
        return self._predictor


def position_of(scene: Scene, table: TableSpec) -> StillTable:
    """A game with no referee is played as the table's usual one, with nothing yet decided.

    `table` equals the scene's. Caches are quicker with the same object than with a copy.
    """
    assert scene.balls is not None
    if scene.rules.has_referee:
        return StillTable(scene.rules, table, scene.opening_turn(), scene.balls)
    turn = Turn(is_break=is_a_rack(table, scene.balls))
    return StillTable(usual_game(table), table, turn, scene.balls)


def _tries(
    position: StillTable, strike: StrikeMove, slipped: Iterable[Slip], trials: Trials
) -> list[Trial]:
    error = playbook_of(position.rules).coach.error
    strokes = (error.spoil(strike, slip, position.cue_radius) for slip in slipped)
    return [trials.play(position, stroke) for stroke in strokes]


def _advice(idea: Idea, plan: Plan, tries: Sequence[Trial], trials: Trials) -> Advice:
    book, cue_ball = playbook_of(idea.position.rules), idea.position.cue_ball
    chance = sum(book.comes_off(idea, one) for one in tries) / len(tries)
    meant = trials.play(idea.position, idea.strike, traced=True)
    ghost = next((e.at for e in meant.shot.events if e.kind is EventKind.BALL), None)
    if ghost and idea.kind is ShotKind.BREAK:  # nobody can foresee the rest
        return Advice(plan, chance, {cue_ball: [meant.paths[cue_ball][0], ghost]}, ghost, None)
    return Advice(plan, chance, meant.paths, ghost, meant.shot.after.get(cue_ball))


def _search(
    position: StillTable, ability: Ability, trials: Trials, rng: random.Random
) -> tuple[Idea, Plan]:
    if position.turn.is_lag:
        idea = Idea(ShotKind.LAG, position, lag_stroke(position, trials))
    else:
        idea = playbook_of(position.rules).search(position, ability, trials, rng)
    place = idea.position.cue_place
    moved = None if place == position.cue_place else place
    return idea, Plan(idea.kind, moved, idea.strike, idea.pot, trials.count)


def _rng_for(scene: Scene) -> random.Random:
    """From the table alone, so that a resumed game, or a new worker, goes on the same way."""
    turn, balls = scene.turn if scene.rules.has_referee else None, dict(scene.balls or {})
    if turn and turn.ball_in_hand:  # so that putting it down does not change the plan
        balls.pop(scene.rules.cue_ball(scene.table, turn), None)
    known = scene.seed, sorted(balls.items()), turn
    if turn and scene.rules.is_for_points:  # such a game can come back to a position
        return random.Random(repr((*known, turn.points, turn.innings)))
    return random.Random(repr(known))

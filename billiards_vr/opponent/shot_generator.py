"""Generates strokes, and tries each once as it is meant. Those that work go on to the search."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import Declaration, Pot, StrikeMove
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.space import Point
from billiards_vr.model.stick import JAB_ELEVATION
from billiards_vr.opponent import aiming
from billiards_vr.opponent.levels import Ability
from billiards_vr.opponent.pot_lines import ahead
from billiards_vr.opponent.routes import Route
from billiards_vr.opponent.trials import Trial, Trials
from billiards_vr.physics.body import GRAVITY
from billiards_vr.rules.fouls import bad_stroke
from billiards_vr.rules.still_table import StillTable

MOST_TRIES = 3
"""The most simulations that one idea takes."""

_FARTHEST_TIP = 0.48  # radii; the tip slips at about 0.55
_ROLL_PER_STROKE = 0.9  # the speed at which a plain ball ends up rolling, for the cue's
_STEPS = 0.05, 0.1, 0.2  # of the tip in radii, and of the speed as a share
_SOFT, _FIRM = (0.3, 1.6), (1.0, 3.5)  # m/s


@dataclass(frozen=True)
class Idea:
    """A shot that the search is considering, before any stroke error."""

    kind: ShotKind
    position: StillTable
    """With the cue ball where it is to be put, if it is in hand."""
    strike: StrikeMove
    pot: Pot | None = None
    """The ball that is meant to drop, even in a game with no calls."""

    def comes_off(self, trial: Trial) -> bool:
        """A pot drops; a break sinks any ball; and no shot fouls, or loses the rack."""
        after = trial.ruling.turn
        if trial.ruling.foul or (after.is_won and after.player != self.position.turn.player):
            return False
        if self.pot:
            return trial.shot.sunk.get(self.pot.ball) is self.pot.pocket
        return self.kind is not ShotKind.BREAK or bool(trial.shot.sunk)


Tried = tuple[Idea, Trial]


class ShotGenerator:
    hardest = 4.5  # m/s

    def __init__(self, ability: Ability, trials: Trials, rng: random.Random) -> None:
        self._ability = ability
        self._trials = trials
        self._rng = rng

    def along(self, route: Route, like: Idea | None = None) -> Tried | None:
        """With any stroke, or with one much `like` another's.

        Cushions are not mirrors, so after a miss it aims off by as much as it missed.
        """
        position, goal, tried = route.position, route.goal, None
        rolling = route.least_speed(self._trials.physics.rolling_friction * GRAVITY)
        least = rolling / _ROLL_PER_STROKE + 2 * self._ability.error.speed
        softest, hardest = min(least, self.hardest), min(2 * least + 2, self.hardest)
        stroke = self._near(like.strike) if like else self._stroke(softest, hardest)
        if position.calls.balls:
            stroke = replace(stroke, call=route.pot)
        kind = _kind_of(route)
        for _ in range(MOST_TRIES):
            if not (strike := self._aimed(stroke, route, goal)):
                break
            idea, trial = tried = self._try(Idea(kind, position, strike, route.pot))
            if _needs_a_jab(trial):
                stroke = replace(stroke, elevation=JAB_ELEVATION)
                continue
            if (
                kind is ShotKind.POT
                or idea.comes_off(trial)
                or not (passed := _nearest_pass(route, trial))
            ):
                break
            goal = goal[0] + route.goal[0] - passed[0], goal[1] + route.goal[1] - passed[1]
        return tried

    def safety(self, position: StillTable, ball: Ball) -> Tried:
        """A soft hit on a target, anywhere from full to thin."""
        cue, place = position.cue_place, position.balls[ball]
        edge = math.asin(min(1.0, position.table.balls.diameter / math.dist(cue, place)))
        heading = lines.bearing(cue, place) + self._rng.uniform(-0.95, 0.95) * edge
        stroke = self._stroke(*(speed + self._ability.error.speed for speed in _SOFT))
        if position.calls.declaration is Declaration.SAFETY:
            stroke = replace(stroke, call=Declaration.SAFETY)
        return self._try_along(ShotKind.SAFETY, position, stroke, heading)

    def push_out(self, position: StillTable) -> Tried:
        stroke = replace(self._stroke(*_SOFT), call=Declaration.PUSH_OUT)
        return self._try_along(ShotKind.PUSH_OUT, position, stroke, self._rng.uniform(0, math.tau))

    def blind_kick(self, position: StillTable) -> Tried:
        """For when geometry offers nothing: any way at all."""
        heading = self._rng.uniform(0, math.tau)
        return self._try_along(ShotKind.KICK, position, self._stroke(*_FIRM), heading)

    def opening(self, position: StillTable) -> Tried:
        """A break: full on the nearest ball that may be hit."""
        cue = position.cue_place
        apex = min((position.balls[b] for b in position.targets), key=lambda p: math.dist(cue, p))
        top = round(self._rng.uniform(-0.15, 0.05), 2)
        stroke = StrikeMove(0.0, self._ability.break_speed, top=top)
        return self._try_along(ShotKind.BREAK, position, stroke, lines.bearing(cue, apex))

    def _stroke(self, softest: float, hardest: float) -> StrikeMove:
        """With no aim yet. Soft strokes come up more often than hard, and half have no side."""
        rng, ability = self._rng, self._ability
        speed = softest * (hardest / softest) ** rng.uniform(*ability.pace)
        top = rng.uniform(-ability.top, ability.top)
        widest = min(ability.side, math.sqrt(_FARTHEST_TIP**2 - top**2))
        side = rng.choice((0.0, rng.uniform(-widest, widest)))
        if ability.always_uses_side:
            side = rng.choice((-widest, widest)) * rng.uniform(0.5, 1.0)
        return StrikeMove(0.0, round(speed, 2), round(side, 2) + 0.0, round(top, 2) + 0.0)

    def _near(self, strike: StrikeMove) -> StrikeMove:
        rng, step = self._rng, self._rng.choice(_STEPS)
        speed = min(strike.speed * math.exp(rng.gauss(0.0, step)), self.hardest + 1)
        side, top = rng.gauss(strike.side, step), rng.gauss(strike.top, step)
        scale = _FARTHEST_TIP / max(_FARTHEST_TIP, math.hypot(side, top))
        side, top = (round(scale * offset, 2) + 0.0 for offset in (side, top))
        return StrikeMove(0.0, round(speed, 2), side, top)

    def _aimed(self, stroke: StrikeMove, route: Route, goal: Point) -> StrikeMove | None:
        position, headings = route.position, route.headings(goal)
        if len(route.chain) == 1:
            return aiming.aim_along(stroke, headings[0], position)
        return aiming.aim_to_send(
            stroke, route.chain[1], headings[1], position, self._trials.physics
        )

    def _try_along(
        self, kind: ShotKind, position: StillTable, stroke: StrikeMove, heading: float
    ) -> Tried:
        tried = self._try(Idea(kind, position, aiming.aim_along(stroke, heading, position)))
        if not _needs_a_jab(tried[1]):
            return tried
        jab = aiming.aim_along(replace(stroke, elevation=JAB_ELEVATION), heading, position)
        return self._try(Idea(kind, position, jab))

    def _try(self, idea: Idea) -> Tried:
        """Its kind is set from what the balls really do, which may not be what was planned."""
        trial = self._trials.play(idea.position, idea.strike)
        if idea.pot and idea.comes_off(trial):
            idea = replace(idea, kind=trial.shot.way_in(idea.pot.ball))
        elif idea.kind is ShotKind.KICK and trial.shot.first_hit and not trial.shot.is_a_kick:
            idea = replace(idea, kind=ShotKind.SAFETY)
        return idea, trial


def _needs_a_jab(trial: Trial) -> bool:
    return bad_stroke(trial.shot.events) is not None


def _kind_of(route: Route) -> ShotKind:
    if route.rails:
        return ShotKind.BANK if route.pocket else ShotKind.KICK
    return ShotKind.POT if len(route.chain) == 2 else ShotKind.COMBINATION


def _nearest_pass(route: Route, trial: Trial) -> Point | None:
    """Where the line of the last ball's last leg came nearest the goal, if it got so far."""
    ball, turns = route.chain[-1], len(route.rails)
    own = [event for event in trial.shot.events if event.ball is ball]
    if [event.kind for event in own[:turns]] != [EventKind.CUSHION] * turns:
        return None
    stops: Sequence[Point] = [
        route.position.balls[ball],
        *(event.at.plan for event in own),
        *([trial.shot.after[ball]] if ball in trial.shot.after else []),
    ]
    start, end = stops[turns : turns + 2]
    if start == end:
        return None
    heading = lines.bearing(start, end)
    off = lines.bearing(start, route.goal) - heading
    return ahead(start, heading, math.dist(start, route.goal) * math.cos(off))

"""Pool's strokes, with the safeties, escapes and nominations of the British games."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Nomination, Pot, StrikeMove
from billiards_vr.model.shot_kinds import ShotKind
from billiards_vr.model.space import Point
from billiards_vr.opponent.pot_lines import angle_between
from billiards_vr.opponent.shot_generator import Idea, ShotGenerator, Tried
from billiards_vr.physics.body import GRAVITY
from billiards_vr.rules.snooker_stroke import SnookerStroke
from billiards_vr.rules.still_table import StillTable

_THINNEST, _THICK = 0.93, 0.35  # how far off centre a safety is aimed, if the edge is at 1
_MARGIN = 2.2  # standard deviations of the aim that are kept from the edge
_LOOKS = 80  # the most lines that are checked by geometry before one is simulated
_RUN_ON = 0.1, 2.2  # table lengths that the cue ball would go on, if it met no cushion
_TO_THE_FAR_END, _A_ROLL_UP = 0.55, 0.9  # a safety's kind is drawn from 0 to 1: below, and above
_THE_FAR_END, _MISJUDGED = 0.85, (0.85, 1.2)  # of the way from the centre; and of the run there
_CLEAR_OF_A_POCKET = 0.15  # m from its centre
_ROLL_PER_STROKE = 0.95  # the speed at which a plain ball ends up rolling, for the cue's
_KEPT_ACROSS, _KEPT_ALONG = 0.55, 0.83  # of a ball's speed at a cushion, once it rolls again
_MOST_CUSHIONS = 4
_AWAY = math.radians(100)  # from a ball that is touching
_STEPS = 0.04, 0.08, 0.16  # of the speed as a share, and of the aim in ball widths


class _Glance(NamedTuple):
    """A rolling cue ball's hit on a ball."""

    ball: Ball
    aim: float
    at: Point
    heading: float
    """Once it rolls again."""
    kept: float
    """The share of its run that is left."""


class BritishGenerator(ShotGenerator):
    hardest = 3.6  # these pockets throw out a ball that is much faster

    def safety_off(self, position: StillTable, balls: Sequence[Ball]) -> Tried | None:
        """Off one of these. None if all are hidden.

        Most are paced to take the cue ball to the far end, by a way that is clear of other balls.
        """
        rng, table, draw = self._rng, position.table, self._rng.random()
        far_end = -math.copysign(1, sum(position.balls[ball][0] for ball in balls))
        for look, ball in enumerate(rng.choices(balls, k=_LOOKS)):
            if not (glance := self._glance(position, ball)):
                continue
            if draw < _TO_THE_FAR_END and look < _LOOKS / 2:
                run_on = _run_to_an_end(position, glance, far_end) * rng.uniform(*_MISJUDGED)
            else:
                run_on = table.length * rng.uniform(*_RUN_ON) * (0.1 if draw > _A_ROLL_UP else 1)
            if run_on:
                run = math.dist(position.cue_place, glance.at) + run_on / max(glance.kept, 0.25)
                stroke = self._stroke_to_roll(run)
                return self._try_along(ShotKind.SAFETY, position, stroke, glance.aim)
        return None

    def playing_away(self, position: StillTable) -> Tried:
        """From a touching ball that is on, which counts as hit."""
        rng, cue = self._rng, position.cue_place
        touching = [lines.bearing(cue, position.balls[b]) for b in position.frozen_to_the_cue_ball]
        headings = [rng.uniform(0, math.tau) for _ in range(_LOOKS)]
        free = (
            way for way in headings if all(angle_between(way, ball) > _AWAY for ball in touching)
        )
        stroke = self._stroke_to_roll(position.table.length * rng.uniform(*_RUN_ON))
        return self._try_along(ShotKind.SAFETY, position, stroke, next(free, headings[0]))

    def escape(self, position: StillTable) -> Tried:
        """By any line that would reach a ball on, if cushions were mirrors; else by any at all."""
        for _ in range(_LOOKS):
            heading = self._rng.uniform(0, math.tau)
            if run := _run_to_a_target(position, heading):
                stroke = self._stroke_to_roll(run * self._rng.uniform(1.2, 2.5))
                stroke = replace(stroke, side=0.0, top=0.0)
                return self._try_along(ShotKind.KICK, position, stroke, heading)
        return self.blind_kick(position)

    def varied(self, idea: Idea) -> Tried:
        """A safety or an escape, a little thicker or thinner, and harder or softer."""
        rng, position, step = self._rng, idea.position, self._rng.choice(_STEPS)
        heading = math.radians(idea.strike.aim)
        met = lines.first_met(position.table, position.cue_ball, heading, position.balls)
        away = math.dist(position.cue_place, met[1]) if met else position.table.length
        heading += rng.gauss(0.0, step) * position.cue_radius / max(away, position.cue_radius)
        speed = round(min(idea.strike.speed * math.exp(rng.gauss(0.0, step)), self.hardest), 2)
        stroke = replace(idea.strike, speed=speed, elevation=0.0, call=None)
        kind = ShotKind.KICK if idea.kind is ShotKind.KICK else ShotKind.SAFETY
        return self._try_along(kind, position, stroke, heading)

    def as_given(self, idea: Idea) -> Tried:
        return self._try(idea)

    def _glance(self, position: StillTable, ball: Ball) -> _Glance | None:
        """No thinner than the stroke can be trusted to hit, and thick after a referee's warning.

        A rolling ball keeps 5/7 of its speed along the tangent, and 2/7 of it as it was going.
        """
        table, cue, place = position.table, position.cue_place, position.balls[ball]
        touching = position.cue_radius + table.balls.radius
        away = max(touching, math.dist(cue, place))
        stray = self._ability.error.spread(position.cue_radius) * away / touching
        thinnest = _THICK if position.turn.misses > 1 else min(_THINNEST, 1 - _MARGIN * stray)
        aside = self._rng.choice((-1, 1)) * math.sqrt(self._rng.random()) * max(_THICK, thinnest)
        aim = lines.bearing(cue, place) + math.asin(aside * touching / away)
        met = lines.first_met(table, position.cue_ball, aim, position.balls)
        if not met or met[0] is not ball:
            return None
        onward, across = (2 + 5 * aside**2) / 7, 5 / 7 * aside * math.sqrt(1 - aside**2)
        return _Glance(ball, aim, met[1], aim + math.atan2(across, onward), onward**2 + across**2)

    def _stroke_to_roll(self, run: float) -> StrikeMove:
        """With the pace to roll so far, and half of a pot's spin."""
        rolling = math.sqrt(2 * self._trials.physics.rolling_friction * GRAVITY * run)
        speed = min(rolling / _ROLL_PER_STROKE + 2 * self._ability.error.speed, self.hardest)
        stroke = self._stroke(speed, speed)
        return replace(stroke, top=round(stroke.top / 2, 2) + 0.0)

    def _try(self, idea: Idea) -> Tried:
        """It nominates the ball that it hits. A safety that pots a ball is named for that."""
        idea, trial = super()._try(idea)
        is_still_in = trial.ruling.turn.player == idea.position.turn.player
        is_aimless = not idea.pot and idea.kind is not ShotKind.BREAK
        if is_aimless and is_still_in and trial.shot.sunk and idea.comes_off(trial):
            pot = Pot(*next(iter(trial.shot.sunk.items())))
            idea = replace(idea, kind=trial.shot.way_in(pot.ball), pot=pot)
        if allowed := idea.position.calls.nominations:
            shot, stroke = trial.shot, SnookerStroke(idea.position.turn, trial.shot)
            met = (ball for ball in (*shot.first_hit, *shot.touching) if ball in stroke.on)
            call = Nomination(stroke.free_ball or next(met, allowed[0]))
            idea = replace(idea, strike=replace(idea.strike, call=call))
        return idea, trial


class _Leg(NamedTuple):
    end: Point
    meets: Ball | None
    """Or else it ends at a cushion."""
    run: float
    """How far the ball must be able to roll to get there, with what the cushions take."""


def _legs(position: StillTable, balls: Mapping[Ball, Point], heading: float) -> Iterator[_Leg]:
    """Of the cue ball's way, if cushions were mirrors."""
    table, cue_ball, balls = position.table, position.cue_ball, dict(balls)
    run, kept = 0.0, 1.0
    for _ in range(_MOST_CUSHIONS + 1):
        start = balls[cue_ball]
        if met := lines.first_met(table, cue_ball, heading, balls):
            yield _Leg(met[1], met[0], run + math.dist(start, met[1]) / kept)
            return
        balls[cue_ball], turned = lines.rebound(table, start, heading)
        run += math.dist(start, balls[cue_ball]) / kept
        yield _Leg(balls[cue_ball], None, run)
        squareness = math.sin((turned - heading) / 2) ** 2
        kept *= _KEPT_ACROSS**2 * squareness + _KEPT_ALONG**2 * (1 - squareness)
        heading = turned


def _run_to_a_target(position: StillTable, heading: float) -> float:
    """0 if it meets none first."""
    *_, last = _legs(position, position.balls, heading)
    return last.run if last.meets in position.targets else 0.0


def _run_to_an_end(position: StillTable, glance: _Glance, end: float) -> float:
    """To the head cushion if `end` is -1, or the foot. 0 if a ball or a pocket is in the way."""
    table = position.table
    balls = {ball: at for ball, at in position.balls.items() if ball is not glance.ball}
    for leg in _legs(position, {**balls, position.cue_ball: glance.at}, glance.heading):
        if leg.meets or table.pocket_near(leg.end, _CLEAR_OF_A_POCKET):
            break
        if end * leg.end[0] > _THE_FAR_END * table.open_half_size[0]:
            return leg.run
    return 0.0

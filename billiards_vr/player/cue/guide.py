"""The aim guide: the real physics, run ahead of the shot a millisecond at a time."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball
from billiards_vr.model.caroms import CUSHIONS, Carom, carom_of
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.rulings import Foul
from billiards_vr.model.space import ZERO, Point, Vec3
from billiards_vr.physics.follow_through import FOLLOW_THROUGH_SECONDS
from billiards_vr.physics.prediction import EFFORT_PER_MILLISECOND, Prediction, Predictor
from billiards_vr.player.cue.foreseen import NO_FOULS, foreseen_fouls
from billiards_vr.rules.fouls import bad_stroke
from billiards_vr.storage.settings.values import Guide

_STUB_LENGTH, _STUB_SECONDS = 0.3, 0.4  # of the lines that leave the ghost ball
_EFFORT_PER_FRAME = 0.3 * EFFORT_PER_MILLISECOND  # after drawing, the caches are cold
_MOST_BALLS = 4  # with more on the move, nobody could play the shot that is drawn
# A held cue never quite rests. Strokes that differ by no more than this count as the same shot.
_SAME_AIM, _SAME_ELEVATION = 0.2, 1.0  # degrees
_SAME_TIP, _SAME_PLACE = 0.05, 0.003  # ball radii, and m


@dataclass(frozen=True)
class GuideLines:
    paths: Mapping[Ball, Sequence[Vec3]]
    ghost: Vec3 | None
    """Where the cue ball first meets something."""
    cushions: tuple[Point, ...] = ()
    """At carom: where the cue ball meets those that count."""
    carom: Carom | None = None
    """At carom, if the lines go far enough to tell it."""
    falls_short: bool = False
    """Whether the cue ball stops before it meets anything."""


class _Query(NamedTuple):
    balls: Mapping[Ball, Point]
    strike: StrikeMove
    mode: Guide

    def is_nearly(self, other: "_Query", cue_ball: Ball) -> bool:
        a, b = self.strike, other.strike
        return (
            abs(math.remainder(a.aim - b.aim, 360)) <= _SAME_AIM
            and (a.speed, self.mode) == (b.speed, other.mode)
            and abs(a.elevation - b.elevation) <= _SAME_ELEVATION
            and math.hypot(a.side - b.side, a.top - b.top) <= _SAME_TIP
            and math.dist(self.balls[cue_ball], other.balls[cue_ball]) <= _SAME_PLACE
        )


class AimGuide:
    """While the aim moves it looks as far as the first contact; when it rests, on to the end."""

    def __init__(self) -> None:
        self.lines: GuideLines | None = None
        self.foul: Foul | None = None
        """A foul in the stroke itself, such as a double hit. It is found even with no lines."""
        self.fouls = NO_FOULS
        """The fouls that the shot would go on to make. With the guide off, none are found."""
        self._nominated: Ball | None = None
        self._is_carom = False
        self._predictor: Predictor | None = None
        self._prediction: Prediction | None = None
        self._asked: _Query | None = None
        self._last_finished: _Query | None = None  # the last shot that was followed to its end
        self._keeps_its_fouls = False  # until this shot's end is known, or they would flicker
        self._next_lines: GuideLines | None = None
        self._approach: list[Vec3] | None = None  # the cue ball's path up to the first contact

    @property
    def is_settled(self) -> bool:
        return self._prediction is None and self._next_lines is None

    def prepare(self, match: MatchState) -> Predictor:
        """The predictor for this table. Making one takes longer than a frame."""
        if self._predictor is None or self._predictor.table != match.table:
            self.close()
            self._predictor = Predictor(match.layout)
        self._predictor.parameters = match.scene.parameters
        return self._predictor

    def close(self) -> None:
        if self._predictor:
            self._predictor.close()
        self._predictor = self._prediction = None

    def rest(self) -> None:
        """Show nothing, and drop any prediction."""
        self.lines = self.foul = self._next_lines = self._prediction = self._asked = None
        self._last_finished, self.fouls = None, NO_FOULS

    def nominate(self, ball: Ball | None) -> None:
        """Name the ball that must be hit first, if there is one."""
        if ball is not self._nominated:
            self._nominated, self._asked, self._last_finished = ball, None, None

    def update(
        self, match: MatchState, balls: Mapping[Ball, Point], strike: StrikeMove, mode: Guide
    ) -> None:
        """Do a frame's share of predicting. `balls` may have the cue ball at a trial place."""
        mode = Guide.OFF if match.rules.options.no_assists else mode
        is_turned_off = mode is Guide.OFF and self._asked and self._asked.mode is not mode
        if is_turned_off or (self._asked and _differ(self._asked.balls, balls, match.cue_ball)):
            self.rest()
        effort = _EFFORT_PER_FRAME
        if self._next_lines:  # drawing it is this frame's share
            self.lines, self._next_lines, effort = self._next_lines, None, 0
        query = _Query(balls, strike, mode)
        if query != self._asked and self._may_begin(query, match.cue_ball):
            is_close = self._asked and query.is_nearly(self._asked, match.cue_ball)
            self._keeps_its_fouls = bool(is_close or self._last_finished)
            self._asked, self._approach, self._is_carom = query, None, not match.table.holes
            self._prediction = self.prepare(match).begin(balls, match.cue_ball, strike, traced=True)
            effort /= 2
        if self._prediction and self._asked and effort:
            self._work_on(match, self._prediction, self._asked, effort, query == self._asked)

    def _may_begin(self, query: _Query, cue_ball: Ball) -> bool:
        """Whether to begin anew. A shot held nearly still is finished once, for its fouls."""
        if self._last_finished and not query.is_nearly(self._last_finished, cue_ball):
            self._last_finished = None
        if not (self._prediction and self._asked):
            return True
        is_held = not self._last_finished and query.is_nearly(self._asked, cue_ball)
        return self._has_stubs(self._prediction) and not is_held

    def _work_on(
        self,
        match: MatchState,
        prediction: Prediction,
        asked: _Query,
        effort: float,
        is_still_asked: bool,
    ) -> None:
        enough, is_done, mode = prediction.effort + effort, False, asked.mode
        had_stubs = self._has_stubs(prediction)
        while not is_done and prediction.effort < enough:
            prediction.step()
            if self._approach is None and prediction.events:
                self._approach = list(prediction.paths[prediction.cue_ball])
            is_done = self._is_finished(prediction)
            is_done |= mode is Guide.OFF and prediction.time > FOLLOW_THROUGH_SECONDS
            if mode is Guide.GHOST_BALL and not had_stubs and self._has_stubs(prediction):
                break  # they are wanted at once, and the rest only if the aim stays
        if is_done or prediction.time > FOLLOW_THROUGH_SECONDS:
            offence = bad_stroke(prediction.events)
            self.foul = offence and offence.foul
        if is_done:
            self._last_finished, self._prediction = asked, None
        has_new_stubs = not had_stubs and (is_done or self._has_stubs(prediction))
        if mode is Guide.OFF or not (is_done or has_new_stubs):
            return
        if is_done or not self._keeps_its_fouls:
            farthest_x = max(point.x for point in self._approach or [ZERO])
            self.fouls = foreseen_fouls(match, asked.balls, prediction, farthest_x, self._nominated)
        if has_new_stubs or (mode is Guide.FULL_PATHS and is_still_asked):
            self._next_lines = self._lines_of(prediction, mode is Guide.FULL_PATHS)

    @staticmethod
    def _is_finished(prediction: Prediction) -> bool:
        return prediction.is_over or len(prediction.paths) > _MOST_BALLS

    def _has_stubs(self, prediction: Prediction) -> bool:
        """Whether there is enough to draw the short lines that leave the ghost ball.

        A carom is only drawn whole. With three balls, that takes two or three frames.
        """
        events = prediction.events
        return (
            bool(events) and not self._is_carom and prediction.time > events[0].time + _STUB_SECONDS
        )

    def _lines_of(self, prediction: Prediction, is_full: bool) -> GuideLines:
        paths = {ball: list(path) for ball, path in prediction.paths.items()}
        cue_ball = prediction.cue_ball
        if self._approach is None:
            return GuideLines(paths, paths[cue_ball][-1], falls_short=True)
        first = prediction.events[0]
        if self._is_carom:
            return _of_a_carom(prediction, paths, is_full)
        if not is_full or len(paths) > _MOST_BALLS:
            onward = _first_part(paths[cue_ball][len(self._approach) - 1 :])
            struck = [ball for ball in paths if ball == first.other]
            paths = {ball: _first_part(paths[ball]) for ball in struck}
            paths[cue_ball] = self._approach + onward[1:]
        return GuideLines(
            paths, first.at if first.kind in (EventKind.BALL, EventKind.CUSHION) else None
        )


def _of_a_carom(prediction: Prediction, paths: dict[Ball, list[Vec3]], is_full: bool) -> GuideLines:
    """Short of full paths, the cue ball is followed only as far as its third cushion."""
    cue_ball, events = prediction.cue_ball, prediction.events
    carom, is_told = carom_of(cue_ball, events), True
    railed = [e for e in events if e.kind is EventKind.CUSHION and e.ball is cue_ball]
    counted = railed[: min(CUSHIONS, carom.cushions)]
    if not is_full:
        own = paths[cue_ball]
        paths = {ball: _first_part(paths[ball]) for ball in carom.balls[:1] if ball in paths}
        if len(counted) == CUSHIONS:
            end = min(range(len(own)), key=lambda step: math.dist(own[step], counted[-1].at))
            own, so_far = own[: end + 1], events[: events.index(counted[-1])]
            paths = {b: path for b, path in paths.items() if b in carom_of(cue_ball, so_far).balls}
            is_told = False
        paths[cue_ball] = own
    return GuideLines(
        paths, events[0].at, tuple(event.at.plan for event in counted), carom if is_told else None
    )


def _differ(a: Mapping[Ball, Point], b: Mapping[Ball, Point], cue_ball: Ball) -> bool:
    """Whether two tables differ in more than the cue ball's place."""
    return a is not b and {**a, cue_ball: None} != {**b, cue_ball: None}


def _first_part(path: Sequence[Vec3]) -> list[Vec3]:
    part, left = list(path[:1]), _STUB_LENGTH
    for start, end in pairwise(path):
        if (length := math.dist(start, end)) >= left:
            return [*part, start.toward(end, left / length)]
        part.append(end)
        left -= length
    return part

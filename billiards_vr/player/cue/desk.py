"""A stroke that is built with the mouse and keys. Each number is round, so it can be repeated."""

import math
from dataclasses import replace

from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import AimInput
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.stick import STEEPEST, lifted
from billiards_vr.player.cue.cautions import is_ahead, touching_to_avoid
from billiards_vr.rules.racks import is_a_rack
from billiards_vr.rules.still_table import StillTable
from billiards_vr.rules.straight_pool import StraightPool

SOFTEST, HARDEST = 0.1, 8.0  # m/s
FULL_PULL = 320.0  # pixels
FARTHEST_TIP = 0.7  # radii, which is well past a miscue

_DEGREES_PER_PIXEL, _FINE_DEGREES_PER_PIXEL, _NUDGE = 0.05, 0.003, 0.01
_POWER_STEP, _FINE_POWER_STEP = 0.1, 0.01
_TIP_STEP, _FINE_TIP_STEP = 0.1, 0.01
_LIFT_RATE, _FINE_LIFT_RATE = 25.0, 3.0  # degrees a second
_LEAST_PULL = 6.0  # pixels
_USUAL_SPEED, _SMASH, _THIN_BREAK = 2.0, 7.0, 2.2  # m/s
_ASIDE = math.radians(80)
_PULL_CURVE = 1.7  # so that soft strokes get more of the pull


class DeskAim:
    def __init__(self) -> None:
        self.aim = self.side = self.top = 0.0
        self.pull: float | None = None
        """How far the cue is drawn back, in pixels, while the button is held."""
        self._raised = 0.0
        self._usual = _USUAL_SPEED
        self._powers: dict[float, float] = {}  # speeds set, by the usual one that each replaces
        self._position: StillTable | None = None
        self._lifting: tuple[StrikeMove, StrikeMove] | None = None

    @property
    def speed(self) -> float:
        """The pull's speed while the cue is drawn back; else the one that the wheel has set."""
        if self.pull is None or not self.is_drawn:
            return self._powers.get(self._usual, self._usual)
        share = (self.pull - _LEAST_PULL) / (FULL_PULL - _LEAST_PULL)
        return round(SOFTEST + (HARDEST - SOFTEST) * math.pow(share, _PULL_CURVE), 2)

    @property
    def is_drawn(self) -> bool:
        return (self.pull or 0.0) >= _LEAST_PULL

    @property
    def strike(self) -> StrikeMove:
        wanted = StrikeMove(
            round(self.aim, 3) % 360, 1.0, self.side, self.top, round(self._raised, 1)
        )
        if self._lifting is None or self._lifting[0] != wanted:
            seen = self._position
            assert seen is not None
            self._lifting = wanted, lifted(seen.table, wanted, seen.cue_ball, seen.balls)
        return replace(self._lifting[1], speed=self.speed)

    def see(self, position: StillTable) -> None:
        """Take note of the table. If it has changed, aim at a ball that may be hit."""
        old, cue_ball, balls = self._position, position.cue_ball, position.balls
        if position is old or (old and (balls, cue_ball) == (old.balls, old.cue_ball)):
            return
        self.aim = self.aim_on(position)
        self._position, self._lifting = position, None
        self._usual = _usual_speed(position)

    def aim_on(self, position: StillTable) -> float:
        """The aim that it would take up, if the table became that."""
        old, table, cue_ball = self._position, position.table, position.cue_ball
        balls = position.balls
        if old and balls == old.balls and cue_ball is old.cue_ball:
            return self.aim
        targets = lines.targets_by_ease(table, cue_ball, balls, position.targets)
        if old and {**old.balls, cue_ball: None} == {**balls, cue_ball: None}:  # it was only placed
            met = lines.first_met(table, cue_ball, math.radians(self.aim), old.balls)
            if met and met[0] in targets:
                way = lines.heading_to_hit(table, cue_ball, balls, [met[0]])
                now = lines.first_met(table, cue_ball, way, balls)
                targets = [met[0]] if now and now[0] is met[0] else targets
        if position.turn.is_lag:
            return 0.0
        if position.turn.is_break and isinstance(position.rules, StraightPool):
            return round(math.degrees(_clipping_a_corner(position)), 2)
        if touching := touching_to_avoid(position):
            return round(math.degrees(_playing_away(position, touching, targets)), 2)
        if not targets:
            return self.aim
        return round(math.degrees(lines.heading_to_hit(table, cue_ball, balls, targets)), 2)

    def adopt(self, strike: StrikeMove) -> None:
        self.aim, self.side, self.top, self._raised = strike.aim, strike.side, strike.top, 0.0
        self._powers[self._usual] = strike.speed
        if strike.elevation > self.strike.elevation:
            self._raised = strike.elevation

    def begin_again(self) -> None:
        """Reset it, so that nothing of one game's stroke carries into the next."""
        self.centre()
        self._position, self._powers = None, {}

    def centre(self) -> None:
        self.side = self.top = self._raised = 0.0

    def steer(self, given: AimInput, seconds: float, sensitivity: float) -> None:
        right, down = given.mouse
        if self.pull is not None:
            self.pull = min(FULL_PULL, max(0.0, self.pull + down))
            return
        is_fine = given.is_fine
        rate = _FINE_DEGREES_PER_PIXEL if is_fine else _DEGREES_PER_PIXEL * sensitivity
        self.aim += given.nudges * _NUDGE - right * rate
        if given.power:
            power = self.speed + given.power * (_FINE_POWER_STEP if is_fine else _POWER_STEP)
            self._powers[self._usual] = round(min(HARDEST, max(SOFTEST, power)), 2)
        if any(given.tip):
            step = _FINE_TIP_STEP if is_fine else _TIP_STEP
            side, top = self.side + given.tip[0] * step, self.top + given.tip[1] * step
            if math.hypot(side, top) <= max(FARTHEST_TIP + 1e-9, math.hypot(self.side, self.top)):
                self.side, self.top = round(side, 2) + 0.0, round(top, 2) + 0.0
        if given.lift:
            self._lift(given.lift * (_FINE_LIFT_RATE if is_fine else _LIFT_RATE) * seconds)

    def _lift(self, degrees: float) -> None:
        """Raise the butt from where the rails have put it. Once lowered, it follows them again."""
        shown = self.strike.elevation
        start = self._raised if abs(shown - self._raised) < 0.1 else shown
        self._raised = min(STEEPEST, max(0.0, start + degrees))
        if degrees < 0 and self.strike.elevation > self._raised + 0.1:
            self._raised = 0.0


def _usual_speed(position: StillTable) -> float:
    """A game for points opens with a safety, and not with a smash."""
    if isinstance(position.rules, StraightPool) and position.turn.is_break:
        return _THIN_BREAK
    is_a_smash = not position.rules.is_for_points and is_a_rack(position.table, position.balls)
    return _SMASH if is_a_smash else _USUAL_SPEED


def _clipping_a_corner(position: StillTable) -> float:
    """Straight pool's opening break: a quarter of the corner ball on the cue ball's side."""
    start, side = position.cue_place, 1 if position.cue_place[1] > 0 else -1
    x, y = max((position.balls[ball] for ball in position.targets), key=lambda at: side * at[1])
    return lines.bearing(start, (x, y + side * 0.75 * position.table.balls.diameter))


def _playing_away(position: StillTable, touching: list[Ball], targets: list[Ball]) -> float:
    """A heading that moves no ball touching the cue ball: at a target, if there is one.

    Otherwise it is to one side. Straight away from that ball, it would hide the cue ball and lift
    the cue.
    """
    start, balls = position.cue_place, position.balls
    away = lines.bearing(balls[touching[0]], start)
    inward = lines.bearing(start, (0.0, 0.0))
    aside = sorted((away - _ASIDE, away + _ASIDE), key=lambda way: -math.cos(way - inward))
    headings = (*(lines.bearing(start, balls[ball]) for ball in targets), *aside)
    clear = (h for h in headings if not any(is_ahead(position, ball, h) for ball in touching))
    return next(clear, away)

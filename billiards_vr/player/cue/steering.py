"""Tells a back hand that aims from one that strokes, and gears the aiming down."""

import math

from billiards_vr.model.space import ZERO, Rotation, Vec3
from billiards_vr.player.cue.smoothing import Smoother
from billiards_vr.player.hand import Hand
from billiards_vr.player.tracking_faults import LONGEST_GAP, is_jump

_LEVER = 0.85  # m, from a real bridge to the back hand
_FINE, _COARSE = 0.08, 0.5  # the share of a real cue's turn that this one makes
_SLOW, _QUICK = 0.015, 0.15  # m/s across the cue; a hand sways at less than the first
_STROKING = 0.025  # m/s along the cue
_MOSTLY = 0.6  # a hand that goes along the cue at under this share of its speed across it, aims
_PAUSE = 0.35  # seconds for which the line holds after a stroke, as at the end of a backswing
_JOG = 0.3  # and after the trigger is pulled
_AVERAGING = 0.07  # seconds


class Steering:
    def __init__(self, cue: Rotation, grip: Vec3) -> None:
        self._into_the_cue = cue.inverse
        self._seen = self._into_the_cue.apply(grip)
        self._smoother = Smoother(self._seen)
        self._velocity = self._last_velocity = ZERO  # averaged, and of one step
        self._held_for = _JOG

    def follow(
        self, back: Hand, grip: Vec3, seconds: float, smoothing: float
    ) -> tuple[float, float]:
        """By how many radians the aim turns to the left, and the butt rises."""
        if seconds <= 0:
            return 0.0, 0.0
        before, self._seen = self._seen, self._into_the_cue.apply(grip)
        last, velocity = self._last_velocity, (self._seen - before) * (1 / seconds)
        self._last_velocity, self._held_for = velocity, self._held_for - seconds
        if back.tracked_for < LONGEST_GAP or is_jump(
            (velocity - last).length, last.length, seconds
        ):
            self._smoother, self._velocity = Smoother(self._seen), ZERO
            self._held_for = max(self._held_for, LONGEST_GAP)
            return 0.0, 0.0
        self._velocity = self._velocity.toward(velocity, 1 - math.exp(-seconds / _AVERAGING))
        along, across = abs(self._velocity.x), math.hypot(self._velocity.y, self._velocity.z)
        if along > max(_STROKING, _MOSTLY * across):
            self._held_for = _PAUSE
        was_at = self._smoother.place
        _, left, up = self._smoother.follow(self._seen, seconds, smoothing) - was_at
        if self._held_for > 0:
            return 0.0, 0.0
        pace = min(1.0, max(0.0, across - _SLOW) / (_QUICK - _SLOW))
        gear = (_FINE + (_COARSE - _FINE) * pace) / _LEVER
        return -left * gear, up * gear

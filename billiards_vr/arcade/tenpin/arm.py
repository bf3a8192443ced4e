"""Where deliveries come from: a swing of the hand, a person's chosen aim, or the computer."""

import math
import random
from dataclasses import astuple
from statistics import fmean

from billiards_vr.model.space import Vec3
from billiards_vr.physics.bowling.hook import aimed
from billiards_vr.physics.bowling.lane import BOARD, HEAD_PIN, SPOTS, Delivery, StandingPins

PERSON_ERROR, COMPUTER_ERROR = 0.08, 0.16
"""The standard deviation of the line, in degrees. With none, one good aim would serve for ever."""

LINING_UP = 0.8
"""Seconds for the computer's aim to move into place."""

_POCKET = -0.065  # where the ball's centre passes the head pin
_STRIKE_BALL = Delivery(position=-10 * BOARD, hook=0.6)

_SLOWEST_SWING = 0.8  # m/s
_SWING_GAIN, _SWING_START = 1.3, 3.2  # an easy swing of 3.5 m/s bowls at 28 km/h
_STEERING = 0.06  # of the swing's angle: a lane is only 3.3 degrees wide
_STEADY_WRIST, _FULL_TWIST = 1.5, 12.0  # rad/s


def swung(aim: Delivery, velocity: Vec3, spin: Vec3) -> Delivery | None:
    """The delivery that a swing makes, with x toward the screen. None if it is too slow."""
    if velocity.x < _SLOWEST_SWING:
        return None
    twist = math.copysign(max(0.0, abs(spin.x) - _STEADY_WRIST), -spin.x)
    return aim.changed(
        line=aim.line + _STEERING * math.degrees(math.atan2(velocity.y, velocity.x)),
        speed=_SWING_START + _SWING_GAIN * math.hypot(velocity.x, velocity.z),
        hook=aim.hook + twist / _FULL_TWIST,
    )


def released(aim: Delivery, error: float, rng: random.Random) -> Delivery:
    return aim.changed(line=rng.gauss(aim.line, error))


def between(start: Delivery, end: Delivery, share: float) -> Delivery:
    pairs = zip(astuple(start), astuple(end), strict=True)
    return Delivery(*(a + (b - a) * share for a, b in pairs))


def computers_aim(standing: StandingPins) -> Delivery:
    """A hook into the pocket. At a spare, a straight ball across the lane at the front pin."""
    if len(standing) == len(SPOTS):
        return aimed(_STRIKE_BALL, HEAD_PIN, _POCKET)
    x, y = min(standing.values())
    toward_the_rest = fmean(place[1] for place in standing.values()) - y
    y += max(_POCKET, min(-_POCKET, toward_the_rest)) - 0.12 * y  # and clear of the gutter
    return aimed(Delivery().changed(position=-0.6 * y), x, y)

"""How the computer's cue moves: it comes in, lines up, feathers, draws back and strikes."""

import math
from dataclasses import replace

from billiards_vr.model.easing import eased
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import UP, Pose, Vec3
from billiards_vr.model.stick import at_contact, slid

LINING_UP, _FEATHERING, _DRAWING, _PAUSE, _DELIVERY = 0.9, 1.3, 0.45, 0.15, 0.1  # s
_FOLLOWING, _STAYING_DOWN, _STANDING_UP = 0.08, 0.25, 0.4
TO_THE_STROKE = LINING_UP + _FEATHERING + _DRAWING + _PAUSE + _DELIVERY
TO_STANDING_UP = TO_THE_STROKE + _FOLLOWING + _STAYING_DOWN
TO_THE_END = TO_STANDING_UP + _STANDING_UP

_FEATHERS, _FEATHER = 2, 0.06  # how many, and how long in metres
ONE_FEATHER = _FEATHERING / _FEATHERS
"""In seconds."""
_GAP, _FOLLOW_THROUGH = 0.012, 0.03  # m
_SHORTEST_DRAW, _LONGEST_DRAW = 0.07, 0.26
_FULL_DRAW_SPEED = 8.0  # m/s
_AWAY, _ABOVE, _ASKEW = 0.2, 0.2, 12.0  # m, m and degrees: where it comes from


def cue_at(time: float, strike: StrikeMove, cue_ball: Vec3) -> Pose:
    """The cue's pose at a time in the routine. The tip meets the ball at `TO_THE_STROKE`."""
    coming = 1 - eased(time / LINING_UP)
    going = eased(1 - (TO_THE_END - time) / _STANDING_UP)
    line = at_contact(replace(strike, aim=strike.aim + _ASKEW * coming), cue_ball)
    position, rotation = slid(line, _ahead(time, strike.speed) - _AWAY * (coming + going))
    return Pose(position + UP * (_ABOVE * (coming + going)), rotation)


def _ahead(time: float, speed: float) -> float:
    """How far the tip is past the place where it meets the ball."""
    if time >= TO_THE_STROKE:
        return _FOLLOW_THROUGH * min(1.0, (time - TO_THE_STROKE) / _FOLLOWING)
    draw = _SHORTEST_DRAW + (_LONGEST_DRAW - _SHORTEST_DRAW) * min(1.0, speed / _FULL_DRAW_SPEED)
    if (left := TO_THE_STROKE - time) < _DELIVERY:
        return -(_GAP + draw) * (1 - (1 - left / _DELIVERY) ** 2)
    feathered = max(0.0, time - LINING_UP)
    if feathered < _FEATHERING:
        return -_GAP - _FEATHER * math.sin(math.pi * _FEATHERS * feathered / _FEATHERING) ** 2
    return -_GAP - draw * eased((feathered - _FEATHERING) / _DRAWING)

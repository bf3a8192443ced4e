"""A face that blinks, and takes a moment to change its expression."""

import math
from typing import NamedTuple

import numpy as np

from billiards_vr.model.easing import smoothed_share
from billiards_vr.model.figures import Mood
from billiards_vr.model.rotations import LEFTWARD, about
from billiards_vr.model.skeleton import Bone, SideBone
from billiards_vr.model.space import FORWARD, UP
from billiards_vr.ui.figures.rows import MOUTH, write_bone

_BLINKS, _BLINK = (0.7, 4.1, 6.3, 10.9), 0.16  # seconds: when, in a cycle, and for how long
_BLINKING_CYCLE = 14.0
_SHUT = 1.05  # radians


class _Expression(NamedTuple):
    smile: float
    gape: float
    eyelids: float
    """Radians, down."""
    brows: float
    """Metres, up."""
    frown: float
    """Radians, by which the brows' inner ends go down."""


_EXPRESSIONS = {
    Mood.CALM: _Expression(0.45, 0.0, 0.0, 0.0, -0.03),
    Mood.INTENT: _Expression(0.0, 0.0, 0.14, -0.004, 0.16),
    Mood.PLEASED: _Expression(1.0, 1.0, -0.04, 0.004, -0.08),
    Mood.DISMAYED: _Expression(-0.6, 0.2, 0.1, 0.002, -0.3),
}


class AnimatedFace:
    def __init__(self, mood: Mood, blinks_at: float) -> None:
        """`blinks_at` is in seconds, and keeps two people from blinking as one."""
        self._expression, self._time = _EXPRESSIONS[mood], 0.0
        self._blinks_at = blinks_at
        self._written: object = None

    def follow(self, rows: np.ndarray, mood: Mood, time: float) -> bool:
        """Writes it into a figure's rows, if it has changed. Returns whether it has."""
        wanted, share = _EXPRESSIONS[mood], smoothed_share(abs(time - self._time), 0.09)
        self._time, now = time, self._expression
        if now != wanted:
            now = _Expression(*(a + (b - a) * share for a, b in zip(now, wanted, strict=True)))
            self._expression = now = now if math.dist(now, wanted) > 0.01 else wanted
        moment = (time + self._blinks_at) % _BLINKING_CYCLE
        blink = max(0.0, 1 - 2 * min(abs(moment - at) for at in _BLINKS) / _BLINK)
        if (now, blink) == self._written:
            return False
        self._written = now, blink
        rows[MOUTH, :2] = now.smile, now.gape
        write_bone(rows, Bone.EYELIDS, about(LEFTWARD, now.eyelids + _SHUT * blink))
        for side, out in enumerate((1, -1)):
            tilt = about(FORWARD, now.frown * out)
            write_bone(rows, SideBone.BROW.of(side), tilt, UP * now.brows)
        return True

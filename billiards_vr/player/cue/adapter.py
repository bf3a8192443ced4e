"""Finds how a controller lies on a real cue, from a few strokes of it."""

import math
from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from billiards_vr.model.space import Pose, Vec3
from billiards_vr.player.hand import Hand

PATIENCE = 30.0  # seconds

_WINDOW, _EVERY = 4.0, 0.05  # seconds of movement that are looked at, and between its samples
_LEAST_EACH_WAY = 0.1  # m, in each half of that
_AGREEING = math.cos(math.radians(2))
_STRAIGHT = 0.96  # the share of the movement's square that lies along one line
_AHEAD = 0.5  # the least cosine between the cue and the way that the player faces


class AdapterFit(NamedTuple):
    side: int
    turn: float
    tilt: float
    """Degrees to the left and up, from where the controller points to where the cue does."""


class AdapterFitting:
    def __init__(self) -> None:
        self.seconds = self._next_sample = 0.0
        self._poses: list[deque[Pose]] = [deque(maxlen=round(_WINDOW / _EVERY)) for _ in range(2)]

    def follow(self, hands: Sequence[Hand], head: Pose, seconds: float) -> AdapterFit | None:
        """Call it in each frame. Returns the fit, once a hand has stroked steadily enough."""
        self.seconds += seconds
        if self.seconds < self._next_sample:
            return None
        self._next_sample = self.seconds + _EVERY
        for side, (hand, poses) in enumerate(zip(hands, self._poses, strict=True)):
            if not (hand.input and hand.is_tracked):
                poses.clear()
                continue
            poses.append(hand.input.pose)
            if len(poses) == poses.maxlen and (axis := _steady_line(list(poses), head)):
                turn, tilt = math.atan2(axis.y, axis.x), math.atan2(axis.z, math.hypot(*axis.plan))
                return AdapterFit(side, round(math.degrees(turn), 2), round(math.degrees(tilt), 2))
        return None


def _steady_line(poses: Sequence[Pose], head: Pose) -> Vec3 | None:
    """The line of travel, if both halves agree on it. Getting down is thus no stroke."""
    half = len(poses) // 2
    first, second = _line_of_travel(poses[:half], head), _line_of_travel(poses[half:], head)
    return first + second if first and second and first.dot(second) > _AGREEING else None


def _line_of_travel(poses: Sequence[Pose], head: Pose) -> Vec3 | None:
    """The line along which a controller has gone to and fro, in its own frame, if any."""
    steps = np.array(
        [
            a.rotation.toward(b.rotation, 0.5).inverse.apply(b.position - a.position)
            for a, b in pairwise(poses)
        ]
    )
    spreads, axes = np.linalg.eigh(steps.T @ steps)
    along = steps @ axes[:, -1]
    each_way = min(along[along > 0].sum(), -along[along < 0].sum())
    if each_way < _LEAST_EACH_WAY or spreads[-1] < _STRAIGHT * spreads.sum():
        return None
    axis = Vec3(*map(float, axes[:, -1]))
    x, y, _ = poses[-1].rotation.apply(axis)
    ahead = x * math.cos(head.heading) + y * math.sin(head.heading)
    return axis * math.copysign(1.0, ahead) if abs(ahead) > _AHEAD else None

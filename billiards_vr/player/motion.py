"""How something that a hand moves is moving as it is let go, without the faults of tracking."""

import math
from collections import deque
from itertools import pairwise
from typing import NamedTuple

from billiards_vr.model.frames import HandInput, PoseState
from billiards_vr.model.space import ZERO, Vec3
from billiards_vr.player.tracking_faults import JITTER, is_jump, middle

_WINDOW = 0.08  # seconds of movement that make a velocity
_RINGING = 0.05  # seconds for which a jump may spoil the velocity that a device measures


class _Sample(NamedTuple):
    time: float
    place: Vec3
    hand: HandInput


class _Step(NamedTuple):
    end: _Sample
    seconds: float
    velocity: Vec3
    """That of its neighbours, if it is a jump."""
    is_jump: bool


class HandMotion:
    """Keeps a hand's recent places. The sums are done only when a property is read."""

    def __init__(self) -> None:
        self._time = 0.0
        self._samples: deque[_Sample] = deque()
        self._leapt_at = -math.inf
        self._is_broken = False

    @property
    def velocity(self) -> Vec3:
        """The mean over the last few places."""
        moved, seconds = ZERO, 0.0
        for step in reversed(self._steps()):
            if seconds < _WINDOW:
                moved, seconds = moved + step.velocity * step.seconds, seconds + step.seconds
        return moved * (1 / seconds) if seconds else ZERO

    @property
    def has_just_jumped(self) -> bool:
        """Whether the last place is a jump away, and not the way back from one."""
        return [False, False, *(step.is_jump for step in self._steps())][-2:] == [False, True]

    @property
    def is_measured_truly(self) -> bool:
        """Whether the velocity and the spin that the device gives can be believed."""
        steps = self._steps()
        if self._time - self._leapt_at < _RINGING or (steps and steps[-1].is_jump):
            return False
        return not any(
            step.is_jump
            and self._time - step.end.time < _RINGING
            and (measured := step.end.hand.velocity) is not None
            and _is_jump(measured, step.velocity, step.seconds)
            for step in steps
        )

    def add(self, place: Vec3, seconds: float, hand: HandInput) -> None:
        self._time += seconds
        samples = self._samples
        if samples and (self._is_broken or _is_found(samples[-1].hand, hand)):
            if math.dist(place, samples[-1].place) > JITTER:
                self._leapt_at = self._time
            samples.clear()
        self._is_broken = False
        samples.append(_Sample(self._time, place, hand))
        while len(samples) > 4 and self._time - samples[3].time >= _WINDOW:
            samples.popleft()

    def interrupt(self) -> None:
        """Do not count the step to the next place as movement."""
        self._is_broken = True

    def _steps(self) -> list[_Step]:
        pairs = [(a, b) for a, b in pairwise(self._samples) if b.time > a.time]
        moves = [(b.place - a.place) * (1 / (b.time - a.time)) for a, b in pairs]
        steps: list[_Step] = []
        for index, ((a, b), move) in enumerate(zip(pairs, moves, strict=True)):
            before = steps[-1].velocity if steps else ZERO
            if index + 1 < len(moves):
                after = moves[index + 1]
            else:  # the hand may go on gathering speed
                after = before * 2 - steps[-2].velocity if index > 1 else before
            expected, seconds = Vec3(*map(middle, before, move, after)), b.time - a.time
            # A mouse is never mistaken, and may well report in bursts.
            jumps = b.hand.palm is not None and _is_jump(move, expected, seconds)
            steps.append(_Step(b, seconds, expected if jumps else move, jumps))
        return steps


def _is_found(before: HandInput, now: HandInput) -> bool:
    return before.pose_state is PoseState.INFERRED and now.pose_state is PoseState.TRACKED


def _is_jump(velocity: Vec3, expected: Vec3, seconds: float) -> bool:
    return is_jump(math.dist(velocity, expected), expected.length, seconds)

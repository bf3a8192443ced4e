"""The others' figures come ready solved, as keyframes. A frame only blends two of them."""

from typing import NamedTuple

import numpy as np

from billiards_vr.model.balls import Ball
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.online import MOST_GUESTS
from billiards_vr.ui.figures.rows import CARRIED, ROWS

INTERVAL = 0.04
"""Seconds between keyframes."""
MOST_FIGURES = MOST_GUESTS
"""Everyone but the player, and the computer."""

_BEHIND = INTERVAL + 0.015  # so that the next keyframe has come before it is needed
_LONGEST_INTERVAL = 0.1  # after a longer one, people were still until just before the keyframe
_ADRIFT, _STEERING = 0.25, 0.05  # seconds; and the share of the clock's error that is mended
_MOST_KEPT = 4


class CrowdMember(NamedTuple):
    number: int
    look: FigureLook
    jumps: int
    """It changes when they teleport."""
    balls: tuple[Ball, ...]
    """Those that they carry."""


class CrowdUpdate(NamedTuple):
    """One keyframe. It is whole, so any may be dropped before it is sent."""

    time: float
    members: tuple[CrowdMember, ...]
    rows: bytes
    """Each member's, as 32-bit floats."""

    def since(self, last: "CrowdUpdate | None") -> "PipedKeyframe":
        """The form in which it is piped: without the members, if they have not changed.

        They cost a frame more to unpickle than all the rest.
        """
        return self.time, None if last and last.members == self.members else self.members, self.rows


PipedKeyframe = tuple[float, tuple[CrowdMember, ...] | None, bytes]


class Span:
    """From one keyframe's rows to the next one's."""

    def __init__(self, start: np.ndarray, end: np.ndarray) -> None:
        self.start, self.end, self._change = start, end, end - start

    def rows_at(self, share: float | np.ndarray, out: np.ndarray | None = None) -> np.ndarray:
        rows: np.ndarray = np.multiply(self._change, share, out)
        rows += self.start
        return rows


class Keyframes:
    def __init__(self) -> None:
        self.members: tuple[CrowdMember, ...] = ()
        nobody = np.zeros((0, ROWS, 4), np.float32)
        self.span, self.share = Span(nobody, nobody), 0.0
        """This frame lies that share of the way through it."""
        self._times: list[float] = []
        self._keyframes: list[np.ndarray] = []
        self._clock = 0.0  # it runs with the frames, and is steered toward the keyframes' times

    @property
    def rows(self) -> np.ndarray:
        """Each member's, for this frame."""
        return self.span.rows_at(self.share)

    def add(self, update: CrowdUpdate) -> None:
        time, members, data = update
        rows = np.frombuffer(data, np.float32).reshape(len(members), ROWS, 4)
        if members is not self.members and members != self.members:
            self._keyframes = [self._recast(old, members, rows) for old in self._keyframes]
            shown = self._recast(self.rows, members, rows)
            self.members, self.span = members, Span(shown, shown)
        error, times = time - self._clock, self._times
        self._clock += error if abs(error) > _ADRIFT or not times else error * _STEERING
        if times and not 0 < time - times[-1] < _LONGEST_INTERVAL:
            times[:], self._keyframes = [time - INTERVAL], self._keyframes[-1:]
        times.append(time)
        self._keyframes.append(rows)
        del times[:-_MOST_KEPT], self._keyframes[:-_MOST_KEPT]

    def advance(self, seconds: float) -> None:
        self._clock += seconds
        times, keyframes, time = self._times, self._keyframes, self._clock - _BEHIND
        while len(times) > 1 and times[1] <= time:
            del times[0], keyframes[0]
        if not keyframes:
            return
        start = end = keyframes[0]
        self.share = 0.0
        if len(times) > 1 and time > times[0]:
            end, self.share = keyframes[1], (time - times[0]) / (times[1] - times[0])
        if self.span.start is not start or self.span.end is not end:
            self.span = Span(start, end)

    def _recast(
        self, old: np.ndarray, members: tuple[CrowdMember, ...], new: np.ndarray
    ) -> np.ndarray:
        """Old rows for new members. Arrivals, teleports and balls just taken do not slide."""
        rows = new.copy()
        before = {(m.number, m.jumps): (index, m.balls) for index, m in enumerate(self.members)}
        for index, member in enumerate(members):
            if found := before.get((member.number, member.jumps)):
                kept = ROWS if found[1] == member.balls else CARRIED
                rows[index, :kept] = old[found[0], :kept]
        return rows

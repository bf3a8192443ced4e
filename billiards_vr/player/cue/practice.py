"""The speed of a practice stroke: a swing back, and then forward, that plays no shot."""

from collections import deque

from billiards_vr.player.tracking_faults import middle

_SHORTEST_BACKSWING, _SHORTEST_SWING = 0.03, 0.05  # m
_SLOWEST, _FASTEST = 0.5, 12.0  # m/s; any slower is only feathering
_TURNING = 0.05  # m/s
_LONGEST_PAUSE = 1.5  # seconds


class PracticeSwings:
    def __init__(self) -> None:
        self.speed = 0.0
        """Of the hand along the cue, a frame ago."""
        self._steps = deque((0.0, 0.0, 0.0), maxlen=3)
        self._drawn = self._swung = self._fastest = self._paused = 0.0

    def follow(self, step: float, seconds: float) -> float | None:
        """The hand has gone so far along the cue. Returns a swing's top speed, as it ends."""
        if seconds <= 0:
            return None
        self._steps.append(step / seconds)
        self.speed = speed = middle(*self._steps)  # a jump in tracking lasts one step
        if speed > _TURNING:
            self._swung, self._fastest = self._swung + speed * seconds, max(self._fastest, speed)
            return None
        is_a_swing = self._drawn > _SHORTEST_BACKSWING and self._swung > _SHORTEST_SWING
        fastest = self._fastest
        self._paused = self._paused + seconds if speed > -_TURNING else 0.0
        if self._swung > _SHORTEST_SWING or self._paused > _LONGEST_PAUSE:
            self._drawn = 0.0
        self._drawn -= speed * seconds * (speed < -_TURNING)
        self._swung = self._fastest = 0.0
        return min(fastest, _FASTEST) if is_a_swing and fastest >= _SLOWEST else None

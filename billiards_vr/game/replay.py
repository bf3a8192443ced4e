"""Shows the last shot again, while the table waits."""

from billiards_vr.match.trajectory import Trajectory
from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Pose

SLOW_MOTION = 0.2

_BEFORE, _AFTER = 0.6, 0.6  # seconds for which the first and last pictures stand


class Replay:
    def __init__(self, film: Trajectory, is_slow: bool) -> None:
        self.is_slow = is_slow
        self._film = film
        self._pace = SLOW_MOTION if is_slow else 1.0
        self._seconds = -_BEFORE

    @property
    def is_over(self) -> bool:
        return self._seconds > self._film.seconds / self._pace + _AFTER

    @property
    def time(self) -> float:
        """In the film. It is negative before the stroke."""
        return self._seconds * self._pace

    def advance(self, seconds: float) -> None:
        self._seconds += seconds

    def poses(self) -> dict[Ball, Pose]:
        return self._film.poses(self.time)

"""Shows the last shot again, to one player."""

from billiards_vr.match.trajectory import Trajectory

SLOW_MOTION = 0.2

_BEFORE, _AFTER = 0.6, 0.6  # seconds for which the first and last pictures stand


class Replay:
    def __init__(self, trajectory: Trajectory, is_slow: bool) -> None:
        self.is_slow = is_slow
        self.trajectory = trajectory
        self._pace = SLOW_MOTION if is_slow else 1.0
        self._seconds = -_BEFORE
        self.poses = trajectory.poses(self.time)

    @property
    def is_over(self) -> bool:
        return self._seconds > self.trajectory.seconds / self._pace + _AFTER

    @property
    def time(self) -> float:
        """In the trajectory. It is negative before the stroke."""
        return self._seconds * self._pace

    def advance(self, seconds: float) -> None:
        self._seconds += seconds
        self.poses = self.trajectory.poses(self.time)

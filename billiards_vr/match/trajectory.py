"""A shot as it happened, substep by substep, so that slow motion cuts no corners."""

from array import array
from bisect import bisect_right
from dataclasses import dataclass

from billiards_vr.model.balls import Ball, BallSpec
from billiards_vr.model.events import Event
from billiards_vr.model.moves import LaunchMove, StrikeMove
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.physics.world import World

_LONGEST = 30.0  # seconds; a player may keep the balls moving for ever
_NUMBERS_IN_A_POSE = 7


@dataclass(frozen=True)
class ShotStart:
    stroke: StrikeMove | LaunchMove
    ball: BallSpec
    at: Vec3


class Trajectory:
    def __init__(self, world: World, ball: Ball, stroke: StrikeMove | LaunchMove) -> None:
        self.start = ShotStart(stroke, world.table.balls[ball], world.bodies[ball].pose.position)
        self.events: list[tuple[float, Event]] = []
        """Pairs of a time in the trajectory, and the event."""
        self._began = world.time
        self._times: list[float] = []
        self._samples: list[tuple[int, tuple[Ball, ...]]] = []
        """Where each begins among the numbers, and its balls."""
        self._numbers = array("d")
        """Every pose, end to end. A tuple for each would keep the garbage collector busy."""
        self.take(world)

    @property
    def seconds(self) -> float:
        return self._times[-1]

    def take(self, world: World) -> None:
        """Record the world as it is now."""
        if (time := world.time - self._began) < _LONGEST:
            self.events += ((event.time - self._began, event) for event in world.events)
            self._times.append(time)
            self._samples.append((len(self._numbers), tuple(world.bodies)))
            numbers: list[float] = []
            for body in world.bodies.values():
                numbers += body.x, body.y, body.z
                numbers += body.orientation
            self._numbers.fromlist(numbers)

    def poses(self, time: float) -> dict[Ball, Pose]:
        """The balls at a time in the shot, between the two nearest samples."""
        index = max(0, bisect_right(self._times, time) - 1)
        following = min(index + 1, len(self._times) - 1)
        began, span = self._times[index], self._times[following] - self._times[index]
        part = max(0.0, time - began) / span if span else 0.0
        poses, later = {}, self._sample(following)
        for ball, now in self._sample(index).items():
            then = later.get(ball, now)
            place = Vec3(*now[:3]).toward(Vec3(*then[:3]), part)
            poses[ball] = Pose(place, Rotation(*now[3:]).toward(Rotation(*then[3:]), part))
        return poses

    def _sample(self, index: int) -> dict[Ball, list[float]]:
        (first, balls), size = self._samples[index], _NUMBERS_IN_A_POSE
        numbers = self._numbers[first : first + size * len(balls)].tolist()
        return {ball: numbers[n * size : (n + 1) * size] for n, ball in enumerate(balls)}

"""A walk along a way: it gathers speed, rounds the corners, slows and turns to face something."""

import math
from itertools import pairwise

from billiards_vr.model.easing import smoothed_share
from billiards_vr.model.space import Point, Pose, Rotation, Vec3

_SPEED, _ACCELERATION = 1.65, 4.0  # m/s and m/s²
_FASTEST_TURN = 5.5  # radians a second
_ROUNDING = 0.36  # of the way, on each side of a corner
_ARRIVING = 0.55  # from the end, where it begins to turn to what it came for


class Walk:
    def __init__(self, place: Point, heading: float) -> None:
        self.place, self.heading, self.speed = place, heading, 0.0
        self.goal, self.facing = place, heading
        self._way, self._length, self._done = [place], 0.0, 0.0

    @property
    def left(self) -> float:
        return self._length - self._done

    @property
    def is_over(self) -> bool:
        return not self.left and self.heading == self.facing

    def footing(self, floor: float) -> Pose:
        return Pose(Vec3(*self.place, floor), Rotation.facing(self.heading))

    def set_off(self, way: list[Point], facing: float) -> None:
        self._way, self.goal, self.facing = way, way[-1], facing
        self._length, self._done = sum(math.dist(*leg) for leg in pairwise(way)), 0.0

    def advance(self, seconds: float) -> None:
        wanted, left = self.facing, self.left
        if left > _ARRIVING:
            (x0, y0), (x1, y1) = self.place, self._along(self._done + _ARRIVING)
            wanted = math.atan2(y1 - y0, x1 - x0)
        turn = math.remainder(wanted - self.heading, math.tau)
        step = min(_FASTEST_TURN * seconds, (abs(turn) + 0.1) * smoothed_share(seconds, 0.12))
        self.heading = wanted if abs(turn) <= step else self.heading + math.copysign(step, turn)
        fastest = min(_SPEED / (1 + 0.2 * turn * turn), math.sqrt(2 * _ACCELERATION * left))
        self.speed = min(fastest, self.speed + _ACCELERATION * seconds)
        self._done = min(self._length, self._done + self.speed * seconds)
        if not self.left:
            self.place = self.goal
            return
        spread = min(_ROUNDING, self._done, self.left)
        xs, ys = zip(*(self._along(self._done + spread * n / 2) for n in range(-2, 3)), strict=True)
        self.place = sum(xs) / len(xs), sum(ys) / len(ys)

    def _along(self, distance: float) -> Point:
        for (x0, y0), (x1, y1) in pairwise(self._way):
            if distance < (leg := math.hypot(x1 - x0, y1 - y0)):
                share = distance / leg if leg else 0.0
                return x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
            distance -= leg
        return self.goal

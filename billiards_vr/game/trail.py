"""The speed of something that a hand moves, for a device that does not measure it."""

from collections import deque

from billiards_vr.space import ZERO, Vec3

_WINDOW = 0.08  # seconds of movement that make a velocity


class Trail:
    def __init__(self) -> None:
        self._time = 0.0
        self._places: deque[tuple[float, Vec3]] = deque()

    @property
    def velocity(self) -> Vec3:
        if not self._places:
            return ZERO
        (began, start), (ended, end) = self._places[0], self._places[-1]
        return (end - start) * (1 / (ended - began)) if ended > began else ZERO

    def add(self, place: Vec3, seconds: float) -> None:
        self._time += seconds
        self._places.append((self._time, place))
        while len(self._places) > 2 and self._time - self._places[1][0] >= _WINDOW:
            self._places.popleft()

    def clear(self) -> None:
        self._places.clear()

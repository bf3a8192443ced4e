"""Watches a ball that is off the cloth, so that none is left bouncing or stuck for ever."""

from dataclasses import dataclass

from billiards_vr.model.space import Vec3

_STILL_DISTANCE, _STILL_TIME = 1e-3, 0.5  # a ball that moves less than this is stuck
_TIME_ON_THE_FLOOR = 3.0
_LONGEST_FLIGHT = 8.0


@dataclass(slots=True)
class Flight:
    ends_by: float
    last_place: Vec3
    last_moved: float
    has_strayed: bool = False
    """Whether it has come down on the floor or the furniture."""

    @staticmethod
    def starting(place: Vec3, now: float) -> "Flight":
        return Flight(now + _LONGEST_FLIGHT, place, now)

    def stray(self, now: float) -> None:
        self.has_strayed = True
        self.ends_by = now + _TIME_ON_THE_FLOOR

    def is_over(self, place: Vec3, now: float) -> bool:
        if (place - self.last_place).length > _STILL_DISTANCE:
            self.last_place, self.last_moved = place, now
        return now >= self.ends_by or now - self.last_moved >= _STILL_TIME

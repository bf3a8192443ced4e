"""The speeds of a headset player's strokes: the one to show them, and the one for the guide."""

from typing import NamedTuple

from billiards_vr.model.moves import StrikeMove
from billiards_vr.opponent.plans import Advice

_USUAL_SPEED = 2.0  # m/s
_SHOWN_FOR = 5.0  # seconds


class StrokeSpeed(NamedTuple):
    speed: float
    is_practice: bool
    advised: float | None
    """The coach's speed, if there was one to match."""


class StrokeSpeeds:
    def __init__(self) -> None:
        self.shown: StrokeSpeed | None = None
        self._practised: float | None = None
        self._seconds_left = 0.0
        self._cached: tuple[StrikeMove, StrikeMove] | None = None  # an address, and the result

    def for_the_guide(self, address: StrikeMove, advice: Advice | None) -> StrikeMove:
        """The lined-up stroke, at the speed last practised, else the coach's, else a usual one.

        It is the same object for as long as it can be, which spares the guide a comparison.
        """
        speed = self._practised or (advice.plan.strike.speed if advice else _USUAL_SPEED)
        if not self._cached or self._cached[0] is not address or self._cached[1].speed != speed:
            self._cached = address, address.at_speed(speed)
        return self._cached[1]

    def note(self, speed: float, is_practice: bool, advice: Advice | None) -> None:
        self._practised = round(speed, 1) if is_practice else None
        self.shown = StrokeSpeed(speed, is_practice, advice.plan.strike.speed if advice else None)
        self._seconds_left = _SHOWN_FOR

    def age(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.shown = None

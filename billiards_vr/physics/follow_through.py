"""The cue after its impact. If something stops the cue ball short, the tip runs into it again."""

from collections.abc import Iterable
from math import cos, inf, radians, sqrt

from billiards_vr.model.cues import CueSpec
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Vec3
from billiards_vr.model.stick import DOME_RADIUS, JAB_ELEVATION, at_contact
from billiards_vr.physics.body import Body
from billiards_vr.physics.cue import cue_axes, tip_on_ball

FOLLOW_THROUGH_SECONDS = 0.04
"""In which the arm stops a level cue, and after which the cue is out of the way. An estimate."""

# The tip stays on the ball for about 1 ms, in which the ball goes as far as it then would in half.
_TIP_CONTACT = 5e-4  # s
_GRAZE = cos(radians(75))  # a thinner cut is no push
_SHORTEST_LEAP, _PRECISION = 1e-4, 1e-9  # s
_WIDEST = 0.99  # radii


class FollowThrough:
    """The tip slows steadily along its line. A raised cue is jabbed, and stops sooner."""

    def __init__(
        self, body: Body, cue: CueSpec, strike: StrikeMove, speed: float, driven: Iterable[Body]
    ) -> None:
        """Just after the impact, which left the cue this `speed`, and moved the `driven` balls."""
        self.body, self._cue = body, cue
        self._strike, self._centre = strike, Vec3(body.x, body.y, body.z)
        self._speed, self._ball_speed = speed, body.speed
        self._lasts = FOLLOW_THROUGH_SECONDS * (1 - strike.elevation / JAB_ELEVATION)
        self._driven = {str(other.ball) for other in driven} | {str(body.ball)}
        self._time = 0.0
        self._line: tuple[Vec3, Vec3] | None = None
        """Where the tip began and its direction, once the cue ball has met something."""

    @property
    def is_over(self) -> bool:
        return self._time >= self._lasts

    def age(self, seconds: float) -> None:
        self._time += seconds

    def pushed_ball(self, events: Iterable[Event]) -> Event | None:
        """Take note of these. Returns the one, if any, that came while the tip was on the ball."""
        if self._time >= max(self._lasts, _TIP_CONTACT):
            return None
        for event in events:
            if event.kind is EventKind.JUMP:
                continue
            names = {str(event.ball), str(event.other)}
            if names <= self._driven:
                continue  # balls that were frozen may jostle
            if self.body.ball not in names:
                self._driven -= names
            elif not self._line:
                strike, (x, y, z) = self._strike, self._centre
                tip = at_contact(strike, Vec3(x, y, radius := self.body.radius)).position
                self._line = tip + Vec3(0.0, 0.0, z - radius), cue_axes(strike)[0]
                is_thick = event.speed > _GRAZE * self._ball_speed
                if event.kind is EventKind.BALL and self._time < _TIP_CONTACT and is_thick:
                    return event
        return None

    def time_to_touch(self, longest: float) -> float:
        """Seconds until the tip meets the ball on its present path; infinite if not so soon."""
        if not self._line:
            return inf
        longest = min(longest, self._lasts - self._time)
        fastest = self._speed + self.body.speed + self.body.acceleration * longest
        clear = time = 0.0
        while not self._is_touching(time):
            if time >= longest:
                return inf
            leap = max(self._measure(time)[0] / fastest, _SHORTEST_LEAP)
            clear, time = time, min(time + leap, longest)
        while time - clear > _PRECISION:
            middle = (clear + time) / 2
            clear, time = (clear, middle) if self._is_touching(middle) else (middle, time)
        return time

    def hit_again(self) -> float:
        """Hit the ball a second time, which ends the stroke. Returns the closing speed."""
        assert self._line
        along, (_, closing, normal) = self._line[1], self._measure(0.0)
        aside = along * normal.dot(along) - normal
        if (offset := aside.length) > _WIDEST:
            aside, offset = aside * (_WIDEST / offset), _WIDEST
        tip_on_ball(
            self.body, self._cue, along, aside, offset, max(0.0, closing) / sqrt(1 - offset**2)
        )
        self._time = self._lasts
        return closing

    def _is_touching(self, time: float) -> bool:
        gap, closing, _ = self._measure(time)
        return gap <= 0 < closing

    def _measure(self, time: float) -> tuple[float, float, Vec3]:
        """So long from now: the gap, the speed at which it closes, and the normal to the ball."""
        assert self._line
        (start, along), body, since = self._line, self.body, self._time + time
        speed = self._speed * (1 - since / self._lasts)
        tip = start + along * ((self._speed + speed) / 2 * since)
        x, y, z, *velocity = body.travel(time)
        apart = Vec3(body.x + x, body.y + y, body.z + z) - tip
        normal = apart * (1 / (apart.length or 1.0))
        gap = apart.length - body.radius - DOME_RADIUS
        return gap, (along * speed - Vec3(*velocity)).dot(normal), normal

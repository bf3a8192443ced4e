"""Records what happens to the balls."""

from math import hypot, inf

from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.space import Vec3
from billiards_vr.physics.body import Body
from billiards_vr.physics.clock import Clock

# A ball that presses on something meets it in every tick; that is one event, not hundreds.
_PRESS_SPEED, _PRESS_TIME = 0.1, 0.1


class EventLog:
    def __init__(self, clock: Clock) -> None:
        self.events: list[Event] = []
        self._clock = clock
        self._last_met: dict[tuple[str, str], float] = {}

    def forget_touches(self) -> None:
        """Make the next touch of any two things an event, however gentle."""
        self._last_met.clear()

    def touch(self, kind: EventKind, body: Body, other: str, approach: float) -> None:
        ball, now = body.ball, self._clock.motion
        pair = (ball, other) if ball < other else (other, ball)
        since = now - self._last_met.get(pair, -inf)
        self._last_met[pair] = now
        if since > (_PRESS_TIME if approach < _PRESS_SPEED else 0.0):
            at = Vec3(body.x, body.y, body.z)
            self.events.append(Event(self._clock.time, kind, ball, other, at, approach))

    def have_met(self, a: Body, b: Body) -> bool:
        """Whether two balls have touched in this shot."""
        return (min(a.ball, b.ball), max(a.ball, b.ball)) in self._last_met

    def jump(self, body: Body, over: Body, delay: float, at: Vec3, speed: float) -> None:
        time = self._clock.time + delay
        self.events.append(Event(time, EventKind.JUMP, body.ball, str(over.ball), at, speed))

    def tip(self, body: Body, pushed: str | None, closing: float) -> None:
        at = Vec3(body.x, body.y, body.z)
        self.events.append(Event(self._clock.time, EventKind.TIP, body.ball, pushed, at, closing))

    def loss(self, kind: EventKind, body: Body, pocket: str | None = None) -> None:
        """A ball is sunk, or has left the table."""
        at, speed = Vec3(body.x, body.y, body.z), hypot(body.vx, body.vy, body.vz)
        self.events.append(Event(self._clock.time, kind, body.ball, pocket, at, speed))

"""Takes a hard impact through a rack. It is in two halves, since the whole would fill a frame."""

from collections.abc import Callable
from math import hypot

from billiards_vr.model.events import EventKind
from billiards_vr.physics import impacts
from billiards_vr.physics.ball_bodies import BallBodies
from billiards_vr.physics.body import Body
from billiards_vr.physics.colliders import StaticColliders
from billiards_vr.physics.event_log import EventLog
from billiards_vr.physics.hertz import SLOWEST_SQUEEZE, Push, is_packed, solve_hertz
from billiards_vr.physics.sweep import measure


class RackImpact:
    """Call `begin`, and then `finish`, with no simulated time between them."""

    def __init__(
        self,
        colliders: StaticColliders,
        balls: BallBodies,
        log: EventLog,
        bounce_off_the_slate: Callable[[Body], None],
    ) -> None:
        self.effort = 0
        self._colliders = colliders
        self._balls = balls
        self._log = log
        self._bounce_off_the_slate = bounce_off_the_slate
        self._pushes: list[Push] = []

    @property
    def is_under_way(self) -> bool:
        return bool(self._pushes)

    def begin(self, body: Body, other: Body) -> bool:
        """If two balls meet in such an impact, push them all apart. Returns whether they do."""
        gap, (nx, ny, nz) = measure(self._colliders, body, other)
        own = -(body.vx * nx + body.vy * ny + body.vz * nz)
        approach = own + other.vx * nx + other.vy * ny + other.vz * nz
        if gap > 0 or approach < SLOWEST_SQUEEZE:
            return False
        striker, struck = (body, other) if own >= approach / 2 else (other, body)
        if not is_packed(struck, self._balls.bodies.values()):
            return False
        # In the order that the impact reaches them, so that the events read from the striker on.
        x, y = striker.x, striker.y
        bodies = sorted(self._balls.bodies.values(), key=lambda b: hypot(b.x - x, b.y - y))
        self._pushes = solve_hertz(bodies, approach, self._balls.parameters.ball_restitution)
        self._log.touch(EventKind.BALL, striker, str(struck.ball), approach)
        self.effort += 2 * len(bodies)
        return self.is_under_way

    def finish(self) -> bool:
        """Add the friction, and log each touch. Returns whether there was an impact to finish."""
        if not (pushes := self._pushes):
            return False
        self.forget()
        for a, b, normal, kick, closing in pushes:
            self._log.touch(EventKind.BALL, a, str(b.ball), closing)
            impacts.rub(a, b, normal, kick)
        pushed = dict.fromkeys(body for push in pushes for body in push[:2])
        are_all_down = all(body.on_cloth for body in pushed)
        for body in pushed:
            if are_all_down:
                body.vz = 0.0  # the little climb that friction gives is left out
            else:
                self._bounce_off_the_slate(body)
            body.plan()
        self.effort += len(pushes) + len(pushed) // 2
        return True

    def forget(self) -> None:
        self._pushes = []

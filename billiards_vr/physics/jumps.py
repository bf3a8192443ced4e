"""Notices a struck ball that passes over another, which is a foul at snooker and blackball."""

from collections.abc import Iterable
from math import hypot, sqrt

from billiards_vr.model.placing import OVERLAP_TOLERANCE
from billiards_vr.model.space import Vec3
from billiards_vr.physics.body import Body
from billiards_vr.physics.event_log import EventLog


class JumpWatch:
    """It has passed over a ball once it draws level, nearer in plan than it could have rolled by.

    So one that comes down on the near side of a ball has hit it, and has not jumped it.
    """

    def __init__(self, body: Body, log: EventLog) -> None:
        self.body, self._log = body, log
        self._passed: set[Body] = set()

    def look(self, bodies: Iterable[Body], seconds: float) -> None:
        """Log any jump in the coming substep, in which the ball is off the cloth."""
        body, passings = self.body, []
        x, y, *_ = body.travel(seconds)
        for other in bodies:
            if not other.on_cloth or other in self._passed:
                continue
            its_x, its_y = other.travel(seconds)[:2] if other.speed else (0.0, 0.0)
            run_x, run_y, to_x, to_y = x - its_x, y - its_y, other.x - body.x, other.y - body.y
            ahead, whole = to_x * run_x + to_y * run_y, run_x * run_x + run_y * run_y
            if ahead >= whole:
                continue
            part = ahead / whole if ahead > 0.0 else 0.0
            # Balls may be set out overlapping by the tolerance.
            rolling_by = 2 * (sqrt(body.radius * other.radius) - OVERLAP_TOLERANCE)
            if hypot(to_x - run_x * part, to_y - run_y * part) < rolling_by:
                passings.append((part * seconds, other))
        for delay, other in sorted(passings, key=lambda passing: passing[0]):
            x, y, z, *velocity = body.travel(delay)
            if body.z + z > other.z and not self._log.have_met(body, other):
                self._passed.add(other)
                at = Vec3(body.x + x, body.y + y, body.z + z)
                self._log.jump(body, other, delay, at, hypot(*velocity))

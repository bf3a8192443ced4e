"""Ends a shot whose balls only spin on the spot, which could otherwise take minutes."""

from collections.abc import Collection
from math import dist

from billiards_vr.physics.body import Body, Centre

_PATIENCE = 5000  # of stepping, about half a break's. A lone ball spins for 10 s in that
_PROGRESS, _CREEP = 0.002, 0.05  # m, and m/s


class StallWatch:
    def __init__(self) -> None:
        self._places: dict[Body, Centre] = {}
        self._spent = 0

    def restart(self) -> None:
        self._places, self._spent = {}, 0

    def spend(self, stepping: int, bodies: Collection[Body]) -> None:
        """Count a substep's effort. Stop every ball, if much has gone and none has moved far."""
        self._spent += stepping
        if self._spent < _PATIENCE:
            return
        before, self._spent = self._places, 0
        self._places = {body: (body.x, body.y, body.z) for body in bodies}
        if all(
            body.on_cloth
            and body.speed < _CREEP
            and body in before
            and dist(before[body], place) < _PROGRESS
            for body, place in self._places.items()
        ):
            for body in bodies:
                body.vx = body.vy = body.wx = body.wy = body.wz = 0.0
                body.plan()

"""Which balls are in a world, and which of them are off the cloth."""

from collections.abc import Mapping
from math import hypot

from billiards_vr.model.balls import Ball
from billiards_vr.model.parameters import Parameters
from billiards_vr.model.space import Point, Pose, Rotation, Vec3
from billiards_vr.physics.body import Body
from billiards_vr.physics.clock import Clock
from billiards_vr.physics.colliders import StaticColliders, Zone
from billiards_vr.physics.engine import Engine
from billiards_vr.physics.flight import Flight
from billiards_vr.physics.impacts import SLOWEST_HOP
from billiards_vr.physics.sweep import OVERLAP, measure, surfaces_within


class BallBodies:
    def __init__(
        self, engine: Engine, colliders: StaticColliders, clock: Clock, parameters: Parameters
    ) -> None:
        self._engine = engine
        self._colliders, self._set = colliders, colliders.table.balls
        self._clock = clock
        self.parameters = parameters
        self.bodies: dict[Ball, Body] = {}
        self.flights: dict[Body, Flight] = {}
        self.strays: list[Ball] = []

    def places(self, besides: Ball | None = None) -> dict[Ball, Point]:
        return {
            ball: (body.x, body.y)
            for ball, body in self.bodies.items()
            if ball is not besides and abs(body.z - body.radius) < 2 * body.radius
        }

    def set_out(self, balls: Mapping[Ball, tuple[Point, Rotation]], parameters: Parameters) -> None:
        """Keep only these balls, at rest, with no trace of what went before."""
        engine, open_x, open_y = self._engine, self._colliders.open_x, self._colliders.open_y
        self.parameters = parameters
        self.flights.clear()
        self.strays.clear()
        engine.park_all()
        kept = self.bodies.copy()
        for ball, unwanted in kept.items():
            if ball not in balls:
                engine.remove(unwanted)
        self.bodies.clear()
        for spec in self._set.specs:  # ties between impacts go by this order
            if (ball := spec.ball) in balls:
                (x, y), rotation = balls[ball]
                place = (x, y, spec.radius)
                if body := kept.get(ball):
                    if place != (body.x, body.y, body.z):
                        engine.put(body.id, place)
                    body.rest(place, rotation, parameters)
                else:
                    body = Body(spec, engine.add_ball(spec, place), place, rotation, parameters)
                is_in_the_open = -open_x < x < open_x and -open_y < y < open_y
                body.awake = not is_in_the_open and self._overlaps_a_cushion(body)
                self.bodies[ball] = body
        self._wake_the_overlapping()

    def lay(self, ball: Ball, place: Point, rotation: Rotation) -> None:
        """Put a ball on the cloth. If it overlaps something it wakes, to be eased out."""
        others = list(self.bodies.values())
        body = self.add(ball, Pose(Vec3(*place, self._set[ball].radius), rotation))
        body.awake = self._overlaps_a_cushion(body) or any(
            measure(self._colliders, body, other)[0] < -OVERLAP for other in others
        )

    def add(self, ball: Ball, pose: Pose) -> Body:
        spec = self._set[ball]
        body_id = self._engine.add_ball(spec, pose.position)
        body = self.bodies[ball] = Body(spec, body_id, *pose, self.parameters)
        return body

    def take(self, ball: Ball) -> Pose:
        body = self.bodies.pop(ball)
        body.is_on_course = False
        self.flights.pop(body, None)
        self._engine.remove(body)
        return body.pose

    def send_back(self, body: Body) -> None:
        """Take a ball out of the world, for the match to put back."""
        self.take(body.ball)
        self.strays.append(body.ball)

    def set_on_cloth(self, body: Body, on_cloth: bool) -> None:
        self._engine.set_on_cloth(body, on_cloth)
        if on_cloth:
            body.vz = 0.0
            self.flights.pop(body, None)
        else:
            self.flights[body] = Flight.starting(Vec3(body.x, body.y, body.z), self._clock.motion)
        body.plan()

    def hop(self, body: Body) -> None:
        """Let a ball on the cloth take off, if it is rising fast enough."""
        if body.on_cloth and body.vz > SLOWEST_HOP:
            self.set_on_cloth(body, False)
        elif body.on_cloth:
            body.vz = 0.0

    def _wake_the_overlapping(self) -> None:
        """Wake one ball of each overlapping pair: the later in the set's order."""
        diameter, west = self._set.diameter, 0
        spots = sorted([(b.x, b.y, order, b) for order, b in enumerate(self.bodies.values())])
        for index, (x, y, order, body) in enumerate(spots):
            while spots[west][0] < x - diameter:
                west += 1
            for its_x, its_y, its_order, other in spots[west:index]:
                apart = hypot(x - its_x, y - its_y, body.z - other.z)
                if apart < body.radius + other.radius - OVERLAP:
                    (body if order > its_order else other).awake = True

    def _overlaps_a_cushion(self, body: Body) -> bool:
        for surface in surfaces_within(self._colliders, body, 0.0):
            depth = 0.0 if surface.kind is Zone.LIP else OVERLAP
            if measure(self._colliders, body, surface)[0] < -depth:
                return True
        return False

"""What follows when a ball meets something: which law applies, and where the ball is left."""

from math import hypot

from billiards_vr.model.events import EventKind
from billiards_vr.model.placing import nearest_free_place, obstruction
from billiards_vr.model.solids import Part
from billiards_vr.model.space import UP, Vec3
from billiards_vr.physics import impacts
from billiards_vr.physics.ball_bodies import BallBodies
from billiards_vr.physics.body import Body
from billiards_vr.physics.capture import sure_pocket
from billiards_vr.physics.cascade import SLOWEST_IMPACT, Cascade
from billiards_vr.physics.clock import Clock
from billiards_vr.physics.colliders import StaticColliders, Surface, Zone
from billiards_vr.physics.event_log import EventLog
from billiards_vr.physics.flight import Flight
from billiards_vr.physics.impacts import SLOWEST_HOP, Normal
from billiards_vr.physics.rack_impact import RackImpact
from billiards_vr.physics.sweep import Contact, measure
from billiards_vr.physics.wedge import ball_under_a_nose

_WOOD_RESTITUTION, _WOOD_FRICTION = 0.55, 0.3
_IN_PLAY = (Part.SLATE, Part.CUSHION, Zone.TRIGGER)
_LEVEL = 1 - 1e-9  # the least z of a level surface's normal
_ELBOW_ROOM = 1e-3  # m; wider than any gap that an impact crosses at once
_WEDGED_OVERHANG = 0.4  # radii; a ball so far over an edge clears it by 2 mm
_MOST_IMPACTS = 400  # in one instant
# A shot with many times a break's impacts is a spinning ball that shoves a row of others along.
_A_LONG_SHOVE, _MOST_IN_A_SHOVE = 4000, 4


class ContactResolver:
    def __init__(
        self, colliders: StaticColliders, clock: Clock, balls: BallBodies, log: EventLog
    ) -> None:
        self._colliders, self._table = colliders, colliders.table
        self._clock = clock
        self._balls = balls
        self._log = log
        self.rack_impact = RackImpact(colliders, balls, log, self.bounce_off_the_slate)
        self.impacts = 0
        """How many there have been."""
        self._before_the_shot = 0

    def begin_a_shot(self) -> None:
        self._before_the_shot = self.impacts

    def meet(self, contacts: list[Contact], may_pause: bool = False) -> bool:
        """Act on the contacts that have closed. Returns whether any ball's path has changed.

        With `may_pause`, which is for a single contact, an impact on a rack is left to be finished.
        """
        solid, changed = [], False
        for body, other in contacts:
            if changed and not (self._exists(body) and self._exists(other)):
                continue
            if stray := self._returning_stray(body, other):
                self._balls.send_back(stray)
                changed = True
            elif isinstance(other, Surface) and isinstance(other.kind, Zone):
                changed |= self._enter(body, other)
            else:
                solid.append((body, other))
        if changed:  # a ball may have gone
            solid = [pair for pair in solid if all(map(self._exists, pair))]
        if not solid:
            return changed
        for body, other in solid:
            if isinstance(other, Body) and self.rack_impact.begin(body, other):
                if may_pause:
                    return True
                changed = self.rack_impact.finish()
        is_a_shove = self.impacts - self._before_the_shot > _A_LONG_SHOVE
        count = Cascade(self._colliders, self._balls.bodies.values()).run(
            solid, self._impact, _MOST_IN_A_SHOVE if is_a_shove else _MOST_IMPACTS
        )
        self.impacts += count
        for body, other in solid:
            if not body.on_cloth and isinstance(other, Surface):
                changed |= self._touch_down(body, other)
        return changed or count > 0

    def meet_alone(self, body: Body, other: Body | Surface) -> bool:
        """A short cut for an impact on the cloth that cannot be passed on. Returns if it is one."""
        if isinstance(other, Body):
            if not (self._is_in_the_open(body, other) and self._is_in_the_open(other, body)):
                return False
        elif other.kind is not Part.CUSHION or not self._is_alone(body, body):
            return False
        gap, normal = measure(self._colliders, body, other)
        nx, ny, _ = normal
        approach = (other.vx - body.vx) * nx + (other.vy - body.vy) * ny
        if gap > 0 or approach <= SLOWEST_IMPACT:
            return False
        self._impact(body, other, normal, approach)
        self.impacts += 1
        body.plan()
        if isinstance(other, Body):
            other.plan()
        return True

    def bounce_off_the_slate(self, body: Body) -> None:
        """A ball on the cloth that is driven down bounces, and one that is driven up takes off."""
        if body.on_cloth and body.vz < 0:
            impacts.ball_on_slate(body, UP, -body.vz, self._balls.parameters.sliding_friction)
        self._balls.hop(body)

    def end_flights(self) -> None:
        """Deal with the balls that are stuck off the cloth, or have lain long on the floor."""
        for body, flight in list(self._balls.flights.items()):
            if flight.is_over(Vec3(body.x, body.y, body.z), self._clock.motion):
                self._end_flight(body, flight)

    def sink_certain_pots(self) -> None:
        """Sink those that are sure to drop, without waiting for them to reach a trigger."""
        for body, flight in list(self._balls.flights.items()):
            if not flight.has_strayed and (
                pocket := sure_pocket(self._table, body, self._balls.bodies.values())
            ):
                self._sink(body, pocket.value)

    def _is_in_the_open(self, body: Body, besides: Body) -> bool:
        colliders = self._colliders
        is_inside = abs(body.x) < colliders.open_x and abs(body.y) < colliders.open_y
        return is_inside and self._is_alone(body, besides)

    def _is_alone(self, body: Body, besides: Body) -> bool:
        """Whether it is on the cloth, with no other ball near."""
        x, y, room = body.x, body.y, self._colliders.diameter + _ELBOW_ROOM
        west, east = x - room, x + room
        for other in self._balls.bodies.values():
            if (
                west < other.x < east
                and other is not body
                and other is not besides
                and hypot(other.x - x, other.y - y) < room
            ):
                return False
        return body.on_cloth

    def _exists(self, thing: Body | Surface) -> bool:
        return isinstance(thing, Surface) or thing.ball in self._balls.bodies

    def _returning_stray(self, body: Body, other: Body | Surface) -> Body | None:
        """A ball that has left the table and bounced back to it. It may affect nothing."""
        if not (flights := self._balls.flights):
            return None
        strays = [
            b
            for b in (body, other)
            if isinstance(b, Body) and b in flights and flights[b].has_strayed
        ]
        meets_play = len(strays) == 1 if isinstance(other, Body) else other.kind in _IN_PLAY
        return strays[0] if strays and meets_play else None

    def _enter(self, body: Body, zone: Surface) -> bool:
        if measure(self._colliders, body, zone)[0] > 0:
            return False
        if zone.kind is Zone.LIP:
            self._balls.set_on_cloth(body, False)
        else:
            self._sink(body, zone.name)
        return True

    def _impact(self, body: Body, other: Body | Surface, normal: Normal, approach: float) -> None:
        """Apply the law that suits what a ball has met."""
        physics = self._balls.parameters
        if isinstance(other, Body):
            nx, ny, nz = normal
            is_striker = -(body.vx * nx + body.vy * ny + body.vz * nz) >= approach / 2
            striker, struck = (body, other) if is_striker else (other, body)
            self._log.touch(EventKind.BALL, striker, str(struck.ball), approach)
            impacts.ball_on_ball(body, other, normal, approach, physics.ball_restitution)
            if body.on_cloth and other.on_cloth:
                body.vz = other.vz = 0.0  # the little climb that friction gives is left out
            else:
                self.bounce_off_the_slate(body)
                self.bounce_off_the_slate(other)
        elif other.kind is Part.CUSHION:
            self._log.touch(EventKind.CUSHION, body, other.name, approach)
            self._bounce_off_a_cushion(body, normal, approach)
        elif other.kind in (Part.SLATE, Part.RAIL) and normal[2] < 1e-6 and self._in_pocket(body):
            impacts.ball_on_liner(body, normal, approach)
        elif other.kind is Part.SLATE:
            impacts.ball_on_slate(body, normal, approach, physics.sliding_friction)
        else:
            impacts.ball_on_solid(body, normal, approach, _WOOD_RESTITUTION, _WOOD_FRICTION)

    def _bounce_off_a_cushion(self, body: Body, normal: Normal, approach: float) -> None:
        physics, rubber, (nx, ny, nz) = self._balls.parameters, self._table.rubber, normal
        is_under = body.on_cloth or (nz < 0 and self._is_over_the_slate(body))
        level = -(body.vx * nx + body.vy * ny)
        if is_wedged := rubber.wedges and is_under and level > 0:
            approach = level / hypot(nx, ny)
        if (restitution := physics.cushion_restitution) is None:
            restitution = impacts.cushion_restitution(rubber.restitution, approach)
        rising, friction = body.vz, physics.cushion_friction
        if is_wedged:
            ball_under_a_nose(body, normal, restitution, friction, physics.sliding_friction)
            if rising > 0 > nz:  # it cannot rise through the nose
                body.vz = min(rising, (body.vx * nx + body.vy * ny) / -nz)
        else:
            impacts.ball_on_cushion(body, normal, approach, restitution, friction)
            if is_under:  # the slate takes what drives it down
                body.vz = min(max(body.vz, min(rising, 0.0)), max(rising, 0.0))

    def _touch_down(self, body: Body, surface: Surface) -> bool:
        """Note what a flying ball has come down on. Returns whether it now rolls on the cloth."""
        gap, normal = measure(self._colliders, body, surface)
        if gap > 0 or normal[2] < _LEVEL:
            return False
        flight = self._balls.flights[body]
        if flight.has_strayed:
            return False
        if surface.kind is Part.ROOM:
            flight.stray(self._clock.motion)
            self._log.loss(EventKind.OFF_TABLE, body)
        elif surface.kind is Part.SLATE and body.vz < SLOWEST_HOP and not self._in_pocket(body):
            self._balls.set_on_cloth(body, True)
        return body.on_cloth

    def _end_flight(self, body: Body, flight: Flight) -> None:
        table, balls, place = self._table, self._balls, (body.x, body.y)
        if flight.has_strayed:
            balls.send_back(body)
        elif pocket := table.pocket_near(place):  # jammed in the mouth; the WPA counts it as sunk
            self._sink(body, pocket.value)
        elif body.z > 0 and not obstruction(table, body.ball, place, {}):  # perched on other balls
            rotation = balls.take(body.ball).rotation
            place = nearest_free_place(table, body.ball, place, balls.places())
            balls.lay(body.ball, place, rotation)
        else:  # on a rail
            self._log.loss(EventKind.OFF_TABLE, body)
            balls.send_back(body)

    def _sink(self, body: Body, pocket: str) -> None:
        self._balls.take(body.ball)
        self._log.loss(EventKind.POCKET, body, pocket)

    def _in_pocket(self, body: Body) -> bool:
        return self._table.pocket_near((body.x, body.y)) is not None

    def _is_over_the_slate(self, body: Body) -> bool:
        """A high nose wedges a ball against the edge of a hole that it has only just crossed."""
        table = self._table
        overhang = _WEDGED_OVERHANG * body.radius if table.rubber.wedges else 0.0
        return not table.pocket_near((body.x, body.y), table.hole_radius - overhang)

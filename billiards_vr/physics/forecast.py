"""A prediction's look ahead, which remembers what each ball will meet until its path changes.

Of two balls, the one whose path is the newer looks out for the other. So an impact costs the two
balls that it changes, however many are rolling.
"""

from collections.abc import Collection
from dataclasses import dataclass
from math import hypot, inf

from billiards_vr.physics.body import Body
from billiards_vr.physics.clock import Clock
from billiards_vr.physics.colliders import StaticColliders, Surface
from billiards_vr.physics.noses import Noses
from billiards_vr.physics.passing import Bounds, near_the_path, time_to_meet
from billiards_vr.physics.sweep import (
    Contact,
    NextContact,
    sweep_pair,
    sweep_surfaces,
    sweep_surfaces_from,
)

_THROUGH_A_MOUTH = 0.15  # m; a longer look passes near too many things
_SHORTEST_FLIGHT, _LONGEST_FLIGHT = 0.02, 0.2  # s; of a leg, for the same reason
_LONGEST_LEAN = 1.0  # s; PyBullet's solver is rough over a longer step
_CRAWL = 1e-4  # m/s
_ROUNDING = 1e-9  # s


@dataclass(slots=True)
class _Leg:
    """A ball's path up to the next thing that it meets. Times are those of `Clock.motion`."""

    began: float
    ends: float
    """Infinite if it comes to rest first."""
    meets: Body | Surface | None
    stops: float
    """When it would stop, if it met nothing."""
    box: Bounds


class Forecast:
    def __init__(self, colliders: StaticColliders, clock: Clock) -> None:
        self._colliders, self._clock = colliders, clock
        radii = {spec.radius for spec in colliders.table.balls.specs}
        self._noses = {radius: Noses(colliders, radius) for radius in radii}
        self._legs: dict[Body, _Leg] = {}
        self.legs_found = 0
        """How many times a ball's leg has been worked out."""

    def forget(self) -> None:
        self._legs.clear()

    def look_ahead(self, bodies: Collection[Body], limit: float, hold: float) -> NextContact:
        """As `sweep.look_ahead`, but never for longer than the balls take to stop."""
        now, legs = self._clock.motion, self._legs
        movers, changed = self._movers(bodies, now)
        touching: list[Contact] = []
        others = list(bodies) if changed else []
        for body in changed:  # grows as it goes, along any chain of touching balls
            others.remove(body)
            own = self._find_leg(body, others, changed, hold)
            if own.touching:
                touching += own.touching
                movers += [ball for ball in own.movers if ball not in movers]
        ends = inf
        arrival: Contact | None = None
        for body in movers:
            if (leg := legs[body]).ends < ends:
                ends, arrival = leg.ends, (body, leg.meets) if leg.meets else None
        time = ends - now
        if ends == inf and movers:
            time = max([body.time_to_rest for body in movers]) + _ROUNDING
        if time > (limit := min(limit, _LONGEST_LEAN) if touching else limit):
            time, arrival = limit, None
        for contact in touching:  # PyBullet may push these off their paths
            for thing in contact:
                if isinstance(thing, Body):
                    thing.is_on_course = False
        return NextContact(time, hold, movers, touching, arrival)

    def _movers(self, bodies: Collection[Body], now: float) -> tuple[list[Body], list[Body]]:
        """The balls that are awake, and those of them whose legs no longer hold."""
        legs, movers, changed, has_one_stopped = self._legs, [], [], False
        for body in bodies:
            if body.awake:
                movers.append(body)
                leg = legs.get(body)
                if (
                    leg is None
                    or not body.is_on_course
                    or leg.ends < now + _ROUNDING
                    or not (leg.meets is None or leg.meets.is_on_course)
                ):
                    changed.append(body)
            elif (body in legs and legs.pop(body).ends < inf) or not body.is_on_course:
                # It was looking out for another, or lies where no other expects it.
                has_one_stopped = body.is_on_course = True
        return movers, movers.copy() if has_one_stopped else changed

    def _find_leg(
        self, body: Body, others: list[Body], changed: list[Body], hold: float
    ) -> NextContact:
        """Work out a ball's leg. Returns what it touches now, and adds those to `changed`."""
        now, legs = self._clock.motion, self._legs
        self.legs_found += 1
        to_stop = body.time_to_stop
        own = NextContact(inf, hold, [], [])
        if body.on_cloth:
            self._look_at_the_cushions(own, body, to_stop)
        else:
            self._look_along_a_flight(own, body)
        near, box = near_the_path(body, others, min(own.time, to_stop), self._colliders.diameter)
        west, east, south, north = box
        for other in near:
            horizon = to_stop
            if other.awake and other in changed:
                horizon = max(to_stop, other.time_to_stop) if other.on_cloth else _LONGEST_FLIGHT
            elif other.awake:
                leg = legs[other]
                its_west, its_east, its_south, its_north = leg.box
                if west > its_east or east < its_west or south > its_north or north < its_south:
                    continue
                horizon = min(leg.ends, max(leg.stops, now + to_stop)) - now
            time = time_to_meet(body, other, horizon if horizon < own.time else own.time)
            if not time:
                sweep_pair(own, body, other)
                changed += [ball for ball in own.movers if ball not in changed]
            elif time < own.time:
                own.time, own.arrival = time, (body, other)
        meets = own.arrival and own.arrival[1]
        legs[body] = _Leg(now, now + own.time, meets, now + to_stop, box)
        body.is_on_course = True
        return own

    def _look_at_the_cushions(self, own: NextContact, body: Body, to_stop: float) -> None:
        time, straight = self._noses[body.radius].first_reached(body)
        if straight:
            own.time, own.arrival = time, (body, straight)
        elif time < inf:
            _, _, _, vx, vy, _ = body.travel(time)
            through = time + _THROUGH_A_MOUTH / (hypot(vx, vy) + _CRAWL)
            # Past the tick, so that a sweep which cuts it short at the tick can be told.
            own.time = whole = max(min(through, to_stop), 2 * own.hold)
            sweep_surfaces_from(time, own, self._colliders, body)
            if own.time == whole >= to_stop:
                own.time = inf

    def _look_along_a_flight(self, own: NextContact, body: Body) -> None:
        """Where bounces come thick and fast, looking far beyond the last one's time is wasted."""
        leg = self._legs.get(body)
        last = self._clock.motion - leg.began if leg else 0.0
        longest = _LONGEST_FLIGHT / (body.speed + 1.0)
        own.time = max(min(4 * last + _SHORTEST_FLIGHT, longest), own.hold)
        sweep_surfaces(own, self._colliders, body)

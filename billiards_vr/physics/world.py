"""The balls on one table, stepped from impact to impact."""

from collections.abc import Callable, Collection, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.layout import Layout
from billiards_vr.model.moves import LaunchMove, StrikeMove
from billiards_vr.model.space import UNTURNED, Point, Pose, Rotation, Vec3
from billiards_vr.physics.ball_bodies import BallBodies
from billiards_vr.physics.body import Body
from billiards_vr.physics.clearing import clear_place
from billiards_vr.physics.clock import TICK, Clock
from billiards_vr.physics.colliders import StaticColliders
from billiards_vr.physics.contacts import ContactResolver
from billiards_vr.physics.engine import Engine
from billiards_vr.physics.event_log import EventLog
from billiards_vr.physics.forecast import Forecast
from billiards_vr.physics.jumps import JumpWatch
from billiards_vr.physics.stall import StallWatch
from billiards_vr.physics.stroke import RunningStroke, play_stroke
from billiards_vr.physics.sweep import NextContact, look_ahead

Watcher = Callable[[Sequence[Body], float], None]
"""Called before each substep, with the balls that will move and its length in seconds."""

_EFFORT_OF_A_STEP = 4  # what PyBullet costs however few balls move
_EFFORT_OF_A_LEG = 2  # of a forecast
_ROUNDING = 1e-12  # s
_is_awake = attrgetter("awake")  # asked of every ball several times a frame


class BallMotion(NamedTuple):
    pose: Pose
    velocity: Vec3
    spin: Vec3
    is_on_the_cloth: bool


class World:
    """Time passes in fixed ticks, each cut into substeps that end where something is met.

    One that `reuses_bodies` keeps a sunk ball's body for the next ball, since PyBullet leaks a
    little for each one that it makes. That is for predictions, which sink thousands.
    """

    def __init__(self, layout: Layout, reuses_bodies: bool = False) -> None:
        self.table, parameters = layout.table, layout.table.parameters
        self._engine = Engine(reuses_bodies)
        self._colliders = StaticColliders(self._engine, layout)
        self._clock = Clock()
        self._balls = BallBodies(self._engine, self._colliders, self._clock, parameters)
        self._log = EventLog(self._clock)
        self._contacts = ContactResolver(self._colliders, self._clock, self._balls, self._log)
        self._forecast = Forecast(self._colliders, self._clock)
        self._stepping = 0
        self._stall = StallWatch()
        self._stroke: RunningStroke | None = None
        self._jumps: JumpWatch | None = None
        self.parameters = parameters
        """A change takes effect at the next `set_out`."""
        self.watcher: Watcher | None = None
        self.bodies = self._balls.bodies
        self.events = self._log.events
        """What has happened. Whoever reads them clears them."""
        self.strays = self._balls.strays
        """Balls that have left the table and the world, for the match to put back."""

    def close(self) -> None:
        self._engine.close()

    @property
    def ticks(self) -> int:
        return self._clock.ticks

    @property
    def time(self) -> float:
        return self._clock.time

    @property
    def effort(self) -> int:
        """The work done so far. A ball's substep, an impact, a waking or two queries make one."""
        extras = self._contacts.impacts + self._contacts.rack_impact.effort
        extras += self._engine.wakings + self._colliders.queries // 2
        return self._stepping + extras + _EFFORT_OF_A_LEG * self._forecast.legs_found

    @property
    def between_ticks(self) -> bool:
        return not self._clock.into_tick

    @property
    def is_still(self) -> bool:
        """Whether no ball moves, even if a tick has yet to run out."""
        return not any(map(_is_awake, self.bodies.values()))

    @property
    def at_rest(self) -> bool:
        return not self._clock.into_tick and self.is_still

    def places(self, besides: Ball | None = None) -> dict[Ball, Point]:
        """Where the balls that take up room on the cloth are."""
        return self._balls.places(besides)

    def set_out(self, balls: Mapping[Ball, tuple[Point, Rotation]]) -> None:
        """Replace whatever is in the world by these balls, at rest. A tick under way starts again.

        What follows depends on their places and the parameters alone, bit for bit. A ball that was
        in the world keeps its `Body`.
        """
        self._clock.into_tick = self._clock.motion = 0.0
        self._stroke = None
        self._begin_a_shot()
        self._contacts.rack_impact.forget()
        self._forecast.forget()
        self._balls.set_out(balls, self.parameters)

    def motions(self) -> dict[Ball, BallMotion]:
        return {
            ball: BallMotion(b.pose, Vec3(b.vx, b.vy, b.vz), Vec3(b.wx, b.wy, b.wz), b.on_cloth)
            for ball, b in self.bodies.items()
        }

    def resume(self, motions: Mapping[Ball, BallMotion]) -> None:
        """Go on from another world's balls: exactly if they are at rest, and otherwise nearly."""
        lying = {ball: motion.pose for ball, motion in motions.items() if motion.is_on_the_cloth}
        self.set_out({ball: (at.plan, rotation) for ball, (at, rotation) in lying.items()})
        for ball, (pose, velocity, spin, _) in motions.items():
            if ball not in lying:
                self._balls.set_on_cloth(self._balls.add(ball, pose), False)
            if any(velocity) or any(spin):
                body = self.bodies[ball]
                body.vx, body.vy, body.vz = velocity
                body.wx, body.wy, body.wz = spin
                body.plan()

    def lay(self, ball: Ball, place: Point, rotation: Rotation = UNTURNED) -> None:
        """Put a ball at rest on the cloth."""
        self._balls.lay(ball, place, rotation)

    def release(self, ball: Ball, pose: Pose, velocity: Vec3, spin: Vec3) -> None:
        """Let a ball go, anywhere in the room."""
        radius = self.table.balls[ball].radius
        place = clear_place(self._colliders, self.bodies.values(), radius, pose.position)
        if place is None:
            lost = Event(self.time, EventKind.OFF_TABLE, ball, None, pose.position, velocity.length)
            self.events.append(lost)
            self.strays.append(ball)
        else:
            self._balls.set_on_cloth(self._balls.add(ball, Pose(place, pose.rotation)), False)
            self.launch(ball, velocity, spin)

    def launch(self, ball: Ball, velocity: Vec3, spin: Vec3) -> None:
        body = self.bodies[ball]
        body.vx, body.vy, body.vz = velocity
        body.wx, body.wy, body.wz = spin
        self._begin_a_shot()
        self._contacts.bounce_off_the_slate(body)
        body.plan()

    def strike(self, ball: Ball, strike: StrikeMove) -> None:
        self._begin_a_shot()
        body, cue = self.bodies[ball], self.table.cue
        self._stroke = play_stroke(body, cue, strike, self._balls, self._contacts, self._log)
        self._watch_for_jumps(ball)

    def shoot(self, ball: Ball, stroke: StrikeMove | LaunchMove) -> None:
        if isinstance(stroke, StrikeMove):
            self.strike(ball, stroke)
        else:
            self.launch(ball, stroke.velocity, stroke.spin)
            self._watch_for_jumps(ball)

    def take(self, ball: Ball) -> Pose:
        """Delete a ball's body. Returns where it was."""
        return self._balls.take(ball)

    def restart(self) -> None:
        """Be as a new world is: empty, unwatched, and at time 0."""
        self.set_out({})
        self.events.clear()
        self._clock.ticks, self.watcher = 0, None

    def idle(self, ticks: int) -> None:
        """Let time pass over a table at rest. PyBullet is not stepped."""
        self._clock.ticks += ticks

    def substep(self) -> None:
        """Move on to the next thing that is met, or to the end of the tick."""
        clock = self._clock
        left = TICK - clock.into_tick
        self._advance(left, left, is_live=True)
        if clock.into_tick > TICK - _ROUNDING:
            clock.ticks += 1
            clock.into_tick = 0.0
            for body in self.bodies.values():
                if body.awake:
                    body.turn(TICK)
            self._contacts.end_flights()

    def stride(self, longest: float) -> None:
        """A prediction's substep, which may span many ticks and turns no ball's markings.

        It ends early as the last ball comes to rest, and sinks at once a ball that is sure to drop.
        PyBullet moves only the balls that lean.
        """
        into_tick = (self._clock.into_tick + _ROUNDING) % TICK - _ROUNDING
        self._advance(longest, TICK - into_tick, is_live=False)
        if self._balls.flights and not self._contacts.rack_impact.is_under_way:
            self._contacts.sink_certain_pots()
            self._contacts.end_flights()

    def _begin_a_shot(self) -> None:
        self._log.forget_touches()
        self._stall.restart()
        self._contacts.begin_a_shot()
        self._jumps = None

    def _watch_for_jumps(self, ball: Ball) -> None:
        if self.table.reports_jumps:
            self._jumps = JumpWatch(self.bodies[ball], self._log)

    def _look_ahead(self, bodies: Collection[Body], longest: float, hold: float) -> NextContact:
        return look_ahead(self._colliders, bodies, longest, hold)

    def _advance(self, longest: float, hold: float, is_live: bool) -> None:
        if self._contacts.rack_impact.finish():
            return
        bodies, clock = self.bodies.values(), self._clock
        look = self._look_ahead if is_live else self._forecast.look_ahead
        stroke, seen = self._stroke, len(self.events)
        if stroke and stroke.is_over:
            stroke = self._stroke = None
        ahead = look(bodies, longest, hold)
        if ahead.touching and self._contacts.meet(ahead.touching):
            ahead = look(bodies, longest, hold)
        if stroke:
            stroke.before_a_move(ahead, seen)
        if self.watcher:
            self.watcher(ahead.movers, ahead.time)
        if (jumps := self._jumps) and not jumps.body.on_cloth and jumps.body in ahead.movers:
            jumps.look(bodies, ahead.time)
        leaning = {thing for pair in ahead.touching for thing in pair if isinstance(thing, Body)}
        stepping = _EFFORT_OF_A_STEP + len(ahead.movers)
        if is_live:
            self._engine.move(ahead.movers, leaning, ahead.time)
            self._stepping += stepping
        else:
            self._engine.glide(ahead.movers, leaning, ahead.time)
            self._stepping += 1 + len(ahead.movers) // 4 + (_EFFORT_OF_A_STEP if leaning else 0)
        clock.into_tick += ahead.time
        clock.motion += ahead.time
        if ahead.arrival and (is_live or not self._contacts.meet_alone(*ahead.arrival)):
            self._contacts.meet([ahead.arrival], may_pause=ahead.time < longest - 2 * _ROUNDING)
        if stroke:
            stroke.after_a_move(ahead.time, seen)
        self._stall.spend(stepping, bodies)

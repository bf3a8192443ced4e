"""A game in progress on one table."""

import random
from collections.abc import Mapping
from typing import Self

from billiards_vr.match.scoreboard import Scoreboard
from billiards_vr.physics.world import TICKS_PER_SECOND, World
from billiards_vr.rules import JUDGES
from billiards_vr.rules.standing import Standing
from billiards_vr.scene.layout import Layout
from billiards_vr.scene.scenes import Scene
from billiards_vr.space import Point, Pose, Rotation, Vec3
from billiards_vr.table.balls import Ball, Group
from billiards_vr.table.dimensions import HEAD_SPOT
from billiards_vr.table.events import Event, EventKind
from billiards_vr.table.moves import CARRY_HEIGHT, Drop, Launch, Move, Pick, Place
from billiards_vr.table.placing import full_rack, nearest_free_place, obstruction, spot

COUNTDOWN_SECONDS = 10


class IllegalMoveError(Exception):
    """A move that cannot be made now. Nothing has changed."""


class Match:
    """Every ball is in exactly one of: the world, a hand, or a pocket.

    Moves are made between ticks, so the same moves at the same ticks give the same game.
    """

    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.scene = scene
        self.world = World(scene.physics, layout.solids)
        self.held: dict[Ball, Pose] = {}
        """Balls in hand, each as it was when lifted."""
        self.standing = self._opening = Standing(frozenset())
        self._reset_at: int | None = None  # a tick
        self._events: list[Event] = []
        self._room = layout.room
        self._judge = JUDGES[scene.rules]
        self._chance = random.Random(scene.seed)
        self._cue_spawn = (scene.balls or {}).get(Ball.CUE, HEAD_SPOT)
        self._rack(scene.balls)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.world.close()

    @property
    def scoreboard(self) -> Scoreboard:
        ticks_left = None if self._reset_at is None else self._reset_at - self.world.ticks
        return Scoreboard(
            solids=self.standing.left(Group.SOLIDS),
            stripes=self.standing.left(Group.STRIPES),
            result=self.standing.result,
            reason=self.standing.reason,
            countdown=None if ticks_left is None else ticks_left / TICKS_PER_SECOND,
        )

    @property
    def is_under_way(self) -> bool:
        """Whether a ball has been sunk, and nobody has won or lost."""
        return self.standing != self._opening and not self.standing.result

    def poses(self) -> dict[Ball, Pose]:
        """The balls in the world."""
        return {ball: body.pose for ball, body in self.world.bodies.items()}

    def take_events(self) -> list[Event]:
        """What has happened since the last call."""
        events, self._events = self._events, []
        return events

    def finish_tick(self) -> None:
        while not self.world.between_ticks:
            self.step(self.world.ticks + 1)

    def play(self, move: Move) -> None:
        self.finish_tick()
        match move:
            case Pick(ball):
                self._require_in_world(ball)
                self._lift(ball)
            case Drop(ball, at, velocity, spin):
                if not self._room.contains(at):
                    raise IllegalMoveError(f"{list(at)} is outside the room")
                if ball not in self.held:
                    self._require_in_world(ball)
                    self._lift(ball)
                self.world.release(ball, Pose(at, self.held.pop(ball).rotation), velocity, spin)
            case Launch(velocity, spin):
                self._require_in_world(Ball.CUE)
                self.world.launch(Ball.CUE, velocity, spin)
            case Place(at):
                if cause := obstruction(at, self.world.places(besides=Ball.CUE)):
                    raise IllegalMoveError(f"the cue ball {cause}")
                if Ball.CUE in self.world.bodies:
                    self._lift(Ball.CUE)
                self.held.pop(Ball.CUE, None)
                self._lay(Ball.CUE, at)
        self._follow_up()

    def start_again(self) -> None:
        self.finish_tick()
        self._rack(None)

    def step(self, idle_until: int) -> None:
        """One substep; or, if nothing moves, skip to that tick, or to the reset if it is sooner."""
        world = self.world
        if world.at_rest:
            world.idle(min(idle_until, self._reset_at or idle_until) - world.ticks)
        else:
            world.substep()
        self._follow_up()

    def _follow_up(self) -> None:
        world = self.world
        if world.events:
            self._judge_events()
        if not world.between_ticks:
            return
        if world.ticks == self._reset_at:
            self._rack(None)
        while world.strays:
            self._put_back(world.strays.pop(0))
        # A sunk cue ball waits until the others rest, so that its return cannot change a shot.
        if Ball.CUE not in world.bodies and Ball.CUE not in self.held and world.at_rest:
            self._put_back(Ball.CUE)

    def _judge_events(self) -> None:
        world = self.world
        for event in world.events:
            if event.kind is EventKind.POCKET:
                self.standing = self._judge(self.standing, event)
        self._events += world.events
        world.events.clear()
        if self.standing.result and self._reset_at is None:
            self._reset_at = world.ticks + COUNTDOWN_SECONDS * TICKS_PER_SECOND

    def _rack(self, balls: Mapping[Ball, Point] | None) -> None:
        for ball in list(self.world.bodies):
            self.world.take(ball)
        self.world.strays.clear()
        self.held.clear()
        balls = full_rack(self._chance) if balls is None else balls
        for ball, place in balls.items():
            self._lay(ball, place)
        if Ball.CUE not in balls:
            self._put_back(Ball.CUE)
        self.standing = self._opening = Standing(frozenset(balls) - {Ball.CUE})
        self._reset_at = None

    def _require_in_world(self, ball: Ball) -> None:
        if ball not in self.world.bodies:
            raise IllegalMoveError(f"{ball.phrase} is {'in hand' if ball in self.held else 'sunk'}")

    def _lift(self, ball: Ball) -> None:
        (x, y, z), rotation = self.world.take(ball)
        self.held[ball] = Pose(Vec3(x, y, max(z, CARRY_HEIGHT)), rotation)

    def _put_back(self, ball: Ball) -> None:
        others = self.world.places()
        is_cue = ball is Ball.CUE
        self._lay(ball, nearest_free_place(self._cue_spawn, others) if is_cue else spot(others))

    def _lay(self, ball: Ball, place: Point) -> None:
        # Numbers face mostly up, each its own way, as a careful hand would leave them.
        self.world.lay(ball, place, Rotation.facing(2.4 * ball.number, pitch=1.25))

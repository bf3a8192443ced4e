"""A game in progress on one table."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Self

from billiards_vr.match.history import MoveHistory
from billiards_vr.match.refereeing import Refereeing
from billiards_vr.match.scoreboard import Scoreboard
from billiards_vr.match.setting import face_up, racked, set_out
from billiards_vr.match.trajectory import Trajectory
from billiards_vr.match.verdict import Verdict
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.dimensions import HEAD_SPOT, HEAD_STRING
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import (
    CARRY_HEIGHT,
    Choose,
    Drop,
    Launch,
    Move,
    Pick,
    Place,
    Pot,
    Strike,
    Wait,
)
from billiards_vr.model.placing import nearest_free_place, obstruction, onto_the_cloth, spot
from billiards_vr.model.space import Point, Pose, Vec3
from billiards_vr.model.turns import InHand
from billiards_vr.physics.world import TICKS_PER_SECOND, World
from billiards_vr.rules import house, practice
from billiards_vr.rules.ruling import Ruling
from billiards_vr.rules.standing import Result, Standing
from billiards_vr.storage.layout import Layout
from billiards_vr.storage.scenes.scene import RuleSet, Scene

COUNTDOWN_SECONDS = 10


class IllegalMoveError(Exception):
    """A move that cannot be made now. It has not been made."""


class Match:
    """Every ball is in exactly one of: the world, a hand, or out of play.

    Moves are made between ticks, and a table that comes to rest is set out afresh. So the same
    moves at the same ticks give the same game, and a snapshot goes on exactly as the game does.
    """

    def __init__(self, scene: Scene, layout: Layout) -> None:
        self.world = World(scene.physics, layout.solids)
        self.held: dict[Ball, Pose] = {}
        """Balls in hand, each as it was when lifted."""
        self.standing = Standing(frozenset())
        self.refereeing: Refereeing | None = None
        self.keeps_trajectories = False
        self.trajectory: Trajectory | None = None
        """Of the last shot."""
        self.revision = 0
        """Counts the times that play has left the table still, and different."""
        self._room = layout.room
        self._events: list[Event] = []
        self._recording: Trajectory | None = None
        self._reset_at: int | None = None  # a tick
        self._is_disturbed = False
        self._as_set_out: Mapping[Ball, Point] | None = None
        self.load(scene)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.world.close()

    def load(self, scene: Scene) -> None:
        """Begin another game."""
        # The record has the scene from the first, in case setting it out is what goes wrong.
        self.scene, self.history = scene, MoveHistory(replace(scene, moves=()))
        self._restore(scene)
        self.history = MoveHistory(self.snapshot())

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
    def verdict(self) -> Verdict | None:
        return self.refereeing.verdict(self.standing.balls) if self.refereeing else None

    @property
    def targets(self) -> Collection[Ball]:
        """The balls that are worth hitting first."""
        balls = self.standing.balls
        if self.refereeing:
            return self.refereeing.referee.targets(self.refereeing.turn, balls)
        return [ball for ball in Ball if ball in balls and ball.group] or balls

    @property
    def is_hand_confined(self) -> bool:
        """Whether the cue ball is in hand in the kitchen."""
        return bool(self.refereeing and self.refereeing.turn.ball_in_hand is InHand.KITCHEN)

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo and not self.refereeing

    def poses(self) -> dict[Ball, Pose]:
        """The balls in the world."""
        return {ball: body.pose for ball, body in self.world.bodies.items()}

    def take_events(self) -> list[Event]:
        """What has happened since the last call."""
        events, self._events = self._events, []
        return events

    def snapshot(self) -> Scene:
        """The still table, as a scene with no moves. A ball in hand is put back."""
        balls = self.world.places()
        for ball, lifted in self.held.items():
            balls[ball] = nearest_free_place(onto_the_cloth(lifted.position.plan), balls)
        return replace(
            self.scene,
            seed=self._seed,
            balls=balls,
            moves=(),
            turn=self.refereeing.turn if self.refereeing else None,
            cleared_last=self.standing.cleared_last,
            cue_spawn=self._cue_spawn,
        )

    def unfinished(self) -> Scene | None:
        """What is left to play: the still table, or the next rack of a race; else nothing."""
        if not self.standing.result:
            return self.snapshot()
        if not (game := self.refereeing) or game.referee.has_won_the_match(game.turn):
            return None
        return replace(self.snapshot(), balls=None, turn=game.referee.next_rack(game.turn))

    def cue_place(self, others: Mapping[Ball, Point]) -> Point:
        """Where the cue ball is put when nobody has said."""
        if self.is_hand_confined:
            return nearest_free_place(HEAD_SPOT, others, greatest_x=HEAD_STRING)
        return nearest_free_place(self._cue_spawn, others)

    def objection(self, move: Move) -> str | None:
        """Why a move cannot be made now."""
        if isinstance(move, Wait):
            return None
        if self.refereeing and (cause := self.refereeing.objection(move)):
            return cause
        match move:
            case Pick(ball):
                return self._absence(ball)
            case Drop(_, at) if not self._room.contains(at):
                return f"{list(at)} is outside the room"
            case Drop(ball) if ball not in self.held:
                return self._absence(ball)
            case Strike(call=Pot(ball)) | Launch(call=Pot(ball)) if (
                self.refereeing and ball not in self.standing.balls
            ):
                return f"{ball.phrase} is called, and is not on the table"
            case Strike() | Launch():
                return self._absence(Ball.CUE)
            case Place(at) if cause := obstruction(at, self.world.places(besides=Ball.CUE)):
                return f"the cue ball {cause}"
            case Choose() if not self.refereeing:
                return f"there is no referee to answer under {self.scene.rules} rules"
        return None

    def play(self, move: Move) -> None:
        self.finish_tick()
        if cause := self.objection(move):
            raise IllegalMoveError(cause)
        if self.refereeing:
            self.refereeing.forget_the_foul()
        if isinstance(move, Wait):
            return
        is_timed = self._reset_at is not None or not self.world.at_rest
        if not (is_timed or self.held):
            self.history.mark(self.snapshot())
        self.history.add(move, self.world.ticks, is_timed)
        while self.refereeing and self.refereeing.turn.choices and not isinstance(move, Choose):
            self._make(Choose(self.refereeing.turn.choices[0]))
        self._make(move)
        self._is_disturbed, self._as_set_out = True, None
        self._follow_up()

    def undo(self) -> Move | None:
        """Go back to the last still table. Returns the move that disturbed it."""
        table, move = self.history.undo()
        self._restore(table)
        self.revision += 1
        return move

    def rearrange(self, balls: Mapping[Ball, Point]) -> None:
        """Have these balls on a table that is still, as no move could. It can be undone."""
        self.history.mark(table := self.snapshot())
        self._restore(replace(table, balls=balls))
        self.history.begin_again(self.snapshot())
        self.revision += 1

    def finish_tick(self) -> None:
        while not self.world.between_ticks:
            self.step(self.world.ticks + 1)

    def step(self, idle_until: int) -> None:
        """One substep; or, if nothing moves, skip to that tick, or to the reset if it is sooner."""
        world = self.world
        if world.at_rest:
            world.idle(min(idle_until, self._reset_at or idle_until) - world.ticks)
        else:
            world.substep()
            if self._recording:
                self._recording.take(world)
        self._follow_up()

    def _make(self, move: Move) -> None:
        world = self.world
        match move:
            case Pick(ball):
                self._lift(ball)
            case Drop(ball, at, velocity, spin):
                if ball not in self.held:
                    self._lift(ball)
                world.release(ball, Pose(at, self.held.pop(ball).rotation), velocity, spin)
            case Strike():
                self._begin_shot(move)
                world.strike(move)
            case Launch(velocity, spin):
                self._begin_shot(move)
                world.launch(Ball.CUE, velocity, spin)
            case Place(at):
                if Ball.CUE in world.bodies:
                    self._lift(Ball.CUE)
                self.held.pop(Ball.CUE, None)
                world.lay(Ball.CUE, at, face_up(Ball.CUE))
            case Choose(choice) if self.refereeing:
                self._carry_out(self.refereeing.answer(choice, world.places()))

    def _begin_shot(self, shot: Strike | Launch) -> None:
        if self.refereeing:
            self.refereeing.begin_shot(self.world.places(), shot.call)
        if self.keeps_trajectories:
            self.trajectory = self._recording = Trajectory(self.world, shot)

    def _follow_up(self) -> None:
        world = self.world
        if self.refereeing:
            cue = world.bodies.get(Ball.CUE)
            self.refereeing.watch(world.events, cue.x if cue else None)
        if world.events:
            self._judge_events()
        if not world.between_ticks:
            return
        if world.ticks == self._reset_at:
            self._next_rack()
        while world.strays and not self.refereeing:
            ball, others = world.strays.pop(0), world.places()
            place = self.cue_place(others) if ball is Ball.CUE else spot(others)
            world.lay(ball, place, face_up(ball))
        if self._is_disturbed and world.at_rest:
            self._come_to_rest()

    def _judge_events(self) -> None:
        world = self.world
        judge = house.judge if self.scene.rules is RuleSet.HOUSE else practice.judge
        for event in world.events:
            if event.kind is EventKind.POCKET:
                self.standing = judge(self.standing, event)
        self._events += world.events
        world.events.clear()
        self._count_down()

    def _come_to_rest(self) -> None:
        self._recording, balls = None, self.world.places()
        if self.refereeing and self.refereeing.is_watching:
            self._carry_out(self.refereeing.judge(balls))
        elif balls != self._as_set_out:
            self._set_out(balls)
        # Balls that overlap by a hair ease apart first.
        self._is_disturbed = not self.world.at_rest
        self.revision += not self._is_disturbed

    def _carry_out(self, ruling: Ruling) -> None:
        if ruling.is_rerack:
            self._rack()
            return
        balls = self.world.places(besides=ruling.spotted)
        if ruling.spotted:
            balls[ruling.spotted] = spot(balls)
        if self.is_hand_confined and balls.get(Ball.CUE, HEAD_SPOT)[0] > HEAD_STRING:
            del balls[Ball.CUE]
        self._set_out(balls)
        self.standing = Standing(frozenset(balls) - {Ball.CUE})
        if ruling.turn.is_won:
            result = (Result.PLAYER_ONE_WIN, Result.PLAYER_TWO_WIN)[ruling.turn.player - 1]
            self.standing = replace(self.standing, result=result, reason=ruling.news.rstrip("."))
            self._count_down()

    def _count_down(self) -> None:
        if self.standing.result and self._reset_at is None:
            self._reset_at = self.world.ticks + COUNTDOWN_SECONDS * TICKS_PER_SECOND

    def _restore(self, scene: Scene) -> None:
        self.finish_tick()
        self.world.parameters = scene.physics
        self.refereeing = Refereeing(scene) if scene.rules.has_referee else None
        self._seed = scene.seed
        self._cue_spawn = scene.cue_spawn or (scene.balls or {}).get(Ball.CUE, HEAD_SPOT)
        self._events.clear()
        self._rack(scene.balls)
        self.standing = replace(self.standing, cleared_last=scene.cleared_last)

    def _next_rack(self) -> None:
        self.history.add(Wait(COUNTDOWN_SECONDS), self.world.ticks, is_timed=False)
        if self.refereeing:
            self.refereeing.next_rack()
        self._rack()

    def _rack(self, balls: Mapping[Ball, Point] | None = None) -> None:
        if balls is None:
            balls, self._seed = racked(self.scene.rules, self._seed)
        self.held.clear()
        self._set_out(balls)
        self.standing = Standing(frozenset(balls) - {Ball.CUE})
        self._reset_at = self._recording = None
        self._is_disturbed = not self.world.at_rest

    def _set_out(self, balls: Mapping[Ball, Point]) -> None:
        """A sunk cue ball comes back only now, so that its return cannot change a shot."""
        balls = dict(balls)
        if Ball.CUE not in balls and Ball.CUE not in self.held:
            balls[Ball.CUE] = self.cue_place(balls)
        set_out(self.world, balls)
        self._as_set_out = balls

    def _absence(self, ball: Ball) -> str | None:
        if ball in self.world.bodies:
            return None
        return f"{ball.phrase} is {'in hand' if ball in self.held else 'sunk'}"

    def _lift(self, ball: Ball) -> None:
        (x, y, z), rotation = self.world.take(ball)
        self.held[ball] = Pose(Vec3(x, y, max(z, CARRY_HEIGHT)), rotation)

"""A game in progress on one table."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Self

from billiards_vr.match.copies import BallsCopy, RefereeCopy, ShotCopy
from billiards_vr.match.history import MoveHistory
from billiards_vr.match.setting_out import (
    after_a_ruling,
    as_it_opens,
    face_up,
    next_rack,
    place_for,
    set_out,
)
from billiards_vr.match.shots import RunningShot, ShotLog
from billiards_vr.match.state import COUNTDOWN_SECONDS, MatchState, opening_ruling
from billiards_vr.match.trajectory import Trajectory
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import (
    Choice,
    ChooseMove,
    DropMove,
    LaunchMove,
    Move,
    PickMove,
    PlaceMove,
    StrikeMove,
    WaitMove,
)
from billiards_vr.model.placing import nearest_free_place, onto_the_cloth
from billiards_vr.model.players import Names
from billiards_vr.model.refusals import Refusal
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.space import Point, Pose, Vec3
from billiards_vr.model.turns import Turn
from billiards_vr.physics.clock import TICKS_PER_SECOND
from billiards_vr.physics.world import World
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.layout import bar_layout
from billiards_vr.storage.scenes.scene import Scene


class IllegalMoveError(Exception):
    """A move that cannot be made now. It has not been made."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal


class Match:
    """Every ball is in exactly one of: the world, a hand, or out of play.

    Moves are made between ticks, and a table that comes to rest is set out afresh. So the same
    moves at the same ticks give the same game, and a snapshot goes on exactly as the game does.
    """

    def __init__(self, scene: Scene, reuses_bodies: bool = False) -> None:
        self.layout = bar_layout(scene.table)
        self.world = World(self.layout, reuses_bodies)
        self.shots = ShotLog()
        self.keeps_trajectories = False
        self.trajectory: Trajectory | None = None
        """The last shot's, if the match `keeps_trajectories`."""
        self.revision = 0
        """Counts the times that play has left the table still, and different."""
        self.loads = 0
        """Counts the scenes that have been loaded."""
        self.before_a_move: Callable[[Move], None] | None = None
        """Called with each move that touches a ball, just before it is made."""
        self._held: dict[Ball, Pose] = {}
        self._ruling, self._ruling_number = Ruling(Turn()), 0
        self._in_play: frozenset[Ball] = frozenset()
        self._state: MatchState | None = None
        self._events: list[Event] = []
        self._shot: RunningShot | None = None
        self._recording: Trajectory | None = None
        self._rerack_tick: int | None = None  # when the countdown ends
        self._is_disturbed = False
        self._as_set_out: Mapping[Ball, Point] | None = None
        self.load(scene)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.world.close()

    @property
    def state(self) -> MatchState:
        """How the match stands. It is the same object until something changes."""
        if self._state is None:
            world, rerack_tick, shot = self.world, self._rerack_tick, self._shot
            shot_from = shot.position if shot and self.scene.rules.has_referee else None
            self._state = MatchState(
                scene=self.scene,
                layout=self.layout,
                ruling=self._ruling,
                ruling_number=self._ruling_number,
                in_play=self._in_play,
                places=MappingProxyType(world.places()),
                loose=frozenset(world.bodies),
                held=MappingProxyType(dict(self._held)),
                cue_spawn=self._cue_spawn,
                is_at_rest=world.at_rest and not shot_from,  # a mirror waits for the ruling
                shot_from=shot_from,
                countdown=None
                if rerack_tick is None
                else (rerack_tick - world.ticks) / TICKS_PER_SECOND,
            )
        return self._state

    @property
    def is_idle(self) -> bool:
        """Whether time would change nothing but the clock."""
        return not (self._is_disturbed or self._rerack_tick) and self.world.at_rest

    def load(self, scene: Scene) -> None:
        """Begin another game."""
        self.finish_tick()
        # The history has the scene from the first, in case setting it out is what goes wrong.
        self.scene, self.history = scene, MoveHistory(replace(scene, moves=()), self.world.ticks)
        if scene.table != self.layout.table:
            self.layout = bar_layout(scene.table)
            old, self.world = self.world, World(self.layout)
            old.close()
        self._restore(scene)
        self.shots.clear()
        self.loads += 1
        self.history = MoveHistory(self.snapshot(), self.world.ticks)

    def restart(self, scene: Scene) -> None:
        """As `load`, but with no trace of the games before, not even in the clock."""
        self.world.restart()
        self.load(scene)

    def rename(self, players: Names) -> None:
        self.scene, self._state = replace(self.scene, players=players), None

    def copy_the_referee(self) -> RefereeCopy:
        left = None if self._rerack_tick is None else self._rerack_tick - self.world.ticks
        return RefereeCopy(
            self.scene.players, self._ruling, self._ruling_number, self._cue_spawn, self._seed, left
        )

    def copy_the_balls(self) -> BallsCopy:
        world, shot = self.world, self._shot
        under_way = ShotCopy(shot.stroke, dict(shot.position.balls)) if shot else None
        return BallsCopy(world.motions(), dict(self._held), self._in_play, under_way, world.at_rest)

    def poses(self) -> dict[Ball, Pose]:
        """The balls in the world."""
        return {ball: body.pose for ball, body in self.world.bodies.items()}

    def take_events(self) -> list[Event]:
        """What has happened since the last call."""
        events, self._events = self._events, []
        return events

    def snapshot(self) -> Scene:
        """The still table, as a scene with no moves. A ball in hand is put back."""
        table, balls = self.scene.table, self.world.places()
        for ball, lifted in self._held.items():
            wanted = onto_the_cloth(table, lifted.position.plan)
            balls[ball] = nearest_free_place(table, ball, wanted, balls)
        return replace(
            self.scene,
            seed=self._seed,
            balls=balls,
            moves=(),
            turn=self._ruling.turn,
            cue_spawn=self._cue_spawn,
        )

    def unfinished(self) -> Scene | None:
        """What is left to play: the still table, or the next rack of a race; else nothing."""
        if self.state.is_over:
            return None
        if self._ruling.turn.is_won:
            return replace(self.snapshot(), balls=None, turn=self._turn_of_the_next_rack())
        return self.snapshot()

    def play(self, move: Move, by: str = "") -> None:
        """Make a move. Raises IllegalMoveError if it cannot be made."""
        if refusal := self.try_move(move, by):
            raise IllegalMoveError(refusal)

    def try_move(self, move: Move, by: str = "") -> Refusal | None:
        """Make a move, or say why not. `by` names the shooter in a game that has no sides."""
        self.finish_tick()
        if (refusal := self.state.refusal(move)) or isinstance(move, WaitMove):
            return refusal
        is_timed = self._rerack_tick is not None or not self.world.at_rest
        if not (is_timed or self._held):
            self.history.mark(self.snapshot())
        self.history.add(move, self.world.ticks, is_timed)
        while self._ruling.turn.choices and not isinstance(move, ChooseMove):
            self._apply(ChooseMove(self._ruling.turn.choices[0]), by)
        if self.before_a_move and not isinstance(move, ChooseMove):
            self.before_a_move(move)
        self._apply_and_follow(move, by)
        return None

    def undo(self) -> Move | None:
        """Go back to the last still table. Returns the move that disturbed it."""
        table, undone = self.history.undo()
        self.finish_tick()
        self._end_the_shot()
        self.shots.take_back(sum(isinstance(move, StrikeMove | LaunchMove) for move in undone))
        self._restore(table)
        self.revision += 1
        return undone[0] if undone else None

    def rearrange(self, balls: Mapping[Ball, Point]) -> None:
        """Replace the balls on a still table, which no move could do. It can be undone."""
        self.history.mark(table := self.snapshot())
        self._restore(replace(table, balls=balls))
        self.history.begin_again(self.snapshot())
        self.revision += 1

    def concede_for(self, side: int, choice: Choice) -> None:
        """Concede out of turn. No move says that, so the history begins again after it."""
        self._ruling = Ruling(replace(self._ruling.turn, player=side))
        self._apply_and_follow(ChooseMove(choice), by="")
        self.history.begin_again(self.snapshot())

    def finish_tick(self) -> None:
        """Step to the end of the tick that is under way, since moves are made between ticks."""
        while not self.world.between_ticks:
            self.step(self.world.ticks + 1)

    def step(self, idle_until: int) -> None:
        """Take one substep. If nothing moves, skip to tick `idle_until`, or to a sooner rerack."""
        world = self.world
        if world.at_rest:
            world.idle(min(idle_until, self._rerack_tick or idle_until) - world.ticks)
            if not (self._rerack_tick or self._is_disturbed):
                return
        else:
            world.substep()
            if self._recording:
                self._recording.take(world)
        self._after_a_change()

    @property
    def _cue_ball(self) -> Ball:
        return self.scene.rules.cue_ball(self.scene.table, self._ruling.turn)

    def _position(self) -> StillTable:
        return StillTable(
            self.scene.rules, self.scene.table, self._ruling.turn, self.world.places()
        )

    def _apply_and_follow(self, move: Move, by: str) -> None:
        self._apply(move, by)
        self._is_disturbed, self._as_set_out = True, None
        self._after_a_change()

    def _apply(self, move: Move, by: str) -> None:
        world, cue_ball = self.world, self._cue_ball
        match move:
            case PickMove(ball):
                self._lift(ball)
            case DropMove(ball, at, velocity, spin):
                if ball not in self._held:
                    self._lift(ball)
                world.release(ball, Pose(at, self._held.pop(ball).rotation), velocity, spin)
            case StrikeMove() | LaunchMove():
                self._begin_a_shot(move, by)
                world.shoot(cue_ball, move)
                if self._recording and world.events:  # of balls that were frozen to it
                    self._recording.take(world)
            case PlaceMove(at):
                if cue_ball in world.bodies:
                    self._lift(cue_ball)
                self._held.pop(cue_ball, None)
                world.lay(cue_ball, at, face_up(cue_ball))
            case ChooseMove(choice):
                self._carry_out(self._position().answer(choice))

    def _lift(self, ball: Ball) -> None:
        (x, y, z), rotation = self.world.take(ball)
        self._held[ball] = Pose(Vec3(x, y, max(z, self.scene.table.carry_height)), rotation)

    def _begin_a_shot(self, stroke: StrikeMove | LaunchMove, by: str) -> None:
        self._end_the_shot()  # with no referee, one shot may cut into another
        if self.scene.rules.has_referee:
            by = self.scene.names[self._ruling.turn.player - 1]
        self._shot = RunningShot(by, self._position(), stroke)
        if self.keeps_trajectories:
            self.trajectory = self._recording = Trajectory(self.world, self._cue_ball, stroke)

    def _end_the_shot(self, ruling: Ruling | None = None) -> None:
        if self._shot:
            self.shots.append(self._shot.record(ruling or self._ruling))
        self._shot = self._recording = None

    def _after_a_change(self) -> None:
        """Act on what a move or a substep has done: pots, strays, and balls that stop."""
        world, self._state = self.world, None
        if self._shot:
            self._shot.watch(world)
        if world.events:
            self._judge_pots()
        if not world.between_ticks:
            return
        if world.ticks == self._rerack_tick:
            self._end_the_countdown()
        while world.strays and not self.scene.rules.has_referee:
            ball = world.strays.pop(0)
            world.lay(ball, self._place_for(ball, world.places()), face_up(ball))
        if self._is_disturbed and world.at_rest:
            self._come_to_rest()

    def _end_the_countdown(self) -> None:
        self.history.add(WaitMove(COUNTDOWN_SECONDS), self.world.ticks, is_timed=False)
        self._end_the_shot()
        self.shots.end_the_rack(ends_the_match=self.scene.is_match_won(self._ruling.turn))
        self._set_ruling(Ruling(self._turn_of_the_next_rack()))
        self._rack()

    def _judge_pots(self) -> None:
        events, rules = self.world.events, self.scene.rules
        for event in events:
            if event.kind is EventKind.POCKET:
                self._in_play -= {event.ball}
                if ruling := rules.judge_pot(self._ruling.turn, event.ball, self._in_play):
                    self._set_ruling(ruling)
        self._events += events
        events.clear()

    def _come_to_rest(self) -> None:
        balls = self.world.places()
        ruling = self._shot.judge(balls) if self._shot else None
        self._end_the_shot(ruling)
        if ruling:
            self._carry_out(ruling)
        elif balls != self._as_set_out:
            self._set_out(balls)
        # Balls that overlap by a hair ease apart first.
        self._is_disturbed = not self.world.at_rest
        self.revision += not self._is_disturbed

    def _set_ruling(self, ruling: Ruling) -> None:
        self._ruling, self._ruling_number = ruling, self._ruling_number + 1
        if ruling.turn.is_won and self._rerack_tick is None:
            self._rerack_tick = self.world.ticks + COUNTDOWN_SECONDS * TICKS_PER_SECOND

    def _carry_out(self, ruling: Ruling) -> None:
        """Take a ruling, and rack or spot the balls as it says."""
        self._set_ruling(ruling)
        if ruling.is_rerack:
            self._rack()
            return
        balls = after_a_ruling(self._position(), ruling, self.world.places())
        self._set_out(balls)
        self._in_play = frozenset(balls).difference(self.scene.table.balls.cue_balls)

    def _restore(self, scene: Scene) -> None:
        scene = as_it_opens(scene)
        assert scene.cue_spawn is not None
        self._set_ruling(opening_ruling(turn := scene.opening_turn()))
        self.world.parameters, self._seed = scene.parameters, scene.seed
        self._cue_spawn: Point = scene.cue_spawn
        self._events.clear()
        self._rack(scene.balls)
        if turn.is_won:
            self._set_ruling(self._ruling)  # to start the countdown

    def _turn_of_the_next_rack(self) -> Turn:
        turn = self._ruling.turn
        if self.scene.is_match_won(turn):
            turn = replace(turn, racks=(0,) * len(turn.racks))
        return self.scene.rules.next_rack(turn)

    def _rack(self, balls: Mapping[Ball, Point] | None = None) -> None:
        if balls is None:
            balls, self._seed = next_rack(self.scene, self._seed, self._ruling.turn)
        self._held.clear()
        self._set_out(balls)
        self._in_play = frozenset(balls).difference(self.scene.table.balls.cue_balls)
        self._rerack_tick = self._shot = self._recording = self._state = None
        self._is_disturbed = not self.world.at_rest

    def _set_out(self, balls: Mapping[Ball, Point]) -> None:
        """Set these balls out. A sunk cue ball comes back only now, so it cannot change a shot."""
        balls = dict(balls)
        for ball in self.scene.table.balls.cue_balls:
            if ball not in balls and ball not in self._held:
                balls[ball] = self._place_for(ball, balls)
        set_out(self.world, balls)
        self._as_set_out = balls

    def _place_for(self, ball: Ball, others: Mapping[Ball, Point]) -> Point:
        return place_for(self.scene, self._ruling.turn, self._cue_spawn, ball, others)

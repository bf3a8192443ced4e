"""How a match stands at one moment, and which moves it would refuse."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from billiards_vr.match.setting_out import return_place
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.layout import Layout
from billiards_vr.model.moves import (
    DropMove,
    LaunchMove,
    Move,
    Nomination,
    PickMove,
    PlaceMove,
    Pot,
    StrikeMove,
    WaitMove,
)
from billiards_vr.model.placing import obstruction
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.rulings import Finding, Reason, Ruling
from billiards_vr.model.space import Point, Pose
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.protocol import Calls, Rules
from billiards_vr.rules.still_table import StillTable
from billiards_vr.storage.layout import bar_layout
from billiards_vr.storage.scenes.scene import Scene

COUNTDOWN_SECONDS = 10

_IN_HAND: dict[InHand | None, Reason] = {
    InHand.D: Reason.BALL_IN_THE_D,
    InHand.BAULK: Reason.BALL_IN_BAULK,
}


def opening_ruling(turn: Turn) -> Ruling:
    """The ruling that a game shows when it is loaded, before any move."""
    is_in_hand = turn.ball_in_hand and not (turn.is_break or turn.is_lag)
    reason = _IN_HAND.get(turn.ball_in_hand, Reason.BALL_IN_HAND)
    return Ruling(turn, (Finding(reason),) if is_in_hand else ())


@dataclass(frozen=True, kw_only=True, eq=False)
class MatchState:
    scene: Scene
    """As the game began."""
    layout: Layout
    ruling: Ruling
    """The latest."""
    ruling_number: int
    """Counts the rulings, since two in a row may be equal."""
    in_play: frozenset[Ball]
    """The object balls that have not been sunk."""
    places: Mapping[Ball, Point]
    """Where the balls are that take up room on the cloth."""
    loose: frozenset[Ball]
    """The balls that are in the physics: on the cloth, in the air or on the floor."""
    held: Mapping[Ball, Pose]
    """The balls in hand, each as it was when lifted."""
    cue_spawn: Point
    is_at_rest: bool
    shot_from: StillTable | None
    """While the referee waits for a shot to end: where it began."""
    countdown: float | None
    """Seconds until the next rack."""

    @staticmethod
    def of_a_snapshot(scene: Scene, ruling: Ruling, countdown: float | None = None) -> "MatchState":
        """The state of a still table, made with no physics world."""
        assert scene.balls is not None
        assert scene.cue_spawn is not None
        loose = frozenset(scene.balls)
        return MatchState(
            scene=scene,
            layout=bar_layout(scene.table),
            ruling=ruling,
            ruling_number=0,
            in_play=loose.difference(scene.table.balls.cue_balls),
            places=scene.balls,
            loose=loose,
            held={},
            cue_spawn=scene.cue_spawn,
            is_at_rest=True,
            shot_from=None,
            countdown=countdown,
        )

    @property
    def rules(self) -> Rules:
        return self.scene.rules

    @property
    def table(self) -> TableSpec:
        return self.scene.table

    @property
    def turn(self) -> Turn:
        return self.ruling.turn

    @cached_property
    def cue_ball(self) -> Ball:
        return self.rules.cue_ball(self.table, self.turn)

    @property
    def is_judging(self) -> bool:
        return self.shot_from is not None

    @property
    def is_still(self) -> bool:
        """Whether every ball lies on the table."""
        return self.is_at_rest and not self.held

    @property
    def is_over(self) -> bool:
        """Whether nothing is left to play, not even another rack of a race."""
        is_racing = self.rules.has_referee and not self.scene.is_match_won(self.turn)
        return self.turn.is_won and not is_racing

    @cached_property
    def position(self) -> StillTable:
        return StillTable(self.rules, self.table, self.turn, self.places)

    @cached_property
    def targets(self) -> list[Ball]:
        """The balls that may be hit first, those in hand too."""
        return self.rules.targets(self.table, self.turn, self._unsunk)

    @cached_property
    def calls(self) -> Calls:
        return self.rules.calls(self.table, self.turn, self._unsunk)

    def left(self, group: Group) -> int:
        return sum(ball.group is group for ball in self.in_play)

    def putting_back(self, ball: Ball) -> DropMove | PlaceMove:
        """The move that returns a ball in hand: to where it was lifted, if it may lie there."""
        lifted = self.held[ball].position
        if not self.refusal(drop := DropMove(ball, lifted)):
            return drop
        if not self.refusal(place := PlaceMove(lifted.plan)):
            return place
        return PlaceMove(return_place(self.table, self.turn, self.cue_spawn, ball, self.places))

    def refusal(self, move: Move) -> Refusal | None:
        """Why a move cannot be made now, whoever makes it."""
        if isinstance(move, WaitMove):
            return None
        if self.is_judging:
            return Refusal(Cause.BALLS_MOVING)
        return self.rules.refusal(self.table, self.turn, move) or self._impossibility(move)

    @property
    def _unsunk(self) -> frozenset[Ball]:
        """The balls as the referee last saw them, so no target changes before the ruling."""
        if self.shot_from:
            return frozenset(self.shot_from.balls)
        return self.in_play.union(self.table.balls.cue_balls)

    def _impossibility(self, move: Move) -> Refusal | None:
        match move:
            case PickMove(ball):
                return self._absence(ball)
            case DropMove(_, at) if not self.layout.room.contains(at):
                return Refusal(Cause.OUTSIDE_THE_ROOM, at=at)
            case DropMove(ball) if ball not in self.held:
                return self._absence(ball)
            case StrikeMove(call=Pot(ball)) | LaunchMove(call=Pot(ball)) if (
                self.rules.has_referee and ball not in self.in_play
            ):
                return Refusal(Cause.CALLED_AND_SUNK, ball)
            case StrikeMove(call=Nomination(ball)) | LaunchMove(call=Nomination(ball)) if (
                self.rules.has_referee and ball not in (*self.calls.nominations, *self.targets)
            ):
                return Refusal(Cause.NO_NOMINATION, ball)
            case StrikeMove() | LaunchMove():
                return self._absence(self.cue_ball)
            case PlaceMove(at):
                ball = self.cue_ball
                others = {other: place for other, place in self.places.items() if other is not ball}
                if found := obstruction(self.table, ball, at, others):
                    return Refusal(Cause.OBSTRUCTED, ball, obstruction=found)
        return None

    def _absence(self, ball: Ball) -> Refusal | None:
        if ball in self.loose:
            return None
        return Refusal(Cause.IN_HAND if ball in self.held else Cause.SUNK, ball)

"""A guest's copy of the room's table. Their own moves are played at once, ahead of the room."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from billiards_vr.bar.held_balls import HeldBalls
from billiards_vr.bar.members import Member
from billiards_vr.match.live import LiveMatch
from billiards_vr.match.mirror import MatchMirror
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.moves import PickMove
from billiards_vr.model.presence import CarriedBall
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.net.messages import BallMove, TableChange, Update
from billiards_vr.storage.scenes.scene import Scene


class TableMirror:
    """While the guest's own move is on its way, the room's balls are out of date and are ignored.

    The room always sends them again: when that move comes to rest, or with its refusal.
    """

    def __init__(self) -> None:
        self.match = MatchMirror(Scene())
        self.live = LiveMatch(self.match)
        self.held_balls = HeldBalls()
        self._ahead: dict[int, BallMove] = {}  # by serial
        self._lifted: Vec3 | None = None
        self._in_play = 0

    @property
    def is_ahead(self) -> bool:
        return bool(self._ahead)

    def close(self) -> None:
        self.match.close()

    def poses(self) -> Mapping[Ball, Pose]:
        return self.held_balls.poses(self.live, self._lifted)

    def play_ahead(self, move: BallMove, serial: int, member: Member) -> None:
        is_changing_hands = isinstance(move, PickMove) and move.ball in self.match.state.held
        if not is_changing_hands:
            self._ahead[serial] = move
            self.match.follow(move)
        if isinstance(move, PickMove):
            self.held_balls.give(move.ball, member)
        self.held_balls.keep_only(self.match.state.held)

    def forget_own_moves(self) -> None:
        """The link that they were sent on has dropped."""
        self._ahead.clear()

    def follow(self, update: Update) -> None:
        accepted = {change.serial for change in update.table}
        self._ahead = {n: m for n, m in self._ahead.items() if n > update.handled or n in accepted}
        for change in update.table:
            self._take(change)
        if (in_play := len(self.match.state.in_play)) > self._in_play:  # a new rack
            self.held_balls.untwist()
        self._in_play = in_play

    def hand_out(self, holders: Mapping[Ball, Member], member: Member) -> None:
        """`holders` are the room's, which may not yet know of this member's last pick."""
        held = self.match.state.held
        own = {move.ball: member for move in self._ahead.values() if isinstance(move, PickMove)}
        wanted = {ball: holder for ball, holder in {**holders, **own}.items() if ball in held}
        self.held_balls.keep_only(wanted)
        for ball, holder in wanted.items():
            if self.held_balls.holders.get(ball) != holder:
                self.held_balls.give(ball, holder)

    def carry(self, carried: CarriedBall) -> None:
        self.held_balls.move(*carried, self.match.state.held[carried.ball].rotation)

    def show_others_balls(
        self, carried: Mapping[int, Iterable[CarriedBall]], placers: Iterable[int]
    ) -> None:
        """`placers` are the numbers of those who may be moving the cue ball without holding it."""
        self._lifted, state, holders = None, self.match.state, self.held_balls.holders
        for number, balls in carried.items():
            for one in balls:
                if (holder := holders.get(one.ball)) and holder.number == number:
                    self.carry(one)
                elif not holder and one.ball is state.cue_ball and number in placers:
                    self._lifted = one.at if state.is_at_rest else None

    def _take(self, change: TableChange) -> None:
        match = self.match
        if scene := change.scene:
            self._ahead.clear()  # the room refuses them, as being for another game
            self.live.load(replace(scene, table=TABLES[scene.table.name]))
            match.trajectory = None
            self.held_balls.untwist()
        if change.referee:
            match.adopt_the_referee(change.referee)
        if change.balls and not self._ahead:
            match.adopt_the_balls(change.balls)
        if change.move and not self._ahead.pop(change.serial or 0, None):
            match.follow(change.move)

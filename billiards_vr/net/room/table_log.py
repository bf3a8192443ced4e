"""Notes how the table changes, for the guests' mirrors to follow."""

from dataclasses import replace

from billiards_vr.bar.members import Member
from billiards_vr.match.match import Match
from billiards_vr.model.moves import Move
from billiards_vr.net.messages import BallMove, TableChange


class TableLog:
    """A move on a still table is sent alone. Balls are sent as they rest, or are disturbed."""

    def __init__(self, match: Match) -> None:
        self.asking: tuple[Member, int] | None = None
        """Whose move is being carried out, and its serial."""
        self._match, match.before_a_move = match, self._note_a_move
        self._changes: list[tuple[TableChange, Member | None]] = []
        self._moves = 0
        self._loads, self._referee, self._balls = match.loads, self._ruling_key(), self._rest_key()

    def whole(self, with_the_scene: bool) -> TableChange:
        match = self._match
        match.finish_tick()
        scene = match.scene if with_the_scene else None
        return TableChange(scene, match.copy_the_referee(), match.copy_the_balls())

    def take(self) -> list[tuple[TableChange, Member | None]]:
        """The changes since the last call, each with the guest who has played its move ahead."""
        if change := self._unlogged_change(needs_the_balls=False):
            self._changes.append((change, None))
        changes, self._changes = self._changes, []
        return changes

    def _note_a_move(self, move: Move) -> None:
        assert isinstance(move, BallMove)
        if change := self._unlogged_change(needs_the_balls=not self._match.world.at_rest):
            self._changes.append((change, None))
        member, serial = self.asking or (None, None)
        self._changes.append((TableChange(move=move, serial=serial), member))
        self._moves += 1

    def _unlogged_change(self, needs_the_balls: bool) -> TableChange | None:
        match, change = self._match, TableChange()
        if match.loads != self._loads:
            change = self.whole(with_the_scene=True)
        elif needs_the_balls or (match.world.at_rest and self._rest_key() != self._balls):
            change = replace(change, balls=match.copy_the_balls())
        if (key := self._ruling_key()) != self._referee:
            self._referee, change = key, replace(change, referee=match.copy_the_referee())
        if change.balls:
            self._loads, self._balls = match.loads, change.balls.is_at_rest and self._rest_key()
        return change if change.balls or change.referee else None

    def _ruling_key(self) -> object:
        return self._match.state.ruling_number, self._match.scene.players

    def _rest_key(self) -> object:
        return self._moves, self._match.revision, self._match.state.ruling_number

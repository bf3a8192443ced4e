"""The moves of a game, for taking them back and for writing them out as a scene."""

from collections import deque
from dataclasses import dataclass, replace

from billiards_vr.model.moves import Move
from billiards_vr.physics.clock import TICKS_PER_SECOND
from billiards_vr.storage.scenes.scene import Scene, TimedMove

LONGEST = 3000
"""A longer history begins afresh at the next still table, so that it fits in a scene file."""

_UNDO_POINTS = 500


@dataclass(frozen=True)
class _UndoPoint:
    table: Scene
    origin: Scene
    moves: list[TimedMove]
    count: int


class MoveHistory:
    def __init__(self, origin: Scene, tick: int) -> None:
        self._origin = origin
        self._moves: list[TimedMove] = []
        self._last_tick = tick
        self._undo_points: deque[_UndoPoint] = deque(maxlen=_UNDO_POINTS)

    @property
    def scene(self) -> Scene:
        """A scene that plays the game again, exactly."""
        return replace(self._origin, moves=tuple(self._moves))

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_points)

    def mark(self, table: Scene) -> None:
        """Note a still table, just before a move disturbs it."""
        self._undo_points.append(_UndoPoint(table, self._origin, self._moves, len(self._moves)))
        if len(self._moves) >= LONGEST:
            self.begin_again(table)

    def begin_again(self, origin: Scene) -> None:
        self._origin, self._moves = origin, []

    def add(self, move: Move, tick: int, is_timed: bool) -> None:
        """Note a move. It `is_timed` if a ball was rolling, or the countdown running."""
        after = (tick - self._last_tick) / TICKS_PER_SECOND if is_timed else None
        self._moves.append(TimedMove(move, after))
        self._last_tick = tick

    def undo(self) -> tuple[Scene, list[Move]]:
        """The table at the last mark, and the moves that came after it."""
        point = self._undo_points.pop()
        undone = self._moves[point.count if self._moves is point.moves else 0 :]
        self._origin, self._moves = point.origin, point.moves
        del self._moves[point.count :]
        return point.table, [timed.move for timed in undone]

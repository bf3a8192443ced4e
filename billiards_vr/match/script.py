"""Makes a scene's moves, each at its tick, whether headless or in the bar."""

from billiards_vr.errors import SceneError
from billiards_vr.match.match import IllegalMoveError, Match
from billiards_vr.model.moves import Wait
from billiards_vr.physics.world import TICKS_PER_SECOND


class Script:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._moves = match.scene.moves
        self._played = 0
        self._schedule(pause=0.0)

    @property
    def has_moves(self) -> bool:
        return self._played < len(self._moves)

    @property
    def is_due(self) -> bool:
        """Whether the move before has had its time, so that the next may be made."""
        world = self._match.world
        if world.ticks < self.earliest:
            return False
        return world.at_rest if self._needs_rest else world.between_ticks

    def play_next(self) -> None:
        move = self._moves[self._played].move
        self._played += 1
        try:
            self._match.play(move)
        except IllegalMoveError as error:
            where = f"{self._match.scene.name}: move {self._played}: {type(move).__name__.lower()}"
            self.abandon()
            raise SceneError(f"{where}: {error}") from None
        self._schedule(pause=move.seconds if isinstance(move, Wait) else 0.0)

    def abandon(self) -> None:
        self._played = len(self._moves)

    def run_until_due(self) -> None:
        while not self.is_due:
            self._match.step(idle_until=self.earliest)

    def _schedule(self, pause: float) -> None:
        after = self._moves[self._played].after if self.has_moves else None
        self._needs_rest = after is None
        seconds = pause if after is None else after
        self.earliest: int = self._match.world.ticks + round(seconds * TICKS_PER_SECOND)
        """The first tick at which the next move may be made."""

"""Several bowlers, who bowl each frame in order."""

from bowling.game import Call, Game


class Match:
    """Several bowlers, who bowl each frame in order."""

    def __init__(self, bowlers: int) -> None:
        if bowlers < 1:
            raise ValueError("a match needs at least one bowler")
        self.games = tuple(Game() for _ in range(bowlers))
        """One for each bowler, in order."""

    def bowl(self, pins: int | str) -> Call | None:
        """For the bowler who is up."""
        return self.games[self.up or 0].bowl(pins)

    @property
    def up(self) -> int | None:
        """Whose turn it is, as an index into `games`; None once all have finished."""
        waiting = [(game.frame, i) for i, game in enumerate(self.games) if not game.is_finished]
        return min(waiting)[1] if waiting else None

    @property
    def winners(self) -> list[int]:
        """All who share the best score; nobody until the end."""
        best = max(game.score for game in self.games) if self.up is None else None
        return [index for index, game in enumerate(self.games) if game.score == best]

"""Saves the game on the table whenever it comes to rest, once a person has played in it."""

from collections.abc import Sequence

from billiards_vr.bar.scorer import Scorer
from billiards_vr.match.match import Match
from billiards_vr.storage.record.results import GameResult
from billiards_vr.storage.saves import SavedGame, SaveStore, new_name
from billiards_vr.storage.scenes.scene import Scene

MOST_CASUAL_GAMES = 2
"""Of each game with no referee, with each set of balls. Two, so that a stray shot at launch does
not displace the last."""


class Autosave:
    """With no `saves`, nothing is saved. A finished match's save is replaced by its result."""

    def __init__(self, match: Match, saves: SaveStore | None) -> None:
        self.others: tuple[SavedGame, ...] = ()
        """The other saved games. Matches come first."""
        self._match = match
        self._saves = saves
        self.begin(None)

    @property
    def would_lose_play(self) -> bool:
        """Whether leaving this game now would lose play that could not be saved."""
        is_played = self._is_played and self._match.revision != self._opened
        return is_played and (not self._saves or self._saves.is_failing)

    def begin(self, saved: SavedGame | None) -> None:
        """Start on another game: a new one, or a `saved` one that is resumed."""
        self._name = saved.name if saved else new_name()
        self.scorer = Scorer(self._match, saved)
        self._kept_sheet = self.scorer.sheet
        self._opened = self._kept = self._match.revision
        self._is_played = saved is not None
        self._list()

    def note_play(self) -> None:
        """A person has just changed the table."""
        self._is_played = True

    def save(self) -> None:
        """Save the table if it is still, and it or the match's figures have changed."""
        match, saves, scorer = self._match, self._saves, self.scorer
        scorer.update()
        if not self._is_played:
            return
        if match.state.is_over:  # the rack that follows is nobody's, until someone plays it
            self._is_played = False
            self.forget(self._name, scorer.result())
            return
        has_changed = match.revision != self._kept or scorer.sheet is not self._kept_sheet
        if saves and has_changed and match.world.at_rest:
            self._kept, self._kept_sheet = match.revision, scorer.sheet
            if scene := match.unfinished():
                saves.keep(self._name, scene, scorer.sheet)
                if shorten_the_list(saves, self.others, scene):
                    self._list()

    def forget(self, name: str, result: GameResult | None = None) -> None:
        """Delete a saved game, and record its `result` if it has one."""
        if self._saves:
            self._saves.forget(name, result)
        self._list()

    def export(self) -> None:
        if self._saves:
            self._saves.export(self._match.history.scene)

    def _list(self) -> None:
        self.others = listed_games(self._saves, besides=self._name)


def listed_games(saves: SaveStore | None, besides: str | None) -> tuple[SavedGame, ...]:
    """The saved games other than the one named, with matches first."""
    others = [game for game in (saves.games if saves else []) if game.name != besides]
    return tuple(sorted(others, key=lambda game: not game.scene.rules.has_referee))


def shorten_the_list(saves: SaveStore, others: Sequence[SavedGame], scene: Scene) -> bool:
    """Archive the oldest casual games like this one. Returns whether there were any.

    A match stays until it is finished or deleted.
    """
    rules, balls = scene.rules, scene.table.balls
    alike = [
        game for game in others if (game.scene.rules, game.scene.table.balls) == (rules, balls)
    ]
    older = [] if rules.has_referee else alike[MOST_CASUAL_GAMES - 1 :]
    for game in older:
        saves.archive(game.name)
    return bool(older)

"""Saves the game on the table whenever it comes to rest, under one name."""

from billiards_vr.match.match import Match
from billiards_vr.storage.saves import SavedGame, SaveStore, new_name


class Autosave:
    """With no `saves`, nothing is saved."""

    def __init__(self, match: Match, saves: SaveStore | None) -> None:
        self.others: tuple[SavedGame, ...] = ()
        """The other saved games. Matches come first, since house games pile up."""
        self._match = match
        self._saves = saves
        self.begin(None)

    @property
    def would_lose_play(self) -> bool:
        """Whether leaving this game now would."""
        is_safe = self._saves and not self._saves.is_failing
        return not (is_safe or self._match.revision == self._opened or self._match.state.is_over)

    def begin(self, name: str | None) -> None:
        """`name` is that of a saved game that goes on."""
        self._name = name or new_name()
        self._opened = self._kept = self._match.revision
        self._list()

    def save(self) -> None:
        """If the table is still, and has changed."""
        match = self._match
        if self._saves is None or match.revision == self._kept or not match.world.at_rest:
            return
        self._kept = match.revision
        if scene := match.unfinished():
            self._saves.keep(self._name, scene)
        else:
            self._saves.forget(self._name)

    def forget(self, name: str) -> None:
        if self._saves:
            self._saves.forget(name)
        self._list()

    def export(self) -> None:
        if self._saves:
            self._saves.export(self._match.history.scene)

    def _list(self) -> None:
        games = self._saves.games if self._saves else []
        others = [game for game in games if game.name != self._name]
        self.others = tuple(sorted(others, key=lambda game: not game.scene.rules.has_referee))

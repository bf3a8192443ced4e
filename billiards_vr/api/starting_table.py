"""The inside of a `Position`: a still table, whose moves are played on a borrowed world."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from billiards_vr.api.spares import PREDICTORS, match_for
from billiards_vr.errors import SceneError
from billiards_vr.match.one_move import PlayedMove, play_by_prediction, play_exactly
from billiards_vr.match.state import MatchState, opening_ruling
from billiards_vr.model.moves import ChooseMove, LaunchMove, Move, StrikeMove, key_of
from billiards_vr.model.players import NAMELESS, Computer
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.table import TableSpec
from billiards_vr.physics.world import Watcher
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.ui.refusals import refusal_in_words


@dataclass(frozen=True, eq=False)
class StartingTable:
    scene: Scene
    """A snapshot, with nothing in it that a saved game would lose."""
    ruling: Ruling
    """The latest ruling. It is kept only to word the verdict after a `Place`."""

    @staticmethod
    def of(snapshot: Scene, ruling: Ruling | None = None) -> "StartingTable":
        level = snapshot.opponent if isinstance(snapshot.opponent, Computer) else None
        scene = replace(
            snapshot, name=Scene.name, table=_the_same(snapshot.table), opponent=level, drill=None
        )
        if not scene.rules.has_referee:
            scene = replace(scene, players=NAMELESS, race=1)
        return StartingTable(scene, ruling or opening_ruling(scene.opening_turn()))

    def __reduce__(self) -> tuple[Any, ...]:
        return StartingTable.of, (replace(self.scene), self.ruling)

    @cached_property
    def state(self) -> MatchState:
        return MatchState.of_a_snapshot(self.scene, self.ruling)

    def allowed(self, move: Move, name: str) -> Move:
        """Raises SceneError, whose message begins with the `name`, if the move cannot be made."""
        if refusal := self.state.refusal(move):
            raise SceneError(f"{name}: {key_of(move)}: {refusal_in_words(refusal)}")
        return move

    def play(self, move: Move, exact: bool, watcher: Watcher | None = None) -> PlayedMove:
        if exact or not isinstance(move, StrikeMove | LaunchMove):
            with match_for(self.scene) as match:
                return play_exactly(match, move, watcher)
        with PREDICTORS.lent(self.scene.table) as predictor:
            return play_by_prediction(predictor, self.with_its_choices_made.state, move, watcher)

    @property
    def with_its_choices_made(self) -> "StartingTable":
        """The table that a shot starts from. Shooting without an answer takes the first choice."""
        return self._after_the_first_choice if self.ruling.turn.choices else self

    @cached_property
    def _after_the_first_choice(self) -> "StartingTable":
        played = self.play(ChooseMove(self.ruling.turn.choices[0]), exact=True)
        return StartingTable(
            played.after(self.scene), played.ruling or self.ruling
        ).with_its_choices_made


@lru_cache(maxsize=16)
def _the_same(table: TableSpec) -> TableSpec:
    """Intern a table, since it is the key of many caches, and a copy is slow to compare."""
    return table

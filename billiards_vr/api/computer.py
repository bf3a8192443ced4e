"""The computer's levels, as bots."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Integral

from billiards_vr.api.moves import PublicMove, as_public_move
from billiards_vr.api.position import Position, start_of
from billiards_vr.api.spares import Spares
from billiards_vr.errors import SceneError
from billiards_vr.model.moves import PlaceMove
from billiards_vr.model.players import Computer
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.plans import Attempt
from billiards_vr.storage.names import computer_named
from billiards_vr.storage.schema import shown

_PLANNERS = Spares(lambda _: Planner())


def computer(level: str, seed: int | None = None) -> Callable[[Position], PublicMove]:
    """The computer as a bot: a function from a position to a move.

    `level` is "beginner", "casual", "strong", "expert", or a regular's nickname such as "ace".
    The same position and `seed` always get the same move. With no seed, that is the move which
    the computer would make in the bar.
    """
    if seed is not None and (isinstance(seed, bool) or not isinstance(seed, Integral)):
        raise SceneError(f"computer: seed: must be a whole number, not {shown(seed)}")
    try:
        known = computer_named(level)
    except ValueError as error:
        raise SceneError(f"computer: level: {error}") from None
    return _Computer(known, None if seed is None else int(seed))


@dataclass(frozen=True)
class _Computer:
    """A class, so that it can be pickled."""

    level: Computer
    seed: int | None

    def __repr__(self) -> str:
        return f"computer({self.level.value!r}, seed={self.seed})"

    def __call__(self, position: Position) -> PublicMove:
        if not isinstance(position, Position):
            raise SceneError(f"computer: plays from a Position, not {shown(position)}")
        scene = start_of(position).scene
        if scene.rules.has_referee and scene.opening_turn().is_won:
            raise SceneError("computer: the rack is over")
        if self.seed is not None:
            scene = replace(scene, seed=(self.seed << 64) + scene.seed)
        with _PLANNERS.lent(scene.table) as planner:
            decision = planner.decide(scene, self.level)
        if not isinstance(decision, Attempt):
            return as_public_move(decision)
        # Asked again once the ball is there, it finds the same shot, and has nothing to place.
        return as_public_move(
            PlaceMove(decision.plan.place) if decision.plan.place else decision.strike
        )

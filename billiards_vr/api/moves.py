"""The moves that a `Position` takes: a scene file's, in its units. These values are public."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from billiards_vr.model.moves import ChooseMove, Move, Nomination, PlaceMove, Pot, StrikeMove

_Call = str | tuple[int | str, str] | Mapping[str, object]


@dataclass(frozen=True)
class Strike:
    """A stroke of the cue. Its values are checked when it is played."""

    aim: float
    """Degrees from +x toward +y."""
    speed: float
    """Of the cue, in m/s."""
    side: float = 0.0
    """Where the tip touches, in ball radii right of the centre."""
    top: float = 0.0
    """Where the tip touches, in ball radii above the centre."""
    elevation: float = 0.0
    """Degrees by which the butt is raised."""
    call: _Call | None = None
    """A ball and a pocket, as `(3, "side-left")`; "safety" or "push-out"; or a colour."""


@dataclass(frozen=True)
class Launch:
    """Set the cue ball moving, with no cue."""

    velocity: Sequence[float]
    """(x, y, z), in m/s."""
    spin: Sequence[float] = (0.0, 0.0, 0.0)
    """About x, y and z, in rad/s."""
    call: _Call | None = None
    """As for a `Strike`."""


@dataclass(frozen=True)
class Place:
    """Put the cue ball on the cloth. It stays in hand until the stroke."""

    at: Sequence[float]
    """(x, y), in metres."""


@dataclass(frozen=True)
class Choose:
    """Answer the referee with one of the verdict's `choices`."""

    choice: str


PublicMove = Strike | Launch | Place | Choose


def as_public_move(move: Move) -> PublicMove:
    """Convert a move of the computer's. It only ever strikes, places or chooses."""
    match move:
        case StrikeMove(aim, speed, side, top, elevation, Pot(ball, pocket)):
            return Strike(aim, speed, side, top, elevation, (ball.value, pocket.value))
        case StrikeMove(aim, speed, side, top, elevation, Nomination(ball)):
            return Strike(aim, speed, side, top, elevation, ball.value)
        case StrikeMove(aim, speed, side, top, elevation, call):
            return Strike(aim, speed, side, top, elevation, str(call) if call else None)
        case PlaceMove(at):
            return Place(at)
    assert isinstance(move, ChooseMove)
    return Choose(move.choice.value)

"""What the referee says."""

from dataclasses import dataclass

from billiards_vr.model.moves import Choice
from billiards_vr.model.turns import InHand
from billiards_vr.rules.fouls import Foul


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """How a game of eight-ball or nine-ball stands after a move. Players are numbered 1 and 2."""

    foul: Foul | None
    """The foul in this move, if it was a shot."""
    next: int | None
    """Who is to shoot or to choose. None once the rack is won."""
    ball_in_hand: InHand | None
    groups: tuple[str, str] | None
    """Player 1's, then player 2's. None on an open table, and in nine-ball."""
    winner: int | None
    """Of the rack."""
    message: str
    choices: tuple[Choice, ...]
    """What the next player may choose. The first is taken if they go on without choosing."""
    racks: tuple[int, int]
    """Won by each player."""

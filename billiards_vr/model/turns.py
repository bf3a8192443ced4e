"""What a referee remembers between shots. Players are numbered 1 and 2."""

from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.model.balls import Group
from billiards_vr.model.moves import Choice

Names = tuple[str, str]

NAMELESS: Names = ("Player 1", "Player 2")


class InHand(StrEnum):
    """Where the cue ball may be put."""

    KITCHEN = "kitchen"
    ANYWHERE = "anywhere"


@dataclass(frozen=True)
class Turn:
    player: int = 1
    """Who is to shoot or to choose; once the rack is won, its winner."""
    breaker: int = 1
    is_break: bool = False
    group: Group | None = None
    """Player 1's. None is an open table."""
    ball_in_hand: InHand | None = None
    choices: tuple[Choice, ...] = ()
    """The one that disturbs the table least is first."""
    may_push_out: bool = False
    fouls: tuple[int, int] = (0, 0)
    """In a row, by each player."""
    idle_turns: int = 0
    """In a row, in which nobody tried to win."""
    racks: tuple[int, int] = (0, 0)
    """Won by each player."""
    is_won: bool = False

    @staticmethod
    def of_a_break(breaker: int, racks: tuple[int, int] = (0, 0)) -> "Turn":
        return Turn(breaker, breaker, is_break=True, ball_in_hand=InHand.KITCHEN, racks=racks)

    @property
    def opponent(self) -> int:
        return 3 - self.player

    def group_of(self, player: int) -> Group | None:
        return self.group if self.group is None or player == 1 else self.group.other

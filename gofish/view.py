"""What one seat may see."""

from dataclasses import dataclass

from gofish.cards import Rank
from gofish.messages import Request, Response
from gofish.player import Cards


@dataclass(frozen=True, slots=True)
class Round:
    """What the whole table saw of one request. Its tuples go by seat."""

    response: Response
    passed: int  # cards handed over
    drawn: tuple[int, ...]  # cards taken from the deck, fished or refilled
    laid: tuple[tuple[Rank, ...], ...]  # the rank of each set put on a pile


@dataclass(frozen=True, slots=True)
class View:
    """One seat's own hand, and all that lies open on the table."""

    seat: int
    hand: Cards  # in order of rank
    names: tuple[str, ...]
    books: bool
    turn: int | None  # None once the game is finished
    hand_sizes: tuple[int, ...]
    piles: tuple[tuple[Cards, ...], ...]  # each seat's sets, the oldest first
    deck_size: int
    rounds: tuple[Round, ...]

    @property
    def name(self) -> str:
        return self.names[self.seat]

    @property
    def responses(self) -> tuple[Response, ...]:
        return tuple(played.response for played in self.rounds)

    @property
    def ranks(self) -> tuple[Rank, ...]:
        """Those in the hand, once each."""
        return tuple(dict.fromkeys(card.rank for card in self.hand))

    @property
    def targets(self) -> tuple[int, ...]:
        """The other seats that hold cards."""
        return tuple(
            seat for seat, size in enumerate(self.hand_sizes) if size and seat != self.seat
        )

    def request(self, rank: Rank, target: int) -> Request:
        return Request(rank, self.name, self.names[target])

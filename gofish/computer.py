"""The computer players: each a function of one seat's view, with no state of its own."""

from collections import Counter
from random import Random

from gofish.cards import Rank, Suit
from gofish.messages import Request
from gofish.player import HAND
from gofish.validator import Refusal, RequestError
from gofish.view import View


def ask_at_random(view: View, random: Random) -> Request:
    """Any valid request.

    Its games end too: with the deck empty, another hand holds each rank that it holds, so one
    request in three is a catch at the least.
    """
    return view.request(*random.choice(_choices(view)))


def ask_from_memory(view: View, random: Random) -> Request:
    """A sure catch if it knows of one, or else a likely one, from what the table has seen."""
    memory, held = _Memory(view), Counter(card.rank for card in view.hand)
    # Asking gives a rank away, so in books it pays to ask for one that is nearly complete.
    worth = {
        (rank, seat): (memory.odds(rank, seat) * held[rank] ** 2, held[rank])
        for rank, seat in _choices(view)
    }
    best = max(worth.values())
    return view.request(*random.choice([choice for choice in worth if worth[choice] == best]))


def _choices(view: View) -> list[tuple[Rank, int]]:
    if view.turn != view.seat:
        raise RequestError(Refusal.FINISHED if view.turn is None else Refusal.OUT_OF_TURN)
    return [(rank, target) for rank in view.ranks for target in view.targets]


class _Memory:
    """Who has shown that they hold a rank, and who could have drawn one since they had none."""

    def __init__(self, view: View) -> None:
        self._view = view
        self._held: list[set[Rank]] = [set() for _ in view.names]
        self._drawn = [HAND] * len(view.names)
        self._drawn_when_without: dict[tuple[int, Rank], int] = {}
        for played in view.rounds:
            rank = played.response.card
            self._held[view.names.index(played.response.fisher)].add(rank)
            self._note_without(view.names.index(played.response.target), rank)
            for seat, ranks in enumerate(played.laid):
                for rank in ranks:
                    self._note_without(seat, rank)
                # Counted last, since a refill may bring back a rank that was just laid down.
                self._drawn[seat] += played.drawn[seat]
        self._placed = Counter(card.rank for card in view.hand)
        self._placed.update(cards[0].rank for pile in view.piles for cards in pile for _ in cards)
        self._placed.update(rank for seat in view.targets for rank in self._held[seat])

    def odds(self, rank: Rank, seat: int) -> float:
        """In proportion to the cards of the rank that the seat may be expected to hold."""
        if rank in self._held[seat]:
            return float("inf")
        unknown = self._view.hand_sizes[seat] - len(self._held[seat])
        since = self._drawn[seat] - self._drawn_when_without.get((seat, rank), 0)
        return max(0, min(unknown, since)) * max(0, len(Suit) - self._placed[rank])

    def _note_without(self, seat: int, rank: Rank) -> None:
        self._held[seat].discard(rank)
        self._drawn_when_without[seat, rank] = self._drawn[seat]

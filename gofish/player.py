"""One player's hand and scoring pile."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gofish.cards import Card, Rank, by_rank
from gofish.deck import Deck
from gofish.messages import Request

HAND = 5  # cards dealt, and drawn into an empty hand
PAIR, BOOK = 2, 4  # cards in a set

Cards = tuple[Card, ...]


@dataclass(slots=True)
class Player:
    name: str
    set_size: int = PAIR
    hand: Cards = ()  # in order of rank
    pile: list[Cards] = field(default_factory=list)  # sets, the oldest first

    def request(self, card: Rank | Card | str, target: str) -> Request:
        return Request(card, self.name, target)

    def take(self, cards: Iterable[Card]) -> None:
        self.hand = tuple(sorted((*self.hand, *cards), key=by_rank))

    def draw(self, deck: Deck, count: int = 1) -> Cards:
        """So many cards, or all that are left."""
        cards = tuple(deck.draw() for _ in range(min(count, len(deck))))
        self.take(cards)
        return cards

    def give_up(self, rank: Rank) -> Cards:
        """Every card of the rank, which in a game of pairs is one at most."""
        return self._remove(self._holding(rank))

    def set_aside(self) -> list[Cards]:
        """Move every complete set to the pile, and return those."""
        sets = []
        for rank in dict.fromkeys(card.rank for card in self.hand):
            while len(held := self._holding(rank)) >= self.set_size:
                sets.append(self._remove(held[: self.set_size]))
        self.pile += sets
        return sets

    def _holding(self, rank: Rank) -> Cards:
        return tuple(card for card in self.hand if card.rank is rank)

    def _remove(self, cards: Cards) -> Cards:
        self.hand = tuple(card for card in self.hand if card not in cards)
        return cards

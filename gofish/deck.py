"""The face-down cards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from random import Random

from gofish.cards import PACK, Card
from gofish.errors import GoFishError


class Deck:
    """Cards from the top down: the given ones, or all 52 in order."""

    def __init__(self, cards: Iterable[Card | str] = PACK) -> None:
        self._cards: list[Card] = []
        self.add(*cards)

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(tuple(self._cards))

    @property
    def top(self) -> Card | None:
        return self._cards[0] if self._cards else None

    def draw(self) -> Card:
        if not self._cards:
            raise GoFishError("the deck is empty")
        return self._cards.pop(0)

    def add(self, *cards: Card | str) -> None:
        """Put them at the bottom."""
        self._cards += [card if isinstance(card, Card) else Card.parse(card) for card in cards]

    def shuffle(self, random: Random | None = None) -> None:
        (random or Random()).shuffle(self._cards)


def check_whole_pack(cards: Iterable[Card]) -> None:
    counts = Counter(cards)
    for card in PACK:
        if counts[card] != 1:
            fault = f"is there {counts[card]} times" if counts[card] else "is missing"
            raise GoFishError(f"a game needs 52 different cards, and the {card} {fault}")

"""Ranks, suits and cards, and their names both ways."""

from dataclasses import dataclass
from enum import StrEnum

from gofish.errors import GoFishError, quoted


class Rank(StrEnum):
    ACE = "ace"
    TWO = "two"
    THREE = "three"
    FOUR = "four"
    FIVE = "five"
    SIX = "six"
    SEVEN = "seven"
    EIGHT = "eight"
    NINE = "nine"
    TEN = "ten"
    JACK = "jack"
    QUEEN = "queen"
    KING = "king"

    @property
    def plural(self) -> str:
        return "sixes" if self is Rank.SIX else f"{self}s"

    @property
    def code(self) -> str:
        """As in a card's corner: "A", "2" to "10", "J", "Q" or "K"."""
        number = _NUMBERS[self]
        return str(number) if 2 <= number <= 10 else self.name[0]

    @classmethod
    def parse(cls, name: "str | Card") -> "Rank":
        """From "queen", "queens", "Q" or any name of one card, in any letter case."""
        card = name if isinstance(name, Card) else _CARDS.get(_plain(name))
        rank = card.rank if card else _RANKS.get(_plain(name))
        if rank is None:
            raise GoFishError(f"{quoted(name)} is not a rank, such as queens, Q or 7")
        return rank


class Suit(StrEnum):
    CLUBS = "clubs"
    DIAMONDS = "diamonds"
    HEARTS = "hearts"
    SPADES = "spades"

    @property
    def code(self) -> str:
        return self.name[0]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"["CDHS".index(self.code)]


@dataclass(frozen=True, slots=True)
class Card:
    rank: Rank
    suit: Suit

    def __post_init__(self) -> None:
        object.__setattr__(self, "rank", Rank.parse(self.rank))
        suit = _SUITS.get(_plain(self.suit))
        if suit is None:
            raise GoFishError(f"{quoted(self.suit)} is not a suit")
        object.__setattr__(self, "suit", suit)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return f"{self.rank} of {self.suit}"

    @property
    def code(self) -> str:
        return self.rank.code + self.suit.code

    @classmethod
    def parse(cls, name: str) -> "Card":
        """From "queen of hearts" or "QH", in any letter case."""
        card = _CARDS.get(_plain(name))
        if card is None:
            raise GoFishError(f"{quoted(name)} is not a card, such as queen of hearts or QH")
        return card


def by_rank(card: Card) -> tuple[int, Suit]:
    """The sort key of a hand: aces low."""
    return _NUMBERS[card.rank], card.suit


def _plain(name: object) -> str:
    return " ".join(name.casefold().split()) if isinstance(name, str) else ""


def _names(card: Card) -> list[str]:
    codes = [card.rank.code, "T"] if card.rank is Rank.TEN else [card.rank.code]
    return [
        *(code + suit for code in codes for suit in (card.suit.code, card.suit.symbol)),
        *(f"{rank} of {card.suit}" for rank in (card.rank, *codes)),
    ]


_NUMBERS = {rank: number for number, rank in enumerate(Rank, 1)}
_RANKS = {_plain(name): rank for rank in Rank for name in (rank, rank.plural, rank.code)}
_RANKS |= {"t": Rank.TEN, "deuce": Rank.TWO, "deuces": Rank.TWO}
_SUITS = {_plain(name): suit for suit in Suit for name in (suit, suit.code, suit.symbol)}
_CARDS: dict[str, Card] = {}  # bound before the pack is made, as making a card looks in it
PACK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)
_CARDS.update({_plain(name): card for card in PACK for name in _names(card)})

"""The cards as one member of a room may see them. A hidden card is only ever counted."""

from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import chain
from typing import Annotated

from pydantic import Field, PlainSerializer, PlainValidator

from billiards_vr.arcade.cards.card_table import CardTable
from billiards_vr.arcade.seats import SEATS
from gofish import Card, Rank
from gofish.cards import PACK, by_rank
from gofish.movements import DECK, Movement, Place, Zone

_BY_CODE = {card.code: card for card in PACK}


def _read(given: object) -> Card:
    if isinstance(given, Card):
        return given
    if isinstance(given, str) and given in _BY_CODE:
        return _BY_CODE[given]
    raise ValueError("a card is a code such as QH")


def _write(card: Card) -> str:
    return card.code


_Card = Annotated[Card, PlainValidator(_read), PlainSerializer(_write, when_used="json")]
_Cards = Annotated[tuple[_Card, ...], Field(max_length=len(PACK))]
_Count = Annotated[int, Field(ge=0, le=len(PACK))]
_Seat = Annotated[int, Field(ge=0, lt=SEATS)]
_Serial = Annotated[int, Field(ge=0, lt=2**31)]


class NoCards(StrEnum):
    TITLE = auto()  # no game has begun
    FELT = auto()  # players are being chosen


@dataclass(frozen=True)
class CardMotion:
    source: _Seat | None
    """A hand, or None for the deck."""
    destination: _Seat
    is_to_the_pile: bool
    count: _Count
    faces: _Cards
    """There are none if another player draws them."""

    @property
    def places(self) -> tuple[Place, Place]:
        source = DECK if self.source is None else Place(Zone.HAND, self.source)
        return source, Place(Zone.PILE if self.is_to_the_pile else Zone.HAND, self.destination)


@dataclass(frozen=True)
class CardLayout:
    seat: _Seat | None
    """The member's own. An onlooker has none."""
    hand: _Cards
    hand_sizes: Annotated[tuple[_Count, ...], Field(min_length=2, max_length=SEATS)]
    piles: Annotated[tuple[_Cards, ...], Field(max_length=SEATS)]
    books: bool

    def __post_init__(self) -> None:
        if len(self.piles) != len(self.hand_sizes) or (self.seat or 0) >= len(self.piles):
            raise ValueError("each seat must have a hand and a pile")
        if len(self.hand) != (0 if self.seat is None else self.hand_sizes[self.seat]):
            raise ValueError("the hand is not of its size")
        if any(len(pile) % (4 if self.books else 2) for pile in self.piles):
            raise ValueError("a pile holds only whole sets")
        if len(set(self.faces)) != len(self.faces):
            raise ValueError("a card is in two places")
        if sum(self.hand_sizes) + sum(map(len, self.piles)) > len(PACK):
            raise ValueError(f"there are over {len(PACK)} cards")

    @property
    def faces(self) -> tuple[Card, ...]:
        return (*self.hand, *chain(*self.piles))


@dataclass(frozen=True)
class SeenCards:
    layout: CardLayout
    moves: _Serial
    """Counts the motions, and the games."""
    motion: CardMotion | None
    """The one that led to this layout."""
    picked: Rank | None = None
    hovered: Annotated[tuple[Rank, ...], Field(max_length=len(Rank))] = ()


def layout_for(card_table: CardTable, seat: int | None) -> CardLayout:
    cards, seats = card_table.cards, range(card_table.seats)
    return CardLayout(
        seat=seat,
        hand=() if seat is None else tuple(sorted(cards[Place(Zone.HAND, seat)], key=by_rank)),
        hand_sizes=tuple(len(cards[Place(Zone.HAND, each)]) for each in seats),
        piles=tuple(tuple(cards[Place(Zone.PILE, each)]) for each in seats),
        books=card_table.set_size == 4,
    )


def motion_for(movement: Movement, seat: int | None) -> CardMotion:
    """A movement as one seat may see it. All see what is handed over or set aside."""
    destination, cards = movement.destination, movement.cards
    assert destination.seat is not None
    is_seen = movement.source != DECK or destination.seat == seat
    is_to_the_pile = destination.zone is Zone.PILE
    return CardMotion(
        movement.source.seat, destination.seat, is_to_the_pile, len(cards), cards if is_seen else ()
    )

"""Where cards went, for a host to animate. These name hidden cards: show a player only a view."""

from dataclasses import dataclass
from enum import Enum, auto

from gofish.player import Cards


class Zone(Enum):
    DECK = auto()
    HAND = auto()
    PILE = auto()


@dataclass(frozen=True, slots=True)
class Place:
    zone: Zone
    seat: int | None = None  # the deck has none


DECK = Place(Zone.DECK)


class Cause(Enum):
    DEAL = auto()
    PASS = auto()
    DRAW = auto()
    SET = auto()
    REFILL = auto()


@dataclass(frozen=True, slots=True)
class Movement:
    cards: Cards
    source: Place
    destination: Place
    cause: Cause

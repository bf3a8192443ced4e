"""Where each part of a playing card is in its texture. The script that paints it reads this too."""

from typing import NamedTuple

from gofish import Card, Rank, Suit

SHEET = 1024
CARD_PIXELS = 250
"""Across a card. A blank one has a margin round that, for its shadow."""

COURT = (Rank.JACK, Rank.QUEEN, Rank.KING)
INKS = {
    Suit.CLUBS: "#18181c",
    Suit.DIAMONDS: "#d01820",
    Suit.HEARTS: "#d01820",
    Suit.SPADES: "#18181c",
}


class Patch(NamedTuple):
    """In pixels from the top left."""

    x: int
    y: int
    width: int
    height: int


BLANK, BACK = Patch(0, 0, 288, 388), Patch(288, 0, 288, 388)
PIPS = {suit: Patch(576 + 112 * n, 0, 112, 112) for n, suit in enumerate(Suit)}
INDICES = {r: Patch(580 + 88 * (n % 5), 120 + 88 * (n // 5), 88, 88) for n, r in enumerate(Rank)}
FIGURES = {
    card: Patch(4 + 204 * (n % 5), 404 + 204 * (n // 5), 192, 192)
    for n, card in enumerate(Card(rank, suit) for rank in COURT for suit in Suit)
}
"""The upper half of each court card."""

"""The cards on one member's machine, which glides each motion that the room describes.

A card that the member cannot see has a stand-in: any card that is not seen elsewhere. When it is
turned up, the true card changes places with it.
"""

import random
from itertools import islice

from billiards_vr.arcade.cards.card_table import ON_SHOW, CardTable, Sprite, lifts_for
from billiards_vr.arcade.cards.seen import CardLayout, CardMotion, NoCards, SeenCards, layout_for
from gofish.cards import PACK
from gofish.movements import DECK, Cause, Movement


class CardsMirror:
    def __init__(self) -> None:
        self._seen: SeenCards | NoCards = NoCards.TITLE
        self._card_table: CardTable | None = None

    @property
    def picture(self) -> tuple[Sprite, ...]:
        if self._card_table:
            return self._card_table.sprites
        return ON_SHOW if self._seen is NoCards.TITLE else ()

    def show(self, seen: SeenCards | NoCards) -> None:
        before, self._seen, card_table = self._seen, seen, self._card_table
        if isinstance(seen, NoCards):
            self._card_table = None
            return
        if card_table and isinstance(before, SeenCards) and before.layout.seat == seen.layout.seat:
            if seen.motion and seen.moves == before.moves + 1:
                _glide(card_table, seen.motion)
            if layout_for(card_table, seen.layout.seat) == seen.layout:
                card_table.lift(lifts_for(seen.hovered, seen.picked))
                return
        self._card_table = _set_out(seen.layout)
        self._card_table.lift(lifts_for(seen.hovered, seen.picked))

    def advance(self, seconds: float) -> None:
        if self._card_table:
            self._card_table.advance(seconds)


def _set_out(layout: CardLayout) -> CardTable:
    faces = set(layout.faces)
    stand_ins = (card for card in PACK if card not in faces)
    hands = [
        layout.hand if seat == layout.seat else tuple(islice(stand_ins, size))
        for seat, size in enumerate(layout.hand_sizes)
    ]
    card_table = CardTable([*stand_ins], hands, layout.piles, layout.books, random.Random(0))
    card_table.turn_to(layout.seat or 0, is_shown=layout.seat is not None)
    return card_table


def _glide(card_table: CardTable, motion: CardMotion) -> None:
    """Play a motion. An impossible one is left out, and the cards are then set out afresh."""
    (source, destination), cards, faces = motion.places, card_table.cards, motion.faces
    if not (source in cards and destination in cards and 0 < motion.count <= len(cards[source])):
        return
    if source == destination or (motion.is_to_the_pile and motion.count != card_table.set_size):
        return
    if faces or source != DECK:
        piled = {card for pile in layout_for(card_table, None).piles for card in pile}
        if not len(faces) == len(set(faces) - piled) == motion.count:
            return
    if source == DECK:
        for depth, face in enumerate(faces, 1):
            card_table.swap(face, cards[DECK][-depth])
        faces = tuple(cards[DECK][: -motion.count - 1 : -1])
    else:
        for face in (face for face in faces if face not in cards[source]):
            card_table.swap(face, next(card for card in cards[source] if card not in faces))
    card_table.move(Movement(faces, source, destination, Cause.PASS))

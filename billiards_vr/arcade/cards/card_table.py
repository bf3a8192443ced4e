"""The cards as they are seen, which is a little behind the game, and gliding to catch up."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from billiards_vr.arcade.cards import spots
from billiards_vr.arcade.cards.spots import Spot
from billiards_vr.model.panels import Box
from gofish import Card, Rank
from gofish.cards import PACK, by_rank
from gofish.movements import DECK, Movement, Place, Zone

GLIDE_SECONDS = 0.45
_LIFT_SECONDS = 0.1


class Sprite(NamedTuple):
    card: Card | None
    """None is a back. So the picture itself holds no secret."""
    spot: Spot


ON_SHOW = tuple(
    Sprite(Card.parse(code), spot._replace(x=1.3 * spot.x, y=spot.y + 0.14, width=0.18))
    for code, spot in zip(
        ("7S", "7H", "JC", "QD", "KS"), spots.in_own_hand([0.0] * 5, is_shown=True), strict=True
    )
)
"""The fan of cards that is shown before any game."""


def lifts_for(hovered: Iterable[Rank], picked: Rank | None) -> dict[Rank, float]:
    return dict.fromkeys(hovered, 0.4) | ({picked: 1.0} if picked else {})


def _sprite(card: Card, spot: Spot) -> Sprite:
    return Sprite(card if spot.face_up > 0.5 else None, spot)


class _Glide(NamedTuple):
    start: Spot
    goal: Spot
    began: float
    seconds: float
    is_aloft: bool
    """It is changing hands, over all that lie still."""

    def spot_at(self, time: float) -> Spot:
        gone = (time - self.began) / self.seconds
        return self.start.toward(self.goal, gone * gone * (3 - 2 * gone))


class CardTable:
    def __init__(
        self,
        deck: Sequence[Card],
        hands: Sequence[Iterable[Card]],
        piles: Sequence[Iterable[Card]],
        books: bool,
        rng: random.Random,
    ) -> None:
        """The deck runs from the top down."""
        self.seats = len(hands)
        self.viewer = 0
        """The seat at the foot of the screen."""
        self.is_shown = False
        """Whether that seat's cards are face up."""
        self.cards: dict[Place, list[Card]] = {DECK: list(deck[::-1])}
        for seat, (hand, pile) in enumerate(zip(hands, piles, strict=True)):
            self.cards[Place(Zone.HAND, seat)] = list(hand)
            self.cards[Place(Zone.PILE, seat)] = list(pile)
        self.set_size = 4 if books else 2
        self.sprites: tuple[Sprite, ...] = ()
        """From the bottom up."""
        # Were a hidden hand sorted, where a card left it would tell what lay beside it.
        self._hidden_order = dict(zip(rng.sample(PACK, len(PACK)), range(len(PACK)), strict=True))
        self._lifts: Mapping[Rank, float] = {}
        self._time = 0.0
        self._goals: dict[Card, Spot] = {}
        self._glides: dict[Card, _Glide] = {}
        self._stack: list[tuple[Card, Sprite | _Glide]] = []  # from the top down
        self._stack_lasts = 0.0  # until a glide ends, or any begins
        self.settle()

    @property
    def is_moving(self) -> bool:
        return bool(self._glides)

    def hand(self, seat: int) -> list[Card]:
        is_seen = seat == self.viewer and self.is_shown
        order = by_rank if is_seen else self._hidden_order.__getitem__
        return sorted(self.cards[Place(Zone.HAND, seat)], key=order)

    def sets(self, seat: int) -> int:
        return len(self.cards[Place(Zone.PILE, seat)]) // self.set_size

    def box(self, seat: int, viewer: int) -> Box | None:
        """Where a seat is drawn across the table. None for the viewer's own."""
        order = (seat - viewer) % self.seats
        return spots.seat_box(order - 1, self.seats - 1) if order else None

    def turn_to(self, viewer: int, is_shown: bool) -> None:
        """Put a seat at the foot of the screen, at once, so that no hand is seen on its way."""
        if (viewer, is_shown) != (self.viewer, self.is_shown):
            self.viewer, self.is_shown, self._lifts = viewer, is_shown, {}
            self.settle()

    def settle(self) -> None:
        self._goals, self._glides = dict(self._spots()), {}
        self._stack_up()
        self._look()

    def take_back(self, movement: Movement) -> None:
        self._carry(movement.cards[::-1], movement.destination, movement.source)

    def move_unseen(self, movement: Movement) -> None:
        """Move cards with no glide, for a room, which draws nothing."""
        self._carry(movement.cards, movement.source, movement.destination)

    def swap(self, first: Card, second: Card) -> None:
        """Two cards exchange their faces, and nothing moves."""
        other = {first: second, second: first}
        for cards in self.cards.values():
            cards[:] = [other.get(card, card) for card in cards]
        self._hidden_order = {other.get(c, c): order for c, order in self._hidden_order.items()}
        self._goals = {other.get(card, card): goal for card, goal in self._goals.items()}
        self._glides = {other.get(card, card): glide for card, glide in self._glides.items()}
        self._stack_lasts = 0.0

    def move(self, movement: Movement) -> None:
        self.move_unseen(movement)
        self._glide(GLIDE_SECONDS, movement.cards)
        if movement.source != DECK:  # all may see what is handed over
            for card in movement.cards:
                if glide := self._glides.get(card):
                    self._glides[card] = glide._replace(start=glide.start._replace(face_up=1.0))

    def lift(self, lifts: Mapping[Rank, float]) -> None:
        if lifts != self._lifts:
            self._lifts = lifts
            self._glide(_LIFT_SECONDS)

    def advance(self, seconds: float) -> None:
        if self._glides:
            self._time += seconds
            if self._time >= self._stack_lasts:
                self._stack_up()
            self._look()

    def _carry(self, cards: tuple[Card, ...], source: Place, destination: Place) -> None:
        self.cards[source] = [card for card in self.cards[source] if card not in cards]
        self.cards[destination] += cards

    def _glide(self, seconds: float, aloft: tuple[Card, ...] = ()) -> None:
        goals = dict(self._spots())
        for card, goal in goals.items():
            if goal != self._goals[card]:
                before = self._glides.get(card)
                start = before.spot_at(self._time) if before else self._goals[card]
                is_aloft = card in aloft or bool(before and before.is_aloft)
                self._glides[card] = _Glide(start, goal, self._time, seconds, is_aloft)
        self._goals, self._stack_lasts = goals, 0.0

    def _stack_up(self) -> None:
        """Of the cards that lie still at one spot, only the uppermost can be seen."""
        glides = {c: g for c, g in self._glides.items() if self._time < g.began + g.seconds}
        places: dict[Card, Spot | _Glide] = dict(self._goals)
        for card, glide in glides.items():
            if glide.is_aloft:
                del places[card]  # which puts it last
            places[card] = glide
        uppermost = {place: card for card, place in places.items()}
        self._glides, self._stack = (
            glides,
            [
                (card, _sprite(card, place) if isinstance(place, Spot) else place)
                for card, place in reversed(places.items())
                if uppermost[place] is card
            ],
        )
        self._stack_lasts = min((g.began + g.seconds for g in glides.values()), default=0.0)

    def _look(self) -> None:
        # A card that lies just under another is left out, or their shadows would add up to black.
        uppermost: dict[Spot, Sprite] = {}
        for card, seen in self._stack:
            sprite = seen if isinstance(seen, Sprite) else _sprite(card, seen.spot_at(self._time))
            uppermost.setdefault(sprite.spot, sprite)
        self.sprites = tuple(reversed(uppermost.values()))

    def _spots(self) -> Iterator[tuple[Card, Spot]]:
        yield from zip(self.cards[DECK], spots.IN_THE_DECK, strict=False)
        for seat in range(self.seats):
            hand, pile = self.hand(seat), self.cards[Place(Zone.PILE, seat)]
            box = self.box(seat, self.viewer)
            yield from zip(pile, spots.on_a_pile(self.sets(seat), self.set_size, box), strict=True)
            if box:
                yield from zip(hand, spots.in_another_hand(len(hand), box), strict=True)
            else:
                lifts = [self._lifts.get(card.rank, 0.0) for card in hand]
                yield from zip(hand, spots.in_own_hand(lifts, self.is_shown), strict=True)

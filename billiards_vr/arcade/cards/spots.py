"""Where on the screen each card belongs."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from billiards_vr.model.panels import Box
from billiards_vr.model.space import Point
from gofish.cards import PACK

CARD_SHAPE = 1.4
"""A card's height, in widths."""

DECK = (-0.425, 0.0)
OWN_PILE = (0.428, -0.165)

_HAND_WIDTH, _DECK_WIDTH, _PILE_WIDTH, _SMALL_WIDTH = 0.135, 0.085, 0.075, 0.056
_FAN_LEVEL, _FAN_RADIUS, _FAN_SPAN, _WIDEST_STEP = -0.166, 1.9, 0.55, 0.082
_RAISED = 0.022
_SEAT_WIDTH = 0.31


class Spot(NamedTuple):
    x: float
    y: float
    width: float
    angle: float = 0.0
    """Radians clockwise."""
    face_up: float = 0.0
    """From 0 to 1, so that it can be turning over."""

    def toward(self, other: "Spot", share: float) -> "Spot":
        x, y, width, angle, face_up = self
        return Spot(
            x + (other.x - x) * share,
            y + (other.y - y) * share,
            width + (other.width - width) * share,
            angle + (other.angle - angle) * share,
            face_up + (other.face_up - face_up) * share,
        )


IN_THE_DECK = tuple(
    Spot(DECK[0] + rise, DECK[1] + rise, _DECK_WIDTH)
    for rise in (0.002 * (number // 9) for number in range(len(PACK)))
)
"""From the bottom up."""


def in_own_hand(lifts: Sequence[float], is_shown: bool) -> Iterator[Spot]:
    for along, lift in zip(_spread(len(lifts), _FAN_SPAN, _WIDEST_STEP), lifts, strict=True):
        angle, reach = along / _FAN_RADIUS, _FAN_RADIUS + lift * _RAISED
        y = _FAN_LEVEL - _FAN_RADIUS + reach * math.cos(angle)
        yield Spot(reach * math.sin(angle), y, _HAND_WIDTH, angle, float(is_shown))


def boxes_of_own_hand(count: int) -> Iterator[Box]:
    """The part of each card that the next leaves in view."""
    edges = [along - _HAND_WIDTH / 2 for along in _spread(count, _FAN_SPAN, _WIDEST_STEP)]
    for index, left in enumerate(edges):
        right = edges[index + 1] if index + 1 < count else left + _HAND_WIDTH
        yield Box(left, -0.28, right, _FAN_LEVEL + _HAND_WIDTH * CARD_SHAPE / 2 + _RAISED)


@cache
def seat_box(order: int, others: int) -> Box:
    """Of a seat across the table. They run from left to right, in the order of play."""
    x = list(_spread(others, 0.66, 0.42))[order]
    return Box(x - _SEAT_WIDTH / 2, 0.1, x + _SEAT_WIDTH / 2, 0.273)


@cache
def in_another_hand(count: int, seat: Box) -> tuple[Spot, ...]:
    x, y = seat.left + 0.097, seat.bottom + 0.074
    return tuple(
        Spot(x + along, y - 1.5 * along**2, _SMALL_WIDTH, 3 * along)
        for along in _spread(count, 0.115, 0.022)
    )


def pile_place(seat: Box) -> Point:
    return seat.right - 0.058, seat.bottom + 0.074


def on_a_pile(sets: int, size: int, seat: Box | None) -> Iterator[Spot]:
    """With no seat, it is the viewer's own."""
    (x, y), width = (pile_place(seat), _SMALL_WIDTH) if seat else (OWN_PILE, _PILE_WIDTH)
    for number in range(sets):
        untidiness = (0.0, 0.08, -0.07)[number % 3]
        for along in _spread(size, 0.6 * width, 0.4 * width):
            yield Spot(x + along, y, width, untidiness + 3 * along, 1.0)


def _spread(count: int, span: float, widest_step: float) -> Iterator[float]:
    step = min(widest_step, span / max(1, count - 1))
    return ((index - (count - 1) / 2) * step for index in range(count))

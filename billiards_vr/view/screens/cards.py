"""The felt and the playing cards. Each card is a few squares from one sheet."""

import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import numpy as np
from panda3d.core import CardMaker, Geom, GeomNode, NodePath

from billiards_vr.arcade.cards.card_table import Sprite
from billiards_vr.arcade.screen import SCREEN
from billiards_vr.model.space import Point
from billiards_vr.view.display import Display
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import colour, geom_node, quads
from billiards_vr.view.room import surface
from billiards_vr.view.screens import card_sheet
from billiards_vr.view.screens.card_sheet import BACK, BLANK, CARD_PIXELS, SHEET, Patch
from billiards_vr.view.shaders import shader
from gofish import Card, Rank
from gofish.cards import PACK

_WHITE = "#ffffff"
_COLUMN, _TOP_ROW = 0.155, 0.43  # of the pips, in card widths
_CORNER = -0.37


def _rows(*heights: float) -> list[Point]:
    return [(side * _COLUMN, height) for height in heights for side in (-1, 1)]


_FOUR, _SIX, _EIGHT = _rows(1, -1), _rows(1, 0, -1), _rows(1, 1 / 3, -1 / 3, -1)
_PIP_PLACES: dict[Rank, list[Point]] = {
    Rank.ACE: [(0, 0)],
    Rank.TWO: [(0, 1), (0, -1)],
    Rank.THREE: [(0, 1), (0, 0), (0, -1)],
    Rank.FOUR: _FOUR,
    Rank.FIVE: [*_FOUR, (0, 0)],
    Rank.SIX: _SIX,
    Rank.SEVEN: [*_SIX, (0, 0.5)],
    Rank.EIGHT: [*_SIX, (0, 0.5), (0, -0.5)],
    Rank.NINE: [*_EIGHT, (0, 0)],
    Rank.TEN: [*_EIGHT, (0, 2 / 3), (0, -2 / 3)],
}


class CardsView:
    camera: NodePath | None = None

    def __init__(self, bar: NodePath, scene: NodePath, window: Display) -> None:
        maker = CardMaker("felt")
        maker.set_frame(SCREEN.left, SCREEN.right, SCREEN.bottom, SCREEN.top)
        felt = scene.attach_new_node(maker.generate())
        felt.set_shader(shader("felt"))
        felt.set_shader_input(bar.get_shader_input("speckle"))
        felt.set_bin("background", 0)
        cards = scene.attach_new_node("cards")
        cards.set_shader(shader("card"))
        window.upload(sheet := surface("cards", window))
        cards.set_shader_input("sheet", sheet)
        Layer.MARKS.add_as_light(cards)
        self._geoms = {card: _geom(card) for card in (None, *PACK)}
        self._slots = [cards.attach_new_node(GeomNode("card")) for _ in PACK]
        for order, slot in enumerate(self._slots):
            slot.set_bin("fixed", order)
        self._shown: Sequence[Sprite] = ()

    def show(self, sprites: Sequence[Sprite]) -> None:
        before, self._shown = self._shown, sprites
        for slot, (old, new) in zip(self._slots, zip_longest(before, sprites), strict=False):
            if new is old:
                continue
            if not (new and old and new.card is old.card):
                slot.node().remove_all_geoms()
                if new:
                    slot.node().add_geom(self._geoms[new.card])
            if new and not (old and new.spot == old.spot):
                x, y, width, angle, face_up = new.spot
                across = width * max(0.02, abs(math.cos(math.pi * face_up)))
                slot.set_pos_hpr_scale(x, 0, y, 0, 0, math.degrees(angle), across, 1, width)


def _geom(card: Card | None) -> Geom:
    """Of width 1."""
    corners = [corner for square in _squares(card) for corner in _corners(*square)]
    return geom_node("card", np.array(corners), quads(len(corners) // 4)).modify_geom(0)


def _squares(card: Card | None) -> Iterator[tuple[Patch, Point, float, str]]:
    """Each has its middle and its width. A negative width turns it upside down."""
    yield BLANK if card else BACK, (0, 0), BLANK.width / CARD_PIXELS, _WHITE
    if card is None:
        return
    pip, ink = card_sheet.PIPS[card.suit], card_sheet.INKS[card.suit]
    for way in (1, -1):
        if card in card_sheet.FIGURES:
            yield card_sheet.FIGURES[card], (0, way * 0.25), way * 0.5, _WHITE
        yield card_sheet.INDICES[card.rank], (way * _CORNER, way * 0.535), way * 0.27, ink
        yield pip, (way * _CORNER, way * 0.32), way * 0.165, ink
    for x, y in _PIP_PLACES.get(card.rank, ()):
        size = 0.56 if card.rank is Rank.ACE else 0.235
        yield pip, (x, y * _TOP_ROW), size if y >= 0 else -size, ink


def _corners(patch: Patch, at: Point, width: float, paint: str) -> Iterator[tuple[float, ...]]:
    height = width * patch.height / patch.width
    for right, up in ((0, 0), (1, 0), (1, 1), (0, 1)):
        u, v = patch.x + right * patch.width, SHEET - patch.y - (1 - up) * patch.height
        place = at[0] + (right - 0.5) * width, 0, at[1] + (up - 0.5) * height
        yield *place, 0, 0, 0, *colour(paint), u / SHEET, v / SHEET

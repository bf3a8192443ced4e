"""One piece of what lies over the desktop's picture: round-cornered boxes, balls and words."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from panda3d.core import NodePath

from billiards_vr.model.balls import Ball, BallSet
from billiards_vr.model.space import Point
from billiards_vr.view.ball_icons import BallIcons
from billiards_vr.view.lettering import Label
from billiards_vr.view.palette import BACKING, CHALK
from billiards_vr.view.tiles import Tile, Vertex, draw_tiles, vertices_of

LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
"""How words are aligned, as the share of their width that lies left of their place."""
BOXES, BALLS, WORDS = range(3)
"""Their places in the "fixed" bin."""
ROUNDING = 0.4


class Plaque:
    """Its measures are in letters, with y upward. It is drawn afresh whenever it changes."""

    def __init__(self, parent: NodePath, order: int = 0) -> None:
        self.node = parent.attach_new_node("plaque")
        self.pixel = 1.0
        """The size of one, in letters."""
        self._order = order
        self._drawn = self.node.attach_new_node("drawn")
        self._words = self._drawn.attach_new_node("words")
        self._vertices: list[Vertex] = []
        self._labels: list[Label] = []
        with self.drawing(1.0):  # so that the warm-up has something to draw
            self.plate((0, 0), (1, 1))
            self.write("8", CHALK, 1.0, (0, 0))
        self.node.hide()

    @contextmanager
    def drawing(self, pixels_a_letter: float) -> Iterator[None]:
        """What is drawn within this takes the place of what was there."""
        self._drawn.remove_node()
        self._drawn = self.node.attach_new_node("drawn")
        self._words = self._drawn.attach_new_node("words")
        self._vertices, self._labels, self.pixel = [], [], 1 / pixels_a_letter
        yield
        draw_tiles(self._drawn, self._vertices, self._order + BOXES)
        for label in self._labels:
            label.fix()
        self._words.set_bin("fixed", self._order + WORDS)
        if len(self._labels) > 1:
            self._words.flatten_strong()  # into one draw call for each colour
        self.node.set_scale(pixels_a_letter)
        self.node.show()

    def place(self, x: float, y: float) -> None:
        """In pixels. Whole ones keep its thin lines sharp."""
        self.node.set_pos(round(x), 0, round(y))

    def box(
        self, centre: Point, size: Point, fill: str, rounding: float = 0.0, border: float = 0.0
    ) -> None:
        """None is thinner than a pixel. A border is of brass."""
        width, height = (max(side, self.pixel) for side in size)
        tile = Tile(fill, *centre, width, height, rounding=rounding)
        self._vertices += vertices_of(tile, self.pixel, border)

    def plate(self, centre: Point, size: Point, fill: str = BACKING) -> None:
        self.box(centre, size, fill, ROUNDING, border=max(0.07, self.pixel))

    def disc(self, centre: Point, radius: float, fill: str) -> None:
        self.box(centre, (2 * radius, 2 * radius), fill, radius)

    def balls(self, balls: BallSet, places: Mapping[Ball, Point], radius: float) -> None:
        if places:
            icons = BallIcons(self._drawn, balls)
            icons.node.set_bin("fixed", self._order + BALLS)
            icons.show(places, radius)

    def label(self, paint: str, size: float = 1.0, is_centred: bool = False) -> Label:
        """An empty one, to be filled and measured before it is put in its place."""
        self._labels.append(label := Label(self._words, paint, size=size, is_centred=is_centred))
        return label

    def write(
        self,
        words: str,
        paint: str,
        size: float,
        at: Point,
        align: float = MIDDLE,
        widest: float = math.inf,
    ) -> None:
        if words:
            label = self.label(paint, size)
            label.write(words, widest)
            put(label, (at[0] - align * label.extent[0], at[1]))


def put(label: Label, at: Point) -> None:
    """Place a label so that its first line's capitals are centred on that height."""
    size = label.node.get_sz()  # Panda3D shifts each letter by the font's margin
    label.node.set_pos(at[0] - 0.07 * size, 0, at[1] - 0.28 * size)

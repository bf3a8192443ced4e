"""Draws a form's widgets, in a node's x-z plane."""

from collections.abc import Sequence
from typing import NamedTuple

from panda3d.core import NodePath

from billiards_vr.model.panels import Box, Form, Look, Widget, Widgets
from billiards_vr.view import palette
from billiards_vr.view.controller_pictures import tiles
from billiards_vr.view.lettering import Label
from billiards_vr.view.palette import BACKING, CHALK, GOLD
from billiards_vr.view.plaque import put
from billiards_vr.view.tiles import Tile, Vertex, draw_tiles, vertices_of


class _Style(NamedTuple):
    ink: str
    fill: str | None = None
    rounding: float = 0.0
    border: float = 0.0
    is_centred: bool = True


_STYLES = {
    Look.WORDS: _Style(CHALK),
    Look.HEADING: _Style(GOLD),
    Look.FAINT: _Style(palette.FAINT),
    Look.CAPTION: _Style(CHALK, is_centred=False),
    Look.TOPIC: _Style(GOLD, is_centred=False),
    Look.PICTURE: _Style(CHALK),
    Look.PLATE: _Style(CHALK, BACKING, 0.014, 0.003),
    Look.BANNER: _Style(GOLD, BACKING, 0.014, 0.003),
    Look.BUTTON: _Style(CHALK, palette.BUTTON, 0.008),
    Look.CHOSEN: _Style(BACKING, GOLD, 0.008),
    Look.BOX: _Style(CHALK, palette.BOX, 0.004),
    Look.INSET: _Style(CHALK, palette.INSET, 0.004),
    Look.MARKED: _Style(CHALK, palette.MARKED, 0.004),
    Look.ALARM: _Style(CHALK, palette.OXBLOOD, 0.014),
}
_LIT = {Look.BUTTON: palette.LIT, Look.CHOSEN: CHALK}
_FRINGE = 0.003


class WidgetsView:
    """It takes four places in the "fixed" bin, from `order` on."""

    def __init__(self, parent: NodePath, order: int) -> None:
        self._node = parent.attach_new_node("tiles")
        self._order = order
        self._form: Form | None = None
        self._groups: dict[Widgets, NodePath] = {}
        self._lit: Sequence[Widget | None] = ()
        self._lights = self._node.attach_new_node("lights")
        self.show(Form(box := Box(0, 0, 1, 1), ((Widget(box, Look.BUTTON, "8", 1.0),),)), ())

    def show(self, form: Form, lit: Sequence[Widget | None]) -> bool:
        """Returns whether anything looks different."""
        lit = [widget for widget in lit if widget and widget.look in _LIT]
        is_new = form is not self._form and form != self._form
        self._form = form
        if is_new:
            old = self._groups
            self._groups = {g: old.pop(g) if g in old else self._draw(g) for g in set(form.groups)}
            for node in old.values():
                node.remove_node()
        elif lit == self._lit:
            return False
        self._lit = lit
        self._lights.remove_node()
        shown = [widget for widget in lit if widget and (not is_new or widget in form.widgets)]
        self._lights = self._shapes(self._node, shown, self._order + 2, is_lit=True)
        return True

    def _draw(self, group: Widgets) -> NodePath:
        node = self._node.attach_new_node("group")
        is_backed = any(widget.look is Look.PLATE for widget in group)
        self._shapes(node, group, self._order + (not is_backed))
        words = node.attach_new_node("words")
        for widget in group:
            if widget.words:
                style, (x, y) = _STYLES[widget.look], widget.box.centre
                x = x if style.is_centred else widget.box.left + 0.2 * widget.letters
                label = Label(words, style.ink, (x, y), widget.letters, style.is_centred)
                label.write(
                    widget.words, widest=0.96 * (widget.box.right - widget.box.left) - 0.004
                )
                put(label, (x, y))
                label.fix()
        words.set_bin("fixed", self._order + 3)
        if words.get_num_children() > 1:
            words.flatten_strong()  # into one draw call for each colour
        return node

    def _shapes(
        self, parent: NodePath, widgets: Sequence[Widget], order: int, is_lit: bool = False
    ) -> NodePath:
        vertices: list[Vertex] = []
        for box, look, _, _, _, picture in widgets:
            _, fill, rounding, border, _ = _STYLES[look]
            if fill:
                size = box.right - box.left, box.top - box.bottom
                tile = Tile(_LIT[look] if is_lit else fill, *box.centre, *size, 0.0, rounding)
                vertices += vertices_of(tile, _FRINGE, border)
            for tile in tiles(picture) if picture else ():
                vertices += vertices_of(_fitted(tile, box), _FRINGE)
        return draw_tiles(parent, vertices, order)


def _fitted(tile: Tile, square: Box) -> Tile:
    (x, y), (paint, u, v, width, height, turn, rounding) = square.centre, tile
    unit = square.right - x
    return Tile(
        paint, x + u * unit, y + v * unit, width * unit, height * unit, turn, rounding * unit
    )

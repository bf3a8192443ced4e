"""The name over someone's head, with a sign while they talk or are muted, and what they say.

Sizes are in letters. The shaders turn a tag to the eye, so a frame costs it nothing.
"""

from panda3d.core import NodePath, OmniBoundingVolume

from billiards_vr.ui.figures.keyframes import MOST_FIGURES
from billiards_vr.ui.figures.others import DrawnGuest
from billiards_vr.view.layers import OVERHEAD, Layer
from billiards_vr.view.lettering import Label
from billiards_vr.view.mesh import colour, sprites
from billiards_vr.view.palette import ALLOWED, BACKING, BORDER, CHALK, MUTED, REFUSED
from billiards_vr.view.plaque import put
from billiards_vr.view.shaders import define, shader, shader_array

_HEIGHT, _PADDING, _WIDEST = 1.5, 0.55, 11.0
_BUBBLE = _HEIGHT + 0.55  # the height of its foot
_IN_FRONT = -0.15  # of the plate
_PAINTS = {
    "ALLOWED": ALLOWED,
    "BACKING": BACKING,
    "BORDER": BORDER,
    "CHALK": CHALK,
    "REFUSED": REFUSED,
}
_FIGURES = define("MOST_FIGURES", MOST_FIGURES)


class TagPlates:
    """Everyone's, in one draw call."""

    def __init__(self, parent: NodePath) -> None:
        paints = (define(name, colour(paint)[:3]) for name, paint in _PAINTS.items())
        sizes = _FIGURES, define("HEIGHT", _HEIGHT), define("BUBBLE", _BUBBLE)
        node = sprites(parent, "plates", [(0.0,) * 10], shader("tag_plate", *sizes, *paints))
        node.set_instance_count(MOST_FIGURES)
        Layer.NAME_PLATES.blend(node)
        node.set_depth_write(True)  # so that the nearer of two tags covers the other's words
        node.hide(OVERHEAD)
        self.plates = shader_array(node, "plates", MOST_FIGURES)


class NameTag:
    def __init__(self, parent: NodePath, plates: TagPlates) -> None:
        self._node = node = parent.attach_new_node("name tag")
        node.node().set_bounds(OmniBoundingVolume())
        node.node().set_final(True)
        Layer.NAMES.take(node)
        self._whose, self._plates = shader_array(node, "whose", 1), plates.plates
        self._name, self._phrase = _Line(node, 0.0), _Line(node, _BUBBLE)

    def show(self, index: int, guest: DrawnGuest) -> None:
        """`index` is their place in the crowd's shader arrays."""
        name, ink = (f"{guest.name} (away)", MUTED) if guest.is_away else (guest.name, CHALK)
        halves = self._name.write(name, ink), self._phrase.write(guest.phrase, BACKING)
        self._whose[0] = (index, 0.0, 0.0, 0.0)
        self._plates[index] = (*halves, guest.is_talking, guest.is_muted)


class _Line:
    def __init__(self, parent: NodePath, foot: float) -> None:
        self._parent, self._foot = parent, foot
        self._label: Label | None = None
        self._written, self._half = ("", ""), 0.0

    def write(self, words: str, ink: str) -> float:
        """Returns half the width of the plate that they need."""
        if (words, ink) == self._written:
            return self._half
        if self._label:
            self._label.node.remove_node()
        self._written, self._label, self._half = (words, ink), None, 0.0
        if words:
            self._label = label = Label(self._parent, ink)
            label.write(words, _WIDEST)
            put(label, (0.0, self._foot + _HEIGHT / 2))
            label.node.set_y(_IN_FRONT)
            label.node.set_shader(shader("tag_words", _FIGURES))
            self._half = max(_HEIGHT / 2, label.extent[0] / 2 + _PADDING)
        return self._half

"""Text and flat shapes, for boards, panels and the screen. They lie in a node's x-z plane."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import lru_cache
from typing import Any

from panda3d.core import (
    NodePath,
    PandaNode,
    TextNode,
    TransparencyAttrib,
)

from billiards_vr.model.space import Point, Vec3
from billiards_vr.view.fonts import is_in_the_own_font, marked_up, own_font, shaping
from billiards_vr.view.mesh import Mesh, colour
from billiards_vr.view.shaders import shader


class Label:
    """`size` is a line's height, and `at` the middle, or the start, of the first baseline."""

    def __init__(
        self,
        parent: NodePath,
        paint: str,
        at: Point = (0.0, 0.0),
        size: float = 1.0,
        is_centred: bool = True,
    ) -> None:
        self._text = TextNode("label")
        self._text.font = own_font()
        self._text.align = TextNode.A_center if is_centred else TextNode.A_left
        self._words, self._is_shaped = "", False
        self._size = size
        self.node = parent.attach_new_node(self._text)
        self.node.set_shader(shader("lettering"))
        self.node.set_shader_input("paint", colour(paint))
        self.node.set_depth_write(False)  # or one letter's margin would cut into the next
        self.node.set_pos(at[0], 0, at[1])
        self.node.set_scale(size)

    @property
    def extent(self) -> tuple[float, float]:
        """The width and height that the text takes."""
        scale = self.node.get_sx()
        return self._text.get_width() * scale, self._text.get_height() * scale

    def write(self, words: str, widest: float = float("inf")) -> None:
        """Show one line, made smaller if it would be wider than `widest`."""
        if words != self._words:
            self._set(words)
            text = self._text  # `get_width` builds the letters
            width = text.get_width() if self._is_shaped else text.calc_width(text.get_wtext())
            self.node.set_scale(min(self._size, widest / max(width, 1e-6)))

    def wrap(self, words: str, size: float, widest: float) -> None:
        """Show as many lines as it takes."""
        self._text.wordwrap = widest / size
        self.node.set_scale(size)
        self._set(words)

    def fit(self, words: str, size: float, widest: float, tallest: float) -> None:
        """Wrap them, and make them smaller until they are no taller than `tallest`."""
        self.wrap(words, size, widest)
        while self.extent[1] > tallest:
            size *= 0.9
            self.wrap(words, size, widest)

    def fix(self) -> None:
        """Make it plain geometry, which can be merged with others and is not written again."""
        text = self._text
        if self._is_shaped or text.has_wordwrap():
            with shaping() if self._is_shaped else nullcontext():
                self.node.attach_new_node(text.generate())
        else:
            _line_of_letters(text.get_wtext(), text.align).copy_to(self.node)
        PandaNode("letters").replace_node(text)

    def _set(self, words: str) -> None:
        self._words = words
        # Panda3D reads control characters as markup.
        words = "".join(c if c >= " " or c == "\n" else " " for c in words)
        self._is_shaped = not is_in_the_own_font(words)
        self._text.set_wtext(marked_up(words) if self._is_shaped else words)
        if self._is_shaped:
            with shaping():
                self._text.force_update()


@lru_cache(maxsize=128)  # counts and buttons come round again, and several often at once
def _line_of_letters(words: str, align: Any) -> NodePath:
    text = TextNode("label")
    text.font, text.align = own_font(), align
    text.set_wtext(words)
    return NodePath(text.generate())


def flat_shapes(
    parent: NodePath, shapes: Sequence[tuple[Sequence[Point], str]], opacity: float = 1.0
) -> NodePath:
    """Unlit convex shapes, each drawn over the one before."""
    mesh = Mesh()
    for outline, paint in shapes:
        mesh.polygon([Vec3(x, 0.0, z) for x, z in outline], paint)
    node = mesh.attach(parent, "shapes", shader("flat"))
    node.set_shader_input("opacity", opacity)
    if opacity < 1.0:
        node.set_transparency(TransparencyAttrib.M_alpha)
    return node

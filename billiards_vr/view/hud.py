"""What lies over the desktop's picture: the crosshair, news, a line of hints and the help."""

from dataclasses import dataclass

from panda3d.core import Camera, GraphicsOutput, NodePath, OrthographicLens

from billiards_vr.table import polygons
from billiards_vr.view.lettering import CHALK, GOLD, SLATE, Label, flat_shapes


@dataclass(frozen=True)
class HudText:
    hint: str = ""
    notice: str = ""
    card: str = ""
    """Shown in the middle, in place of the crosshair."""


class Hud:
    """It is laid out in pixels, from the centre of the window."""

    def __init__(self, output: GraphicsOutput) -> None:
        root = NodePath("hud")
        root.set_depth_test(False)
        root.set_depth_write(False)
        root.set_bin("unsorted", 0)
        self._lens = OrthographicLens()
        self._lens.set_near_far(-1, 1)
        region = output.make_display_region()
        region.sort = 10
        region.camera = root.attach_new_node(Camera("hud", self._lens))
        dot = [(polygons.circle((0, 0), r, 16), paint) for r, paint in ((1, SLATE), (0.65, CHALK))]
        self._crosshair = flat_shapes(root, dot)
        self._hint, self._notice, self._card = (_Plate(root, c) for c in (CHALK, GOLD, CHALK))
        self._shown: tuple[HudText, tuple[int, int]] | None = None

    def show(self, text: HudText, size: tuple[int, int]) -> None:
        if (text, size) == self._shown:
            return
        self._shown = text, size
        width, height = size
        self._lens.set_film_size(width, height)
        letters = max(14.0, min(width / 48, height / 34))
        self._crosshair.set_scale(letters / 7)
        self._crosshair.hide() if text.card else self._crosshair.show()
        edge = height / 2 - letters / 2
        self._hint.show(text.hint, letters, (width, height / 5), level=-edge, hangs=0.0)
        self._notice.show(text.notice, letters * 1.15, (width, height / 5), level=edge, hangs=1.0)
        self._card.show(text.card, letters * 1.1, (width, height * 0.56), level=0.0, hangs=0.5)


class _Plate:
    """Text on a dark backing. It wraps, and then shrinks, to stay inside its room."""

    def __init__(self, root: NodePath, paint: str) -> None:
        self._node = root.attach_new_node("plate")
        square = polygons.rectangle(-0.5, -1.0, 0.5, 0.0)
        self._backing = flat_shapes(self._node, [(square, SLATE)], opacity=0.8)
        self._label = Label(self._node, paint)

    def show(
        self, words: str, size: float, room: tuple[float, float], level: float, hangs: float
    ) -> None:
        """`hangs` is the part of the plate that is below `level`."""
        if not words:
            self._node.hide()
            return
        while True:
            self._label.wrap(words, size, widest=max(size, room[0] - 2.5 * size))
            width, height = self._label.extent
            width, height = width + 1.5 * size, height + 0.6 * size
            if height <= room[1] or size < 2:
                break
            size *= 0.9
        self._label.node.set_z(-1.1 * size)
        self._backing.set_scale(width, 1.0, height)
        self._node.set_z(level + height * (1 - hangs))
        self._node.show()

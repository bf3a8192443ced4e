"""What lies over the desktop's picture: the crosshair, the news and a line of hints."""

from dataclasses import dataclass

from panda3d.core import Camera, GraphicsOutput, NodePath, OrthographicLens

from billiards_vr.table import polygons
from billiards_vr.view.lettering import CHALK, GOLD, SLATE, Plate, flat_shapes


@dataclass(frozen=True)
class HudText:
    hint: str = ""
    notice: str = ""
    has_crosshair: bool = False


class Hud:
    """It is laid out in pixels, from the centre of the window."""

    def __init__(self, output: GraphicsOutput) -> None:
        root = NodePath("hud")
        root.set_depth_test(False)
        root.set_depth_write(False)
        self._lens = OrthographicLens()
        self._lens.set_near_far(-1, 1)
        region = output.make_display_region()
        region.sort = 10
        region.camera = root.attach_new_node(Camera("hud", self._lens))
        dot = [(polygons.circle((0, 0), r, 16), paint) for r, paint in ((1, SLATE), (0.65, CHALK))]
        self._crosshair = flat_shapes(root, dot)
        self._hint, self._notice = Plate(root, CHALK), Plate(root, GOLD)
        self._shown: tuple[HudText, tuple[int, int]] | None = None

    def show(self, text: HudText, size: tuple[int, int]) -> None:
        if (text, size) == self._shown:
            return
        self._shown = text, size
        width, height = size
        self._lens.set_film_size(width, height)
        letters = max(14.0, min(width / 48, height / 34))
        self._crosshair.set_scale(letters / 7)
        self._crosshair.show() if text.has_crosshair else self._crosshair.hide()
        edge = height / 2 - letters / 2
        self._hint.show(text.hint, letters, (width, height / 5), level=-edge, hangs=0.0)
        self._notice.show(text.notice, letters * 1.15, (width, height / 5), level=edge, hangs=1.0)

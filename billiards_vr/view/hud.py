"""What lies over the desktop's picture: the crosshair, the message, the stroke and the hints."""

from dataclasses import replace

from panda3d.core import Camera, GraphicsOutput, NodePath, OrthographicLens

from billiards_vr.model import polygons
from billiards_vr.ui.hud import HudText
from billiards_vr.view.gauge import GAUGE_HEIGHT, GAUGE_WIDTH, StrokeGauge
from billiards_vr.view.lettering import Plate, flat_shapes
from billiards_vr.view.palette import BACKING, CHALK, GOLD


class Hud:
    """It is laid out in pixels, from the centre of the window."""

    def __init__(self, output: GraphicsOutput) -> None:
        self.root = root = NodePath("hud")
        root.set_depth_test(False)
        root.set_depth_write(False)
        self._lens = OrthographicLens()
        self._lens.set_near_far(-1, 1)
        region = output.make_display_region()
        region.sort = 10
        region.camera = root.attach_new_node(Camera("hud", self._lens))
        dot = [
            (polygons.circle((0, 0), r, 16), paint) for r, paint in ((1, BACKING), (0.65, CHALK))
        ]
        self._crosshair = flat_shapes(root, dot)
        self._hint, self._notice = Plate(root, CHALK), Plate(root, GOLD)
        self._status, self._stroke = Plate(root, CHALK), StrokeGauge(root)
        self._shown: tuple[HudText, tuple[int, int]] | None = None
        self._floor = 0.0  # the top of the hints

    def show(self, text: HudText, size: tuple[int, int]) -> None:
        if (text, size) == self._shown:
            return
        width, height = size
        letters = max(14.0, min(width / 48, height / 34))
        if not self._shown or (replace(self._shown[0], stroke=text.stroke), self._shown[1]) != (
            text,
            size,
        ):
            self._write(text, size, letters)
        self._shown = text, size
        scale = min(letters, width / (GAUGE_WIDTH + 1))
        self._stroke.show(text.stroke, text.grip, ((letters - width) / 2, self._floor), scale)

    def _write(self, text: HudText, size: tuple[int, int], letters: float) -> None:
        width, height = size
        self._lens.set_film_size(width, height)
        self._crosshair.set_scale(letters / 7)
        self._crosshair.show() if text.has_crosshair else self._crosshair.hide()
        edge, room = (height - letters) / 2, (width, height / 5)
        self._notice.show(text.notice, letters * 1.15, room, level=edge, hangs=1.0)
        self._floor = self._hint.show(text.hint, letters, room, -edge, 0.0) - edge + letters / 3
        level, beside = self._floor, width - (GAUGE_WIDTH + 1) * letters
        if beside < GAUGE_WIDTH * letters:  # then it goes above the gauge
            level, beside = level + (GAUGE_HEIGHT + 0.3) * letters, width
        self._status.show(
            text.status, letters * 0.9, (beside, height / 8), level, 0.0, (width - letters) / 2
        )

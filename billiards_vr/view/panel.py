"""Draws a panel. It shows through the room, so no furniture can hide it."""

import math
from collections.abc import Sequence

from panda3d.core import DepthTestAttrib, NodePath, RenderAttrib

from billiards_vr.controls.panels import Box, Mount, Panel
from billiards_vr.space import Pose, Rotation
from billiards_vr.table import polygons
from billiards_vr.view.lettering import Label, flat_shapes
from billiards_vr.view.mesh import set_pose
from billiards_vr.view.palette import BACKING, BORDER, BUTTON, CHALK, GOLD, LIT

FACING_THE_READER = Pose(rotation=Rotation.facing(-math.pi / 2))
"""Lettering is read from its own -y, and a reader faces +x."""

PANEL_ORDER = 20
"""In the "fixed" bin. What is drawn later can stand in front of a panel."""

_LETTERS, _SIGN, _TITLE = 0.039, 0.07, 0.062


class PanelView:
    def __init__(self, root: NodePath) -> None:
        self._node = root.attach_new_node("panel")
        self._node.set_attrib(DepthTestAttrib.make(RenderAttrib.M_always))
        self._face = self._node.attach_new_node("face")
        self._draw(Panel("Menu", ()))  # something to rehearse
        square = [(polygons.rectangle(0, 0, 1, 1), LIT)]
        self._lights = [flat_shapes(self._node, square) for _ in range(2)]
        for light in self._lights:
            light.set_bin("fixed", PANEL_ORDER + 1)

    def show(self, panel: Panel | None, mount: Mount | None, lit: Sequence[Box | None]) -> None:
        if panel is None or mount is None:
            self._node.hide()
            return
        if panel != self._panel:
            self._draw(panel)
        self._node.show()
        set_pose(self._node, mount.pose.place(FACING_THE_READER))
        self._node.set_scale(mount.width)
        for light, box in zip(self._lights, lit, strict=True):
            if box:
                light.show()
                light.set_pos(box.left, 0, box.bottom)
                light.set_scale(box.right - box.left, 1, box.top - box.bottom)
            else:
                light.hide()

    def _draw(self, panel: Panel) -> None:
        self._panel = panel
        self._face.remove_node()
        self._face = self._node.attach_new_node("face")
        left, bottom, right, top = box = panel.box
        edge = 0.005
        shapes = [
            (polygons.rectangle(left - edge, bottom - edge, right + edge, top + edge), BORDER),
            (polygons.rectangle(*box), BACKING),
            *((polygons.rectangle(*box), BUTTON) for cell, box in panel.cells() if cell.action),
        ]
        flat_shapes(self._face, shapes).set_bin("fixed", PANEL_ORDER)
        self._words = self._face.attach_new_node("words")
        self._write(panel.title, panel.title_box, GOLD, _TITLE)
        for cell, box in panel.cells():
            self._write(
                cell.words, box, CHALK, _SIGN if cell.words in ("+", "\u2013") else _LETTERS
            )
        self._words.flatten_strong()  # into one draw call for each colour

    def _write(self, words: str, box: Box, paint: str, size: float) -> None:
        x, y = box.centre
        label = Label(self._words, paint, (x, y - 0.33 * size), size)
        label.write(words, widest=box.right - box.left - 0.01)
        label.node.set_bin("fixed", PANEL_ORDER + 2)
        label.fix()

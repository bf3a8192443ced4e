"""Draws the menu's panel. It shows through the room, so no furniture can hide it."""

import math

from panda3d.core import DepthTestAttrib, NodePath, RenderAttrib

from billiards_vr.model.space import Pose, Rotation
from billiards_vr.ui.state import MenuState
from billiards_vr.view.mesh import set_pose
from billiards_vr.view.widgets import WidgetsView

FACING_THE_READER = Pose(rotation=Rotation.facing(-math.pi / 2))
"""Lettering is read from its own -y, and a reader faces +x."""

PANEL_ORDER = 20
"""In the "fixed" bin. What is drawn later can stand in front of a panel."""


class PanelView:
    def __init__(self, root: NodePath) -> None:
        self._node = root.attach_new_node("panel")
        self._node.set_attrib(DepthTestAttrib.make(RenderAttrib.M_always))
        self._widgets = WidgetsView(self._node, PANEL_ORDER)

    def show(self, menu: MenuState | None) -> None:
        if menu is None:
            self._node.hide()
            return
        self._node.show()
        self._widgets.show(menu.panel.form, menu.lit)
        set_pose(self._node, menu.mount.pose.place(FACING_THE_READER))
        self._node.set_scale(menu.mount.width)

"""One person's body."""

import math

from panda3d.core import NodePath

from billiards_vr.model.figures import FigureLook
from billiards_vr.model.space import Vec3
from billiards_vr.view.layers import OVERHEAD
from billiards_vr.view.skin import Skin

_ROAMING = 0.2  # how far the figure's bounds change before the scene graph is told


class FigureView:
    """It is hidden until it is given an opacity."""

    def __init__(self, parent: NodePath, look: FigureLook) -> None:
        self.node, self.look = parent.attach_new_node("figure"), look
        self._skin = Skin(self.node, look)
        self.bones = self._skin.bones
        self._bounds, self._is_seen = [math.inf] * 4, False
        self.node.hide()

    def set_bounds(self, hips: list[float]) -> None:
        """`hips` is their place, and a radius about it that holds the whole figure."""
        if math.dist(hips, self._bounds) > _ROAMING:
            self._bounds = hips
            self._skin.set_bounds(Vec3(*hips[:3]), hips[3] + 1.5 * _ROAMING)

    def set_appearance(self, opacity: float, is_talking: bool = False) -> None:
        self._skin.set_appearance(opacity, is_talking)
        if self._is_seen and not opacity:
            self.node.hide()
        elif opacity and not self._is_seen:
            self.node.show()
            self.node.hide(OVERHEAD)
        self._is_seen = opacity > 0

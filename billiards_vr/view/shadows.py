"""The soft shadows of the balls and the cue: one from each shade, and one from the whole room."""

from panda3d.core import NodePath, TransparencyAttrib

from billiards_vr.table.balls import Ball
from billiards_vr.table.dimensions import RAIL_HEIGHT
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import sprites
from billiards_vr.view.shaders import shader

_SHADES, _ROOM = (-1, 0, 1), 2
_CUE = len(Ball)


def draw_shadows(root: NodePath) -> None:
    """They follow the places that the balls' and the cue's views hand to the shaders."""
    casts = [(ball.number, light, 0.0) for ball in Ball for light in (*_SHADES, _ROOM)]
    casts += [(_CUE, shade, level) for shade in _SHADES for level in (0.0, RAIL_HEIGHT)]
    node = sprites(root, "shadows", [(*cast, *(0,) * 7) for cast in casts], shader("shadow"))
    node.set_transparency(TransparencyAttrib.M_alpha)
    node.set_depth_write(False)
    Layer.SHADOWS.take(node)

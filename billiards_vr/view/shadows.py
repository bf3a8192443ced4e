"""The soft shadows of the balls and the cue: one from each shade, and one from the whole room."""

from itertools import product

from panda3d.core import NodePath

from billiards_vr.model.equipment import NINE_FOOT, POOL_BALLS
from billiards_vr.model.table import TableSpec
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import sprites
from billiards_vr.view.shaders import shader

_SHADES, _ROOM = (-1, 0, 1), 2
_LEVELS = (0.0, NINE_FOOT.rail_height)
_CUE = len(POOL_BALLS)


def draw_shadows(root: NodePath, table: TableSpec) -> None:
    """They follow the places that the balls' and the cue's views hand to the shaders."""
    casts = [
        *product(range(len(POOL_BALLS)), (*_SHADES, _ROOM), _LEVELS),
        *product([_CUE], _SHADES, _LEVELS),
    ]
    node = sprites(root, "shadows", [(*cast, *(0,) * 7) for cast in casts], shader("shadow"))
    Layer.SHADOWS.blend(node)

"""The soft shadows of the balls and the cue: one from each shade, and one from the whole room."""

from itertools import product

from panda3d.core import NodePath

from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import RAIL_HEIGHT
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import sprites
from billiards_vr.view.shaders import shader

_SHADES, _ROOM = (-1, 0, 1), 2
_LEVELS = (0.0, RAIL_HEIGHT)
_CUE = len(Ball)


def draw_shadows(root: NodePath) -> None:
    """They follow the places that the balls' and the cue's views hand to the shaders."""
    casts = [
        *product(range(len(Ball)), (*_SHADES, _ROOM), _LEVELS),
        *product([_CUE], _SHADES, _LEVELS),
    ]
    node = sprites(root, "shadows", [(*cast, *(0,) * 7) for cast in casts], shader("shadow"))
    Layer.SHADOWS.blend(node)

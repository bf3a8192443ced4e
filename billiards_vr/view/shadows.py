"""The soft shadows of the balls and the cue: one from each shade, and one from the whole room."""

from itertools import product

from panda3d.core import NodePath

from billiards_vr.model.table import TableSpec
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import sprites
from billiards_vr.view.shaders import define, shader

_SHADES, _ROOM = (-1, 0, 1), 2


def draw_shadows(root: NodePath, table: TableSpec) -> None:
    """They follow the places that the balls' and the cue's views hand to the shaders."""
    count, levels = len(table.balls), (0.0, table.rail_height)
    of_the_balls = product(range(count), (*_SHADES, _ROOM), levels)
    of_the_cue = product([count], _SHADES, levels)
    rows = [(*cast, *(0,) * 7) for cast in (*of_the_balls, *of_the_cue)]
    Layer.SHADOWS.blend(sprites(root, "shadows", rows, shader("shadow", define("BALLS", count))))

"""Boxes with round corners, in a node's x-z plane. Panels and the HUD are made of them."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath, TransparencyAttrib

from billiards_vr.view.mesh import colour, geom_node, quads
from billiards_vr.view.palette import BORDER
from billiards_vr.view.shaders import define, shader

Vertex = tuple[float, ...]
"""As tile.vert reads it."""

_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Tile(NamedTuple):
    """A box. Unless it is told otherwise, its corners are as round as they can be."""

    paint: str
    x: float
    y: float
    width: float
    height: float
    turn: float = 0.0
    """Degrees anticlockwise."""
    rounding: float = 1.0


def vertices_of(tile: Tile, fringe: float, border: float = 0.0) -> Iterator[Vertex]:
    """`fringe` is the room beyond its edge, in which the edge is smoothed."""
    paint, x, y, width, height, turn, rounding = tile
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    shape = width / 2, height / 2, rounding, *colour(paint)[:3], border
    for right, up in _CORNERS:
        u, v = right * (width / 2 + fringe), up * (height / 2 + fringe)
        yield x + u * cos - v * sin, 0, y + u * sin + v * cos, *shape, u, v


def draw_tiles(parent: NodePath, vertices: Sequence[Vertex], order: int) -> NodePath:
    """In one draw call, at that place in the "fixed" bin."""
    if not vertices:
        return parent.attach_new_node("tiles")
    node = parent.attach_new_node(geom_node("tiles", np.array(vertices), quads(len(vertices) // 4)))
    node.set_shader(shader("tile", define("BORDER", colour(BORDER)[:3])))
    node.set_transparency(TransparencyAttrib.M_alpha)
    node.set_bin("fixed", order)
    return node

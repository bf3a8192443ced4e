"""The soft shadows of what moves: one from each shade, and one from the whole room."""

from collections.abc import Iterable
from itertools import chain, product

from panda3d.core import NodePath

from billiards_vr.model.table import TableSpec
from billiards_vr.ui.figures.rows import HIGH_RODS, LOW_RODS
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import sprites
from billiards_vr.view.shaders import define, shader, shader_rows

MOST_RODS = HIGH_RODS + LOW_RODS
"""For one figure."""

_SHADES, _ROOM = (-1, 0, 1), 2
_ON_THE_RUG = 0.005


def draw_shadows(root: NodePath, table: TableSpec) -> None:
    """Add the balls' and cues' shadows, which follow what their views give the shaders."""
    count, levels = len(table.balls), (0.0, table.rail_height)
    of_the_balls = product(range(count), (*_SHADES, _ROOM), levels)
    of_the_cues = product((count, count + 1), _SHADES, levels)
    _draw(root, chain(of_the_balls, of_the_cues), count)


class RodShadows:
    """A rod has round ends, and stands for a limb or a cue."""

    def __init__(
        self,
        parent: NodePath,
        table: TableSpec,
        on_the_table: int,
        on_the_floor: int = 0,
        figures: int = 1,
    ) -> None:
        # A whole crowd's rods leave no room for the balls in the 256 rows that a shader is sure of.
        first = len(table.balls) if figures == 1 else 1
        high = range(first, first + on_the_table)
        low = range(high.stop, high.stop + on_the_floor)
        casts = chain(
            product(high, _SHADES, (0.0, table.rail_height)),
            product(low, [_ROOM], [table.floor + _ON_THE_RUG]),
        )
        self.node = _draw(parent, casts, first, figures)
        self.ends = shader_rows(self.node, "rod_ends", 2 * MOST_RODS * figures)
        """Two rows for each rod: a place and a radius. What is written here is drawn."""
        if figures > 1:
            self.node.set_instance_count(figures)


def _draw(
    parent: NodePath, casts: Iterable[tuple[float, ...]], balls: int, figures: int = 1
) -> NodePath:
    rods = define("MOST_RODS", MOST_RODS), define("ROD_ENDS", 2 * MOST_RODS * figures)
    program = shader("shadow", define("BALLS", balls), *rods)
    node = sprites(parent, "shadows", [(*cast, *(0,) * 7) for cast in casts], program)
    Layer.SHADOWS.blend(node)
    return node

"""The visible table, drawn from the very solids that the balls collide with."""

from collections.abc import Iterator

from panda3d.core import NodePath

from billiards_vr.space import Point, Vec3
from billiards_vr.table import polygons
from billiards_vr.table.dimensions import (
    HALF_LENGTH,
    HALF_WIDTH,
    HOLE_RADIUS,
    LENGTH,
    OUTER_HALF_LENGTH,
    OUTER_HALF_WIDTH,
    RAIL_HEIGHT,
    SIGHT_SETBACK,
)
from billiards_vr.table.pockets import pocket_near
from billiards_vr.table.solids import FOOTPRINT, Part, Solid, table_solids
from billiards_vr.view.mesh import Mesh
from billiards_vr.view.room import DARK_WOOD
from billiards_vr.view.shaders import shader

_CLOTH, _CUSHION, _RAIL, _LINER, _PEARL = "#17754e", "#126342", "#5e3018", "#241c18", "#e6dcc4"


def draw_table(root: NodePath) -> None:
    cloth, wood = Mesh(), Mesh()
    for solid in table_solids():
        match solid.part:
            case Part.CUSHION:
                cloth.loft(solid.rings, _CUSHION)
            case Part.SLATE:
                cloth.polygon(solid.rings[-1], _CLOTH)
                _exposed_sides(wood, solid)
            case Part.RAIL:
                wood.polygon(solid.rings[-1], _RAIL)
                _exposed_sides(wood, solid)
            case _:
                wood.loft(solid.rings, DARK_WOOD)
    for place in _sights():
        disc = polygons.circle(place, 0.007, sides=12)
        wood.polygon([Vec3(x, y, RAIL_HEIGHT + 3e-4) for x, y in disc], _PEARL)
    cloth.attach(root, "cloth", shader("surface", "CLOTH"))
    wood.attach(root, "table", shader("surface", "POLISHED"))
    root.set_shader_input("table_half_size", (OUTER_HALF_LENGTH, OUTER_HALF_WIDTH))


def _exposed_sides(mesh: Mesh, solid: Solid) -> None:
    """The pockets' walls and the table's outside. Faces between blocks would show as seams."""
    low, high = solid.rings
    for index in range(len(low)):
        a, b = low[index - 1], low[index]
        if all(pocket_near(corner.plan, HOLE_RADIUS + 1e-3) for corner in (a, b)):
            paint = _LINER
        elif polygons.distance(FOOTPRINT, a.toward(b, 0.5).plan) > -1e-6:
            paint = _RAIL
        else:
            continue
        mesh.polygon((a, b, high[index], high[index - 1]), paint)


def _sights() -> Iterator[Point]:
    for side in (-1, 1):
        for eighths in (-3, -2, -1, 1, 2, 3):
            yield eighths * LENGTH / 8, side * (HALF_WIDTH + SIGHT_SETBACK)
        for eighths in (-1, 0, 1):
            yield side * (HALF_LENGTH + SIGHT_SETBACK), eighths * LENGTH / 8

"""A table, from its TableSpec. The cushions are made from the solids that the balls hit."""

import math
from functools import partial
from itertools import product

import numpy as np

from billiards_vr.model import polygons
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.solids import Part, Solid, leg_places, table_solids
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.view.materials import Material
from model import Appearance, Light, Model
from pub.joinery import along_a_wall, panelling
from pub.looks import BAIZE, BRASS, IVORY, MAHOGANY
from pub.pockets import RAIL_UNDERSIDE, pocket, rim
from shapes import Array, Profile, Shape, about, arc, box, join, lathe, moulding, plate, sheet, unit

_QUARTERS = tuple(product((1, -1), repeat=2))  # the table is the foot-left quarter, mirrored
_ROUNDING = 0.0012  # how far back from a cushion's edges their rounding starts
_BULLNOSE, _CORNER_RADIUS = 0.014, 0.075
_BODY_UNDERSIDE = -0.235
_APRON_SETBACK = 0.035  # behind the cushions' backs
_SIGHT_SETBACK = 0.0937  # behind the nose
_RAIL = MAHOGANY.tinted("#683220")

_LOWER_EDGE: Profile = (
    (-0.016, RAIL_UNDERSIDE), (0.002, RAIL_UNDERSIDE), *arc((0.004, -0.028), 0.008, -70, 70, 4),
    (0.002, -0.016), (0.003, -0.004), (0.009, 0.008),
)  # fmt: skip
_LEG: Profile = (
    (0.066, 0.03), (0.076, 0.045), (0.07, 0.062), (0.048, 0.075), (0.044, 0.09), (0.058, 0.1),
    (0.058, 0.112), (0.046, 0.122), (0.05, 0.16), (0.064, 0.22), (0.086, 0.28), (0.099, 0.32),
    (0.1, 0.35), (0.088, 0.378), (0.06, 0.396), (0.055, 0.41), (0.064, 0.42), (0.082, 0.428),
    (0.084, 0.442), (0.07, 0.452),
)  # fmt: skip


def pool_table(model: Model, table: TableSpec) -> None:
    _bed(model, table)
    for solid in table_solids(table):
        if solid.part is Part.CUSHION:
            model.add(_cushion(solid), BAIZE, 3.5, 0.84)
    for x, y in leg_places(table):
        _leg(model.at(x, y, table.floor), table.height + _BODY_UNDERSIDE)
    _rails(model, table)
    _sights(model, table)
    for hole in table.holes.values():
        pocket(model, table, hole)
    _body(model, table)
    _side_lights(model, table)
    chalk = box(about(0.023), about(0.023), (0, 0.021), 0.002, omit="-z").at(z=table.rail_height)
    x, y = table.bed[2]
    for a, b, turn in ((table.head_string - 0.165, y + 0.07, 20), (x + 0.07, 0.235 - y, 55)):
        model.add(chalk.turned(z=turn).at(a, b), Appearance(Material.PAINT, "#2f66b4"), 3)


def _side_lights(model: Model, table: TableSpec) -> None:
    """Without them, its carving is lost in the dark."""
    end, side = table.half_size[0] + 1.43, table.half_size[1] + 1.365
    for x, y in ((0, -side), (0, side), (-end, 0), (end, 0)):
        aim = Vec3(-x, -y, -0.7)
        model.light(Light(Vec3(x, y, 0.0), 2.6 if x else 4.0, "#ffd8b0", aim=aim, panel=(2.0, 0.3)))


def _bed(model: Model, table: TableSpec) -> None:
    outline: Profile = table.bed
    if table.holes:
        side, corner = table.holes[Pocket.SIDE_LEFT], table.holes[Pocket.FOOT_LEFT]
        radius = table.hole_radius
        start, end = rim(table, corner, radius)
        quarter = np.array(
            arc(corner, radius, start + 360, end, 16)
            + arc(side, radius, rim(table, side, radius)[0], -90, 8)
        )
        half = np.vstack((quarter, quarter[-2::-1] * (-1, 1)))
        outline = [*half, *-half]
    cover = partial(_is_under_a_cushion, table)
    model.add(plate(outline), BAIZE, 3.0, stain=partial(_wear, table), cover=cover)
    for x, y in (table.head_spot, table.foot_spot):
        spot = plate(arc((x, y), 0.006, 0, 337.5, 15)).at(z=2e-4)
        model.add(spot, BAIZE.tinted("#b4d0b8"))


def _is_under_a_cushion(table: TableSpec, u: Array, v: Array) -> Array:
    x, y = u - table.bed[2][0], v - table.bed[2][1]
    found = np.zeros(x.shape, bool)
    for solid in table_solids(table):
        if solid.part is Part.CUSHION:
            edges = polygons.edges(tuple(corner.plan for corner in solid.rings[0]))
            sides = [(c - a) * (y - b) - (d - b) * (x - a) for (a, b), (c, d) in edges]
            found |= np.min(sides, axis=0) >= 0
    return found


def _wear(table: TableSpec, u: Array, v: Array) -> Array:
    """Paler tracks where balls run most: the break's line, the rack, and along the cushions."""
    (half_length, half_width), foot = table.half_size, table.foot_spot[0]
    x, y = u - table.bed[2][0], v - table.bed[2][1]
    from_a_cushion = np.minimum(half_length - np.abs(x), half_width - np.abs(y))
    pale = 0.1 * np.exp(-(((from_a_cushion - table.balls.radius) / 0.007) ** 2))
    pale += 0.09 * np.exp(-((y / (0.012 + 0.02 * (foot - x).clip(0))) ** 2) - (x / foot) ** 8)
    rng, far_x, far_y = np.random.default_rng(2), half_length - 0.07, half_width - 0.055
    for a, b, size in rng.uniform((-far_x, -far_y, 0.003), (far_x, far_y, 0.007), (46, 3)):
        pale += rng.uniform(0.04, 0.2) * np.exp(-((x - a) ** 2 + (y - b) ** 2) / size**2)
    # The overhang's shadow is deepened, so that a player sees just where the cushion begins.
    shadow = 0.45 * np.exp(-((from_a_cushion.clip(0) / 0.009) ** 2))
    for a, b in table.holes.values():
        shadow *= ((np.hypot(x - a, y - b) - 0.08) / 0.05).clip(0, 1)
    return np.asarray((1 + pale[..., None] * (3.0, 0.6, 1.2)) * (1 - shadow[..., None]))


def _cushion(solid: Solid) -> Shape:
    rings = np.roll(solid.rings, -1, axis=1)  # from one jaw's back round to the other's
    grid = _rounded(_rounded(rings).swapaxes(0, 1))
    behind = sheet(grid[[-1, 0]])  # its ends overhang the pockets
    return sheet(grid) + behind + plate(grid[:, -1, :2].tolist()).at(z=rings[-1, 0, 2])


def _rounded(rows: Array) -> Array:
    """Each inner row becomes three, which turn its corner."""

    def toward(row: Array, other: Array) -> Array:
        gap = np.linalg.norm(other - row, axis=-1, keepdims=True)  # short, on a curved jaw
        return np.asarray(row + unit(other - row) * np.minimum(_ROUNDING, gap / 3))

    rounded = [rows[0]]
    for before, row, after in zip(rows, rows[1:], rows[2:], strict=False):
        a, b = toward(row, before), toward(row, after)
        rounded += [a, (a + b) / 4 + row / 2, b]
    return np.array([*rounded, rows[-1]])


def _rails(model: Model, table: TableSpec) -> None:
    x, y = (half - _BULLNOSE for half in table.outer_half_size)
    bend = arc((x - _CORNER_RADIUS, y - _CORNER_RADIUS), _CORNER_RADIUS, 0, 90, 8)
    long, short = _inner_edges(table)
    long_top = plate([*long, *bend[4:], (0, y)])
    end = np.array([*short, *bend[4::-1]])
    end_top = plate([*end, *end[::-1] * (1, -1)])
    tops = [long_top.scaled(*quarter) for quarter in _QUARTERS] + [end_top, end_top.scaled(-1)]
    bullnose = arc((0, table.rail_height - _BULLNOSE), _BULLNOSE, -25, 90, 5)
    edge = moulding((*_LOWER_EDGE, *bullnose), [(x, 0), *bend, (0, y)])
    for top in tops:
        model.add(top.at(z=table.rail_height), _RAIL, 3)
        model.add(top.inside_out().at(z=RAIL_UNDERSIDE + 0.001), MAHOGANY, 0.3)
    model.add(join(edge.scaled(*quarter) for quarter in _QUARTERS), _RAIL, 3)


def _inner_edges(table: TableSpec) -> tuple[Profile, Profile]:
    """Of the long rail and the short one, each as far as the mitre at the foot-left corner."""
    if not table.holes:
        x, y = table.bed[2]
        return [(0, y), (x, y)], [(x, y)]
    side, corner = table.holes[Pocket.SIDE_LEFT], table.holes[Pocket.FOOT_LEFT]
    radius = table.hole_radius + 0.002  # the leather covers the cut
    start, end = rim(table, corner, radius)
    round_the_side = arc(side, radius, 90, rim(table, side, radius)[0], 8)
    return round_the_side + arc(corner, radius, end, 45, 8), arc(corner, radius, start, 45, 8)


def _sights(model: Model, table: TableSpec) -> None:
    diamond = plate([(0.007, 0), (0, 0.012), (-0.007, 0), (0, -0.012)])
    sight = diamond.at(z=table.rail_height + 3e-4)
    x, y = (half + _SIGHT_SETBACK for half in table.half_size)
    for way in (-1, 1):
        for eighths in range(-3, 4):
            if eighths or not table.holes:
                model.add(sight.at(eighths * table.length / 8, way * y), IVORY)
        for quarters in (-1, 0, 1):
            model.add(sight.turned(z=90).at(way * x, quarters * table.width / 4), IVORY)


def _body(model: Model, table: TableSpec) -> None:
    """An apron runs between each two bags. With no pockets, the four meet at the corners."""
    x, y = (half + _APRON_SETBACK for half in table.bed[2])
    middles, length, width, (core_x, core_y) = [0.0], 2 * x, 2 * y, table.half_size
    if table.holes:
        (corner_x, corner_y), radius = table.holes[Pocket.FOOT_LEFT], table.hole_radius
        middles = [corner_x / 2, -corner_x / 2]
        length, width = corner_x - 2 * radius - 0.006, 2 * (corner_y - radius) - 0.006
        core_x, core_y = corner_x - radius - 0.008, corner_y - radius - 0.002
    aprons = [(Vec3(middle, b * y), 90 * b, length) for middle, b in product(middles, (1, -1))]
    aprons += [(Vec3(a * x), 90 - 90 * a, width) for a in (1, -1)]
    bead = ((-0.06, 0), (0.008, 0), (0.014, 0.008), (0.008, 0.018), (0, 0.024))
    for place, facing, span in aprons:
        apron = model.placed(Pose(place, Rotation.facing(math.radians(facing))))
        up = _BODY_UNDERSIDE, RAIL_UNDERSIDE
        panelling(apron, MAHOGANY, about(span), up, pitch=1.2, stile=0.03)
        apron.add(along_a_wall(bead, about(span)).at(z=up[0]), MAHOGANY, 2)
        backing = about(span if table.holes else span - 0.04)  # clear of the next apron's panels
        apron.add(box((-0.12, 0), backing, (up[0] + 0.003, up[1]), omit="-x +x +z"), MAHOGANY)
    core = box(about(2 * core_x), about(2 * core_y), (_BODY_UNDERSIDE + 0.007, -0.01), omit="+z")
    model.add(core, MAHOGANY, 0.4)


def _leg(model: Model, height: float) -> None:
    model.add(lathe(((0.06, 0), (0.068, 0.004), (0.068, 0.024), (0.06, 0.031)), 24), BRASS, 2)
    model.add(lathe(_LEG, 24), MAHOGANY, 2)
    block = box(about(0.175), about(0.175), (_LEG[-1][1] - 0.002, height + 0.01), 0.008)
    model.add(block, MAHOGANY, 1.5)

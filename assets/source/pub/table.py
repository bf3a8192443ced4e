"""The pool table. Its cushions and pockets are made from the solids that the balls collide with."""

import math
from itertools import product

import numpy as np

from billiards_vr.model.dimensions import (
    FLOOR,
    FOOT_SPOT,
    HALF_LENGTH,
    HALF_WIDTH,
    HEAD_SPOT,
    HOLE_RADIUS,
    LENGTH,
    OUTER_HALF_LENGTH,
    OUTER_HALF_WIDTH,
    POCKET_DEPTH,
    RAIL_HEIGHT,
    SIGHT_SETBACK,
)
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.solids import BED, Part, Solid, table_solids
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.view.materials import Material
from model import Light, Look, Model
from pub.joinery import along_a_wall, panelling
from pub.looks import BAIZE, BRASS, IVORY, MAHOGANY, TAN
from shapes import (
    Array,
    Profile,
    Shape,
    Span,
    about,
    arc,
    ball,
    box,
    join,
    lathe,
    moulding,
    plate,
    sheet,
    unit,
)

_BED_X, _BED_Y = BED[2]
_CORNER, _SIDE = Pocket.FOOT_LEFT.centre, Pocket.SIDE_LEFT.centre
_QUARTERS = tuple(product((1, -1), repeat=2))  # the table is the foot-left quarter, mirrored
_ROUNDING = 0.0012  # how far back from a cushion's edges their rounding starts
_BULLNOSE, _CORNER_RADIUS = 0.014, 0.075
_RAIL_UNDERSIDE, _BODY_UNDERSIDE = -0.036, -0.235
_COLLAR = 0.019
_RAIL = MAHOGANY.tinted("#683220")
_WELL = Look(Material.LEATHER, TAN.tint)  # a shine would lighten its depths
_BAG = Look(Material.LEATHER, "#482c1a", 0.1)

_EDGE: Profile = (
    (-0.016, _RAIL_UNDERSIDE), (0.002, _RAIL_UNDERSIDE), *arc((0.004, -0.028), 0.008, -70, 70, 4),
    (0.002, -0.016), (0.003, -0.004), (0.009, 0.008),
    *arc((0, RAIL_HEIGHT - _BULLNOSE), _BULLNOSE, -25, 90, 5),
)  # fmt: skip
_LEG: Profile = (
    (0.066, 0.03), (0.076, 0.045), (0.07, 0.062), (0.048, 0.075), (0.044, 0.09), (0.058, 0.1),
    (0.058, 0.112), (0.046, 0.122), (0.05, 0.16), (0.064, 0.22), (0.086, 0.28), (0.099, 0.32),
    (0.1, 0.35), (0.088, 0.378), (0.06, 0.396), (0.055, 0.41), (0.064, 0.42), (0.082, 0.428),
    (0.084, 0.442), (0.07, 0.452),
)  # fmt: skip


def pool_table(model: Model) -> None:
    _bed(model)
    for solid in table_solids():
        if solid.part is Part.CUSHION:
            model.add(_cushion(solid), BAIZE, 3.5, 0.84)
        elif solid.part is Part.LEG:
            x, y, _ = np.mean(solid.corners, axis=0)
            _leg(model.at(x, y, FLOOR))
    _rails(model)
    for pocket in Pocket:
        _pocket(model, pocket)
    _body(model)
    for x, y in ((0, -2), (0, 2), (-2.7, 0), (2.7, 0)):  # or its carving is lost in the dark
        aim = Vec3(-x, -y, -0.7)
        model.light(Light(Vec3(x, y, 0.0), 2.6 if x else 4.0, "#ffd8b0", aim=aim, panel=(2.0, 0.3)))
    chalk = box(about(0.023), about(0.023), (0, 0.021), 0.002, omit="-z")
    for x, y, turn in ((-0.8, _BED_Y + 0.07, 20), (_BED_X + 0.07, -0.45, 55)):
        model.add(chalk.turned(z=turn).at(x, y, RAIL_HEIGHT), Look(Material.PAINT, "#2f66b4"), 3)


def _rim(centre: tuple[float, float], radius: float) -> Span:
    """The angles between which a circle about the side or the corner pocket lies in the rail."""
    rise = math.degrees(math.asin((_BED_Y - centre[1]) / radius))
    return (rise, 180 - rise) if centre == _SIDE else (rise - 90, 180 - rise)


def _bed(model: Model) -> None:
    side, corner = _rim(_SIDE, HOLE_RADIUS), _rim(_CORNER, HOLE_RADIUS)
    quarter = np.array(
        arc(_CORNER, HOLE_RADIUS, corner[0] + 360, corner[1], 16)
        + arc(_SIDE, HOLE_RADIUS, side[0], -90, 8)
    )
    half = np.vstack((quarter, quarter[-2::-1] * (-1, 1)))
    model.add(plate([*half, *-half]), BAIZE, 3.0, stain=_wear)
    for x, y in (HEAD_SPOT, FOOT_SPOT):
        spot = plate(arc((x, y), 0.006, 0, 337.5, 15)).at(z=2e-4)
        model.add(spot, BAIZE.tinted("#b4d0b8"))


def _wear(u: Array, v: Array) -> Array:
    """Paler tracks where balls run most: the break's line, the rack, and along the cushions."""
    x, y = u - _BED_X, v - _BED_Y
    from_a_cushion = np.minimum(HALF_LENGTH - np.abs(x), HALF_WIDTH - np.abs(y))
    pale = 0.1 * np.exp(-(((from_a_cushion - 0.029) / 0.007) ** 2))
    pale += 0.09 * np.exp(
        -((y / (0.012 + 0.02 * (FOOT_SPOT[0] - x).clip(0))) ** 2) - (x / 0.62) ** 8
    )
    rng = np.random.default_rng(2)
    for a, b, size in rng.uniform((-1.2, -0.58, 0.003), (1.2, 0.58, 0.007), (46, 3)):
        pale += rng.uniform(0.04, 0.2) * np.exp(-((x - a) ** 2 + (y - b) ** 2) / size**2)
    # The overhang's shadow is deepened, so that a player sees just where the cushion begins.
    shadow = 0.45 * np.exp(-((from_a_cushion.clip(0) / 0.009) ** 2))
    for pocket in Pocket:
        shadow *= ((np.hypot(x - pocket.centre[0], y - pocket.centre[1]) - 0.08) / 0.05).clip(0, 1)
    return np.asarray((1 + pale[..., None] * (3.0, 0.6, 1.2)) * (1 - shadow[..., None]))


def _cushion(solid: Solid) -> Shape:
    rings = np.array(solid.rings)[:, (1, 2, 3, 0)]  # from one jaw's back round to the other's
    grid = _rounded(_rounded(rings).swapaxes(0, 1))
    behind = sheet(grid[[-1, 0]])  # its ends overhang the pockets
    return sheet(grid) + behind + plate(grid[:, -1, :2].tolist()).at(z=RAIL_HEIGHT)


def _rounded(rows: Array) -> Array:
    """Each inner row becomes three, which turn its corner."""
    rounded = [rows[0]]
    for before, row, after in zip(rows, rows[1:], rows[2:], strict=False):
        a, b = (row + unit(other - row) * _ROUNDING for other in (before, after))
        rounded += [a, (a + b) / 4 + row / 2, b]
    return np.array([*rounded, rows[-1]])


def _rails(model: Model) -> None:
    x, y = OUTER_HALF_LENGTH - _BULLNOSE, OUTER_HALF_WIDTH - _BULLNOSE
    bend = arc((x - _CORNER_RADIUS, y - _CORNER_RADIUS), _CORNER_RADIUS, 0, 90, 8)
    radius = HOLE_RADIUS + 0.002  # the leather covers the cut
    side, corner = _rim(_SIDE, radius), _rim(_CORNER, radius)
    long = [*arc(_SIDE, radius, 90, side[0], 8), *arc(_CORNER, radius, corner[1], 45, 8)]
    long_top = plate([*long, *bend[4:], (0, y)])
    end = np.array([*arc(_CORNER, radius, corner[0], 45, 8), *bend[4::-1]])
    end_top = plate([*end, *end[::-1] * (1, -1)])
    tops = [long_top.scaled(*quarter) for quarter in _QUARTERS] + [end_top, end_top.scaled(-1)]
    edge = moulding(_EDGE, [(x, 0), *bend, (0, y)])
    for top in tops:
        model.add(top.at(z=RAIL_HEIGHT), _RAIL, 3)
        model.add(top.inside_out().at(z=_RAIL_UNDERSIDE + 0.001), MAHOGANY, 0.3)
    model.add(join(edge.scaled(*quarter) for quarter in _QUARTERS), _RAIL, 3)

    sight = plate([(0.007, 0), (0, 0.012), (-0.007, 0), (0, -0.012)]).at(z=RAIL_HEIGHT + 3e-4)
    for way in (-1, 1):
        for eighths in (-3, -2, -1, 1, 2, 3):
            model.add(sight.at(eighths * LENGTH / 8, way * (HALF_WIDTH + SIGHT_SETBACK)), IVORY)
        for eighths in (-1, 0, 1):
            place = way * (HALF_LENGTH + SIGHT_SETBACK), eighths * LENGTH / 8
            model.add(sight.turned(z=90).at(*place), IVORY)


def _pocket(model: Model, pocket: Pocket) -> None:
    x, y = pocket.centre
    centre, r = (abs(x), abs(y)), HOLE_RADIUS
    start, end = _rim(centre, r)

    def add(shape: Shape, look: Look, detail: float = 3.0) -> None:
        mirrored = shape.scaled(math.copysign(1, x), math.copysign(1, y)).at(x, y)
        model.add(mirrored, look, detail, shade=deepening)

    def deepening(points: Array) -> Array:
        is_inside = np.hypot(points[:, 0] - x, points[:, 1] - y) < r + 1e-3
        return np.asarray(1 + is_inside * 5 * points[:, 2].clip(max=0))

    def on_the_rail(profile: Profile) -> Shape:
        rows = [
            [(a, b, RAIL_HEIGHT + z) for a, b in arc((0, 0), radius, *_rim(centre, radius), 36)]
            for radius, z in profile
        ]
        return sheet(np.swapaxes(rows, 0, 1))

    out = r + _COLLAR
    add(
        on_the_rail(((out, 0), (out - 0.002, 9e-4), (r + 0.0015, 9e-4), (r, -0.001), (r, -0.042))),
        TAN,
    )
    add(on_the_rail(((out + 0.003, 0), (out + 0.0015, 8e-4), (out, 2e-4))), BRASS)
    well, front = ((r, -POCKET_DEPTH), (0, -POCKET_DEPTH)), (end, start + 360)
    add(lathe(((r, 0), *well), 36, (start, end)), _WELL, 2)
    add(lathe(((r, 0), (r, -0.03)), 16, front), BAIZE)
    add(lathe(((r, -0.03), *well), 16, front), _WELL, 2)
    # The leather turns back along the rail at each side, where the undercut jaws leave it bare.
    first, last = np.array(arc((0, 0), r, start, end, 1))
    onward = (0.03, 0) if centre == _SIDE else (0, -0.03)
    for path in ((first, first + onward), (last - (0.03, 0), last)):
        add(moulding(((0, 0), (0, RAIL_HEIGHT)), path), TAN, 4)

    # Outside hangs the bag, under a shield with a row of studs.
    bag = ((0, -0.2), (0.03, -0.194), (0.054, -0.176), (r + 0.004, -0.15), (r + 0.005, -0.09))
    add(lathe(bag, 20), _BAG, 2)
    shield = (
        (r + 0.004, -0.112),
        (r + 0.01, -0.11),
        (r + 0.012, -0.07),
        (r + 0.011, _RAIL_UNDERSIDE),
    )
    add(lathe(shield, 20), TAN, 2)
    studs = arc((0, 0), r + 0.011, start + 25, end - 25, 6)
    add(join(ball(0.0045, 6).at(a, b, -0.098) for a, b in studs), BRASS)


def _body(model: Model) -> None:
    """An apron runs between each two bags."""
    bead = ((-0.06, 0), (0.008, 0), (0.014, 0.008), (0.008, 0.018), (0, 0.024))
    middle, length = _CORNER[0] / 2, _CORNER[0] - 2 * HOLE_RADIUS - 0.006
    aprons = [(Vec3(a * middle, b * (_BED_Y + 0.035)), 90 * b, length) for a, b in _QUARTERS]
    width = 2 * (_CORNER[1] - HOLE_RADIUS) - 0.006
    aprons += [(Vec3(a * (_BED_X + 0.035)), 90 - 90 * a, width) for a in (1, -1)]
    for place, facing, span in aprons:
        apron = model.placed(Pose(place, Rotation.facing(math.radians(facing))))
        up = _BODY_UNDERSIDE, _RAIL_UNDERSIDE
        panelling(apron, MAHOGANY, about(span), up, pitch=1.2, stile=0.03)
        apron.add(along_a_wall(bead, about(span)).at(z=up[0]), MAHOGANY, 2)
        apron.add(box((-0.12, 0), about(span), (up[0] + 0.003, up[1]), omit="-x +x +z"), MAHOGANY)
    x, y = _CORNER[0] - HOLE_RADIUS - 0.008, _CORNER[1] - HOLE_RADIUS - 0.002
    core = box((-x, x), (-y, y), (_BODY_UNDERSIDE + 0.007, -0.01), omit="+z")
    model.add(core, MAHOGANY, 0.4)


def _leg(model: Model) -> None:
    model.add(lathe(((0.06, 0), (0.068, 0.004), (0.068, 0.024), (0.06, 0.031)), 24), BRASS, 2)
    model.add(lathe(_LEG, 24), MAHOGANY, 2)
    block = box(
        about(0.175), about(0.175), (_LEG[-1][1] - 0.002, _BODY_UNDERSIDE - FLOOR + 0.01), 0.008
    )
    model.add(block, MAHOGANY, 1.5)

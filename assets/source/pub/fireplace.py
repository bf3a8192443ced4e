"""A chimney breast of stone, with its mantel, grate, logs and embers. The game draws the flames."""

from itertools import pairwise

import numpy as np

from billiards_vr.model.space import UP, Pose, Rotation, Vec3
from billiards_vr.view.materials import HEARTH, Material
from model import Appearance, Light, Model, rgb
from pub.glassware import pint
from pub.looks import BRASS, IRON, IVORY, OLD_OAK
from shapes import Array, Span, about, ball, box, card, lathe, sheet, tube

_STONE = Appearance(Material.STONE)
_STONES = ("#ccb8a0", "#bca488", "#aca098", "#d4bc98", "#a48c78", "#c0a080")
_MORTAR, _SOOT = "#7c7064", Appearance(Material.BRICK, "#544c4c")
_OPENING, _LINTEL, _MANTEL = 0.54, 1.16, 1.42


def fireplace(model: Model, size: Vec3) -> None:
    back, front, half = -size.x / 2, size.x / 2 - 0.15, size.y / 2 - 0.08
    depth, lintel_top = (back, front), _MANTEL - 0.02
    _masonry(model, (back, size.x / 2 - 0.05), (-half, half), (0, HEARTH - 0.07))
    for slab in pairwise(np.linspace(-size.y / 2, size.y / 2, 4)):
        flag = box((back, size.x / 2), slab, (HEARTH - 0.07, HEARTH), 0.004, omit="-x")
        model.add(flag, _STONE.tinted("#7c7870"), 1.3, model.rng.uniform(0.9, 1.05))
    for side in (-1, 1):
        jamb = min(side * _OPENING, side * half), max(side * _OPENING, side * half)
        _masonry(model, depth, jamb, (HEARTH, _LINTEL), (side, side))
        lining = card(depth, (HEARTH, _LINTEL)).turned(x=90).scaled(y=side)
        model.add(lining.at(y=side * _OPENING), _SOOT)
        model.add(
            box((front, front + 0.09), about(0.11, side * 0.68), (_MANTEL - 0.15, _MANTEL), 0.02),
            OLD_OAK,
        )
    model.add(
        card(about(2 * _OPENING), (HEARTH, _LINTEL)).upright().at(back + 0.03), _SOOT, stain=_smoked
    )
    lintel = box(
        (back, front + 0.03), about(2 * half + 0.04), (_LINTEL - 0.01, lintel_top), 0.015, omit="-x"
    )
    model.add(lintel, _STONE.tinted("#c4b098"), 1.3)
    _masonry(model, depth, (-half, half), (lintel_top, size.z))
    model.add(
        box((back, size.x / 2), about(size.y), (_MANTEL, _MANTEL + 0.11), 0.014),
        OLD_OAK.tinted("#7c5436"),
        1.4,
    )
    _ornaments(model.at(front + 0.08, 0, _MANTEL + 0.11))
    _fire(model.at(z=HEARTH))


def _smoked(u: Array, v: Array) -> Array:
    return np.asarray(1 - 0.8 * np.exp(-(((u - _OPENING) / (0.42 - 0.15 * v)) ** 4)))[..., None]


def _masonry(model: Model, depth: Span, across: Span, up: Span, sides: Span = (-1, 1)) -> None:
    """Courses of stones, on the front and round the `sides`."""
    for course in pairwise(_cuts(model, up, 0.15)):
        for stone in pairwise(_cuts(model, across, 0.27)):
            _stone(model.at(depth[1]), stone, course)
        for side in set(sides):
            corner = Vec3(sum(depth) / 2, across[side > 0])
            flank = model.placed(Pose(corner, Rotation.facing(side * np.pi / 2)))
            for stone in pairwise(_cuts(model, about(depth[1] - depth[0]), 0.27)):
                _stone(flank, stone, course)


def _cuts(model: Model, span: Span, pitch: float) -> Array:
    count = max(1, round((span[1] - span[0]) / pitch + model.rng.uniform(-0.5, 0.5)))
    shares = np.append(0, model.rng.uniform(0.6, 1.4, count).cumsum())
    return np.asarray(span[0] + (span[1] - span[0]) * shares / shares[-1])


def _stone(model: Model, across: Span, up: Span) -> None:
    """A rough face that stands out of its own border of mortar."""
    rng, insets = model.rng, np.array((0, 0.007, 0.02))
    stops = [np.array((*a + insets, (a + b) / 2, *b - insets[::-1])) for a, b in (across, up)]
    rings = np.minimum.outer(*[(0, 1, 2, 3, 2, 1, 0)] * 2)
    heights = np.array((0, 0, 0.014, 0.02))[rings] * rng.uniform(0.7, 1.5, rings.shape)
    grid = np.stack((*np.meshgrid(*stops, indexing="ij"), heights), -1)
    grid[rings > 0, :2] += rng.uniform(-0.004, 0.004, ((rings > 0).sum(), 2))
    paint = rgb(rng.choice(_STONES)) * rng.uniform(0.85, 1.05)
    colours = np.where(rings.reshape(-1, 1) < 2, rgb(_MORTAR), paint)
    model.add(sheet(grid).upright(), _STONE, 1.6, lambda _: colours)


def _ornaments(model: Model) -> None:
    stick = (
        (0.042, 0), (0.04, 0.008), (0.012, 0.025), (0.008, 0.06), (0.017, 0.08), (0.008, 0.1),
        (0.009, 0.15), (0.022, 0.165), (0.014, 0.18),
    )  # fmt: skip
    for y, tall in ((-0.76, 0.3), (-0.65, 0.26), (0.74, 0.29)):
        candle = model.at(y=y)
        candle.add(lathe(stick, 10), BRASS, 2)
        candle.add(lathe(((0.01, 0.18), (0.01, tall), (0, tall)), 8), IVORY, 2)
        flame = lathe(((0, 0), (0.005, 0.008), (0.004, 0.018), (0, 0.036)), 6).at(z=tall + 0.003)
        candle.add(flame, Appearance(Material.LAMP, "#ffd490", 8.0))
        candle.light(Light(Vec3(0.01, 0, tall + 0.05), 0.3, "#ffb868", 0.01))
        candle.glare(UP * (tall + 0.02), 0.1, "#80501e")
    cup = (
        (0.04, 0), (0.04, 0.03), (0.012, 0.04), (0.008, 0.08), (0.03, 0.1), (0.05, 0.14),
        (0.054, 0.19), (0.048, 0.19), (0, 0.12),
    )  # fmt: skip
    model.add(lathe(cup, 14).at(y=0.6), BRASS, 2)
    pint(model.at(y=-0.3), "#2a140a")


def _fire(model: Model) -> None:
    rng = model.rng
    u, v = np.meshgrid(np.linspace(-1, 1, 12), np.linspace(-1, 1, 26), indexing="ij")
    heap = (1 - u**4) * (1 - v**4) * rng.uniform(0.03, 0.075, u.shape)
    model.add(
        sheet(np.stack((0.16 * u - 0.03, 0.39 * v, heap), -1)),
        Appearance(Material.EMBERS, shine=1.1),
    )
    logs = (
        ((0.06, -0.36, 0.1), (0.07, 0.33, 0.11), 0.052),
        ((-0.11, -0.32, 0.11), (-0.1, 0.37, 0.1), 0.06),
        ((0.08, -0.27, 0.18), (-0.13, 0.1, 0.27), 0.043),
        ((0.07, 0.29, 0.19), (-0.1, -0.06, 0.33), 0.04),
    )
    for start, end, radius in logs:
        path = np.linspace(start, end, 8) + rng.normal(0, 0.004, (8, 3))
        ends = [ball(radius, 8).scaled(y=0.3).at(*point) for point in path[[0, -1]]]
        model.add(
            tube(path, radius, 10) + ends[0] + ends[1], Appearance(Material.EMBERS, shine=0.62), 1.5
        )
    for z in (0.035, 0.095):
        model.add(tube([(0.16, y, z) for y in about(0.8)], 0.008, 6), IRON)
    for y in np.linspace(-0.4, 0.4, 9):
        tall = 0.24 if abs(y) > 0.39 else 0.125
        model.add(tube([(0.16, y, 0), (0.16, y, tall)], tall / 20, 6), IRON)
        model.add(ball(tall / 10, 8).at(0.16, y, tall), BRASS if tall > 0.2 else IRON)
    for y in (-0.18, 0.18):
        model.light(Light(Vec3(0.03, y, 0.45), 9, "#ffffff", 0.08, is_fire=True))
    model.light(
        Light(Vec3(0.3, 0, 0.45), 44, "#ffffff", 0.1, Vec3(1, 0, 0), cone=180, is_fire=True)
    )
    model.glare(Vec3(0.0, 0, 0.3), 0.75, "#642c0c")

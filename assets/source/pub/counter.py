"""The counter with its taps, and the lit shelves behind it."""

import math
from itertools import pairwise

import numpy as np

from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.view.materials import Material
from model import Appearance, Light, Model
from paint.prints import printed
from pub.glassware import bottle, pint, wine_glass
from pub.joinery import along_a_wall, panelling
from pub.looks import BAIZE, BLACK, BRASS, IVORY, MAHOGANY, STEEL, WALNUT
from shapes import about, arc, ball, box, card, lathe, moulding, tube

_WORKTOP = 0.92
_SHELVES = (_WORKTOP, 1.32, 1.7)


def counter(model: Model, size: Vec3) -> None:
    back, front, half, under = (
        0.02 - size.x / 2,
        size.x / 2 - 0.15,
        size.y / 2 - 0.06,
        size.z - 0.055,
    )
    panelling(model.at(front), WALNUT, (-half, half), (0.12, under))
    for place, facing, span in (
        (Vec3((back + front) / 2, half), 90, front - back),
        (Vec3((back + front) / 2, -half), -90, front - back),
        (Vec3(back), 180, 2 * half),
    ):
        flank = model.placed(Pose(place, Rotation.facing(math.radians(facing))))
        panelling(flank, WALNUT, about(span), (0.12, under))
    plinth = ((0.018, 0), (0.018, 0.11), (0.008, 0.13), (0, 0.135))
    outline = [(back, -half), (front, -half), (front, half), (back, half), (back, -half)]
    model.add(moulding(plinth, outline), WALNUT, shade=0.8)
    model.add(box(about(size.x), about(size.y), (under, size.z), 0.024, 2), MAHOGANY, 1.5)
    model.add(tube([(front + 0.12, y, 0.2) for y in (-half, half)], 0.02, 10), BRASS)
    for y in np.linspace(0.04 - half, half - 0.04, 4):
        model.add(
            tube([(front, y, 0.12), (front + 0.08, y, 0.13), (front + 0.12, y, 0.19)], 0.011), BRASS
        )
        model.add(box((front, front + 0.1), about(0.06, y), (under - 0.14, under), 0.02), WALNUT)
    for side in (-1, 1):
        model.add(ball(0.028).at(front + 0.12, side * half, 0.2), BRASS)
    model.light(
        Light(
            Vec3(front + 0.09, 0, under - 0.02),
            3.5,
            "#ffc888",
            aim=Vec3(-0.3, 0, -1),
            panel=(2 * half, 0.02),
        )
    )

    top = model.at(z=size.z)
    _taps(top.at(-0.12, 0.62))
    _taps(top.at(-0.12, -0.62))
    for y, beer in ((1.3, "#d88c1c"), (-0.08, "#2a140a"), (-1.12, "#b85c14")):
        top.add(
            lathe(((0.053, 0), (0.053, 0.002), (0, 0.002)), 14).at(0.13, y), IVORY.tinted("#d8c8a4")
        )
        pint(top.at(0.13, y, 0.002), beer)
    bottle(top.at(-0.12, 1.55), 2)
    wine_glass(top.at(0.02, 1.62))


def _taps(model: Model) -> None:
    model.add(box((0.08, 0.27), about(0.5), (0, 0.004)), BAIZE.tinted("#7c2028"))
    model.add(box((-0.16, -0.04), about(0.5), (0, 0.015), 0.004), STEEL)
    column = (
        (0.055, 0),
        (0.052, 0.012),
        (0.03, 0.03),
        (0.026, 0.14),
        (0.036, 0.15),
        (0.026, 0.165),
        (0.026, 0.27),
    )
    model.add(lathe(column, 14) + tube([(0, y, 0.29) for y in about(0.44)], 0.03, 12), BRASS, 2)
    for side in (-1, 1):
        model.add(ball(0.036, 12).at(0, side * 0.22, 0.29), BRASS, 2)
    handle = lathe(((0.007, 0), (0.008, 0.03), (0.016, 0.11), (0.014, 0.135), (0, 0.143)), 8)
    badge = lathe(((0.031, 0), (0.03, 0.006), (0, 0.009)), 20).upright()
    for y, paint in zip((-0.15, 0.0, 0.15), ("#a82424", "#eee0c0", "#1c5c9c"), strict=True):
        spout = [(x, y, z) for x, z in arc((-0.05, 0.25), 0.04, 90, 180, 3)]
        model.add(tube([(0, y, 0.29), *spout, (-0.09, y, 0.21)], 0.008, 6), STEEL)
        model.add(handle.at(-0.05, y, 0.3), BLACK)
        model.add(badge.at(0.03, y, 0.29), IVORY.tinted(paint), 2)


def shelves(model: Model, size: Vec3) -> None:
    back, front, half, head = -size.x / 2, size.x / 2 - 0.03, size.y / 2 - 0.02, size.z - 0.24
    panelling(model.at(front), WALNUT, (-half, half), (0, _WORKTOP - 0.04))
    model.add(box((back, front), (-half, half), (0, _WORKTOP - 0.04), omit="-x +x -z +z"), WALNUT)
    model.add(box(about(size.x), about(size.y), (_WORKTOP - 0.04, _WORKTOP), 0.012), MAHOGANY)
    lining = card((-half, half), (_WORKTOP, head)).upright().at(back + 0.01)
    model.add(lining, Appearance(Material.PLASTER, "#f0c488"), 1.3)
    model.add(box((back, front), (-half, half), (head, size.z), omit="-x"), WALNUT)
    crown = ((0, 0), (0.008, 0.004), (0.012, 0.025), (0.03, 0.04), (0.03, 0.05), (0, 0.05))
    model.add(along_a_wall(crown, (-half, half)).at(front, 0, size.z - 0.05), WALNUT)
    model.add(
        card(about(1.4), about(0.175, head + 0.095)).upright().at(front + 0.003), printed("sign")
    )
    uprights = np.linspace(0.03 - half, half - 0.03, 4)
    for y in uprights:
        model.add(
            box((back, front), about(0.06, y), (_WORKTOP, head), 0.008, omit="-x -z +z"), WALNUT
        )
    for bay, (left, right) in enumerate(pairwise(uprights)):
        for level, (z, above) in enumerate(pairwise((*_SHELVES, head + 0.03))):
            if level:
                model.add(box((back, front - 0.01), (left, right), (z - 0.03, z), 0.004), WALNUT)
            strip = Vec3(back + 0.05, (left + right) / 2, above - 0.035)
            model.light(
                Light(
                    strip, 1.1, "#ffcc90", aim=Vec3(-0.2, 0, -1), panel=(right - left - 0.1, 0.02)
                )
            )
            glasses = ((1.0, 0.0, 1.0), (0.0, 0.45, 0.0), (0.25, 0.0, 0.0))[level][bay]
            _stock(model.at(0.01, 0, z), left + 0.1, right - 0.09, glasses)


def _stock(model: Model, start: float, end: float, glasses: float) -> None:
    """That share of the shelf holds glasses, and the rest bottles."""
    rng, y, kind = model.rng, start, 0
    while y < end:
        spot, share = model.at(rng.uniform(-0.01, 0.03), y), (y - start) / (end - start)
        kind = kind if y > start and rng.random() < 0.3 else int(rng.integers(88))
        if share < glasses:
            (wine_glass if share < 0.5 else pint)(spot)
        else:
            bottle(spot, kind)
        y += rng.uniform(0.102, 0.12)

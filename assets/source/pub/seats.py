"""Seats, and the small tables that go with them."""

import numpy as np

from billiards_vr.model.space import Vec3
from model import Model
from pub import lamps
from pub.glassware import bottle, pint
from pub.looks import BRASS, IRON, MAHOGANY, OAK, OXBLOOD, WALNUT
from shapes import Shape, about, arc, ball, box, join, lathe, plate, ring, sheet

_STUD = lathe(((0.007, 0), (0.005, 0.004), (0, 0.005)), 5).upright()


def stool(model: Model, size: Vec3) -> None:
    radius, under = size.x / 2, size.z - 0.07
    seat = (
        *arc((radius - 0.03, under + 0.03), 0.03, -90, 80, 5),
        (radius / 2, size.z - 0.002),
        (0, size.z),
    )
    model.add(lathe(seat, 24), OXBLOOD, 1.5)
    model.add(
        lathe(((0, under - 0.05), (radius - 0.022, under - 0.05), (radius - 0.02, under)), 20),
        WALNUT,
    )
    leg = lathe(
        ((0.012, 0), (0.019, 0.18), (0.021, 0.26), (0.014, 0.28), (0.022, 0.3), (0.015, 0.32),
         (0.022, 0.52), (0.014, 0.56), (0.022, 0.58), (0.022, under - 0.03)), 8,
    )  # fmt: skip
    for turn in range(45, 360, 90):
        model.add(leg.turned(y=-6).at(radius).turned(z=turn), WALNUT)
    model.add(ring(radius - 0.012, 0.016).at(z=0.23), BRASS)


def armchair(model: Model, size: Vec3) -> None:
    """A club chair with rolled arms and a buttoned back."""
    x, y, roll = size.x / 2, size.y / 2, 0.095
    inner = y - 2 * roll + 0.02
    model.add(box((0.04 - x, x - 0.04), about(size.y - 0.1), (0.084, 0.33), 0.02, 2), OXBLOOD, 1.3)
    model.add(box((0.18 - x, x), about(2 * inner), (0.32, 0.47), 0.06, 3), OXBLOOD, 1.5, 1.08)
    model.add(join(_STUD.at(x - 0.04, a, 0.11) for a in np.linspace(-inner, inner, 13)), BRASS)

    scroll = [
        (-0.075, 0.08),
        (0.055, 0.08),
        (0.055, 0.44),
        *arc((0, 0.56), roll, -45, 200, 12),
        (-0.075, 0.44),
    ]
    sections = (
        (0.03 - x, 0.9),
        (0.045 - x, 1.0),
        (x - 0.04, 1.0),
        (x - 0.025, 0.97),
        (x - 0.02, 0.85),
    )
    rows = [
        [(a, b * swell, 0.56 + (z - 0.56) * (swell if z > 0.45 else 1)) for a, swell in sections]
        for b, z in scroll
    ]
    arm = sheet(rows)
    for end, way in ((-1, 1), (0, -1)):
        face = plate([row[end][1:] for row in rows]).upright().scaled(way)
        arm += face.at(sections[end][0])
    studs = join(_STUD.at(x - 0.02, b, z) for b, z in arc((0, 0.56), roll * 0.66, -50, 220, 9))
    foot = lathe(((0.022, 0), (0.04, 0.025), (0.04, 0.05), (0.028, 0.08)), 10)
    for side in (-1, 1):
        model.add(arm.at(y=y - roll).scaled(y=side), OXBLOOD, 1.5)
        model.add(studs.at(y=y - roll).scaled(y=side), BRASS)
        for a in (0.1 - x, x - 0.1):
            model.add(foot.at(a, side * (y - 0.11)), WALNUT)

    width, tall = size.y - 0.14, size.z - 0.3
    back = box((-0.085, 0.04), about(width), (0, tall), 0.06, 3)
    pad, buttons = _buttoned(width - 0.04, tall - 0.02)
    for shape, shade in ((back, 1.0), (pad, 1.05), (buttons, 0.6)):
        model.add(shape.turned(y=-8).at(0.18 - x, 0, 0.3), OXBLOOD, 2.0, shade)


def _buttoned(width: float, height: float) -> tuple[Shape, Shape]:
    """A pad drawn in along the sides of diamonds, and the buttons at their corners."""
    u, v = np.meshgrid(np.linspace(-2, 2, 33), np.linspace(-2, 2, 33), indexing="ij")
    puff = (np.abs(np.sin(np.pi * (u + v))) + np.abs(np.sin(np.pi * (u - v)))) ** 0.7
    edge = np.sqrt((1 - (u / 2) ** 6) * (1 - (v / 2) ** 6))
    places = np.stack((0.0 + edge * (0.06 + 0.024 * puff), u * width / 4, (v + 2) * height / 4), -1)
    buttons = places[(puff < 1e-6) & (edge > 0.7)]
    return sheet(places), join(ball(0.011, 6).at(*place) for place in buttons)


def side_table(model: Model, size: Vec3) -> None:
    radius, under = size.x / 2, size.z - 0.028
    stem = (
        (0.18, 0), (0.18, 0.02), (0.1, 0.04), (0.035, 0.08), (0.026, 0.14), (0.052, 0.22),
        (0.045, 0.27), (0.024, 0.36), (0.036, 0.38), (0.024, 0.4), (0.03, under - 0.03),
        (0.08, under),
    )  # fmt: skip
    model.add(lathe(stem), WALNUT)
    edge = arc((radius - 0.014, under + 0.014), 0.014, -90, 90, 4)
    model.add(
        lathe(((0, under), *edge), 28) + _disc(radius - 0.014, 28).at(z=size.z), MAHOGANY, 1.5
    )
    top = model.at(z=size.z)
    urn = (
        (0.06, 0),
        (0.055, 0.015),
        (0.02, 0.035),
        (0.05, 0.1),
        (0.058, 0.15),
        (0.015, 0.22),
        (0.01, 0.3),
    )
    top.add(lathe(urn, 14).at(0.08, 0.03), BRASS, 2)
    lamps.shade(top.at(0.08, 0.03, 0.28), 0.15, 0.19, watts=9)
    pint(top.at(-0.14, -0.08), "#d88c1c")


def barrel(model: Model, size: Vec3) -> None:
    """Stood on end, with a top for drinks."""
    tall, radius = size.z - 0.035, size.x / 2

    def girth(z: float) -> tuple[float, float]:
        return radius * (0.92 - 0.7 * (z / tall - 0.5) ** 2), z

    stave = lathe([girth(z) for z in np.linspace(0, tall, 9)], 1, (0.2, 14.8))
    for turn in range(0, 360, 15):
        model.add(stave.turned(z=turn), OAK, 1.0, model.rng.uniform(0.75, 1.0))
    model.add(lathe([(girth(z)[0] - 0.006, z) for z in np.linspace(0, tall, 9)], 12), IRON, 0.2)
    for z in np.array((0.02, 0.2, 0.34, 0.62, 0.76, 0.93)) * tall:
        model.add(lathe([(r + 0.003, z) for r, z in map(girth, (z, z + 0.04))], 24), IRON)
    edge = arc((radius - 0.0175, tall + 0.0175), 0.0175, -90, 90, 4)
    model.add(lathe(((0, tall), *edge), 28) + _disc(radius - 0.0175, 28).at(z=size.z), WALNUT, 1.3)
    pint(model.at(-0.15, 0.1, size.z), "#b85c14")
    pint(model.at(0.14, 0.12, size.z))
    bottle(model.at(0.02, -0.1, size.z), 6)


def _disc(radius: float, sides: int) -> Shape:
    """Unlike a turned one, it keeps its grain straight."""
    return plate(arc((0, 0), radius, 0, 360, sides)[:-1])

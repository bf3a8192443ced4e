"""Bottles and glasses."""

from billiards_vr.model.space import Pose, Rotation
from billiards_vr.view.materials import Material
from model import Appearance, Model
from paint.prints import LABELS, printed
from pub.looks import BLACK, GILT, GLASS, IVORY
from shapes import lathe

_DRINKS = ("#c8781c", "#a04c12", "#2c7c38", "#dca83c", "#b8d0c8", "#7c1c1c", "#2c6c9c", "#4c2c10")
# Radius, height, and the shares of its height at which its shoulder starts and ends
_BOTTLES = (
    (0.038, 0.3, 0.6, 0.7),
    (0.045, 0.25, 0.55, 0.68),
    (0.036, 0.32, 0.45, 0.78),
    (0.05, 0.22, 0.5, 0.72),
)


def bottle(model: Model, kind: int) -> None:
    """The same `kind` is the same drink, so that a shelf can hold a run of it."""
    model = model.placed(Pose(rotation=Rotation.facing(model.rng.uniform(-0.35, 0.35))))
    radius, tall, start, end = _BOTTLES[kind % len(_BOTTLES)]
    shoulder = (radius * 0.8, tall * (0.45 * start + 0.55 * end)), (0.015, tall * end)
    body = lathe(((radius, 0), (radius, tall * start), *shoulder, (0.012, tall - 0.03)), 10)
    model.add(body, Appearance(Material.BOTTLE, _DRINKS[kind * 3 % 11 % len(_DRINKS)], 0.5))
    cap = lathe(((0.014, tall - 0.035), (0.014, tall), (0, tall)), 6)
    model.add(cap, (GILT, BLACK, IVORY.tinted("#9c2020"))[kind % 3])
    label = lathe([(radius + 0.002, tall * share) for share in (0.14, start - 0.06)], 4, (-72, 72))
    model.add(label, printed(LABELS[kind % len(LABELS)]))


def pint(model: Model, beer: str | None = None) -> None:
    model.add(
        lathe(((0, 0.008), (0.03, 0.008), (0.03, 0), (0.042, 0.11), (0.042, 0.15)), 14), GLASS
    )
    if beer:
        model.add(
            lathe(((0.028, 0.01), (0.04, 0.11), (0.04, 0.122)), 12),
            Appearance(Material.BOTTLE, beer, 0.3),
        )
        model.add(
            lathe(((0.04, 0.122), (0.04, 0.14), (0, 0.143)), 12),
            Appearance(Material.PAINT, "#f4e8cc"),
            2,
        )


def wine_glass(model: Model) -> None:
    bowl = ((0.004, 0.08), (0.028, 0.1), (0.038, 0.13), (0.03, 0.18))
    model.add(lathe(((0.032, 0), (0.004, 0.008), *bowl), 10), GLASS)

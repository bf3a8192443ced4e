"""Cloth, leather, the rug and the wallpaper."""

import numpy as np
from PIL.Image import Image

from model import rgb
from paint.fields import cells, noise, over, picture, places, relief, step
from shapes import Array

_MADDER, _INDIGO, _GOLD, _CREAM, _TEAL, _RUST = map(
    rgb, ("#7c2624", "#222c48", "#b08848", "#c4b08c", "#35605c", "#9c4c2c")
)


def cloth() -> Image:
    size = (512, 512)
    u, v = places(size)
    weave = np.sin(2 * np.pi * 160 * u) * np.sin(2 * np.pi * 160 * v)
    nap = (
        0.022 * noise(1, size, 1.3, 0.6) + 0.007 * noise(2, size, 7, 3) + 0.003 * noise(3, size, 30)
    )
    return picture(np.ones(3), 0.9 + nap + 0.025 * weave)


def leather() -> Image:
    size = (512, 512)
    pebbles = step(0, 0.4, cells(1, size, 110, 110))
    creases = step(0.07, 0, np.abs(noise(2, size, 22, 9, 3))) * step(0, 1.5, noise(3, size, 30))
    patina = 0.04 * noise(4, size, 36, octaves=5)
    return picture(
        np.ones(3), 0.8 + patina + 0.04 * pebbles + 0.05 * relief(pebbles) - 0.1 * creases
    )


def _rosette(x: Array, y: Array, petals: int) -> Array:
    """A distance from the centre that is 1 on a flower's outline."""
    return np.asarray(np.hypot(x, y) / (0.8 + 0.2 * np.cos(petals * np.arctan2(y, x))))


def _bands(under: Array, distance: Array, *yarns: Array) -> Array:
    """Even rings of yarn, from a distance of 0 out to 1."""
    which = np.clip(distance * len(yarns), 0, len(yarns) - 1).astype(int)
    return np.where((distance < 1)[..., None], np.array(yarns)[which], under)


def _centred(run: Array, pitch: float) -> Array:
    return np.asarray((run / pitch + 0.5) % 1 - 0.5)


def rug() -> Image:
    size, (half_length, half_width) = (1720, 1120), (2.15, 1.4)
    u, v = places(size)
    x, y = np.abs(2 * u - 1) * half_length, np.abs(2 * v - 1) * half_width
    inset = np.minimum(half_length - x, half_width - y)
    along = np.where(half_length - x < half_width - y, half_width - y, half_length - x)

    a, b = _centred(x, 0.34), _centred(y, 0.34)
    vine = np.abs(np.abs(a) + np.abs(b) - 0.5 + 0.04 * np.sin(25 * (np.abs(a) - np.abs(b))))
    pile = _bands(np.tile(_MADDER, (*x.shape, 1)), vine / 0.03, _GOLD, _INDIGO, _INDIGO)
    pile = _bands(pile, _rosette(a, b, 8) / 0.27, _GOLD, _MADDER, _CREAM, _INDIGO, _INDIGO, _RUST)
    pile = _bands(
        pile, _rosette(0.5 - np.abs(a), 0.5 - np.abs(b), 4) / 0.24, _CREAM, _TEAL, _TEAL, _GOLD
    )
    pile = _bands(pile, _rosette(_centred(x, 0.085), _centred(y, 0.085), 4) / 0.11, _GOLD)
    medallion = 0.4 * _rosette(x / 1.3, y, 16) + 1.5 * np.hypot(x / 1.3, y)
    pile = _bands(pile, medallion, *(_GOLD, _MADDER, _MADDER, _RUST, _INDIGO, _INDIGO, _TEAL) * 2)

    a, b = _centred(along - 0.235, 0.24), (inset - 0.235) / 0.24
    stem = np.abs(b - 0.3 * np.sin(2 * np.pi * (along - 0.235) / 0.24))
    border = _bands(np.tile(_INDIGO, (*x.shape, 1)), stem / 0.025, _GOLD)
    border = _bands(
        border, _rosette(a, b, 8) / 0.33, _CREAM, _INDIGO, _RUST, _MADDER, _MADDER, _GOLD
    )
    border = _bands(border, _rosette(0.5 - np.abs(a), np.abs(b) - 0.24, 4) / 0.13, _CREAM, _TEAL)
    pile = np.where((inset < 0.4)[..., None], border, pile)
    for middle in (0.075, 0.395):
        pile = _bands(pile, np.abs(inset - middle) / 0.045, _RUST, _RUST, _RUST, _INDIGO, _CREAM)
        diamond = np.abs(_centred(along - middle, 0.06)) + np.abs(inset - middle) / 0.05
        pile = _bands(pile, diamond / 0.42, _INDIGO, _CREAM)
    pile = _bands(pile, inset / 0.03, _INDIGO, _MADDER)
    faded = over(pile, "#80604c", 0.16 + 0.06 * noise(1, size, 50, octaves=5))
    return picture(faded, 0.95 + 0.05 * noise(2, size, 0.7) + 0.025 * noise(3, size, 300, 5))


def wallpaper() -> Image:
    """Sprays of leaves in an ogee trellis."""
    size = (352, 512)
    u, v = places(size)
    trellis = np.abs(np.abs(u - 0.5) - 0.25 + 0.235 * np.cos(2 * np.pi * v))
    ink = step(0.014, 0.008, np.abs(trellis - 0.012)) * 0.7
    for shift in (0.0, 0.5):
        x, y = np.abs(_centred(u - 0.5 + shift, 1)), -1.45 * _centred(v - 0.5 + shift, 1)
        leaves = (
            (0.02, 0, 0.36),
            (-0.03, 32, 0.3),
            (-0.08, 62, 0.27),
            (-0.12, 100, 0.22),
            (-0.13, 180, 0.2),
        )
        for root, lean, length in leaves:
            angle = np.radians(lean)
            out = (x * np.sin(angle) + (y - root) * np.cos(angle)) / length
            aside = x * np.cos(angle) - (y - root) * np.sin(angle) - 0.05 * np.sin(angle) * out**2
            breadth = 0.042 * np.sin(np.pi * out.clip(0, 1) ** 1.7)
            ink = np.maximum(ink, step(0, 0.005, breadth - np.abs(aside)))
    paper = over(np.tile(rgb("#3c5c4c"), (*u.shape, 1)), "#66805c", ink * 0.8)
    return picture(paper, 1 + 0.018 * noise(1, size, 0.6, 5))

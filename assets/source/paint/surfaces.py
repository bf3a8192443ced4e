"""Wood, brick, stone and plaster. Those that the model tints are nearly grey."""

from itertools import pairwise

import numpy as np
from PIL.Image import Image

from model import rgb
from paint.fields import Size, blur, cells, noise, over, picture, places, ramp, relief, step
from shapes import Array


def _grain(seed: int, size: Size, rings: int) -> Array:
    """From 0 in late wood to 1 in early wood. It runs across."""
    width, height = size
    pitch = height / rings
    wander = 1.5 * noise(seed, size, width / 9, pitch * 2.2) + 0.06 * noise(seed + 1, size, 14, 2)
    year = (places(size)[1] * rings + wander) % 1
    late = step(0.35, 0.9, year) * step(1.0, 0.9, year)
    streaks, pores = noise(seed + 2, size, width / 10, pitch, 4), noise(seed + 3, size, 7, 0.55)
    return np.asarray(0.66 - 0.24 * late + 0.1 * streaks - 0.14 * step(0.6, 2.0, pores))


def wood() -> Image:
    return picture(ramp(_grain(1, (1024, 512), 44), "#8c7c74", "#c8bcb4", "#fffaf0"))


def planks() -> Image:
    size, rows = (2048, 1024), 16
    rng, wide = np.random.default_rng(4), size[1] // rows
    grain, colours, gaps = _grain(5, size, 150), np.zeros((*size[::-1], 3)), np.zeros(size[::-1])
    for top in range(0, size[1], wide):
        row = slice(top, top + wide)
        ends = rng.integers(size[0]) + np.array((0, 680, 1360, 2048))
        ends[1:3] += rng.integers(-130, 130, 2)
        for start, end in pairwise(ends):
            columns = np.arange(start, end) % size[0]
            cut = np.roll(grain, rng.integers(2048, size=2), (0, 1))[:wide, : len(columns)]
            tone = rng.uniform(0.84, 1.1) * rng.uniform((1, 0.98, 0.93), (1, 1.02, 1.06))
            colours[row, columns] = ramp(cut, "#4c301c", "#84593a", "#b08254") * tone
            gaps[row, columns[0]] = 1
            for nail in np.ndindex(2, 2):
                y, x = top + 14 + 34 * nail[0], columns[(9, -11)[nail[1]]]
                gaps[y : y + 2, x : x + 2] = 0.8
        gaps[top] = 1
    worn = 1 + 0.035 * noise(9, size, 90, 50, 4) - 0.9 * blur(gaps, 2.5)
    return picture(colours, worn * (1 - 0.6 * gaps))


def brick() -> Image:
    size, columns, courses = (1024, 1024), 8, 24
    u, v = places(size)
    down = v * courses
    across = (
        u * columns
        + 0.5 * np.floor(down)
        + np.random.default_rng(1).normal(0, 0.04, courses)[down.astype(int)]
    )
    inset = np.minimum(
        (0.5 - np.abs(across % 1 - 0.5)) * size[0] / columns,
        (0.5 - np.abs(down % 1 - 0.5)) * size[1] / courses,
    )
    inset += 0.65 * noise(2, size, 5, octaves=3) - 2.5 * step(1.6, 2.6, noise(3, size, 6))
    which = down.astype(int), np.floor(across).astype(int) % columns
    firing, tone = np.random.default_rng(6).beta(2.2, 2.2, (2, courses, columns))
    clay = ramp(
        firing[which] + 0.07 * noise(4, size, 12, 7, 4),
        "#57382f",
        "#824634",
        "#97543a",
        "#a4623f",
        "#b48058",
    )
    clay = over(
        clay * (0.85 + 0.28 * tone[which])[..., None],
        "#b8a48c",
        0.3 * step(0.9, 2.6, noise(5, size, 22, 14, 5)),
    )
    height = step(1.5, 5.5, inset) + 0.035 * noise(7, size, 2.5, octaves=2)
    colours = over(clay, rgb("#8c7e6c"), step(3.4, 2.0, inset))
    shadow = np.roll(blur(height, 1.5), 2, 0) - height
    return picture(
        colours, 1 + 0.3 * relief(height) - 0.6 * shadow.clip(0) + 0.03 * noise(8, size, 0.6)
    )


def stone() -> Image:
    size = (512, 512)
    height = noise(1, size, 26, 16, 6)
    height += 0.25 * np.abs(noise(2, size, 14, 9, 3))
    colours = ramp(0.55 + 0.16 * noise(3, size, 30, 14, 5), "#a8a098", "#d4cec4", "#f4e8d4")
    return picture(colours, 1 + 0.22 * relief(height) - 0.18 * step(1.9, 3, noise(4, size, 1.2)))


def plaster() -> Image:
    size = (512, 512)
    shade = (
        0.9 + 0.014 * noise(1, size, 40, octaves=5) + 0.05 * relief(noise(2, size, 9, octaves=3))
    )
    return picture(np.ones(3), shade)


def embers() -> Image:
    """Red is the charred wood's lightness, and green its heat. Blue says when that rises."""
    size = (256, 256)
    cracks = cells(1, size, 11, 19) + 0.03 * noise(2, size, 2)
    char = step(0, 0.3, cracks) * (0.24 + 0.04 * noise(3, size, 5, 1.2))
    heat = (step(0.28, 0.0, cracks) * 0.75 + 0.25) * step(-1.4, 1.4, noise(4, size, 14))
    return picture(np.stack((char, heat, 0.5 + 0.2 * noise(5, size, 16)), -1))

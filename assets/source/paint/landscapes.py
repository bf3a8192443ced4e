"""The oil paintings, and the town outside the window."""

import numpy as np
from PIL.Image import Image

from model import rgb
from paint.canvas import Canvas
from paint.fields import Size, noise, over, picture, places, ramp, relief, step
from shapes import Array, arc


def _sky(seed: int, size: Size, horizon: float, sun: tuple[float, float], *colours: str) -> Array:
    u, v = places(size)
    from_the_sun = np.hypot((u - sun[0]) * size[0] / size[1], v - sun[1])
    sky = over(ramp(v / horizon, *colours), "#fff0c0", np.exp(-from_the_sun * 6))
    clouds = noise(seed, size, size[0] / 12, size[1] / 36, 5)
    lit = ramp(0.75 - 0.9 * from_the_sun - 2.5 * relief(clouds), "#5c5468", "#c08c70", "#ffe0a8")
    sky = over(sky, lit, 0.75 * step(0.1, 1.3, clouds) * step(horizon, horizon * 0.6, v))
    return over(sky, "#fff8e0", step(0.036, 0.028, from_the_sun))


def _ridges(seed: int, under: Array, levels: Array, roughness: float, *colours: str) -> Array:
    """From far to near."""
    size = under.shape[1], under.shape[0]
    v, paints = places(size)[1], ramp(np.linspace(0, 1, len(levels)), *colours)
    for index, (level, paint) in enumerate(zip(levels, paints, strict=True)):
        crest = level + roughness * noise(seed + index, size, size[0] / 11, octaves=6)[0]
        land = paint * (1 + 0.05 * noise(seed - index, size, 9, 4, 4))[..., None]
        under = over(under, over(land, colours[0], (v - crest) * 1.3), step(0, 0.005, v - crest))
    return under


def _in_oils(colours: Array) -> Image:
    """Smeared by the brush, under an old varnish."""
    size = colours.shape[1], colours.shape[0]
    u, v = places(size)
    rows = (v * size[1] + 0.9 * noise(1, size, 5, 2)).clip(0, size[1] - 1).astype(int)
    columns = (u * size[0] + 1.2 * noise(2, size, 3, 1.5)).clip(0, size[0] - 1).astype(int)
    shade = 1 + 0.018 * noise(3, size, 4, 0.8) - 0.5 * ((u - 0.5) ** 2 + (v - 0.5) ** 2)
    return picture(colours[rows, columns] * rgb("#fff6e4"), shade)


def _firs(
    canvas: Canvas, seed: int, across: tuple[float, float], foot: float, tall: float, paint: str
) -> None:
    rng = np.random.default_rng(seed)
    for x in rng.uniform(*across, 9):
        height = tall * rng.uniform(0.5, 1)
        for share in np.linspace(0.12, 0.9, 9):
            top, spread = (
                foot - height * (share + 0.14),
                height * 0.2 * (1 - share) * rng.uniform(0.7, 1.2),
            )
            canvas.polygon(
                [(x, top), (x + spread, top + height * 0.2), (x - spread, top + height * 0.2)],
                paint,
            )


def hills(size: Size) -> Image:
    sky = _sky(10, size, 0.6, (0.66, 0.44), "#486c8c", "#a8a8a0", "#f4c47c", "#f09c54")
    land = _ridges(20, sky, np.linspace(0.54, 0.92, 5), 0.028, "#b89484", "#6c7058", "#2c3820")
    canvas = Canvas(size, picture(land))
    _firs(canvas, 1, (0, size[0] * 0.26), size[1] * 0.98, size[1] * 0.6, "#1c2818")
    return _in_oils(np.asarray(canvas.finish()) / 255)


def lake(size: Size) -> Image:
    sky = _sky(11, size, 0.62, (0.3, 0.3), "#3c648c", "#88a8b8", "#e8d8b0")
    land = _ridges(40, sky, np.array((0.4, 0.5, 0.6)), 0.05, "#98a0b4", "#586c7c", "#30483c")
    shore = int(size[1] * 0.66)
    ripples = 1 + 0.06 * noise(5, size, 22, 0.8)[shore:, :, None]
    land[shore:] = land[shore::-1][: size[1] - shore] * ripples * 0.8
    canvas = Canvas(size, picture(land))
    _firs(canvas, 2, (size[0] * 0.74, size[0]), size[1] * 1.02, size[1] * 0.75, "#16241c")
    return _in_oils(np.asarray(canvas.finish()) / 255)


def sea(size: Size) -> Image:
    u, v = places(size)
    sky = _sky(12, size, 0.66, (0.26, 0.52), "#38546c", "#94a098", "#f0c884")
    swell = noise(6, size, 13, 1.6, 3)
    water = ramp(0.9 - 1.7 * (v - 0.62) + 0.12 * swell, "#12282c", "#2c5454", "#78907c")
    water = over(water, "#ffe0a0", np.exp(-(((u - 0.26) / 0.07) ** 2)) * step(-0.3, 1.5, swell))
    canvas = Canvas(size, picture(over(sky, water, step(0.655, 0.66, v))))
    x, y, unit = size[0] * 0.64, size[1] * 0.76, size[1] / 100
    for mast, tall in ((-13, 42), (1, 52), (14, 40)):
        at = x + mast * unit
        canvas.line(
            [(x - 36 * unit, y - 12 * unit), (at, y - tall * unit), (x + 24 * unit, y - 7 * unit)],
            "#30241c",
            0.5,
        )
        canvas.line([(at, y), (at, y - (tall + 3) * unit)], "#281c14", 1.6)
        for low, high, half in ((0.2, 0.48, 7.5), (0.5, 0.74, 6), (0.76, 0.94, 4)):
            belly = [
                (
                    at - (half + 2 * np.sin(t * np.pi) - t) * unit,
                    y - tall * (low + t * (high - low)) * unit,
                )
                for t in np.linspace(0, 1, 7)
            ]
            canvas.polygon(
                [*belly, *((a + 1.9 * half * unit, b) for a, b in belly[::-1])], "#e4d0a8"
            )
    hull = ((-27, -8), (-12, -5), (16, -5), (24, -8), (21, 2), (-20, 2))
    canvas.polygon([(x + a * unit, y + b * unit) for a, b in hull], "#2c1c14")
    return _in_oils(np.asarray(canvas.finish()) / 255)


def night() -> Image:
    """It wraps half way round the window, and eye level is about half of the way down."""
    size, rng = (2048, 1024), np.random.default_rng(3)
    u, v = places(size)
    moon = np.hypot((u - 0.703) * 1.8, v - 0.456)
    sky = ramp(v / 0.58, "#080c20", "#0c1430", "#14244c", "#34507c")
    sky = over(sky, "#dce4ff", step(3.3, 4.6, noise(1, size, 0.6)) * step(0.55, 0.4, v))
    sky = over(sky, "#8ca4d0", 0.8 * np.exp(-moon * 22))
    sky = over(sky, "#5c7098", 0.4 * step(0.4, 1.8, noise(2, size, 70, 9, 5)))
    sky = over(
        sky,
        ramp(0.7 + 0.2 * noise(3, size, 5, octaves=2), "#a8b4c8", "#fffcf0"),
        step(0.0115, 0.0107, moon),
    )
    canvas = Canvas(size, picture(sky))
    for eaves, scale, wall, roof in (
        (545, 0.5, "#1c2848", "#223258"),
        (590, 1.0, "#10162a", "#1c2644"),
    ):
        x = 0.0
        while x < size[0]:
            width, top = rng.uniform(80, 130) * scale, eaves - rng.uniform(0, 40) * scale
            canvas.box(x + width * 0.62, top - 44 * scale, x + width * 0.72, top, wall)
            canvas.box(x, top, x + width, size[1], wall)
            canvas.polygon(
                [(x - 3, top), (x + width / 2, top - 36 * scale), (x + width + 3, top)], roof
            )
            for floor, bay in np.ndindex(3, 3):
                left, high = x + width * (0.14 + 0.28 * bay), top + (12 + 36 * floor) * scale
                pane = rng.choice(("#ffc870", "#e89c48", "#182240"), p=(0.2, 0.13, 0.67))
                for a, b in np.ndindex(2, 2):
                    corner = left + a * 8 * scale, high + b * 11 * scale
                    canvas.box(*corner, corner[0] + 6.5 * scale, corner[1] + 9.5 * scale, pane)
            x += width + rng.uniform(0, 6)
    canvas.box(0, 720, *size, "#141a2a")
    for row, y in enumerate(range(722, 960, 6)):  # cobbles, which fade away from the lamps
        for x in range(row % 2 * 7, size[0], 14):
            lit = np.exp(-(((x + 55) % 290 - 145) ** 2 + 4 * (y - 765) ** 2) / 9000)
            night_blue = rgb("#141a2a") * (1 + (960 - y) / 400 * rng.random())
            cobble = night_blue + lit * rgb("#705424") * rng.uniform(0.6, 1)
            canvas.box(x, y, x + 12, y + 4.5, "#" + bytes((cobble * 255).astype("u1")).hex(), 2)
    for x in range(90, size[0], 290):
        canvas.line([(x, 760), (x, 640)], "#06080e", 3)
        for radius in range(36, 4, -2):
            canvas.disc(x, 636, radius, "#ffc8780c")
        canvas.polygon(arc((x, 636), 5, 0, 360, 8), "#fff0c8")
    return canvas.finish(1.25)

"""Things with words or numbers on them."""

import numpy as np
from PIL.Image import Image

from model import rgb
from paint.canvas import SCRIPT, Canvas
from paint.fields import Size, blur, noise, picture, places, step
from shapes import arc

_CREAM, _GOLD, _INK, _RED, _GREEN = "#ecdfc0", "#d8b060", "#1c1816", "#a82820", "#1c5c40"


def neon() -> Image:
    """Tubes that follow the outlines of the letters, and their glow. It is added to the wall."""
    size, total = (1024, 512), np.zeros((512, 1024, 3))
    for words, y, height, is_outline, gas in (
        ("Billiards", 205, 235, True, "#ff3858"),
        ("OPEN  LATE", 400, 74, False, "#30c8ff"),
    ):
        canvas = Canvas(size, "#000000")
        canvas.write(512, y, words, height, "#ffffff", *((SCRIPT,) if is_outline else ()))
        soft = blur(np.asarray(canvas.finish())[..., 0] / 255, 2.6)
        tube = step(0.42, 0.12, np.abs(soft - 0.5)) if is_outline else step(0.55, 0.9, soft)
        total += (tube + 0.8 * blur(tube, 5) + 0.9 * blur(tube, 20))[..., None] * rgb(gas)
        total += (0.72 if is_outline else 0.35) * (tube**2)[..., None]
    u, v = places(size)
    return picture(total, step(0.5, 0.45, np.maximum(np.abs(u - 0.5), np.abs(v - 0.5))))


def _aged(canvas: Canvas) -> Image:
    paper = canvas.finish()
    return picture(np.asarray(paper) / 255, 0.95 + 0.025 * noise(1, paper.size, 30, octaves=6))


def billiards(size: Size) -> Image:
    canvas, middle = Canvas(size, _CREAM), size[0] / 2
    canvas.box(18, 18, size[0] - 18, size[1] - 18, _GREEN)
    for ray in range(0, 360, 20):
        canvas.disc(middle, 290, 158, "#2c7454", (ray, ray + 10))
    for way in (-1, 1):
        canvas.line([(middle - way * 135, 425), (middle + way * 135, 155)], _GOLD, 7)
    canvas.disc(middle, 290, 92, _INK)
    canvas.disc(middle - 14, 274, 44, _CREAM)
    canvas.write(middle - 14, 274, "8", 68, _INK)
    canvas.write(middle, 80, "Pool Night", 68, _CREAM, SCRIPT)
    canvas.write(middle, 486, "EVERY FRIDAY", 38, _GOLD)
    return _aged(canvas)


def stout(size: Size) -> Image:
    canvas, middle = Canvas(size, _CREAM), size[0] / 2
    canvas.box(18, 18, size[0] - 18, size[1] - 18, _RED)
    canvas.disc(middle, 290, 145, _GOLD)
    canvas.polygon(
        [
            (middle + x, y)
            for x, y in ((-76, 200), (76, 200), (72, 270), (52, 420), (-52, 420), (-72, 270))
        ],
        _INK,
    )
    canvas.box(middle - 78, 160, middle + 78, 208, "#fff4dc", rounding=14)
    canvas.line([(middle - 54, 226), (middle - 52, 272), (middle - 38, 400)], "#6c5444", 7)
    canvas.write(middle, 82, "Fireside", 78, _CREAM, SCRIPT)
    canvas.write(middle, 482, "S T O U T", 52, _CREAM)
    return _aged(canvas)


def bar_sign(size: Size) -> Image:
    canvas = Canvas(size, "#14281e")
    canvas.box(6, 6, size[0] - 6, size[1] - 6, _GOLD, rounding=10, line=3)
    canvas.write(
        size[0] / 2, size[1] / 2, "ALES  \u00b7  WINES  \u00b7  SPIRITS", size[1] * 0.6, "#ffd884"
    )
    return canvas.finish()


def label(name: str, paper: str, ink: str, size: Size) -> Image:
    canvas, middle = Canvas(size, paper), size[0] / 2
    canvas.box(7, 7, size[0] - 7, size[1] - 7, ink, rounding=6, line=2)
    canvas.disc(middle, 32, 12, ink)
    canvas.disc(middle, 32, 7, paper)
    canvas.write(middle, 68, name, 30, ink, SCRIPT)
    for y, half in ((94, 34), (103, 22)):
        canvas.line([(middle - half, y), (middle + half, y)], ink, 2.5)
    return canvas.finish()


def clock(size: Size) -> Image:
    canvas, centre = Canvas(size, _CREAM), (size[0] / 2, size[1] / 2)
    ticks = zip(
        *(arc(centre, centre[0] * share, 0, 354, 59) for share in (0.88, 0.94)), strict=True
    )
    for minute, tick in enumerate(ticks):
        canvas.line(tick, _INK, 1 if minute % 5 else 3)
    for hour, place in enumerate(arc(centre, centre[0] * 0.72, -60, 270, 11), 1):
        canvas.write(*place, str(hour), size[0] * 0.12, _INK)
    for angle, share, width in ((214, 0.46, 7), (-42, 0.76, 4)):
        canvas.line([centre, arc(centre, centre[0] * share, angle, angle, 1)[0]], _INK, width)
    canvas.disc(*centre, 7, _INK)
    return _aged(canvas)


def dartboard(size: Size) -> Image:
    canvas, centre, scale = Canvas(size, _INK), (size[0] / 2, size[1] / 2), size[0] / 451  # in mm
    scores = (20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5)
    for index, score in enumerate(scores):
        angle, ring, bed = 18 * index - 90, (_RED, "#24804c")[index % 2], (_INK, _CREAM)[index % 2]
        for radius, paint in ((170, ring), (162, bed), (107, ring), (99, bed)):
            canvas.disc(*centre, radius * scale, paint, (angle - 9, angle + 9))
        canvas.write(*arc(centre, 197 * scale, angle, angle, 1)[0], str(score), 30 * scale, _CREAM)
    canvas.disc(*centre, 16 * scale, "#24804c")
    canvas.disc(*centre, 6.35 * scale, _RED)
    return _aged(canvas)

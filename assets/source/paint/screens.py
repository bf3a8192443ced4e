"""The title pictures on the two wall screens."""

import numpy as np
from PIL.Image import Image

from billiards_vr.view.palette import CHALK, GOLD
from paint.canvas import SCRIPT, Canvas
from paint.fields import noise, picture, places, ramp

_SIZE = (1024, 576)
_RED, _INK = "#c82820", "#1c1816"
# Half-widths of a pin at even steps from its base to its crown, as shares of its height
_PIN = (0.07, 0.115, 0.148, 0.16, 0.15, 0.122, 0.088, 0.064, 0.062, 0.076, 0.085, 0.066)


def _ground(*colours: str) -> Canvas:
    u, v = places(_SIZE)
    outward = np.hypot(u - 0.5, 0.7 * (v - 0.6)) * 1.6
    return Canvas(_SIZE, picture(ramp(outward, *colours), 1 + 0.012 * noise(1, _SIZE, 0.8)))


def _title(canvas: Canvas, words: str) -> Image:
    for drop, paint in ((6, "#00000080"), (0, GOLD)):
        canvas.write(512 + drop, 104 + drop, words, 132, paint, SCRIPT)
    return canvas.finish()


def bowling() -> Image:
    canvas = _ground("#3c4c94", "#1c2454", "#0c1028")
    for board in range(-10, 10):
        corners = [
            (512 + (board + side) * width, y)
            for side, width, y in ((0, 24, 400), (1, 24, 400), (1, 50, 576), (0, 50, 576))
        ]
        canvas.polygon(corners, ("#d8a868", "#c8985c", "#e0b478")[board * 7 % 3])
    for row in range(3, -1, -1):
        for seat in range(row + 1):
            _pin(
                canvas,
                512 + (seat - row / 2) * (126 - 3 * row),
                478 - 22 * row,
                240 - 17 * row,
                row,
            )
    for inset in range(0, 84, 2):
        red = 110 + 1.5 * inset
        canvas.disc(
            262 - inset * 0.3,
            470 - inset * 0.4,
            86 - inset,
            f"#{int(red):02x}{12 + inset // 2:02x}{24 + inset // 2:02x}",
        )
    for x, y in ((270, 428), (298, 442), (270, 474)):
        canvas.disc(x, y, 10, "#200608")
    return _title(canvas, "Ten-pin")


def _pin(canvas: Canvas, x: float, foot: float, tall: float, row: int) -> None:
    heights = np.linspace(0, 1, 80)
    halves = np.interp(heights, np.linspace(0, 0.95, len(_PIN)), _PIN)
    halves = halves * np.sqrt(1 - ((heights - 0.93).clip(0) / 0.0701) ** 2)

    def band(rows: slice, breadth: float, paint: str) -> None:
        edge = list(zip(halves[rows] * tall, foot - heights[rows] * tall, strict=True))
        right = [(x + half * (1.6 * breadth - 0.6), y) for half, y in edge]
        canvas.polygon(
            [*right, *((x - half * (0.4 + 0.6 * breadth), y) for half, y in edge[::-1])], paint
        )

    for breadth in np.linspace(1, 0.2, 12):
        level = int(255 - 16 * row - 90 * breadth**3)
        band(slice(None), breadth, f"#{level:02x}{level - 4:02x}{level - 10:02x}")
    for start in (50, 56):
        band(slice(start, start + 4), 1, _RED)


def go_fish() -> Image:
    canvas = _ground("#24885c", "#14583c", "#082418")
    for index, rank in enumerate(("7", "7", "Q", "Q", "A")):
        angle, paint = np.radians(13 * (index - 2)), (_RED, _INK)[index % 2]
        card = Canvas((180, 252), CHALK)
        card.write(28, 32, rank, 46, paint)
        _fish(card, 90, 136, paint)
        canvas.lay(
            card.finish(), 512 + 520 * np.sin(angle), 880 - 520 * np.cos(angle), -np.degrees(angle)
        )
    return _title(canvas, "Go Fish")


def _fish(canvas: Canvas, x: float, y: float, paint: str) -> None:
    along = np.linspace(0, 1, 30)
    back = list(zip(x - 54 + 92 * along, 30 * np.sin(np.pi * along**0.75), strict=True))
    canvas.polygon([*((a, y - b) for a, b in back), *((a, y + b) for a, b in back[::-1])], paint)
    canvas.polygon([(x + 26, y), (x + 58, y - 26), (x + 50, y), (x + 58, y + 26)], paint)
    canvas.disc(x - 34, y - 6, 4.5, CHALK)

"""The mural over the bowling pins, and what the screens look like in a reflection."""

import numpy as np
from PIL.Image import Image

from billiards_vr.view.palette import CHALK
from paint.canvas import SCRIPT, Canvas
from paint.fields import picture, places, ramp

_MURAL = (2048, 512)
_MIDDLE = 1024


def bowling_glow() -> Image:
    return picture(ramp(places((64, 36))[1], "#1c2454", "#3c3c84", "#c8985c"))


def go_fish_glow() -> Image:
    return picture(ramp(places((64, 36))[1], "#14583c", "#24885c", "#14583c"))


def mural() -> Image:
    """A desert at dusk. Only its lower half is seen under a score sheet."""
    down = places(_MURAL)[1]
    sky = ramp(down, "#0a0c24", "#0c1030", "#181848", "#3c2468", "#98346c", "#f07850")
    canvas, rng = Canvas(_MURAL, picture(sky)), np.random.default_rng(3)
    for x, y, size in rng.random((260, 3)):
        canvas.disc(2048 * x, 400 * y, 0.7 + 1.3 * size**3, f"#ffffff{int(230 - 200 * y):02x}")
    for radius, paint in ((215, "#ffb85030"), (190, "#ffb85050"), (168, "#ffc45c")):
        canvas.disc(_MIDDLE, 505, radius, paint)
    across = np.linspace(0, 2048, 90)
    for height, paint in ((130, "#58246a"), (85, "#341850"), (45, "#180c30")):
        peaks = np.interp(across, np.linspace(0, 2048, 30), rng.uniform(0.25, 1, 30))
        valley = np.clip(abs(across - _MIDDLE) / 520, 0.12, 1)
        ridge = zip(across, 500 - height * valley * (peaks + rng.normal(0, 0.04, 90)), strict=True)
        canvas.polygon([(0, 512), *ridge, (2048, 512)], paint)
    for x, y, size, paint in ((-720, 300, 34, "#6ee0ff"), (-420, 335, 22, "#ffd27c")):
        for side in (-1, 1):
            _star(canvas, _MIDDLE + side * x, y + 14 * side, size, paint)
    for turn in np.linspace(0, 2 * np.pi, 24):
        for reach, paint in ((9, "#ff3c8c20"), (5, "#48103c")):
            x, y = _MIDDLE + reach * np.cos(turn), 400 + reach * np.sin(turn)
            canvas.write(x, y, "Ten-pin", 150, paint, SCRIPT)
    canvas.write(_MIDDLE, 400, "Ten-pin", 150, CHALK, SCRIPT)
    canvas.box(0, 498, 2048, 512, "#0c0818")
    canvas.box(0, 502, 2048, 506, "#6ee0ff")
    return canvas.finish()


def _star(canvas: Canvas, x: float, y: float, size: float, paint: str) -> None:
    turns = np.arange(16) * np.pi / 8
    reach = size * np.tile((1, 0.14, 0.5, 0.14), 4)
    canvas.polygon(
        list(zip(x + reach * np.sin(turns), y + reach * np.cos(turns), strict=True)), paint
    )

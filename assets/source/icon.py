"""Draws the game's icon, an eight ball on cloth. Run it with `python assets/source/icon.py`."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

ASSETS = Path(__file__).parent.parent
SIZES = (16, 20, 24, 32, 40, 48, 64, 256)  # those that Windows asks for, up to a scale of 200%

_SIDE = 1024  # it is drawn this large, and reduced
_RADIUS = 400
_CLOTH, _RAIL, _IVORY, _INK = "#1f8a55", "#5a2e18", "#f6f0e0", "#111114"


def draw() -> Image.Image:
    icon = Image.new("RGBA", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((0, 0, _SIDE - 1, _SIDE - 1), 200, _CLOTH, _RAIL, 44)
    icon.alpha_composite(_ball())
    x, y, spot = _SIDE / 2 + 20, _SIDE / 2 + 10, 215
    pen.ellipse((x - spot, y - spot, x + spot, y + spot), _IVORY)
    face = ImageFont.truetype(ASSETS / "fonts/Cabin-Bold.otf", 400)
    left, top, right, bottom = face.getbbox("8")
    pen.text((x - (left + right) / 2, y - (top + bottom) / 2), "8", _INK, face)
    return icon


def _ball() -> Image.Image:
    """A black sphere, lit from the upper left."""
    y, x = (np.indices((_SIDE, _SIDE)) - _SIDE / 2) / _RADIUS
    z = np.sqrt(np.clip(1 - x * x - y * y, 0, None))
    facing = np.clip(-0.48 * x - 0.58 * y + 0.658 * z, 0, 1)
    grey = 10 + 45 * facing**3 + 190 * facing**90
    return Image.fromarray(np.dstack([grey, grey, grey + 4, 255 * (z > 0)]).astype(np.uint8))


if __name__ == "__main__":
    draw().save(ASSETS / "icon.ico", sizes=[(side, side) for side in SIZES], bitmap_format="bmp")

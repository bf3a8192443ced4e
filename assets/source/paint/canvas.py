"""Draws shapes and words with smooth edges."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from billiards_vr.resources import resource
from paint.fields import Size

PLAIN = resource("assets/fonts/Cabin-Bold.otf")
SCRIPT = Path(__file__).parent.parent / "fonts/LobsterTwo.otf"
_FINE = 3  # it is drawn so many times too large


class Canvas:
    """Places are in pixels from the top left."""

    def __init__(self, size: Size, ground: str | Image.Image) -> None:
        self._size, fine = size, (size[0] * _FINE, size[1] * _FINE)
        self._image = (
            Image.new("RGB", fine, ground) if isinstance(ground, str) else ground.resize(fine)
        )
        self._pen = ImageDraw.Draw(self._image, "RGBA")

    def polygon(self, corners: Sequence[tuple[float, float]], paint: str) -> None:
        self._pen.polygon([(x * _FINE, y * _FINE) for x, y in corners], paint)

    def line(self, corners: Sequence[tuple[float, float]], paint: str, width: float) -> None:
        self._pen.line(
            [(x * _FINE, y * _FINE) for x, y in corners], paint, round(width * _FINE), "curve"
        )

    def box(
        self,
        left: float,
        top: float,
        right: float,
        bottom: float,
        paint: str,
        rounding: float = 0,
        line: float = 0,
    ) -> None:
        """Filled, unless the width of a `line` is given."""
        corners = [side * _FINE for side in (left, top, right, bottom)]
        fill, outline = (None, paint) if line else (paint, None)
        self._pen.rounded_rectangle(corners, rounding * _FINE, fill, outline, round(line * _FINE))

    def disc(
        self, x: float, y: float, radius: float, paint: str, sweep: tuple[float, float] = (0, 360)
    ) -> None:
        corners = [side * _FINE for side in (x - radius, y - radius, x + radius, y + radius)]
        self._pen.pieslice(corners, *sweep, paint)

    def write(
        self, x: float, y: float, words: str, size: float, paint: str, font: Path = PLAIN
    ) -> None:
        """Centred on the place."""
        face = ImageFont.truetype(font, size * _FINE)
        self._pen.text((x * _FINE, y * _FINE), words, paint, face, anchor="mm")

    def lay(self, card: Image.Image, x: float, y: float, degrees: float) -> None:
        """With round corners and a thin edge, centred on the place."""
        face = card.resize((card.width * _FINE, card.height * _FINE)).convert("RGBA")
        corners, cut = (0, 0, face.width - 1, face.height - 1), Image.new("L", face.size)
        ImageDraw.Draw(cut).rounded_rectangle(corners, 12 * _FINE, 255)
        ImageDraw.Draw(face).rounded_rectangle(corners, 12 * _FINE, None, "#787060", _FINE)
        face.putalpha(cut)
        face = face.rotate(degrees, Image.Resampling.BICUBIC, expand=True)
        corner = round(x * _FINE - face.width / 2), round(y * _FINE - face.height / 2)
        self._image.paste(face, corner, face)

    def finish(self, scale: float = 1.0) -> Image.Image:
        width, height = (round(side * scale) for side in self._size)
        return self._image.resize((width, height), Image.Resampling.LANCZOS)

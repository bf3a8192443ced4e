"""Pictures, posters, dials and labels share one texture, so that they are drawn in one call."""

from collections.abc import Callable
from functools import partial

from PIL import Image

from billiards_vr.view.materials import Material
from model import Appearance
from paint import landscapes, signs
from paint.fields import Size

_SIZE = (2048, 1024)
_LABELS = {
    "Rum": ("#e8d8b0", "#6c1c14"),
    "Gin": ("#f0ece0", "#1c4c74"),
    "Malt": ("#1c1816", "#d8b060"),
    "Port": ("#7c1c1c", "#f0e0c0"),
    "Rye": ("#d8b060", "#281c10"),
    "Brandy": ("#efe4c8", "#24503c"),
    "Cider": ("#24503c", "#efe4c8"),
}
LABELS = tuple(_LABELS)

# The left, top, width and height of each, and its painter
_PRINTS: dict[str, tuple[tuple[int, int, int, int], Callable[[Size], Image.Image]]] = {
    "hills": ((0, 0, 672, 448), landscapes.hills),
    "sea": ((680, 0, 672, 448), landscapes.sea),
    "lake": ((1360, 0, 672, 448), landscapes.lake),
    "billiards": ((0, 456, 376, 544), signs.billiards),
    "stout": ((384, 456, 376, 544), signs.stout),
    "dartboard": ((768, 456, 416, 416), signs.dartboard),
    "clock": ((1192, 600, 272, 272), signs.clock),
    "sign": ((1192, 456, 848, 106), signs.bar_sign),
    **{
        name: ((768 + 136 * index, 888, 128, 128), partial(signs.label, name, *colours))
        for index, (name, colours) in enumerate(_LABELS.items())
    },
}


def printed(name: str) -> Appearance:
    (left, top, width, height), (across, down) = _PRINTS[name][0], _SIZE
    crop = left / across, 1 - (top + height) / down, width / across, height / down
    return Appearance(Material.PRINTS, crop=crop)


def atlas() -> Image.Image:
    sheet = Image.new("RGB", _SIZE, "#50402c")
    for (left, top, width, height), painter in _PRINTS.values():
        sheet.paste(painter((width, height)), (left, top))
    return sheet

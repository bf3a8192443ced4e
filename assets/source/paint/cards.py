"""The parts from which the game puts playing cards together."""

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from billiards_vr.view.screens.card_sheet import (
    BACK,
    BLANK,
    CARD_PIXELS,
    FIGURES,
    INDICES,
    PIPS,
    SHEET,
    Patch,
)
from gofish import Card, Rank, Suit
from paint.canvas import Canvas

_PAPER, _INK, _GOLD, _SKIN = "#fffdf6", "#20202c", "#f0b830", "#fce0c0"
_RED, _BLUE, _GREEN, _SEA = "#d02828", "#2850a8", "#208060", "#1c4890"
_COSTUMES = {  # robe, panel, hair
    Suit.CLUBS: (_GREEN, _RED, "#8c5428"),
    Suit.DIAMONDS: (_RED, _GREEN, "#d87828"),
    Suit.HEARTS: (_RED, _BLUE, "#e0a848"),
    Suit.SPADES: (_BLUE, _RED, "#504c58"),
}
_Outline = list[tuple[float, float]]


def sheet() -> Image.Image:
    """Its colours are already multiplied by its alpha."""
    whole = Image.new("RGBA", (SHEET, SHEET))

    def put(patch: Patch, colours: Image.Image, alpha: Image.Image) -> None:
        whole.paste(Image.merge("RGBA", (*colours.split(), alpha.convert("L"))), patch[:2])

    blank = _blank(_PAPER).finish()
    cut = _blank("#ffffff", edge="#ffffff").finish()
    shadow = (
        ImageChops.offset(cut, 0, 3).filter(ImageFilter.GaussianBlur(5)).point(lambda v: v // 2)
    )
    put(BLANK, blank, ImageChops.screen(cut, shadow))
    put(BACK, _back(), ImageChops.screen(cut, shadow))
    for suit, patch in PIPS.items():
        put(patch, shape := _pip(suit), shape)
    for rank, patch in INDICES.items():
        wide = Canvas((124 if rank is Rank.TEN else 88, 88), "#000000")
        wide.write(62 if rank is Rank.TEN else 44, 42, rank.code, 88, "#ffffff")
        put(patch, shape := wide.finish().resize(patch[2:], Image.Resampling.LANCZOS), shape)
    for card, patch in FIGURES.items():
        framed = Patch(patch.x - 4, patch.y - 4, 200, 200)  # so that its edge blends with itself
        figure = np.pad(np.asarray(_figure(card)), ((4, 4), (4, 4), (0, 0)), "edge")
        put(framed, Image.fromarray(figure), Image.new("L", framed[2:], 255))
    return whole


def _blank(paint: str, edge: str = "#908878") -> Canvas:
    canvas, margin = Canvas(BLANK[2:], "#000000"), (BLANK.width - CARD_PIXELS) / 2
    corners = (margin, margin, BLANK.width - margin, BLANK.height - margin)
    canvas.box(*corners, paint, 16)
    canvas.box(*corners, edge, 16, line=1.5)
    return canvas


def _back() -> Image.Image:
    scales = Canvas((218, 318), _SEA)
    for row in range(23, -1, -1):
        for column in range(9):
            x, y = 28 * column + 14 * (row % 2) - 3, 14 * row
            scales.disc(x, y, 15, "#6c9cdc")
            scales.disc(x, y, 13, _SEA)
    for radius, paint in ((76, _PAPER), (70, _GOLD), (66, "#142c60")):
        scales.disc(109, 159, radius, paint)
    along = np.linspace(0, 1, 30)
    spine = list(zip(55 + 88 * along, 28 * np.sin(np.pi * along**0.75), strict=True))
    scales.polygon([(88, 136), (112, 120), (118, 142)], "#f07830")
    scales.polygon([(130, 159), (164, 134), (155, 159), (164, 184)], "#f07830")
    scales.polygon(
        [*((x, 159 - h) for x, h in spine), *((x, 159 + h) for x, h in spine[::-1])], _GOLD
    )
    scales.line([(84, 142), (89, 159), (84, 176)], "#f07830", 3)
    scales.disc(72, 153, 4.5, _INK)
    back = _blank(_PAPER).finish()
    back.paste(scales.finish(), (35, 35))
    return back


def _pip(suit: Suit) -> Image.Image:
    canvas, turn = Canvas((112, 112), "#000000"), np.linspace(0, 2 * np.pi, 120)
    side = 16 * np.sin(turn) ** 3
    rise = 13 * np.cos(turn) - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn)
    if suit is Suit.HEARTS:
        x, y = 56 + 2.9 * side, 48 - 3.3 * rise
    elif suit is Suit.SPADES:
        x, y = 56 + 2.7 * side, 53 + 2.8 * rise
    elif suit is Suit.DIAMONDS:
        x, y = (np.sign(v) * abs(v) ** 2.3 for v in (np.cos(turn), np.sin(turn)))
        x, y = 56 + 42 * x, 56 + 52 * y
    else:
        x, y = 56 + 14 * np.cos(turn), 58 + 14 * np.sin(turn)
        for leaf in ((56, 30), (31, 65), (81, 65)):
            canvas.disc(*leaf, 22, "#ffffff")
    canvas.polygon(list(zip(x, y, strict=True)), "#ffffff")
    if suit in (Suit.CLUBS, Suit.SPADES):
        stem = [(1.5 + 17 * t**3, 62 + 43 * t) for t in np.linspace(0, 1, 12)]
        canvas.polygon(_mirrored(stem, 56), "#ffffff")
    return canvas.finish()


def _mirrored(half: _Outline, middle: float = 96) -> _Outline:
    """From distances to the right of the middle, and heights."""
    return [*((middle + x, y) for x, y in half), *((middle - x, y) for x, y in half[::-1])]


def _oval(x: float, y: float, across: float, down: float) -> _Outline:
    return [(x + across * np.cos(t), y + down * np.sin(t)) for t in np.linspace(0, 2 * np.pi, 40)]


def _figure(card: Card) -> Image.Image:
    canvas, (robe, panel, hair) = Canvas((192, 192), "#fbf0d0"), _COSTUMES[card.suit]

    def shape(outline: _Outline, paint: str) -> None:
        canvas.polygon(outline, paint)
        canvas.line([*outline, *outline[:2]], _INK, 2)

    length = {Rank.JACK: 98, Rank.QUEEN: 128, Rank.KING: 108}[card.rank]
    shape(_mirrored([(26, 46), (35, 66), (36, length - 18), (43, length - 6), (32, length)]), hair)
    shape(_mirrored([(16, 112), (52, 124), (72, 142), (82, 200)]), robe)
    shape(_mirrored([(26, 116), (40, 120), (34, 200)]), _GOLD)
    shape(_mirrored([(22, 116), (20, 200)]), panel)
    for y in (152, 172, 192):
        shape([(96, y - 8), (103, y), (96, y + 8), (89, y)], _PAPER)
        for side in (-1, 1):
            canvas.disc(96 + side * 58, y, 4.5, _PAPER)
    collar = _mirrored([(14, 108), (44, 119), (30, 133), (0, 139)])
    shape(collar, _SKIN if card.rank is Rank.QUEEN else _PAPER)
    shape(_oval(96, 80, 27, 34), _SKIN)
    if card.rank is Rank.KING:
        shape(_mirrored([(0, 93), (14, 92), (27, 84), (25, 110), (13, 127), (0, 134)]), hair)
        shape(_mirrored([(3.5, 30), (0, 18), (3.5, 30), (5, 136)], 168), "#d8e0ec")
        shape(_mirrored([(15, 136), (15, 144), (4, 144), (4, 176)], 168), _GOLD)
        shape(_mirrored([(0, 10), (10, 32), (19, 15), (25, 34), (39, 18), (29, 56)]), _GOLD)
    elif card.rank is Rank.QUEEN:
        for turn in np.linspace(-1.1, 1.1, 7):
            shape(_oval(96 + 25 * np.sin(turn), 108 + 19 * np.cos(turn), 3, 3), _PAPER)
        canvas.line([(164, 112), (166, 150), (158, 180)], _GREEN, 4)
        for turn in np.arange(6) * np.pi / 3:
            shape(_oval(164 + 11 * np.cos(turn), 100 + 11 * np.sin(turn), 7, 7), panel)
        shape(_oval(164, 100, 6, 6), _GOLD)
        shape(_mirrored([(0, 56), (14, 64), (28, 70), (28, 48)]), hair)
        shape(_mirrored([(0, 16), (9, 34), (18, 25), (22, 38), (33, 32), (26, 53)]), _GOLD)
    else:
        shape([(112, 42), (126, 18), (164, 8), (152, 28), (126, 44)], _PAPER)
        shape([(62, 52), (52, 38), (72, 25), (108, 23), (134, 34), (130, 52)], robe)
        shape(_mirrored([(33, 48), (31, 59)]), _GOLD)
        shape(_mirrored([(2.5, 60), (2.5, 200)], 24), "#8c5428")
        shape(_mirrored([(0, 22), (10, 52), (0, 66)], 24), "#d8e0ec")
    if card.rank is not Rank.JACK:
        for x in (-16, 0, 16):
            canvas.disc(96 + x, 46, 3.5, panel)
    for side in (-1, 1):
        canvas.disc(96 + 11 * side, 76, 3, _INK)
        canvas.line([(96 + 5 * side, 69), (96 + 12 * side, 67), (96 + 18 * side, 70)], _INK, 1.6)
        canvas.disc(96 + 16 * side, 87, 4.5, "#f0807860")
    canvas.line([(97, 78), (93, 89), (98, 90)], _INK, 1.4)
    canvas.line([(88, 98), (93, 101), (99, 101), (104, 98)], "#b02028", 2.6)
    canvas.line([(1, 192), (1, 1), (191, 1), (191, 192)], _BLUE, 3)
    return canvas.finish()

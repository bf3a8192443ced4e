"""Reads the game from its pixels, knowing only the board's colours, layout and typeface."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from billiards_vr.resources import resource
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Eye
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.viewpoints import VIEWPOINTS

BOARD_COLOUR = (0x14, 0x1C, 0x1E)
_FACE = (760, 440)  # the board inside its frame, at 400 pixels a metre
_COUNTS = ((10, 10, 135, 135), (395, 10, 520, 135))
_LINES = (10, 215, 750, 435)
_INK = 115
_WORDINGS = (
    ("House rules", "Practice", "Game over", "Solid win", "Stripe win"),
    (
        "Sink all the solids or all the stripes,",
        "The 8 was sunk too early",
        "The 8 went down after every solid",
        "The 8 went down after every stripe",
    ),
    ("then sink the 8", *(f"New rack in {seconds}" for seconds in range(11))),
)


def snapshot(display):
    return Image.frombytes("RGB", display.size, display.pixels(), "raw", "RGB", 0, -1)


def render(game, view="spawn", size=(1280, 720)):
    """From the player's own eyes, unless another view is named."""
    with open_offscreen(size) as display:
        bar = BarView(game.state, display)
        bar.show(game.state)
        Eye(display, bar.root).take(VIEWPOINTS[view](game.state))
        return snapshot(display)


def where(picture, colour, tolerance=2):
    """The x and y of every pixel of a colour."""
    ys, xs = np.nonzero(_is_near(picture, colour, tolerance))
    return xs, ys


def glow(picture):
    return where(picture, (255, 237, 0), tolerance=8)


def board_corners(picture):
    """Top left, bottom left, bottom right, top right; None if the board is not in the picture."""
    # Single pixels of anything dark can be the board's colour; patches of three by three are not.
    is_board = _is_near(picture, BOARD_COLOUR, tolerance=1)
    rows = is_board[:-2] & is_board[1:-1] & is_board[2:]
    ys, xs = np.nonzero(rows[:, :-2] & rows[:, 1:-1] & rows[:, 2:])
    if len(xs) < 200:
        return None
    picks = (np.argmin(xs + ys), np.argmin(xs - ys), np.argmax(xs + ys), np.argmax(xs - ys))
    outward = ((0, 0), (0, 3), (3, 3), (3, 0))
    return [(xs[i] + dx, ys[i] + dy) for i, (dx, dy) in zip(picks, outward, strict=True)]


def read_score(picture):
    face = _face(picture)
    return tuple(int(_read(face.crop(box), "0123456789")) for box in _COUNTS)


def read_lines(picture):
    face = _face(picture).crop(_LINES)
    inked = np.asarray(face).max(axis=1) > _INK
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False)).reshape(-1, 2)
    lines = [face.crop((0, top, face.width, bottom)) for top, bottom in edges if bottom - top > 9]
    return tuple(_read(line, words) for line, words in zip(lines, _WORDINGS, strict=True))


def _is_near(picture, colour, tolerance):
    """A channel at a time, which is quick enough to watch a running window with."""
    red, green, blue = (
        (channel >= level - tolerance) & (channel <= level + tolerance)
        for channel, level in zip(np.moveaxis(np.asarray(picture), 2, 0), colour, strict=True)
    )
    return red & green & blue


def _face(picture):
    """The board, as seen square on."""
    corners = board_corners(picture)
    assert corners, "the scoreboard is not in the picture"
    width, height = _FACE
    rows, values = [], []
    flat = ((0, 0), (0, height), (width, height), (width, 0))
    for (u, v), (x, y) in zip(flat, corners, strict=True):
        rows += [(u, v, 1, 0, 0, 0, -u * x, -v * x), (0, 0, 0, u, v, 1, -u * y, -v * y)]
        values += [x, y]
    mapping = tuple(np.linalg.solve(rows, values))
    return picture.convert("L").transform(_FACE, Image.PERSPECTIVE, mapping, Image.BICUBIC)


def _read(crop, wordings):
    """The wording that the pixels look most like. They must look much like it."""
    seen = _ink(crop)
    likeness = {words: np.corrcoef(seen, _ink(_typeset(words)))[0, 1] for words in wordings}
    best = max(likeness, key=likeness.get)
    assert likeness[best] > 0.8, f"unreadable: {likeness}"
    return best


@cache
def _typeset(words):
    sheet = Image.new("L", (1400, 120))
    font = ImageFont.truetype(
        resource("assets/fonts/Cabin-Bold.otf"), 72, layout_engine=ImageFont.Layout.BASIC
    )
    ImageDraw.Draw(sheet).text((10, 10), words, 255, font)
    return sheet


def _ink(crop):
    box = crop.point(lambda level: 255 * (level > _INK)).getbbox()
    assert box, "nothing is written there"
    return np.asarray(crop.crop(box).resize((96, 16), Image.BILINEAR), float).ravel()

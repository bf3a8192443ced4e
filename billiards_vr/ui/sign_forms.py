"""Lays out the signs. They measure their own words, so that they can be placed with no display."""

from collections.abc import Sequence
from functools import lru_cache

from billiards_vr.model.controllers import ControlPicture
from billiards_vr.model.panels import Box, Form, Look, Widget
from billiards_vr.ui.line_breaks import wrapped
from billiards_vr.ui.online.notes import NoteKind, RoomNote

SKIP = "Skip"

Illustrated = tuple[str, ControlPicture | None]
"""Words, and the control that they name."""

_MARGIN, _LEADING = 0.02, 1.22
_NEWS_LETTERS, _NEWS_COLUMNS = 0.038, 38
_HINT_LETTERS, _HINT_COLUMNS, _HINT_PICTURE = 0.033, 26, 0.088
_STEP_LETTERS, _STEP_COLUMNS, _STEP_PICTURE = 0.036, 26, 0.14
_SKIP_SIZE = 0.125, 0.06
# The typeface's, in letter heights. A line that is wider than they say is drawn smaller.
_WIDTHS = {
    letter: width
    for letters, width in ((" !',.:;ijlI", 0.24), ("frt()-1", 0.37), ("mwMW%", 0.88))
    for letter in letters
}


@lru_cache(maxsize=4)
def news_form(news: str) -> Form:
    lines = wrapped(news, _NEWS_COLUMNS)
    width, height = _size(lines, _NEWS_LETTERS)
    box = Box.around(0.0, 0.0, width, height)
    return _on_a_plate(box, _lines(lines, box, Look.HEADING, _NEWS_LETTERS))


@lru_cache(maxsize=4)
def notes_form(notes: tuple[RoomNote, ...]) -> Form:
    """One above another, each on a plate of its own."""
    widths = [_size([note.words], _NEWS_LETTERS)[0] + 2 * _MARGIN for note in notes]
    height = _NEWS_LETTERS + 1.5 * _MARGIN
    widgets = tuple(
        Widget(
            Box.around(0.0, 1.1 * height * row, width, height),
            Look.ALARM if note.kind is NoteKind.LIVE else Look.BANNER,
            note.words,
            _NEWS_LETTERS,
        )
        for row, (note, width) in enumerate(zip(notes, widths, strict=True))
    )
    half = max(widths) / 2
    return Form(Box(-half, -height / 2, half, widgets[-1].box.top), (widgets,))


@lru_cache(maxsize=8)
def hints_form(hints: tuple[Illustrated, ...]) -> Form:
    texts = [wrapped(words, _HINT_COLUMNS) for words, _ in hints]
    widths, heights = zip(*(_size(lines, _HINT_LETTERS) for lines in texts), strict=True)
    indent = _HINT_PICTURE if any(picture for _, picture in hints) else 0.0
    rows = [max(indent, height) for height in heights]
    box = Box.around(0.0, 0.0, indent + max(widths), sum(rows))
    widgets, top = [], box.top
    for (_, picture), lines, height in zip(hints, texts, rows, strict=True):
        row, top = Box(box.left, top - height, box.right, top), top - height
        widgets += _picture(picture, row, indent)
        widgets += _lines(lines, row._replace(left=row.left + indent), Look.CAPTION, _HINT_LETTERS)
    return _on_a_plate(box, widgets)


@lru_cache(maxsize=4)
def step_form(heading: str, how: Illustrated, may_be_skipped: bool) -> Form:
    words, picture = how
    lines = wrapped(words, _STEP_COLUMNS)
    width, height = _size(lines, _STEP_LETTERS)
    skip_width, skip_height = _SKIP_SIZE
    indent = _STEP_PICTURE if picture else 0.0
    title_width = _size([heading], _STEP_LETTERS)[0] + skip_width * may_be_skipped
    box = Box.around(
        0.0, 0.0, max(indent + width, title_width), skip_height + max(indent, height) + _MARGIN / 2
    )
    top_row = box._replace(bottom=box.top - skip_height)
    rest = box._replace(top=top_row.bottom - _MARGIN / 2)
    widgets = [
        *_lines([heading], top_row, Look.TOPIC, _STEP_LETTERS),
        *_picture(picture, rest, indent),
        *_lines(lines, rest._replace(left=rest.left + indent), Look.CAPTION, _STEP_LETTERS),
    ]
    if may_be_skipped:
        button = top_row._replace(left=box.right - skip_width)
        widgets[0] = widgets[0]._replace(box=widgets[0].box._replace(right=button.left))
        widgets.append(Widget(button, Look.BUTTON, SKIP, _STEP_LETTERS, SKIP))
    return _on_a_plate(box, widgets)


def _size(lines: Sequence[str], letters: float) -> tuple[float, float]:
    def width(line: str) -> float:
        return sum(_WIDTHS.get(letter, 0.54 if letter.islower() else 0.66) for letter in line)

    widest = max(map(width, lines), default=0.0)
    return (1.04 * widest + 0.4) * letters, len(lines) * letters * _LEADING


def _lines(lines: Sequence[str], room: Box, look: Look, letters: float) -> list[Widget]:
    """Midway up their room."""
    height = letters * _LEADING
    top = room.centre[1] + len(lines) * height / 2
    return [
        Widget(
            room._replace(bottom=top - (row + 1) * height, top=top - row * height),
            look,
            line,
            letters,
        )
        for row, line in enumerate(lines)
    ]


def _picture(picture: ControlPicture | None, row: Box, side: float) -> list[Widget]:
    square = Box.around(row.left + 0.44 * side, row.centre[1], 0.96 * side, 0.96 * side)
    return [Widget(square, Look.PICTURE, picture=picture)] if picture else []


def _on_a_plate(contents: Box, widgets: Sequence[Widget]) -> Form:
    box = contents.grown(_MARGIN)
    return Form(box, ((Widget(box, Look.PLATE), *widgets),))

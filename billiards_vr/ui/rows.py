"""The kinds of row that the menu's pages are made of."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from enum import StrEnum
from functools import lru_cache
from typing import TypeVar

from billiards_vr.model.panels import Cell, Look, Row
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.actions import Action, Adjust, Button, Select
from billiards_vr.ui.line_breaks import wrapped

_Thing = TypeVar("_Thing")

BACK = (Cell("Back", Button.BACK),)
"""To the page before, as Esc goes."""
GAP: Row = ()
"""Between two groups of rows."""

_COLUMNS = 52  # letters
_LABELS_SHARE = 0.57  # of the width of what they label


@lru_cache(maxsize=8)  # an open page is asked for in every frame
def paragraph(words: str, look: Look | None = None) -> tuple[Row, ...]:
    return tuple((Cell(line, look=look),) for line in wrapped(words, _COLUMNS))


def labelled(words: str, *cells: Cell, look: Look = Look.CAPTION) -> Row:
    """However many cells it has, its label ends where every other row's does."""
    whole = sum(cell.share for cell in cells)
    shared = (replace(cell, share=cell.share / whole) for cell in cells)
    return Cell(words, share=_LABELS_SHARE, look=look), *shared


def explained(words: str, action: Action, explanation: str) -> Row:
    return Cell(words, action, _LABELS_SHARE), Cell(explanation, look=Look.CAPTION)


def stepper(words: str, setting: str, value: str) -> Row:
    less, more = Cell("\u2013", Adjust(setting, -1)), Cell("+", Adjust(setting, 1))
    return labelled(words, less, Cell(value, share=2), more)


def options(words: str, settings: Settings, setting: str, names: Sequence[str] = ()) -> Row:
    """A button for each of a setting's values. A flag's `names` are for off and then on."""
    now = getattr(settings, setting)
    values: list[Hashable] = [False, True]
    if isinstance(now, StrEnum):
        values = [*type(now)]
        names = names or [value.replace("-", " ").capitalize() for value in type(now)]
    cells = (
        Cell(name, Select(setting, value), is_chosen=value == now)
        for name, value in zip(names or ("Off", "On"), values, strict=True)
    )
    return labelled(words, *cells)


def onward(words: str, action: Action) -> Cell:
    """The button that most people will want next."""
    return Cell(words, action, look=Look.CHOSEN)


def paged(rows: Sequence[Row], number: int, on_a_page: int = 6) -> tuple[tuple[Row, ...], Row]:
    """Returns one page of rows, and a button for the next page if there is more than one."""
    pages = in_rows(rows, on_a_page) or [()]
    more = Cell(f"More ({number % len(pages) + 1} of {len(pages)})", Button.NEXT_PAGE)
    return pages[number % len(pages)], (more,) if len(pages) > 1 else ()


def in_rows(things: Sequence[_Thing], width: int) -> list[tuple[_Thing, ...]]:
    return [tuple(things[start : start + width]) for start in range(0, len(things), width)]

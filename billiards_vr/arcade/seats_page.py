"""Lays out the page on which a screen's players are chosen."""

from collections.abc import Callable, Hashable, Iterator, Sequence

from billiards_vr.arcade.seats import LETTERS, SEATS, NameSeat, Seat, Sit, Sitter
from billiards_vr.model.panels import Box, Look, Widget, Widgets

_ROW, _ROW_GAP, _PAGE_WIDTH = 0.052, 0.01, 0.8


def seats_page(
    seats: Sequence[Seat],
    viewer: str | None,
    options_in: Callable[[Box], Widgets],
    back: tuple[str, Hashable],
    start: tuple[str, Hashable | None],
) -> Widgets:
    """A row for each seat, any of the game's own options, and two buttons.

    `viewer` is a member's name online, and None offline. `back` and `start` are each a label and
    an action. With no action, the label says why the game cannot start.
    """
    rows = [Box.around(0, 0.15 - n * (_ROW + _ROW_GAP), _PAGE_WIDTH, _ROW) for n in range(6)]
    options = options_in(rows[SEATS])
    last = rows[SEATS + bool(options)]
    last = Box(last.left, last.bottom - 0.015, last.right, last.top - 0.015)
    back_box, start_box = last.columns((1.9, 3))
    return (
        Widget(Box(last.left - 0.025, last.bottom - 0.022, last.right + 0.025, 0.26), Look.PLATE),
        Widget(Box.around(0, 0.218, _PAGE_WIDTH, 0.06), Look.HEADING, "Who is playing?", 0.044),
        *(widget for n, seat in enumerate(seats) for widget in _row(n, seat, rows[n], viewer)),
        *options,
        Widget(back_box, Look.BUTTON, back[0], LETTERS, back[1]),
        Widget(start_box, Look.CHOSEN if start[1] else Look.HEADING, start[0], LETTERS, start[1]),
    )


def _row(number: int, seat: Seat, row: Box, viewer: str | None) -> Iterator[Widget]:
    """Offline, anyone may rename or change a seat. Online, a person's seat is theirs alone."""
    name_box, *boxes = row.columns((1.9, 1, 1, 1))
    is_a_persons, is_online = seat.sitter is Sitter.PERSON, viewer is not None
    if is_a_persons and not is_online:
        yield Widget(name_box, Look.BUTTON, seat.name, LETTERS, NameSeat(number))
    else:
        name = "\u2013" if seat.sitter is Sitter.NOBODY else seat.label
        yield Widget(name_box, Look.WORDS, name, LETTERS)
    if is_a_persons and is_online and seat.name != viewer:
        yield Widget(boxes[0]._replace(right=row.right), Look.BOX, "Has this seat", LETTERS)
        return
    for sitter, box in zip(Sitter, boxes, strict=True):
        look = Look.CHOSEN if sitter is seat.sitter else Look.BUTTON
        words = "Me" if is_online and sitter is Sitter.PERSON else sitter.capitalize()
        yield Widget(box, look, words, LETTERS, Sit(number, sitter))

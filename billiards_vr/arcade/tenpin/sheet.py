"""The score sheet across the top of the screen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from billiards_vr.model.panels import Box, Look, Widget, Widgets
from bowling import Match

_TOP, _ROW, _GAP = 0.276, 0.049, 0.003
_SHARES = (2.6, *[1.0] * 9, 1.4, 1.3)  # the name, ten frames and the score
_MARK_HEIGHT = 0.023
_AS_BOWLERS_WRITE = {"0": "\u2013", "x": "X"}


def sheet(match: Match, names: Sequence[str], bowler: int | None) -> Iterator[Widgets]:
    """A group for each box, since a delivery changes only a few."""
    yield (Widget(Box(-0.52, _TOP - len(names) * (_ROW + _GAP) - 0.005, 0.52, 0.3), Look.PLATE),)
    for index, (game, name) in enumerate(zip(match.games, names, strict=True)):
        top, is_up = _TOP - index * (_ROW + _GAP), index == bowler
        name_box, *boxes, score_box = Box(-0.492, top - _ROW, 0.492, top).columns(_SHARES, _GAP)
        is_marked = is_up or (bowler is None and index in match.winners)
        yield (Widget(name_box, Look.CHOSEN if is_marked else Look.BOX, name, 0.026),)
        totals = game.totals
        for number, (frame, box) in enumerate(zip(game.frames, boxes, strict=True), 1):
            total = str(totals[number - 1]) if number <= len(totals) else ""
            look = Look.MARKED if is_up and number == game.frame else Look.BOX
            yield _frame(box, look, frame.marks, total, number)
        yield (Widget(score_box, Look.BOX), Widget(score_box, Look.HEADING, str(game.score), 0.036))


@lru_cache(maxsize=64)  # a full sheet has 40
def _frame(box: Box, look: Look, marks: tuple[str, ...], total: str, number: int) -> Widgets:
    return (Widget(box, look), *_entries(box, marks, total, number))


def _entries(box: Box, marks: Sequence[str], total: str, number: int) -> Iterator[Widget]:
    middle = box.top - _MARK_HEIGHT
    upper, lower = box._replace(bottom=middle), box._replace(top=middle)
    for mark, place in zip(marks, upper.columns([1.0] * len(marks), 0.002), strict=True):
        if place.left > box.left:
            yield Widget(place, Look.INSET)
        look = Look.WORDS if mark.isdigit() else Look.HEADING
        yield Widget(place, look, _AS_BOWLERS_WRITE.get(mark, mark), 0.023)
    yield (
        Widget(lower, Look.WORDS, total, 0.026)
        if any(marks)
        else Widget(lower, Look.FAINT, str(number), 0.02)
    )

"""The line of hints at the foot of the desktop's picture, with each one's keys picked out."""

import textwrap

from panda3d.core import NodePath

from billiards_vr.model.space import Point
from billiards_vr.ui.hud import BETWEEN_HINTS
from billiards_vr.view.lettering import Label
from billiards_vr.view.palette import BACKING, CHALK, GOLD
from billiards_vr.view.plaque import ROUNDING, Plaque, put

_SIZE, _ROW, _PADDING = 0.85, 1.15, 0.2  # letters
_SPACE, _GAP, _MARGIN = 0.28, 1.3, 0.8  # after the keys, between two hints, and at each end
_LETTER = 0.4  # about how wide one is
_SHRINKING, _MOST_SHRINKS = 0.88, 20

_Hint = list[Label]


class HintBar:
    """It stands on the middle of its bottom edge. It wraps, and then shrinks, to fit."""

    def __init__(self, root: NodePath) -> None:
        self.plaque = Plaque(root)
        self.width = self.height = 0.0
        """In pixels."""
        self._shown: object = None

    def show(self, words: str, scale: float, room: Point) -> None:
        """`room` is in pixels."""
        if (words, scale, room) == self._shown:
            return
        self._shown, self.width, self.height = (words, scale, room), 0.0, 0.0
        if not words.strip():
            self.plaque.node.hide()
            return
        longest = max(1, int((room[0] / scale - 2 * _MARGIN) / _LETTER))
        hints = [
            part for hint in words.split(BETWEEN_HINTS) for part in textwrap.wrap(hint, longest)
        ]
        for _ in range(_MOST_SHRINKS):
            with self.plaque.drawing(scale):
                width, height = self._draw(hints, room[0] / scale)
            self.width, self.height = width * scale, height * scale
            if self.height <= room[1] and self.width <= room[0]:
                break
            scale *= _SHRINKING

    def _draw(self, hints: list[str], widest: float) -> Point:
        """Returns its width and height."""
        rows: list[list[_Hint]] = [[]]
        for hint in map(self._labels, hints):
            if rows[-1] and _width([*rows[-1], hint]) + 2 * _MARGIN > widest:
                rows.append([])
            rows[-1].append(hint)
        size = max(map(_width, rows)) + 2 * _MARGIN, len(rows) * _ROW + 2 * _PADDING
        self.plaque.box((0, size[1] / 2), size, BACKING, ROUNDING)
        for number, row in enumerate(rows):
            x, y = -_width(row) / 2, size[1] - _PADDING - (number + 0.5) * _ROW
            for hint in row:
                for label in hint:
                    put(label, (x, y))
                    x += label.extent[0] + _SPACE
                x += _GAP - _SPACE
        return size

    def _labels(self, hint: str) -> _Hint:
        keys, colon, action = hint.partition(": ")
        labels = []
        for words, ink in ((f"{keys}:", GOLD), (action, CHALK)) if colon else ((hint, CHALK),):
            labels.append(self.plaque.label(ink, _SIZE))
            labels[-1].write(words)
        return labels


def _width(row: list[_Hint]) -> float:
    hints = (sum(label.extent[0] + _SPACE for label in hint) - _SPACE for hint in row)
    return sum(hints) + _GAP * (len(row) - 1)

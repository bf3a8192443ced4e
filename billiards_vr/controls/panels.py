"""Panels: rows of words and buttons that stand in the room, and are worked by a pointer.

A panel is 1 wide, and is laid out from its centre, with x to the right and y up.
"""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from billiards_vr.space import Point, Pose, Vec3

_MARGIN, _GAP = 0.035, 0.012
_BUTTON_HEIGHT, _WORDS_HEIGHT, _TITLE_HEIGHT = 0.074, 0.05, 0.1


@dataclass(frozen=True)
class Cell:
    words: str
    action: Hashable | None = None
    """What pressing it asks for. A cell with none is only words."""
    share: float = 1.0
    """Of its row's width."""


Row = tuple[Cell, ...]


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def contains(self, place: Point) -> bool:
        return self.left <= place[0] <= self.right and self.bottom <= place[1] <= self.top


@dataclass(frozen=True)
class Panel:
    title: str
    rows: tuple[Row, ...]

    @property
    def box(self) -> Box:
        height = 2 * _MARGIN + _TITLE_HEIGHT + sum(_height(row) + _GAP for row in self.rows)
        return Box(-0.5, -height / 2, 0.5, height / 2)

    @property
    def title_box(self) -> Box:
        top = self.box.top - _MARGIN
        return Box(_MARGIN - 0.5, top - _TITLE_HEIGHT, 0.5 - _MARGIN, top)

    def cells(self) -> Iterator[tuple[Cell, Box]]:
        start, bottom, end, _ = self.title_box
        for row in self.rows:
            top, left = bottom - _GAP, start
            bottom = top - _height(row)
            unit = (end - start + _GAP) / sum(cell.share for cell in row)
            for cell in row:
                yield cell, Box(left, bottom, left + cell.share * unit - _GAP, top)
                left += cell.share * unit

    def button_at(self, place: Point) -> tuple[Cell, Box] | None:
        return next((c for c in self.cells() if c[0].action and c[1].contains(place)), None)


def _height(row: Row) -> float:
    return _BUTTON_HEIGHT if any(cell.action for cell in row) else _WORDS_HEIGHT


@dataclass(frozen=True)
class Mount:
    """Where a panel stands. It is read by someone who faces the same way as `pose`."""

    pose: Pose
    width: float

    def meet(self, line: Pose) -> tuple[Point, float] | None:
        """Where on the panel's plane a line lands, and how far along the line that is."""
        local = self.pose.inverse.place(line)
        if local.position.x >= 0 or local.forward.x <= 0:
            return None
        distance = -local.position.x / local.forward.x
        _, left, up = local.position + local.forward * distance
        return (-left / self.width, up / self.width), distance

    def in_room(self, place: Point) -> Vec3:
        return self.pose.place(Pose(Vec3(0.0, -place[0], place[1]) * self.width)).position

"""Panels: words and buttons that stand in the room, and are worked by a pointer.

A panel is 1 wide, and is laid out from its centre, with x to the right and y up. The menu's are
plain rows, and a screen's form puts its widgets where it likes.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from billiards_vr.model.controllers import ControlPicture
from billiards_vr.model.space import FORWARD, Point, Pose, Vec3

_MARGIN, _GAP = 0.035, 0.012
_BUTTON_HEIGHT, _WORDS_HEIGHT, _TITLE_HEIGHT, _EMPTY_HEIGHT = 0.074, 0.05, 0.1, 0.014
_LETTERS, _SIGN, _TITLE = 0.039, 0.07, 0.062


@dataclass(frozen=True)
class Cell:
    words: str
    action: Hashable | None = None
    """What pressing it does. A cell with no action is a label."""
    share: float = 1.0
    """Of its row's width."""
    is_chosen: bool = False
    look: "Look | None" = None
    """Overrides the usual look of a button or a label."""
    is_large: bool = False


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

    @staticmethod
    def around(x: float, y: float, width: float, height: float) -> "Box":
        return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    def grown(self, margin: float) -> "Box":
        left, bottom, right, top = self
        return Box(left - margin, bottom - margin, right + margin, top + margin)

    def columns(self, shares: Sequence[float], gap: float = _GAP) -> Iterator["Box"]:
        left, unit = self.left, (self.right - self.left + gap) / sum(shares)
        for share in shares:
            yield Box(left, self.bottom, left + share * unit - gap, self.top)
            left += share * unit


class Look(Enum):
    WORDS = auto()
    HEADING = auto()
    FAINT = auto()
    CAPTION = auto()  # words that start at the left
    TOPIC = auto()  # likewise, a heading
    PICTURE = auto()
    PLATE = auto()  # a background for other widgets
    BANNER = auto()
    BUTTON = auto()
    CHOSEN = auto()
    BOX = auto()
    INSET = auto()
    MARKED = auto()  # the box that is being filled in
    ALARM = auto()


class Widget(NamedTuple):
    """A button, a label, a picture or a plate behind them."""

    box: Box
    look: Look
    words: str = ""
    letters: float = 0.0
    """The height of a line. The words shrink if they would not fit."""
    action: Hashable | None = None
    picture: ControlPicture | None = None


Widgets = tuple[Widget, ...]


@dataclass(frozen=True)
class Form:
    """All the widgets of a panel or a screen.

    A group is drawn again only when it changes. One that has a plate lies under the others.
    """

    box: Box
    groups: tuple[Widgets, ...] = ()

    @property
    def widgets(self) -> Iterator[Widget]:
        return (widget for group in self.groups for widget in group)

    def button_at(self, place: Point) -> Widget | None:
        x, y = place
        for button in self.buttons:
            left, bottom, right, top = button.box
            if left <= x <= right and bottom <= y <= top:
                return button
        return None

    @cached_property
    def buttons(self) -> list[Widget]:
        """The uppermost first."""
        return [widget for widget in self.widgets if widget.action][::-1]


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
            top = bottom - _GAP
            bottom = top - _height(row)
            if row:
                boxes = Box(start, bottom, end, top).columns([cell.share for cell in row])
                yield from zip(row, boxes, strict=True)

    @cached_property
    def form(self) -> Form:
        widgets = [
            Widget(self.box, Look.PLATE),
            Widget(self.title_box, Look.HEADING, self.title, _TITLE),
        ]
        for cell, box in self.cells():
            look = Look.CHOSEN if cell.is_chosen else Look.BUTTON if cell.action else Look.WORDS
            letters = _SIGN if cell.words in ("+", "\u2013") else _LETTERS
            letters = _TITLE if cell.is_large else letters
            widgets.append(Widget(box, cell.look or look, cell.words, letters, cell.action))
        return Form(self.box, (tuple(widgets),))


def _height(row: Row) -> float:
    if not row:
        return _EMPTY_HEIGHT
    if any(cell.is_large for cell in row):
        return _TITLE_HEIGHT
    return _BUTTON_HEIGHT if any(cell.action for cell in row) else _WORDS_HEIGHT


@dataclass(frozen=True)
class Mount:
    """Where a panel is in the room. Its reader faces the same way as `pose`."""

    pose: Pose
    width: float

    def meet(self, line: Pose) -> tuple[Point, float] | None:
        """Where on the panel's plane a line lands, and how far along the line that is."""
        (a, b, c, level), across, up = self._planes
        (x, y, z), (i, j, k) = line.position, line.forward
        gap, closing = level - a * x - b * y - c * z, a * i + b * j + c * k
        if gap <= 0 or closing <= 0:
            return None
        distance = gap / closing
        x, y, z = x + i * distance, y + j * distance, z + k * distance
        (a, b, c, middle), (i, j, k, height) = across, up
        return (a * x + b * y + c * z - middle, i * x + j * y + k * z - height), distance

    @cached_property
    def _planes(self) -> list[tuple[float, float, float, float]]:
        """The panel's plane, and those that x and y are measured from: a normal and an offset."""
        (centre, rotation), unit = self.pose, 1 / self.width
        normals = map(rotation.apply, (FORWARD, Vec3(0.0, -unit, 0.0), Vec3(0.0, 0.0, unit)))
        return [(*normal, normal.dot(centre)) for normal in normals]

    def in_room(self, place: Point) -> Vec3:
        return self.pose.place(Pose(Vec3(0.0, -place[0], place[1]) * self.width)).position

    def corners(self, box: Box) -> list[Vec3]:
        """Clockwise from the top left."""
        (centre, rotation), (left, bottom, right, top) = self.pose, box
        a, b, c = rotation.apply(Vec3(0.0, -self.width, 0.0))
        i, j, k = rotation.apply(Vec3(0.0, 0.0, self.width))
        return [
            Vec3(centre.x + a * x + i * y, centre.y + b * x + j * y, centre.z + c * x + k * y)
            for x, y in ((left, top), (right, top), (right, bottom), (left, bottom))
        ]

    def carried_by(self, pose: Pose) -> "Mount":
        """This mount in the room, if its own pose is relative to `pose`."""
        return Mount(pose.place(self.pose), self.width)

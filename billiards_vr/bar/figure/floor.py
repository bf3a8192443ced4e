"""The open floor round the table: where to wait on it, and how to cross it."""

import heapq
import math
from collections.abc import Collection, Iterator
from itertools import product

from billiards_vr.model import polygons
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.layout import FurnitureKind, Layout
from billiards_vr.model.rails import backed_off, gap_to
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec

_OPEN_FLOOR = 2.65, 2.0  # bar.toml keeps furniture a cue's length from the table
_BERTH, _ELBOW_ROOM = 0.4, 0.68  # that a walker gives the table, and a person
_ONE_STEP = 0.6
_CROWDED, _SHOULDERS, _AT_A_SCREEN = 1.0, 0.45, 3.0
# These lie beyond the desktop's camera, wherever that is while the cue is up.
_WAITING_PLACES = (2.55, 1.3), (2.0, 1.95)
# They move out by this share of a table's excess over the nine-foot. The room has no more space.
_GIVES_WAY = 0.7
_SCREENS = FurnitureKind.BOWLING_SCREEN, FurnitureKind.GO_FISH_SCREEN


def is_in_the_way(layout: Layout, place: Point, people: Collection[Point]) -> bool:
    """Whether a place crowds someone, or is between them and the table or their screen."""
    screens = [layout.the(kind).at for kind in _SCREENS]
    return any(
        math.dist(place, person) < _CROWDED
        or _passes(person, (0.0, 0.0), place) < 2 * _SHOULDERS
        or any(
            math.dist(person, screen) < _AT_A_SCREEN
            and gap_to(layout.table, person) > 0.8
            and _passes(person, screen, place) < 2 * _SHOULDERS
            for screen in screens
        )
        for person in people
    )


def waiting_place(layout: Layout, start: Point, people: Collection[Point]) -> Point:
    """The nearest waiting place that is in nobody's way, and hides the scoreboard from nobody."""
    board = layout.the(FurnitureKind.SCOREBOARD)

    def cost(place: Point) -> tuple[bool, bool, float]:
        hides_the_board = any(
            _passes(person, part, place) < _SHOULDERS
            for person in people
            for part in (board.at, *board.footprint)
        )
        return is_in_the_way(layout, place, people), hides_the_board, math.dist(start, place)

    return min(_waiting_places(layout.table), key=cost)


def _waiting_places(table: TableSpec) -> Iterator[Point]:
    halves = zip(table.outer_half_size, NINE_FOOT.outer_half_size, strict=True)
    longer, wider = (_GIVES_WAY * max(0.0, half - usual) for half, usual in halves)
    for (x, y), east, north in product(_WAITING_PLACES, (1, -1), (1, -1)):
        yield (x + longer) * east, (y + wider) * north


def way_between(
    table: TableSpec, start: Point, end: Point, people: Collection[Point]
) -> list[Point]:
    """The corners of the shortest walk that keeps clear of the table, and of people if it can."""
    if math.dist(start, end) < _ONE_STEP and _clears(table, start, end, 0.1):
        return [start, end]
    first, last = backed_off(table, start, _BERTH), backed_off(table, end, _BERTH)
    rooms = {
        person: 0.99 * min(_ELBOW_ROOM, math.dist(person, first), math.dist(person, last))
        for person in people
    }
    return [
        start,
        *(_shortest(table, first, last, rooms) or _shortest(table, first, last, {})),
        end,
    ]


def _shortest(table: TableSpec, start: Point, end: Point, rooms: dict[Point, float]) -> list[Point]:
    """A* search among the places where a path might turn. It is empty if there is no path.

    `rooms` holds each person's place, and the distance to keep from it.
    """
    unvisited = [end, *_turning_places(table, rooms)]
    queue = [(0.0, 0.0, [start])]
    while queue:
        _, length, way = heapq.heappop(queue)
        if len(way) > 1:
            here, there = way[-2:]
            if there not in unvisited or not _clears(table, here, there, 0.99 * _BERTH):
                continue
            if any(_passes(here, there, person) < room for person, room in rooms.items()):
                continue
            if there == end:
                return way
            unvisited.remove(there)
        for place in unvisited:
            longer = length + math.dist(way[-1], place)
            heapq.heappush(queue, (longer + math.dist(place, end), longer, [*way, place]))
    return []


def _turning_places(table: TableSpec, people: Collection[Point]) -> Iterator[Point]:
    x, y = (half + _BERTH for half in table.outer_half_size)
    yield from polygons.rectangle(-x, -y, x, y)
    for person in people:
        for place in polygons.circle(person, 1.1 * _ELBOW_ROOM, 8):
            if abs(place[0]) < _OPEN_FLOOR[0] and abs(place[1]) < _OPEN_FLOOR[1]:
                yield place


def _clears(table: TableSpec, start: Point, end: Point, gap: float) -> bool:
    """Whether a straight walk keeps `gap` from the table, by the separating axis test."""
    x, y = (half + gap for half in table.outer_half_size)
    (x0, y0), (x1, y1) = start, end
    if min(x0, x1) >= x or max(x0, x1) <= -x or min(y0, y1) >= y or max(y0, y1) <= -y:
        return True
    return abs(x0 * y1 - x1 * y0) >= x * abs(y1 - y0) + y * abs(x1 - x0)


def _passes(start: Point, end: Point, place: Point) -> float:
    """How near a straight line comes to a place."""
    if start == end:
        return math.dist(start, place)
    return math.dist(place, polygons.nearest_on_outline((start, end), place))

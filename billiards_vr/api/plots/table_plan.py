"""A plan of the table as plain shapes, and those as SVG. It needs no library that draws."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import NamedTuple

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.cloth_marks import cloth_marks
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.printable import printable

WOOD, CLOTH, RUBBER, HOLE = "#5a3a22", "#8fbfae", "#5f9a86", "#4d4a48"

_CHALK = "#e4f1eb"
_LINE = 0.006  # m
_SIDES = 20  # of a circle
_WIDTH = 720  # pixels
_CAPTION = 0.11  # m of the picture


class FilledOutline(NamedTuple):
    outline: Sequence[Point]
    colour: str


def shapes(table: TableSpec, balls: Mapping[Ball, Point]) -> Iterator[FilledOutline]:
    """The table and its balls, in the order in which to paint them."""
    yield FilledOutline(table.footprint, WOOD)
    yield FilledOutline(table.bed, CLOTH)
    yield from markings(table)
    for hole in table.holes.values():
        yield FilledOutline(polygons.circle(hole, table.hole_radius, _SIDES), HOLE)
    for outline in table.cushion_outlines.values():
        yield FilledOutline(outline, RUBBER)
    yield from _ball_shapes(table, balls)


def markings(table: TableSpec) -> Iterator[FilledOutline]:
    return (FilledOutline(outline, _CHALK) for outline in cloth_marks(table, _LINE))


def _ball_shapes(table: TableSpec, balls: Mapping[Ball, Point]) -> Iterator[FilledOutline]:
    for ball, place in balls.items():
        spec = table.balls[ball]
        disc = polygons.circle(place, spec.radius, _SIDES)
        yield FilledOutline(polygons.circle(place, 1.08 * spec.radius, _SIDES), "#222222")
        if ball.group is Group.STRIPES:
            yield FilledOutline(disc, "#ffffff")
            disc = tuple(at for at in disc if abs(at[1] - place[1]) < 0.75 * spec.radius)
        yield FilledOutline(disc, spec.colour)
        if ball.number:
            yield FilledOutline(polygons.circle(place, 0.55 * spec.radius, _SIDES), "#ffffff")


def as_svg(
    table: TableSpec,
    balls: Mapping[Ball, Point],
    paths: Mapping[str, Sequence[Point]],
    caption: str,
) -> str:
    """The foot is on the right. A ring shows where a ball that moved began."""
    x, y = table.outer_half_size
    height = 2 * y + _CAPTION * bool(caption)
    parts = [*map(_polygon, shapes(table, {}))]
    for name, path in paths.items():
        if path[0] != path[-1]:
            spec = table.balls[Ball(name)]
            for line in (path, (*(ring := polygons.circle(path[0], spec.radius, _SIDES)), ring[0])):
                parts.append(
                    f'<polyline points="{_points(line)}" fill="none" stroke="{spec.colour}"'
                    ' stroke-width="6"/>'
                )
    parts += map(_polygon, _ball_shapes(table, balls))
    parts += (_text(str(ball), place, 26) for ball, place in balls.items() if ball.number)
    if caption:
        parts.append(_polygon(FilledOutline(polygons.rectangle(-x, y - height, x, -y), "#ffffff")))
        size = min(55, round(3600 * x / len(caption)))
        parts.append(_text(caption, (0.0, -y - _CAPTION / 2), size))
    box = " ".join(f"{length * 1000:.0f}" for length in (-x, -y, 2 * x, height))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" viewBox="{box}"'
        f' font-family="sans-serif" text-anchor="middle">{"".join(parts)}</svg>'
    )


def _polygon(shape: FilledOutline) -> str:
    return f'<polygon points="{_points(shape.outline)}" fill="{shape.colour}"/>'


def _text(words: str, at: Point, size: int) -> str:
    x, y = at[0] * 1000, -at[1] * 1000 + size * 0.35
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size}">{escape(printable(words))}</text>'


def _points(line: Sequence[Point]) -> str:
    """In millimetres, with y down."""
    return " ".join(f"{x * 1000:.1f},{-y * 1000:.1f}" for x, y in line)

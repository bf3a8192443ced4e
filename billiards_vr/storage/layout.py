"""Reads `scenes/bar.toml`, which says where things stand in the bar."""

from functools import cache, lru_cache
from typing import Annotated

from pydantic import Field

from billiards_vr.model.layout import Fitting, Furniture, FurnitureKind, Layout, Placed, Room
from billiards_vr.model.table import TableSpec
from billiards_vr.resources import resource
from billiards_vr.storage.schema import Format, Number, Pair, Section, Triple, named, validate
from billiards_vr.storage.text import parse_toml, read_text


class _Placed(Section):
    at: Pair
    facing: Number = 0.0
    above_floor: Annotated[Number, Field(ge=0)] = 0.0


class _Furniture(_Placed):
    kind: Annotated[FurnitureKind, named(FurnitureKind, "kind")]
    size: Triple


class _Fitting(_Placed):
    kind: str
    size: Triple


class _Room(Section):
    x: Pair
    y: Pair
    height: Annotated[Number, Field(gt=0)]


class _LayoutFile(Section):
    format: Format
    room: _Room
    spawn: _Placed
    furniture: tuple[_Furniture, ...]
    fittings: tuple[_Fitting, ...]


@lru_cache(maxsize=8)
def bar_layout(table: TableSpec) -> Layout:
    """The origin is the centre of the cloth, so the table's height says where the floor is."""
    file, floor = _read(), table.floor
    return Layout(
        table=table,
        room=Room(**dict(file.room), floor=floor),
        spawn=Placed(**dict(file.spawn), floor=floor),
        furniture=tuple(Furniture(**dict(thing), floor=floor) for thing in file.furniture),
        fittings=tuple(Fitting(**dict(thing), floor=floor) for thing in file.fittings),
    )


@cache
def _read() -> _LayoutFile:
    path = resource("scenes/bar.toml")
    return validate(_LayoutFile, parse_toml(read_text(path), str(path)), str(path))

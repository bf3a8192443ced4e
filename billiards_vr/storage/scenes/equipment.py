"""How a scene file names its table, and that table's balls and pockets.

Balls and pockets are read with the table as the validation's context.
"""

from dataclasses import replace
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    model_validator,
)

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.placing import obstruction
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point
from billiards_vr.model.table import Pockets, TableSpec
from billiards_vr.storage.names import ball_as_typed, table_named
from billiards_vr.storage.schema import (
    Number,
    Pair,
    Section,
    UnknownKeyError,
    folded,
    lookup,
    shown,
)

_ON_THE_CLOTH = 0.001  # m
_BRITISH_POCKETS = {"middle-left": "side-left", "middle-right": "side-right"}

_Mouth = Annotated[Number, Field(ge=0.08, le=0.15)]


class _ChangedTable(Section):
    like: Annotated[TableSpec, PlainValidator(table_named)]
    length: Annotated[Number, Field(ge=1.8, le=3.6)] | None = None
    width: Annotated[Number, Field(ge=0.9, le=1.8)] | None = None
    corner_mouth: _Mouth | None = None
    side_mouth: _Mouth | None = None

    @model_validator(mode="after")
    def _has_pockets_for_its_mouths(self) -> Self:
        if (self.corner_mouth or self.side_mouth) and not self.like.pockets:
            raise ValueError(f"the {self.like.name} table has no pockets")
        return self

    def table(self) -> TableSpec:
        like = self.like
        pockets = like.pockets and Pockets(
            corner=replace(
                like.pockets.corner, mouth=self.corner_mouth or like.pockets.corner.mouth
            ),
            side=replace(like.pockets.side, mouth=self.side_mouth or like.pockets.side.mouth),
        )
        length, width = self.length or like.length, self.width or like.width
        return replace(like, length=length, width=width, pockets=pockets)


def table_as_written(table: TableSpec) -> str | dict[str, object]:
    """What `AnyTable` reads back as the same table."""
    if table == TABLES[table.name]:
        return table.name
    sizes: dict[str, object] = {"like": table.name, "length": table.length, "width": table.width}
    if pockets := table.pockets:
        sizes |= {"corner_mouth": pockets.corner.mouth, "side_mouth": pockets.side.mouth}
    return sizes


def _any_table(given: object) -> TableSpec:
    if isinstance(given, dict):
        return _ChangedTable.model_validate(given).table()
    return table_named(given)


def table_of(info: ValidationInfo) -> TableSpec:
    assert isinstance(info.context, TableSpec)
    return info.context


def ball_named(given: object, info: ValidationInfo) -> Ball:
    return ball_as_typed(given, table_of(info).balls)


def _pocket_named(given: object, info: ValidationInfo) -> Pocket:
    if not (table := table_of(info)).holes:
        raise ValueError(f"the {table.name} table has no pockets")
    name = _BRITISH_POCKETS.get(folded(str(given)), str(given))
    return Pocket(lookup(name, [pocket.value for pocket in table.holes], "pocket"))


def _keyed_by_ball(given: Any, info: ValidationInfo) -> Any:
    if not isinstance(given, dict):
        return given
    values = {}
    for name, value in given.items():
        try:
            ball = ball_named(name, info)
        except ValueError as error:
            raise UnknownKeyError(name, error) from None
        if ball in values:
            raise ValueError(f"{ball.exact_phrase} is given twice")
        values[ball] = value
    return values


def _lying_freely(balls: dict[Ball, Point], info: ValidationInfo) -> dict[Ball, Point]:
    # In a fixed order, so that the order of a file's lines cannot change a result.
    table, laid = table_of(info), dict[Ball, Point]()
    for ball in table.balls.in_order(balls):
        if cause := obstruction(table, ball, balls[ball], laid):
            raise ValueError(f"{ball.exact_phrase} {cause}")
        laid[ball] = balls[ball]
    return laid


def _on_the_cloth(place: Point, info: ValidationInfo) -> Point:
    table = table_of(info)
    if cause := obstruction(table, table.balls.cue_balls[0], place, {}):
        raise ValueError(f"a ball there {cause}")
    return place


def _with_no_height(given: object, info: ValidationInfo) -> object:
    """Accept [x, y, z] for a place, as reports give it, if z is that of a ball on the cloth."""
    if not (isinstance(given, list) and len(given) == 3):
        return given
    *place, z = given
    radii = [spec.radius for spec in table_of(info).balls.specs]
    if not (
        isinstance(z, float | int) and min(radii) - _ON_THE_CLOTH < z < max(radii) + _ON_THE_CLOTH
    ):
        raise ValueError(f"a ball on the cloth has z = {max(radii):g}, not {shown(z)}")
    return place


_Value = TypeVar("_Value")

AnyTable = Annotated[TableSpec, PlainValidator(_any_table)]
BallName = Annotated[Ball, PlainValidator(ball_named)]
PocketName = Annotated[Pocket, PlainValidator(_pocket_named)]
ByBall = Annotated[dict[BallName, _Value], BeforeValidator(_keyed_by_ball)]
BallPlace = Annotated[Pair, BeforeValidator(_with_no_height)]
LaidOut = Annotated[ByBall[BallPlace], AfterValidator(_lying_freely)]
Spot = Annotated[Pair, AfterValidator(_on_the_cloth)]

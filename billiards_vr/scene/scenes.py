"""Scene files: a table's set-up and the moves to play on it."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from billiards_vr.errors import SceneError
from billiards_vr.scene.parameters import Parameters
from billiards_vr.scene.schema import (
    FORMAT,
    Flag,
    Format,
    Number,
    Pair,
    Section,
    Triple,
    Whole,
    named,
    shown,
    validate,
)
from billiards_vr.scene.text import parse_toml, read_text
from billiards_vr.space import ZERO, Point, Vec3
from billiards_vr.table.balls import Ball
from billiards_vr.table.moves import (
    CARRY_HEIGHT,
    MAX_SPEED,
    MAX_SPIN,
    Drop,
    Launch,
    Move,
    Pick,
    Place,
    TimedMove,
    Wait,
)
from billiards_vr.table.placing import obstruction
from billiards_vr.table.pockets import Pocket

MAX_MOVES = 10_000
MAX_SECONDS = 3600


class RuleSet(StrEnum):
    HOUSE = "house"
    PRACTICE = "practice"


@dataclass(frozen=True)
class Scene:
    name: str = "the bar"
    rules: RuleSet = RuleSet.HOUSE
    seed: int = 0
    balls: Mapping[Ball, Point] | None = None
    """None is a full rack."""
    physics: Parameters = field(default_factory=Parameters)
    moves: tuple[TimedMove, ...] = ()


def load_scene(path: str | os.PathLike[str]) -> Scene:
    return parse_scene(read_text(path), os.fspath(path))


def parse_scene(text: str, name: str) -> Scene:
    tables = parse_toml(text, name)
    if "furniture" in tables:
        raise SceneError(f"{name}: is the bar's layout, not a scene to play")
    file = validate(_SceneFile, tables, name)
    moves = tuple(TimedMove(entry.move(), entry.after) for entry in file.moves)
    return Scene(name, file.rules, file.seed, file.balls, file.physics, moves)


def _ball(given: object) -> Ball:
    whole = isinstance(given, float) and given.is_integer()
    name = f"{given:.0f}" if whole else str(given).strip().lower().lstrip("0")
    try:
        return Ball(name)
    except ValueError:
        raise ValueError(f'unknown ball {shown(given)}; a ball is "cue" or 1 to 15') from None


def _at_most(limit: float, unit: str) -> AfterValidator:
    def check(vector: Vec3) -> Vec3:
        if vector.length > limit * (1 + 1e-9):  # a vector of exactly the limit may round up
            raise ValueError(f"{vector.length:.9g} {unit} is over the limit of {limit:g} {unit}")
        return vector

    return AfterValidator(check)


_BallName = Annotated[Ball, BeforeValidator(_ball)]
_Velocity = Annotated[Triple, _at_most(MAX_SPEED, "m/s")]
_Spin = Annotated[Triple, _at_most(MAX_SPIN, "rad/s")]
_Seconds = Annotated[Number, Field(ge=0, le=MAX_SECONDS)]


class _Launch(Section):
    velocity: _Velocity
    spin: _Spin = ZERO


class _Drop(Section):
    ball: _BallName
    pocket: Annotated[Pocket, named(Pocket, "pocket")] | None = None
    at: Triple | None = None
    velocity: _Velocity = ZERO
    spin: _Spin = ZERO

    @model_validator(mode="after")
    def _has_one_target(self) -> Self:
        if (self.pocket is None) == (self.at is None):
            raise ValueError("needs either 'pocket' or 'at'" + (", not both" if self.at else ""))
        return self

    def move(self) -> Drop:
        at = (*self.pocket.centre, CARRY_HEIGHT) if self.pocket else self.at
        assert at is not None
        return Drop(self.ball, Vec3(*at), Vec3(*self.velocity), Vec3(*self.spin))


class _Entry(Section):
    """One [[moves]] table."""

    launch: _Launch | None = None
    drop: _Drop | None = None
    pick: _BallName | None = None
    place: Pair | None = None
    wait: _Seconds | None = None
    after: _Seconds | None = None

    @model_validator(mode="after")
    def _holds_one_move(self) -> Self:
        kinds = [key for key in type(self).model_fields if key != "after"]
        given = [key for key in kinds if key in self.model_fields_set]
        if not given:
            raise ValueError(f"needs one of {', '.join(kinds)}")
        if len(given) > 1:
            raise ValueError(f"holds {' and '.join(given)}; give each its own [[moves]]")
        return self

    def move(self) -> Move:
        if self.launch:
            return Launch(Vec3(*self.launch.velocity), Vec3(*self.launch.spin))
        if self.drop:
            return self.drop.move()
        if self.pick:
            return Pick(self.pick)
        if self.place:
            return Place(self.place)
        assert self.wait is not None
        return Wait(self.wait)


class _SceneFile(Section):
    format: Format = FORMAT
    rules: Annotated[RuleSet, named(RuleSet, "rule set")] = RuleSet.HOUSE
    seed: Whole = 0
    is_break: Flag | None = Field(None, alias="break")
    balls: dict[Ball, Pair] | None = None
    physics: Parameters = Parameters()
    moves: tuple[_Entry, ...] = ()

    @field_validator("balls", mode="before")
    @classmethod
    def _read_ball_names(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        places = {}
        for name, place in given.items():
            if (ball := _ball(name)) in places:
                raise ValueError(f"{ball.phrase} is given twice")
            places[ball] = place
        return places

    @field_validator("balls")
    @classmethod
    def _lie_freely(cls, balls: dict[Ball, Point]) -> dict[Ball, Point]:
        # In a fixed order, so that the order of a file's lines cannot change a result.
        laid: dict[Ball, Point] = {}
        for ball in filter(balls.__contains__, Ball):
            if cause := obstruction(balls[ball], laid):
                raise ValueError(f"{ball.phrase} {cause}")
            laid[ball] = balls[ball]
        return laid

    @field_validator("moves", mode="before")
    @classmethod
    def _are_within_the_limit(cls, moves: Any) -> Any:
        if isinstance(moves, list) and len(moves) > MAX_MOVES:
            raise ValueError(f"{len(moves):,} moves are over the limit of {MAX_MOVES:,}")
        return moves

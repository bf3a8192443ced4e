"""Reads scene files."""

import os
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from billiards_vr.errors import SceneError
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.moves import Choice, TimedMove
from billiards_vr.model.placing import obstruction
from billiards_vr.model.space import Point
from billiards_vr.model.turns import NAMELESS, InHand, Turn
from billiards_vr.storage.parameters import Parameters
from billiards_vr.storage.players import LevelName, Players, Race
from billiards_vr.storage.scenes.moves import Entry
from billiards_vr.storage.scenes.scene import Drill, RuleSet, Scene
from billiards_vr.storage.schema import (
    FORMAT,
    BallName,
    Flag,
    Format,
    Number,
    Pair,
    PocketName,
    Section,
    Whole,
    ball_named,
    listing,
    named,
    validate,
)
from billiards_vr.storage.text import parse_toml, read_text

MAX_MOVES = 10_000


def load_scene(path: str | os.PathLike[str]) -> Scene:
    return parse_scene(read_text(path), os.fspath(path))


def parse_scene(text: str, name: str) -> Scene:
    return scene_from(parse_toml(text, name), name)


def scene_from(tables: dict[str, Any], name: str) -> Scene:
    if "furniture" in tables:
        raise SceneError(f"{name}: is the bar's layout, not a scene to play")
    file = validate(_SceneFile, tables, name)
    scene = Scene(
        name,
        file.rules,
        file.seed,
        file.balls,
        file.physics,
        tuple(TimedMove(entry.move(), entry.after) for entry in file.moves),
        file.players,
        file.opponent,
        file.race,
        cleared_last=file.state.cleared_last,
        cue_spawn=file.state.cue_spawn,
        drill=Drill(**dict(file.drill)) if file.drill else None,
    )
    if file.opponent and "players" not in file.model_fields_set:
        scene = scene.against(file.opponent)
    return replace(scene, turn=_turn(file, scene)) if file.rules.has_referee else scene


def _turn(file: "_SceneFile", scene: Scene) -> Turn:
    turn = scene.opening_turn(file.is_break)
    given = {key: getattr(file.state, key) for key in file.state.model_fields_set & _OF_THE_TURN}
    if turn.is_break:
        given.setdefault("breaker", file.state.player)
    return replace(turn, group=file.group, **given)


def _keyed_by_ball(given: Any) -> Any:
    if not isinstance(given, dict):
        return given
    values = {}
    for name, value in given.items():
        if (ball := ball_named(name)) in values:
            raise ValueError(f"{ball.phrase} is given twice")
        values[ball] = value
    return values


def _on_the_cloth(place: Point) -> Point:
    if cause := obstruction(place, {}):
        raise ValueError(f"a ball there {cause}")
    return place


_Group = Annotated[Group, named(Group, "group")]
_Spot = Annotated[Pair, AfterValidator(_on_the_cloth)]
_Player = Annotated[Whole, Field(ge=1, le=2)]
_Count = Annotated[Whole, Field(ge=0)]
_Fouls = Annotated[Whole, Field(ge=0, le=2)]
_EACH = listing("player 1's", "player 2's")
_Words = Annotated[str, Field(strict=True, max_length=200)]


class _State(Section):
    """How a game that is under way stands."""

    player: _Player = 1
    breaker: _Player = 1
    ball_in_hand: Annotated[InHand, named(InHand, "area")] | None = None
    choices: Annotated[tuple[Annotated[Choice, named(Choice, "choice")], ...], listing()] = ()
    may_push_out: Flag = False
    fouls: Annotated[tuple[_Fouls, _Fouls], _EACH] = (0, 0)
    idle_turns: _Count = 0
    racks: Annotated[tuple[_Count, _Count], _EACH] = (0, 0)
    cleared_last: _Group | None = None
    cue_spawn: _Spot | None = None


_OF_THE_TURN = set(_State.model_fields) - {"cleared_last", "cue_spawn"}


class _Drill(Section):
    title: _Words
    goal: _Words
    sink: Annotated[dict[Ball, PocketName], BeforeValidator(_keyed_by_ball)]
    cue_ends: _Spot | None = None
    within: Annotated[Number, Field(gt=0, le=1)] = 0.1
    first: BallName | None = None
    is_kick: Flag = Field(False, alias="kick")


class _SceneFile(Section):
    format: Format = FORMAT
    rules: Annotated[RuleSet, named(RuleSet, "rule set")] = RuleSet.HOUSE
    seed: Whole = 0
    group: _Group | None = None
    is_break: Flag | None = Field(None, alias="break")
    players: Players = NAMELESS
    opponent: LevelName | None = None
    race: Race = 1
    balls: Annotated[dict[Ball, Pair], BeforeValidator(_keyed_by_ball)] | None = None
    physics: Parameters = Parameters()
    state: _State = _State()
    drill: _Drill | None = None
    moves: tuple[Entry, ...] = ()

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

    @model_validator(mode="after")
    def _suits_its_rules(self) -> Self:
        if self.group and self.rules is not RuleSet.EIGHT_BALL:
            raise ValueError(f'group: goes with rules = "eight-ball", not "{self.rules}"')
        if self.group and (self.balls is None if self.is_break is None else self.is_break):
            raise ValueError("group: the table is open on the break; add break = false")
        if not self.rules.has_referee and (keys := self.state.model_fields_set & _OF_THE_TURN):
            raise ValueError(f'state.{min(keys)}: "{self.rules}" has no turns to keep')
        if self.opponent and not self.rules.has_referee:
            raise ValueError(f'opponent: plays "eight-ball" or "nine-ball", not "{self.rules}"')
        if self.state.may_push_out and self.rules is not RuleSet.NINE_BALL:
            raise ValueError(f'state.may_push_out: goes with "nine-ball", not "{self.rules}"')
        if max(self.state.racks) >= self.race:
            raise ValueError(f"state.racks: a race to {self.race} is already over")
        if self.drill and self.rules is not RuleSet.PRACTICE:
            raise ValueError(f'drill: goes with rules = "practice", not "{self.rules}"')
        if self.drill and not (self.moves and self.moves[0].strike):
            raise ValueError("drill: needs a strike that makes it, as the first move")
        if self.drill and (absent := sorted(self.drill.sink.keys() - (self.balls or set(Ball)))):
            raise ValueError(f"drill.sink: {absent[0].phrase} is not on the table")
        return self

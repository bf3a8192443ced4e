"""Reads scene files."""

import os
from dataclasses import replace
from typing import Annotated, Any, Self

from pydantic import (
    Field,
    PlainValidator,
    ValidationInfo,
    field_validator,
    model_validator,
)

from billiards_vr.errors import SceneError
from billiards_vr.model.options import MOST_POINTS, Options
from billiards_vr.model.players import NAMELESS
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Turn
from billiards_vr.rules.fouls import ALWAYS_FOULS
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.names import game_named, games_that
from billiards_vr.storage.players import ComputerName, Race, Sides
from billiards_vr.storage.scenes.equipment import (
    AnyTable,
    LaidOut,
    table_of,
)
from billiards_vr.storage.scenes.expectations import DrillEntry
from billiards_vr.storage.scenes.moves import PLACES_IN_A_MOVE, MoveEntry
from billiards_vr.storage.scenes.scene import Scene, check_suits
from billiards_vr.storage.scenes.state import GroupName, State
from billiards_vr.storage.schema import (
    FORMAT,
    Flag,
    Format,
    Number,
    Section,
    Whole,
    folded,
    validate,
)
from billiards_vr.storage.text import read_text, read_toml

MAX_MOVES = 10_000


def load_scene(
    path: str | os.PathLike[str], table: TableSpec | None = None, usual: TableSpec | None = None
) -> Scene:
    """`table` overrides the file's own. `usual` is for a file that names no table and no rules."""
    name = os.fspath(path)
    return read_toml(read_text(path), name, lambda keys, _: scene_from(keys, name, table, usual))


def parse_scene(text: str, name: str, table: TableSpec | None = None) -> Scene:
    if not isinstance(text, str):
        raise SceneError(f"{name}: must be a string of TOML, not {type(text).__name__}")
    return read_toml(text, name, lambda keys, _: scene_from(keys, name, table))


def scene_from(
    keys: dict[str, Any], name: str, table: TableSpec | None = None, usual: TableSpec | None = None
) -> Scene:
    if "furniture" in keys:
        raise SceneError(f"{name}: is the bar's layout, not a scene to play")
    # The table comes first, since it says which balls there are and where they may lie.
    game = validate(_Game, {k: v for k, v in keys.items() if folded(k) in _Game.model_fields}, name)
    if "rules" in game.model_fields_set:
        table = table or game.table or game.rules.table
        check_suits(game.rules, table, f"{name}: table")
    else:
        table = table or game.table or usual or Scene.table
        keys = {"rules": Scene.on(table).rules.name, **keys}
    file = validate(_SceneFile, keys, name, context=table, places=_PLACES)
    scene = Scene(
        name=name,
        rules=file.rules.with_options(Options(**dict(file.options))),
        table=table,
        seed=file.seed,
        balls=file.balls,
        physics=file.physics.model_dump(exclude_none=True),
        moves=tuple(entry.timed(table) for entry in file.moves),
        players=file.players,
        opponent=file.opponent,
        race=file.race,
        cue_spawn=file.state.cue_spawn,
        drill=file.drill.drill(file.moves[0].expect, table) if file.drill else None,
    )
    if file.opponent and "players" not in file.model_fields_set:
        scene = scene.against(file.opponent)
    return replace(scene, turn=_turn(file, scene)).checked()


def _turn(file: "_SceneFile", scene: Scene) -> Turn:
    turn = Turn.of_a_lag() if file.state.is_lag else scene.opening_turn(file.is_break)
    given = file.state.given()
    if turn.is_break:
        given.setdefault("breaker", file.state.player)
    return replace(turn, group=file.group, **given)


class _Physics(Section):
    """The lower limits keep every shot finite."""

    sliding_friction: Annotated[Number, Field(ge=0.01, le=2)] | None = None
    rolling_friction: Annotated[Number, Field(ge=0.001, le=1)] | None = None
    spin_deceleration: Annotated[Number, Field(ge=1, le=1000)] | None = None
    ball_restitution: Annotated[Number, Field(ge=0, le=1)] | None = None
    cushion_restitution: Annotated[Number, Field(ge=0, le=1)] | None = None
    cushion_friction: Annotated[Number, Field(ge=0, le=1)] | None = None


class _Options(Section):
    winner_breaks: Flag = False
    no_assists: Flag = False
    three_ball_break: Flag = False
    eight_on_the_break_wins: Flag = False
    call_only_the_eight: Flag = False
    behind_the_line: Flag = False
    scratch_on_the_eight_loses: Flag = False
    play_to: Annotated[Whole, Field(ge=1, le=MOST_POINTS)] = 0


class _Game(Section):
    format: Format = FORMAT
    rules: Annotated[Rules, PlainValidator(game_named)] = Scene.rules
    table: AnyTable | None = None


class _SceneFile(_Game):
    seed: Whole = 0
    group: GroupName | None = None
    is_break: Flag | None = Field(None, alias="break")
    players: Sides = NAMELESS
    opponent: ComputerName | None = None
    race: Race = 1
    balls: LaidOut | None = None
    physics: _Physics = _Physics()
    options: _Options = _Options()
    state: State = State()
    drill: DrillEntry | None = None
    moves: tuple[MoveEntry, ...] = ()

    @field_validator("moves", mode="before")
    @classmethod
    def _are_within_the_limit(cls, moves: Any) -> Any:
        if isinstance(moves, list) and len(moves) > MAX_MOVES:
            raise ValueError(f"{len(moves):,} moves are over the limit of {MAX_MOVES:,}")
        return moves

    @model_validator(mode="after")
    def _has_a_group_that_suits(self) -> Self:
        rules, group = self.rules, self.group
        if group and not (rules.has_groups or (self.state.is_won and not rules.has_referee)):
            games = games_that(lambda game: game.has_groups)
            raise ValueError(f'group: goes with rules = {games}, not "{rules}"')
        if group and (self.balls is None if self.is_break is None else self.is_break):
            raise ValueError("group: the table is open on the break; add break = false")
        groups = rules.table.balls.groups
        for key, given in (("group", group), ("state.cleared_last", self.state.cleared_last)):
            if given and given not in groups:
                names = " or ".join(f'"{each.value}"' for each in groups) or "not used"
                raise ValueError(f'{key}: in "{rules}" it is {names}, not "{given.value}"')
        return self

    @model_validator(mode="after")
    def _has_a_state_that_suits(self) -> Self:
        state = self.state
        state.check_against(self.rules)
        state.check_the_miss(self.rules, self.balls)
        if state.is_lag and (self.is_break or state.is_won or len(self.balls or ()) > 1):
            raise ValueError("state.lag: comes before the break, with only the cue ball in play")
        if max(state.racks) >= self.race + state.is_won:
            raise ValueError(f"state.racks: a race to {self.race} is already over")
        return self

    @model_validator(mode="after")
    def _suits_its_rules(self) -> Self:
        rules = self.rules
        if self.opponent and not rules.has_referee:
            games = games_that(lambda game: game.has_referee)
            raise ValueError(f'opponent: plays {games}, not "{rules}"')
        if len(self.players) > (most := max(rules.sides, len(NAMELESS))):
            raise ValueError(f'players: "{rules}" has {most}, not {len(self.players)}')
        unused = (key for key, is_on in self.options if is_on and key not in rules.variations)
        if option := next(unused, ""):
            games = games_that(lambda game: option in game.variations)
            raise ValueError(f'options.{option}: goes with {games}, not "{rules}"')
        for number, entry in enumerate(() if rules.has_referee else self.moves, 1):
            if entry.expect and entry.expect.foul not in (None, "none", *ALWAYS_FOULS):
                raise ValueError(
                    f'move {number}: expect.foul: "{rules}" has no referee to call that'
                )
        return self

    @model_validator(mode="after")
    def _suits_its_drill(self, info: ValidationInfo) -> Self:
        if not self.drill:
            return self
        if self.rules.name != "practice":
            raise ValueError(f'drill: goes with rules = "practice", not "{self.rules}"')
        if not (self.moves and self.moves[0].strike):
            raise ValueError("drill: needs a strike that makes it, as the first move")
        if self.drill.sink is None and not self.moves[0].expect:
            raise ValueError("drill: needs an `expect` on its first move, to say what makes it")
        if self.drill.sink is None and (keys := self.drill.model_fields_set - {"title", "goal"}):
            raise ValueError(f"drill.{min(keys).removeprefix('is_')}: goes with drill.sink")
        sunk = self.drill.drill(self.moves[0].expect, table_of(info)).expectation.sunk or {}
        if absent := sorted(sunk.keys() - (self.balls or table_of(info).balls)):
            key = "drill.sink" if self.drill.sink else "move 1: expect.sunk"
            raise ValueError(f"{key}: {absent[0].exact_phrase} is not on the table")
        return self


_PLACES: dict[str, type[Section]] = {
    "at the top, above the first [heading]": _SceneFile,
    "under [state]": State,
    "under [options]": _Options,
    "under [physics]": _Physics,
    "under [drill]": DrillEntry,
    **PLACES_IN_A_MOVE,
}

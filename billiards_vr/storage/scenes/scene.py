"""A scene: a table's set-up, how its game stands, and the moves to play on it.

A saved game and an undo point are scenes with no moves.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Protocol

from billiards_vr.errors import SceneError
from billiards_vr.model.balls import Ball
from billiards_vr.model.drills import Drill
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.expectations import Expectation
from billiards_vr.model.in_hand import is_within
from billiards_vr.model.moves import Move
from billiards_vr.model.parameters import Parameters
from billiards_vr.model.players import NAMELESS, Computer, Names, for_sides, told_apart
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules

# The first release let a cue ball that is in hand in the kitchen start outside it.
_AREAS: dict[InHand | None, str] = {InHand.D: "in the D", InHand.BAULK: "in baulk"}


@dataclass(frozen=True)
class TimedMove:
    move: Move
    after: float | None = None
    """Seconds since the move before. None waits until that one has run to rest."""
    expectation: Expectation | None = None


class Bot(Protocol):
    """A user's bot. It comes from the command line, and is never written in a file."""

    @property
    def name(self) -> str: ...

    def load(self) -> object:
        """Import it. Raises UserError if that fails."""

    def decide(self, scene: "Scene") -> Move:
        """A move that may be made on a still table. Raises UserError if it has none."""


def name_of(opponent: Computer | Bot) -> str:
    return opponent.capitalize() if isinstance(opponent, Computer) else opponent.name


def check_suits(rules: Rules, table: TableSpec, name: str) -> None:
    """Raises SceneError, whose message begins with the `name`."""
    if not rules.suits(table):
        *others, last = (each for each, spec in TABLES.items() if rules.suits(spec))
        own = f"{', '.join(others)} or {last}" if others else last
        raise SceneError(f"{name}: {rules} is played on the {own} table, not {table.name}")


@dataclass(frozen=True, kw_only=True)
class Scene:
    name: str = "the bar"
    rules: Rules = GAMES["house"]
    table: TableSpec = GAMES["house"].table
    seed: int = 0
    """The seed of the next rack."""
    balls: Mapping[Ball, Point] | None = None
    """None is a full rack."""
    physics: Mapping[str, float] = field(default_factory=dict)
    """The parameters that differ from the table's own."""
    moves: tuple[TimedMove, ...] = ()
    players: Names = NAMELESS
    opponent: Computer | Bot | None = None
    """If given, it plays every side but the first when the scene is opened in the bar."""
    race: int = 1
    turn: Turn | None = None
    """None is the usual start."""
    cue_spawn: Point | None = None
    """None is where the cue ball starts."""
    drill: Drill | None = None

    def __post_init__(self) -> None:
        check_suits(self.rules, self.table, self.name)
        in_the_game = self.rules.balls(self.table)
        if strangers := [ball for ball in self.balls or () if ball not in in_the_game]:
            raise SceneError(f"{self.name}: balls: {self.rules} has no {strangers[0]}")

    @staticmethod
    def on(table: TableSpec, seed: int = 0) -> "Scene":
        """A rack with no referee: house rules where they can be played, and elsewhere practice."""
        rules = Scene.rules if Scene.rules.suits(table) else GAMES["practice"]
        return Scene(rules=rules, table=table, seed=seed)

    @cached_property
    def parameters(self) -> Parameters:
        return replace(self.table.parameters, **self.physics)

    @cached_property
    def names(self) -> Names:
        """The players' names, as they are shown."""
        return told_apart(for_sides(self.players, self.rules.sides))

    def opening_turn(self, is_break: bool | None = None) -> Turn:
        if self.turn:
            return self.turn
        cue_balls = self.table.balls.cue_balls
        has_cue_ball = self.balls is None or all(ball in self.balls for ball in cue_balls)
        return self.rules.first_turn(
            self.balls is None if is_break is None else is_break, has_cue_ball
        )

    def checked(self) -> "Scene":
        """Raises SceneError if the game could not go on from here."""
        turn, balls = self.opening_turn(), self.balls
        if turn.is_won or turn.is_lag:
            return self
        in_play = self.rules.balls(self.table) if balls is None else balls
        if cause := self.rules.why_unplayable(turn, in_play):
            raise SceneError(f"{self.name}: {self.rules} {cause}")
        self._check_in_hand("balls", turn.ball_in_hand, balls or {})
        if missed := turn.missed:
            self._check_in_hand("state.missed.balls", missed.ball_in_hand, dict(missed.balls))
        return self

    def _check_in_hand(self, key: str, area: InHand | None, balls: Mapping[Ball, Point]) -> None:
        place = balls.get(self.table.balls.cue_balls[0])
        if area in _AREAS and place and not is_within(self.table, area, place):
            cause = f"the cue ball is in hand, so must be {_AREAS[area]}"
            raise SceneError(f"{self.name}: {key}: {cause}")

    def is_match_won(self, turn: Turn) -> bool:
        return turn.is_conceded or max(turn.racks) >= self.race

    def under(self, rules: Rules) -> "Scene":
        """This scene under other rules, less its turn and drill. A rack may change its table."""
        if rules.name == self.rules.name:
            return self
        opponent = self.opponent if rules.has_referee else None
        turn = None if rules.has_referee or self.rules.has_referee else self.turn
        rules = rules.with_options(self.rules.options)
        scene = self
        if self.balls is None and not self.moves and not rules.suits(self.table):
            scene = replace(self, rules=rules, table=rules.table, cue_spawn=None)
        players = self.players[: max(rules.sides, len(NAMELESS))]
        if opponent:  # it plays a third side too
            players += players[-1:] * (rules.sides - len(players))
        return replace(
            scene, rules=rules, players=players, opponent=opponent, turn=turn, drill=None
        ).checked()

    def against(self, opponent: Computer | Bot) -> "Scene":
        """This scene with the opponent playing every side but the first, under its own name."""
        others = (name_of(opponent),) * max(1, self.rules.sides - 1)
        return replace(self, opponent=opponent, players=(self.players[0], *others))

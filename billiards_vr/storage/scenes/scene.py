"""A scene: a table's set-up, how its game stands, and the moves to play on it.

A saved game and an undo point are scenes with no moves.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from billiards_vr.errors import SceneError
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.moves import TimedMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point
from billiards_vr.model.turns import NAMELESS, InHand, Names, Turn
from billiards_vr.storage.parameters import Parameters
from billiards_vr.storage.players import Level


class RuleSet(StrEnum):
    HOUSE = "house"
    PRACTICE = "practice"
    EIGHT_BALL = "eight-ball"
    NINE_BALL = "nine-ball"

    @property
    def has_referee(self) -> bool:
        return self in (RuleSet.EIGHT_BALL, RuleSet.NINE_BALL)

    @property
    def heading(self) -> str:
        return "House rules" if self is RuleSet.HOUSE else self.capitalize()


@dataclass(frozen=True)
class Drill:
    """What one shot must do. The scene's first move is a stroke that does it."""

    title: str
    goal: str
    sink: Mapping[Ball, Pocket]
    cue_ends: Point | None
    within: float
    first: Ball | None
    """The ball that the cue ball must hit first."""
    is_kick: bool
    """Whether it must meet a cushion before that, or must not."""


@dataclass(frozen=True)
class Scene:
    name: str = "the bar"
    rules: RuleSet = RuleSet.HOUSE
    seed: int = 0
    """Of the next rack."""
    balls: Mapping[Ball, Point] | None = None
    """None is a full rack."""
    physics: Parameters = field(default_factory=Parameters)
    moves: tuple[TimedMove, ...] = ()
    players: Names = NAMELESS
    opponent: Level | None = None
    """Given, the computer is player 2 in the bar."""
    race: int = 1
    turn: Turn | None = None
    """None is the usual start."""
    cleared_last: Group | None = None
    cue_spawn: Point | None = None
    """None is where the cue ball starts."""
    drill: Drill | None = None

    def __post_init__(self) -> None:
        strangers = [ball for ball in self.balls or () if ball.number > 9]
        if self.rules is RuleSet.NINE_BALL and strangers:
            raise SceneError(f"{self.name}: balls: nine-ball has no {strangers[0]}")

    def opening_turn(self, is_break: bool | None = None) -> Turn:
        if self.turn:
            return self.turn
        if self.balls is None if is_break is None else is_break:
            return Turn.of_a_break(1)
        has_cue_ball = self.balls is None or Ball.CUE in self.balls
        return Turn(ball_in_hand=None if has_cue_ball else InHand.ANYWHERE)

    def under(self, rules: RuleSet) -> "Scene":
        """The same table. Another game does not inherit this one's turn or drill."""
        if rules is self.rules:
            return self
        opponent = self.opponent if rules.has_referee else None
        return replace(self, rules=rules, opponent=opponent, turn=None, drill=None)

    def against(self, level: Level) -> "Scene":
        """The computer takes player 2's place, under its level's name."""
        return replace(self, opponent=level, players=(self.players[0], level.capitalize()))

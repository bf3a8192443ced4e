"""What a game must say, for the match, the files, the computer and the menu to play it."""

import random
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from typing import ClassVar, NamedTuple, Protocol, Self

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice, Declaration, Move
from billiards_vr.model.options import Options
from billiards_vr.model.placing import on_the_long_string
from billiards_vr.model.refusals import Refusal
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.shot import Shot


class Calls(NamedTuple):
    """What may be called for a shot."""

    balls: Sequence[Ball] = ()
    """Those to call with a pocket. If there are any, a pot counts only if called or obvious."""
    declaration: Declaration | None = None
    nominations: Sequence[Ball] = ()
    """Those to name with no pocket, at snooker. If none is named, the first hit is taken."""


class Rules(Protocol):
    """A game keeps no state of its own: all that it remembers is in the `Turn`."""

    name: ClassVar[str]
    """As files and the command line give it."""
    title: ClassVar[str]
    summary: ClassVar[str]
    """A few words, for the list of games."""
    goal: ClassVar[str]
    """One or two sentences, for the help."""
    table: ClassVar[TableSpec]
    """The table that it is played on unless another is chosen."""
    sides: ClassVar[int]
    """How many take turns. With none there is no referee, and anyone may move any ball."""
    turn_fields: ClassVar[Collection[str]]
    """The optional fields of `Turn` that this game uses, such as `group` and `points`."""
    game_ball: ClassVar[Ball | None]
    """The ball that wins a rack."""
    rack_word: ClassVar[str] = "rack"
    """What its players call one game of a match."""
    usual_points: ClassVar[int] = 0
    """The score that wins by default, or 0 if the game is not played to one."""
    takes_points_away: ClassVar[bool] = False
    """Whether a foul costs points, so that a score may be negative."""
    has_a_lag: ClassVar[bool] = False
    """Whether the first break may be played for."""
    variations: ClassVar[Collection[str]] = ()
    """The fields of `Options` that apply to this game."""
    offers: ClassVar[Collection[Choice]] = ()
    """All the choices that its referee may put to a player."""
    options: Options = Options()

    def __str__(self) -> str:
        return self.name

    def __eq__(self, other: object) -> bool:
        # A copy comes back from the planner's process.
        if not isinstance(other, type(self)):
            return False
        return (self.name, self.options) == (other.name, other.options)

    def __hash__(self) -> int:
        return hash(self.name)

    def with_options(self, options: Options) -> Self:
        """A copy of the game with these options, less any that do not apply to it."""
        varied = copy(self)
        varied.options = Options(**{name: getattr(options, name) for name in self.variations})
        return varied

    @property
    def has_referee(self) -> bool:
        return self.sides > 0

    @property
    def has_groups(self) -> bool:
        return "group" in self.turn_fields

    @property
    def is_for_points(self) -> bool:
        return "points" in self.turn_fields

    @property
    def points_to_win(self) -> int:
        return self.options.play_to or self.usual_points

    def suits(self, table: TableSpec) -> bool:
        """Whether a table has the balls that it is played with."""
        return list(table.balls) == list(self.table.balls)

    def balls(self, table: TableSpec) -> Collection[Ball]:
        """The balls of the table's set that this game uses."""
        return table.balls

    def why_unplayable(self, turn: Turn, balls: Collection[Ball]) -> str | None:
        """What keeps a game that is under way from going on, for an error after the game's name."""
        return None

    def areas(self, turn: Turn) -> Collection[InHand]:
        """Every area in which this game can give ball in hand."""
        return ()

    def cue_ball(self, table: TableSpec, turn: Turn) -> Ball:
        return table.balls.cue_balls[0]

    def spot(self, table: TableSpec, ball: Ball, others: Mapping[Ball, Point]) -> Point:
        """Where a ball goes when it is put back."""
        return on_the_long_string(table, ball, others)

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        """Where the balls start. A cue ball that is left out is put on the head spot."""

    def opening_position(
        self, table: TableSpec, turn: Turn, rng: random.Random
    ) -> dict[Ball, Point]:
        """The rack for this turn. Only at three-cushion does it depend on who breaks."""
        return self.rack(table, rng)

    def turn_to_break(self, breaker: int, racks: tuple[int, ...] = ()) -> Turn:
        """The turn that opens a rack. `racks` is the match's score, and is empty at its start."""
        return Turn.of_a_break(breaker, racks or (0, 0))

    def first_turn(self, is_break: bool, has_cue_ball: bool) -> Turn:
        """The turn for a scene that does not say how its game stands."""

    def next_rack(self, turn: Turn) -> Turn: ...

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        """The balls that may be hit first."""

    def calls(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> Calls:
        return Calls()

    def refusal(self, table: TableSpec, turn: Turn, move: Move) -> Refusal | None:
        """Why the rules forbid a move. The match checks that the table allows it."""

    def judge_pot(self, turn: Turn, ball: Ball, left: Collection[Ball]) -> Ruling | None:
        """Called as each ball drops. None leaves the game as it stands."""
        return None

    def judge_shot(self, turn: Turn, shot: Shot) -> Ruling | None:
        """Called once a shot has come to rest. None leaves the game as it stands."""
        return None

    def answer(
        self, table: TableSpec, turn: Turn, choice: Choice, balls: Mapping[Ball, Point]
    ) -> Ruling:
        """What comes of a choice that `refusal` has allowed."""
        return Ruling(turn)

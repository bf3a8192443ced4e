"""All that can be asked of the bar. A move is a request too."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated

from pydantic import Field

from billiards_vr.arcade.actions import ScreenAction
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import AimInput
from billiards_vr.model.moves import Move
from billiards_vr.model.online import Phrase
from billiards_vr.model.options import ClothSpeed, FirstBreak, Options
from billiards_vr.model.players import NAMELESS, Computer, Names
from billiards_vr.model.space import UNTURNED, Point, Rotation, Vec3
from billiards_vr.storage.record.sheet import MatchSheet
from billiards_vr.storage.scenes.scene import Scene


@dataclass(frozen=True)
class NewGame:
    rules: str
    table: str
    players: Names = NAMELESS
    race: int = 1
    opponent: Computer | None = None
    options: Options = field(default_factory=Options)
    first_break: FirstBreak = FirstBreak.PLAYER_ONE
    cloth: ClothSpeed = ClothSpeed.USUAL


@dataclass(frozen=True)
class Rematch:
    """Play the last match again, with the other side to break."""

    is_a_step_up: bool = False
    """Against the next opponent."""


@dataclass(frozen=True)
class TryAgain:
    """Set up a shot from the review of the last match, for practice."""

    shot: int


@dataclass(frozen=True)
class StartDrill:
    number: int


@dataclass(frozen=True)
class Resume:
    name: str


@dataclass(frozen=True)
class Bring:
    """Go on with a game that was saved somewhere else."""

    scene: Scene
    sheet: MatchSheet | None = None


@dataclass(frozen=True)
class Forget:
    """Delete a saved game."""

    name: str


@dataclass(frozen=True)
class AddOrRemove:
    ball: Ball


@dataclass(frozen=True)
class Hold:
    """Say where a ball in hand is, for the others to see."""

    ball: Ball
    at: Vec3
    turn: Rotation = UNTURNED
    """Since it was taken."""


@dataclass(frozen=True)
class StandAt:
    """Say where one is, for the computer to keep out of the way."""

    place: Point


class TableCommand(Enum):
    UNDO = auto()
    EXPORT = auto()
    DEMONSTRATE = auto()
    ASK_THE_COACH = auto()
    REVIEW = auto()  # the last match


TableRequest = (
    Move
    | NewGame
    | Rematch
    | TryAgain
    | StartDrill
    | Resume
    | Bring
    | Forget
    | AddOrRemove
    | Hold
    | StandAt
    | TableCommand
)


@dataclass(frozen=True)
class StepUp:
    screen: str
    has_controllers: bool = False


@dataclass(frozen=True)
class StepBack:
    """Leave whichever screen one is at."""


@dataclass(frozen=True)
class Press:
    button: ScreenAction
    """The action of the button that was shown at that place."""
    place: Point


@dataclass(frozen=True)
class Drag:
    """Drag the button that was last pressed to a place."""

    place: Point


@dataclass(frozen=True)
class Hover:
    buttons: Annotated[tuple[ScreenAction, ...], Field(max_length=2)]
    """One for each hand, at most."""


@dataclass(frozen=True)
class PressKeys:
    aim: AimInput
    is_shot: bool


@dataclass(frozen=True)
class RenameSeat:
    seat: int
    name: str


@dataclass(frozen=True)
class HoldTheBowlingBall:
    is_held: bool


@dataclass(frozen=True)
class Swing:
    """Let go of the bowling ball, with x toward the screen."""

    velocity: Vec3
    spin: Vec3


ScreenRequest = (
    StepUp | StepBack | Press | Drag | Hover | PressKeys | RenameSeat | HoldTheBowlingBall | Swing
)


@dataclass(frozen=True)
class Pause:
    """Time stops only for what every person has paused."""

    table: bool = False
    screens: bool = False


@dataclass(frozen=True)
class Hurry:
    """Time runs fast only for what every person who is watching it has hurried."""

    table: bool = False
    screen: bool = False
    """The one that they have stepped up to."""


@dataclass(frozen=True)
class TakeSeat:
    """Play for a side: alone if it is free, and otherwise as a partner in doubles."""

    side: int


class SeatCommand(Enum):
    LEAVE_THE_SEAT = auto()
    JOIN_THE_LIST = auto()  # of those who are to play the winner
    LEAVE_THE_LIST = auto()


SeatRequest = TakeSeat | SeatCommand


@dataclass(frozen=True)
class Say:
    phrase: Phrase


Request = TableRequest | ScreenRequest | SeatRequest | Say | Pause | Hurry

"""Why a move, or any other request, is refused, as data. `ui.refusals` puts it into words."""

from dataclasses import dataclass
from enum import Enum, auto

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice
from billiards_vr.model.placing import Obstruction
from billiards_vr.model.space import Vec3


class Cause(Enum):
    # The request itself
    BAD_VALUE = auto()
    NOT_A_MEMBER = auto()
    NO_SUCH_GAME = auto()
    WRONG_TABLE = auto()

    # The table
    SUNK = auto()
    IN_HAND = auto()
    CALLED_AND_SUNK = auto()
    OBSTRUCTED = auto()
    OUTSIDE_THE_ROOM = auto()
    BALLS_MOVING = auto()
    NOT_STILL = auto()

    # The rules
    RACK_OVER = auto()
    NO_DROPPING = auto()
    NO_PICKING = auto()
    NO_BALL_IN_HAND = auto()
    PAST_THE_STRING = auto()
    OUTSIDE_BAULK = auto()
    OUTSIDE_THE_D = auto()
    NO_NOMINATION = auto()
    NO_PUSH_OUT = auto()
    NOT_ON_OFFER = auto()
    NO_REFEREE = auto()
    NO_UNDO = auto()
    NO_REARRANGING = auto()
    NO_ASSISTS = auto()

    # Who asks, and when
    NOT_YOUR_TURN = auto()
    NOT_YOUR_MATCH = auto()
    HELD_BY_ANOTHER = auto()
    NOT_HOLDING = auto()
    CHOOSE_FIRST = auto()
    DRILL_BUSY = auto()
    NO_DRILL = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_HIT = auto()
    NOT_AT_THE_SCREEN = auto()
    NO_SUCH_BUTTON = auto()
    NO_SWING = auto()

    # With company
    SEAT_TAKEN = auto()
    ALREADY_PLAYING = auto()
    OTHERS_ARE_WAITING = auto()
    OUT_OF_DATE = auto()
    TOO_MANY_REQUESTS = auto()
    NOT_CONNECTED = auto()


@dataclass(frozen=True)
class Refusal:
    """A cause, and whatever it is about."""

    cause: Cause
    ball: Ball | None = None
    game: str = ""
    obstruction: Obstruction | None = None
    choice: Choice | None = None
    offered: tuple[Choice, ...] = ()
    at: Vec3 | None = None
    value: str = ""
    """The name of a number that is not finite, or is past its limit."""

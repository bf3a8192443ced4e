"""What one player is told about their own actions, as data. `ui.messages` puts it into words."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from billiards_vr.bar.messages import BarMessage
from billiards_vr.bar.state import ScreenState
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Call
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.refusals import Refusal


class Remark(Enum):
    NOTHING = auto()  # what was last said is out of date
    PUT_THE_BALL_DOWN = auto()
    PUT_THE_CUE_BALL_DOWN = auto()
    WAIT_FOR_THE_BALLS = auto()
    NOTHING_TO_REPLAY = auto()
    PULL_BACK = auto()
    PUSH_THROUGH = auto()
    THROW_THE_BALL = auto()
    MISCUE = auto()
    TOUCH_TO_PICK_UP = auto()
    PUT_DOWN_TO_PICK_UP = auto()
    LINE_UP_FIRST = auto()
    FIT_THE_ADAPTER = auto()
    ADAPTER_FITTED = auto()
    ADAPTER_NOT_FITTED = auto()
    LIFT_TO_CALL = auto()
    CALL_FOLLOWS_THE_AIM = auto()
    NOMINATION_FOLLOWS_THE_AIM = auto()
    CUE_LOCKED = auto()
    SWING_UNSEEN = auto()


class StrokeProblem(Enum):
    """Why a stroke hits nothing."""

    PRACTICE = auto()  # it went into the ball with the trigger open
    MISSED = auto()  # it passed the cue ball by
    UNLOCKED = auto()  # likewise, with a trigger that has been held since the lock was broken
    LOST = auto()  # the back hand's place has been unknown for too long to keep a lock
    UNSEEN = auto()  # it is still locked, and the inferred pose is frozen, or may be drifting
    LEAPT = auto()  # the tip was in the ball when the hand was found again


@dataclass(frozen=True)
class OneHanded:
    """A stroke's problem, to be worded for a player with one controller."""

    problem: StrokeProblem


@dataclass(frozen=True)
class Called:
    thing: Ball | Pocket
    is_allowed: bool = True


@dataclass(frozen=True)
class Nominated:
    ball: Ball
    is_allowed: bool = True


@dataclass(frozen=True)
class WrongCueBall:
    """At carom, the cue was lined up on the other side's."""

    ball: Ball
    own: Ball


@dataclass(frozen=True)
class ShotCalled:
    call: Call


@dataclass(frozen=True)
class TooFarAway:
    screen: ScreenState


Message = (
    BarMessage
    | Refusal
    | Remark
    | StrokeProblem
    | OneHanded
    | Called
    | Nominated
    | WrongCueBall
    | ShotCalled
    | TooFarAway
)

Tell = Callable[[Message], None]

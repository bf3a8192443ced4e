"""What can be done to the table. A hand and a scene file make the same moves.

These hold checked values. The public classes in `api/moves.py` hold whatever a user has given.
"""

from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.model.balls import Ball
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import ZERO, Point, Vec3

MAX_SPEED = 20.0  # m/s
MAX_SPIN = 2000.0  # rad/s
MAX_ELEVATION = 90.0  # degrees
MAX_SECONDS = 3600  # of a wait


@dataclass(frozen=True)
class Pot:
    """A called ball and pocket."""

    ball: Ball
    pocket: Pocket
    is_inferred: bool = False
    """The game read it from the aim, so an obvious pot of another ball counts too."""


@dataclass(frozen=True)
class Nomination:
    """At snooker: the colour that is on, or the free ball."""

    ball: Ball
    is_inferred: bool = False
    """The game read it from the aim, so it gives way to another that is hit first."""


class Declaration(StrEnum):
    SAFETY = "safety"
    PUSH_OUT = "push-out"


Call = Pot | Nomination | Declaration


@dataclass(frozen=True)
class StrikeMove:
    """A stroke of the cue. Its angles are in degrees, as a scene file writes them."""

    aim: float
    """From +x toward +y."""
    speed: float
    """The cue's, in m/s."""
    side: float = 0.0
    """Where the tip touches, in ball radii right of the centre, as seen along the cue."""
    top: float = 0.0
    elevation: float = 0.0
    """Of the butt, from 0 to 90."""
    call: Call | None = None

    def at_speed(self, speed: float) -> "StrikeMove":
        return StrikeMove(self.aim, speed, self.side, self.top, self.elevation, self.call)


@dataclass(frozen=True)
class PickMove:
    """Take a ball in hand. It leaves the physics until it is dropped."""

    ball: Ball


@dataclass(frozen=True)
class DropMove:
    """Let a ball go, or throw it. A ball that is not in hand is picked up first."""

    ball: Ball
    at: Vec3
    velocity: Vec3 = ZERO
    spin: Vec3 = ZERO


@dataclass(frozen=True)
class LaunchMove:
    """Set the cue ball moving, with no cue."""

    velocity: Vec3
    spin: Vec3 = ZERO
    call: Call | None = None


@dataclass(frozen=True)
class PlaceMove:
    """Put the cue ball down on the cloth."""

    at: Point


class Choice(StrEnum):
    PLAY_ON = "play-on"
    BALL_IN_HAND = "ball-in-hand"
    SPOT_EIGHT = "spot-eight"
    SPOT_BALL = "spot-ball"  # the target nearest the head string, when all are behind it
    RERACK = "rerack"  # and the chooser breaks
    RERACK_SAME = "rerack-same"
    PASS = "pass"
    STALEMATE = "stalemate"
    CONCEDE = "concede"  # the match
    CONCEDE_FRAME = "concede-frame"
    REPLAY = "replay"  # after a miss at snooker: the balls go back, and the offender tries again
    FROM_BAULK = "from-baulk"  # blackball's free shot
    SPOT_FROZEN = "spot-frozen"  # at carom: the cue ball, and those that it touches


@dataclass(frozen=True)
class ChooseMove:
    """Answer the referee."""

    choice: Choice


CONCESSIONS = ChooseMove(Choice.CONCEDE), ChooseMove(Choice.CONCEDE_FRAME)


@dataclass(frozen=True)
class WaitMove:
    seconds: float


Move = StrikeMove | LaunchMove | PickMove | DropMove | PlaceMove | ChooseMove | WaitMove


def key_of(move: Move) -> str:
    """A move's key in a scene file, such as "strike"."""
    return type(move).__name__.removesuffix("Move").lower()

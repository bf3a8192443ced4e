"""What the rules decide, as data. `ui.rulings` puts it into words."""

from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.turns import Places, Turn


class Foul(StrEnum):
    SCRATCH = "scratch"
    OFF_TABLE = "off-table"
    DOUBLE_HIT = "double-hit"
    PUSH = "push"
    NO_CONTACT = "no-contact"
    KITCHEN = "kitchen"
    WRONG_BALL = "wrong-ball"
    NO_RAIL = "no-rail"
    BAD_BREAK = "bad-break"
    WRONG_POT = "wrong-pot"
    JUMP = "jump"
    BEHIND_THE_FREE_BALL = "behind-the-free-ball"
    FROZEN_CUSHION = "frozen-cushion"


class Offence(NamedTuple):
    foul: Foul
    ball: Ball | None = None
    """The ball that left the table, or was wrongly hit, potted, pushed or jumped over."""


class Reason(Enum):
    # A foul, and what follows from it
    FOUL = auto()
    FOUL_AND_SUNK_ON_THE_BREAK = auto()
    SECOND_FOUL = auto()
    THIRD_FOUL = auto()
    BALL_IN_HAND = auto()
    BALL_IN_THE_KITCHEN = auto()

    # A legal shot
    SUNK = auto()
    NOTHING_SUNK = auto()
    LEGAL_BREAK = auto()
    ILLEGAL_BREAK = auto()
    OPEN_TABLE = auto()
    TAKES_A_GROUP = auto()
    OPPONENTS_BALL = auto()
    NOT_AS_CALLED = auto()
    NOT_OBVIOUS = auto()
    SAFETY = auto()
    PUSH_OUT = auto()

    # What became of the ball that wins or loses
    SUNK_AS_CALLED = auto()
    SUNK_UNCALLED = auto()
    SUNK_ON_THE_BREAK = auto()
    WON_ON_THE_BREAK = auto()
    SCRATCHED_ON_IT = auto()
    SUNK_ON_A_FOUL = auto()
    SUNK_ON_A_SAFETY = auto()
    SUNK_TOO_EARLY = auto()
    SUNK_AFTER_A_GROUP = auto()
    SUNK_BEFORE_A_GROUP = auto()
    LEFT_THE_TABLE = auto()

    # Between shots
    SPOTTED = auto()
    PASSED = auto()
    RACKED_AGAIN = auto()
    STALEMATE_NEAR = auto()
    STALEMATE = auto()
    CONCEDED = auto()

    # The lag
    LAGGED = auto()
    BAD_LAG = auto()
    LAG_TIED = auto()
    WINS_THE_LAG = auto()

    # Games that are played for points
    SCORES = auto()
    REACHES_THE_TARGET = auto()

    # Snooker
    PENALTY = auto()
    BALL_IN_THE_D = auto()
    FREE_BALL = auto()
    MISS = auto()
    SECOND_MISS = auto()
    THIRD_MISS = auto()
    REPLAYED = auto()
    OFF_ITS_SPOT = auto()
    FRAME_OVER = auto()
    BLACK_RESPOTTED = auto()
    FRAME_CONCEDED = auto()

    # Blackball
    SOFT_BREAK = auto()
    FREE_SHOT = auto()
    AFTER_THE_FREE_SHOT = auto()
    BALL_IN_BAULK = auto()

    # Straight pool
    BREAKING_FOUL = auto()
    LOSES_POINTS = auto()
    FOURTEEN_RACKED = auto()
    FIFTEEN_RACKED = auto()
    OUT_OF_THE_RACK = auto()

    # Three-cushion
    CAROM = auto()
    INDIRECT_BREAK = auto()
    TOO_FEW_CUSHIONS = auto()
    NO_CAROM = auto()
    LAST_INNING = auto()
    SHOOT_OUT = auto()
    AHEAD_AT_THE_END = auto()

    # Cutthroat
    IS_OUT = auto()
    IS_BACK_IN = auto()
    LAST_ONE_IN = auto()


class Finding(NamedTuple):
    """One reason for a ruling, and whatever it is about."""

    reason: Reason
    balls: tuple[Ball, ...] = ()
    side: int | None = None
    group: Group | None = None
    pocket: Pocket | None = None
    distance: float | None = None
    number: int = 0
    """A count of points, or of cushions."""


@dataclass(frozen=True)
class Ruling:
    turn: Turn
    """How the game stands after the ruling."""
    findings: tuple[Finding, ...] = ()
    offence: Offence | None = None
    spotted: tuple[Ball, ...] = ()
    """The balls that go back on the table, in order."""
    is_rerack: bool = False
    placed: Places = ()
    """The balls that the referee moves or brings back, before any is spotted."""

    @property
    def foul(self) -> Foul | None:
        return self.offence.foul if self.offence else None

    def adding(self, finding: Finding) -> "Ruling":
        return replace(self, findings=(*self.findings, finding))

"""What the bar tells everyone, as data. `ui.messages` puts it into words."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from billiards_vr.bar.members import Member
from billiards_vr.bar.state import DrillState
from billiards_vr.match.script import ScriptError
from billiards_vr.match.state import MatchState
from billiards_vr.model.drills import Drill
from billiards_vr.model.events import Event
from billiards_vr.model.expectations import Shortfall
from billiards_vr.model.moves import Choice, StrikeMove
from billiards_vr.model.online import Phrase
from billiards_vr.model.refusals import Refusal
from billiards_vr.opponent.plans import Plan


class Announcement(Enum):
    MATCH_UNFINISHED = auto()  # one is saved, and can be resumed
    GAME_STARTED = auto()
    RACK_ENDED = auto()
    COACH_ASKED = auto()
    UNDONE = auto()
    STALEMATE_PROPOSED = auto()  # online, where the other side must ask for it too


@dataclass(frozen=True)
class Ruled:
    """The referee has made a ruling."""

    match: MatchState
    is_scripted: bool
    """Whether a scene's moves are still to come, and will answer any question."""


@dataclass(frozen=True)
class BallGone:
    """A ball has dropped or left the table, in a game with no referee."""

    event: Event
    match: MatchState


@dataclass(frozen=True)
class TakenBack:
    """A stroke has been undone, and the cue lines it up again."""

    stroke: StrikeMove


@dataclass(frozen=True)
class DrillTried:
    shortfall: Shortfall | None
    drill: Drill
    player: str | None
    """Their name, or None if it was the demonstration."""
    assists: tuple[str, ...]
    state: DrillState


@dataclass(frozen=True)
class ComputerDecided:
    name: str
    decision: Choice | Plan


@dataclass(frozen=True)
class PlanningFailed:
    name: str | None
    """The computer's, or None for the coach."""
    cause: str


@dataclass(frozen=True)
class Said:
    member: Member
    phrase: Phrase


class GuestChange(Enum):
    ARRIVED = auto()
    DROPPED = auto()  # their link is lost, and their place is held
    RETURNED = auto()
    LEFT = auto()
    REMOVED = auto()


@dataclass(frozen=True)
class GuestNews:
    member: Member
    change: GuestChange


BarMessage = (
    Announcement
    | Ruled
    | BallGone
    | TakenBack
    | Drill
    | DrillTried
    | ComputerDecided
    | PlanningFailed
    | ScriptError
    | Said
    | GuestNews
    | Refusal
)
"""A `Drill` says that it has begun, and a `ScriptError` that a scene has stopped.

A `Refusal` is a room's, of a request that had seemed allowed when it was sent.
"""

Post = Callable[[BarMessage], None]

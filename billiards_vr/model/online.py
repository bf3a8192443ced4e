"""Hosting and joining, as plain values: what the menu asks for, and what it is told."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import NamedTuple

PROTOCOL = 1
"""The version of all that crosses the network."""

MOST_GUESTS = 8
USUAL_PORT = 28147
SEAT_HELD_FOR = 120.0
"""How many seconds a seat is kept for someone whose link has dropped."""

Address = tuple[str, int]
"""An IPv4 address, and a UDP port."""


class Phrase(StrEnum):
    """A ready-made message, for a player with no microphone. `ui` has the words."""

    HELLO = auto()
    GOOD_SHOT = auto()
    BAD_LUCK = auto()
    YOUR_TURN = auto()
    ONE_MOMENT = auto()
    ANOTHER_GAME = auto()
    THANKS = auto()
    GOOD_GAME = auto()


class NearbyRoom(NamedTuple):
    """A room on the same network."""

    name: str
    people: int
    address: Address
    fingerprint: bytes
    """Of its certificate."""
    protocol: int = PROTOCOL


class Knock(NamedTuple):
    """Someone with no invitation, who waits for the host's answer."""

    number: int
    name: str


class RouterAnswer(NamedTuple):
    is_open: bool
    address: Address | None = None
    """Where friends elsewhere would find the room, if the router has said."""
    trouble: str = ""
    """Why the port is not open, and what to do, in sentences."""


class VoiceSettings(NamedTuple):
    is_open: bool = False
    """Whether the microphone is open. Until then its device is not touched."""
    is_sending: bool = False
    volume: float = 1.0
    muted: frozenset[int] = frozenset()
    """The numbers of the members whom this player has muted."""
    speakers: str | None = None
    """The system's name for the output device. None is the default."""


class VoiceState(NamedTuple):
    is_live: bool = False
    """Whether the others can hear this player."""
    is_speaking: bool = False
    talking: frozenset[int] = frozenset()
    """The members who are being heard."""
    trouble: str = ""


class OnlineStage(Enum):
    ALONE = auto()
    OPENING = auto()  # the player's own room
    JOINING = auto()
    KNOCKING = auto()
    IN_A_ROOM = auto()
    RECONNECTING = auto()


class OnlineState(NamedTuple):
    stage: OnlineStage = OnlineStage.ALONE
    is_hosting: bool = False
    invitation: str = ""
    """While hosting: the one for friends on the same network."""
    far_invitation: str = ""
    """While hosting: the one for friends elsewhere, once the outside address is known."""
    is_asking_the_router: bool = False
    router: RouterAnswer | None = None
    knocks: tuple[Knock, ...] = ()
    nearby: tuple[NearbyRoom, ...] = ()
    trouble: str = ""
    """Why the last try failed, or the last room ended, in sentences."""
    voice: VoiceState = VoiceState()
    was_removed: bool = False
    """Whether the trouble is that the host removed this player, who has no way back."""


class OnlineCommand(Enum):
    HOST = auto()
    ASK_THE_ROUTER = auto()  # while hosting, and only once the player has agreed
    LOOK_NEARBY = auto()
    STOP_LOOKING = auto()
    LEAVE = auto()  # or give up joining


@dataclass(frozen=True)
class JoinRoom:
    invitation: str
    """As it was typed or pasted."""


@dataclass(frozen=True)
class KnockAt:
    room: NearbyRoom


@dataclass(frozen=True)
class AnswerKnock:
    number: int
    is_welcome: bool


@dataclass(frozen=True)
class RemoveGuest:
    """Remove a guest for good. The invitation changes, since they know the old one."""

    number: int


OnlineRequest = OnlineCommand | JoinRoom | KnockAt | AnswerKnock | RemoveGuest

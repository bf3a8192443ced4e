"""The menu's pages, and what its buttons can ask for."""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import Enum, auto

from billiards_vr.arcade.seats import NameSeat
from billiards_vr.bar.requests import (
    AddOrRemove,
    Forget,
    Rematch,
    Resume,
    Say,
    SeatRequest,
    StartDrill,
    TryAgain,
)
from billiards_vr.model.bindings import KeyAction
from billiards_vr.model.moves import ChooseMove, Declaration, Nomination
from billiards_vr.model.online import OnlineRequest
from billiards_vr.model.players import Regular
from billiards_vr.rules.protocol import Rules


class Page(Enum):
    MAIN = "Menu"
    NEW_GAME = "New game"
    OTHER_TABLES = "Snooker, blackball and carom"
    MATCH = "A match"
    HOW_TO_PLAY = "How to play"
    OPTIONS = "Match options"
    BAR_RULES = "Bar rules"
    RESULT = "The last match"
    REVIEW = "The coach's review"
    NAME = "Name"
    RESUME = "Resume a game"
    LADDER = "The pub's ladder"
    DRILLS = "Drills and trick shots"
    THIS_GAME = "This game"
    BALLS = "Balls on the table"
    CHOICE = "Choose"
    CALL = "Call"
    SETTINGS = "Settings"
    MOUSE = "Mouse and keys"
    KEYS = "Keys"
    NEW_KEY = "A new key"
    HEADSET = "Headset settings"
    CUE = "The cue in a headset"
    MOVE = "Move"
    RECORD = "Your record"
    HELP = "Help"
    CUE_HELP = "Help with the cue"
    WATCHING_HELP = "Help with watching"
    RULES_HELP = "The rules"
    SURE = "Are you sure?"
    FRIENDS = "Play with friends"
    JOIN = "Join a room"
    NEARBY = "Rooms nearby"
    CONNECTING = "One moment"
    ROOM_ENDED = "You are on your own again"
    ROOM = "The room"
    INVITE = "Invite friends"
    ROUTER = "Friends elsewhere"
    KNOCKS = "Someone is at the door"
    PEOPLE = "People"
    SEATS = "Seats at the table"
    PHRASES = "Say something"
    FRIENDS_HELP = "Help with friends"


HELP_PAGES = frozenset(
    (Page.HELP, Page.CUE_HELP, Page.WATCHING_HELP, Page.RULES_HELP, Page.FRIENDS_HELP)
)
TYPING_PAGES = (Page.NAME, Page.JOIN)
ROOM_PAGES = frozenset(
    (
        Page.ROOM,
        Page.INVITE,
        Page.ROUTER,
        Page.KNOCKS,
        Page.PEOPLE,
        Page.SEATS,
        Page.PHRASES,
        Page.FRIENDS_HELP,
    )
)
"""The pages that only someone in a room can reach."""


class Button(Enum):
    """The actions that carry no data."""

    PLAY_ON = auto()
    BACK = auto()
    USE_THE_HEADSET = auto()
    QUIT = auto()
    CUE = auto()
    LEAVE_THE_SCREEN = auto()
    REPLAY = auto()
    SLOW_MOTION = auto()
    UNDO = auto()
    EXPORT = auto()
    DEMONSTRATE = auto()
    COACH = auto()
    CALL_BY_AIM = auto()
    NEXT_PAGE = auto()
    TELEPORT = auto()
    ORBIT_LEFT = auto()
    ORBIT_RIGHT = auto()
    TURN_LEFT = auto()
    TURN_RIGHT = auto()
    GO_TO_CUE_BALL = auto()
    RECENTRE = auto()
    FIT_ADAPTER = auto()
    SHOW_HINTS = auto()
    RESET_THE_KEYS = auto()
    PLAY_THE_COMPUTER = auto()
    PLAY_A_FRIEND = auto()


@dataclass(frozen=True)
class Adjust:
    setting: str
    steps: int = 1


@dataclass(frozen=True)
class Select:
    setting: str
    value: Hashable


@dataclass(frozen=True)
class Shift:
    """Moves the world by so many metres, as the player faces."""

    away: float = 0.0
    left: float = 0.0


@dataclass(frozen=True)
class SetUp:
    """Opens the page for a match."""

    rules: Rules


@dataclass(frozen=True)
class StartGame:
    rules: Rules
    table: str | None = None
    """None is the pool table that is chosen, or else the game's own."""


@dataclass(frozen=True)
class Rename:
    player: int


@dataclass(frozen=True)
class Rebind:
    """Asks for a new key."""

    action: KeyAction


@dataclass(frozen=True)
class Challenge:
    """Play a regular at eight-ball."""

    regular: Regular


@dataclass(frozen=True)
class GoToScreen:
    name: str


@dataclass(frozen=True)
class TypeLetters:
    letters: str


@dataclass(frozen=True)
class Confirm:
    """Asks before it does something that cannot be taken back."""

    warning: str
    action: "Action"


class OnlineButton(Enum):
    JOIN = auto()
    PASTE = auto()
    CLEAR = auto()


class MicrophoneMode(Enum):
    OFF = "Off"
    PUSH_TO_TALK = "Push to talk"
    ON = "On"


@dataclass(frozen=True)
class Copy:
    text: str


@dataclass(frozen=True)
class Mute:
    """Or unmute. It silences that member's voice and phrases, for this player alone."""

    number: int


OnlineAction = OnlineRequest | OnlineButton | MicrophoneMode | Copy | Mute | Say | SeatRequest

Action = (
    OnlineAction
    | Page
    | Button
    | Adjust
    | Select
    | Shift
    | SetUp
    | StartGame
    | Challenge
    | Rename
    | Rebind
    | GoToScreen
    | TypeLetters
    | Confirm
    | NameSeat
    | Declaration
    | Nomination
    | Rematch
    | TryAgain
    | StartDrill
    | Resume
    | Forget
    | AddOrRemove
    | ChooseMove
)
"""The last seven are requests, which go to the bar as they are."""

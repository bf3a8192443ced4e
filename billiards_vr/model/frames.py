"""Input frames: all that the game is told about the player, whatever the device."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from billiards_vr.model.space import ZERO, Pose, Vec3

EYE_HEIGHT = 1.65
"""Of a player whose head is not tracked."""

FIRST_PITCH = math.radians(-7)
"""Of that player's first view, which then takes in the whole table."""

PASTE = "\x16"
"""Among typed letters, Ctrl-V."""

Stick = tuple[float, float]
"""Ahead and to the left, each from -1 to 1."""


class Tracking(Enum):
    """What a frame's poses are measured from."""

    NONE = auto()  # the desktop: a spot on the floor, under an imagined head
    FLOOR = auto()  # a headset that knows where the floor is
    HEAD = auto()  # a headset that knows only where the head began


class PoseState(Enum):
    """How well a controller's place is known. Its buttons work in every state."""

    TRACKED = auto()
    INFERRED = auto()  # out of sight: it may drift or stand still, and leaps when it is found
    UNKNOWN = auto()  # the poses mean nothing


class Command(Enum):
    """Something asked for once, in the frame in which a button goes down."""

    MENU = auto()  # opens it or closes it; at a desk, it goes back a page
    HELP = auto()
    GO_TO_CUE_BALL = auto()
    RECENTRE = auto()
    ORIGIN_MOVED = auto()  # the poses have jumped, and the player has not
    CUE = auto()  # takes it up, or puts it down
    SHOOT = auto()
    CANCEL = auto()  # a stroke that is being pulled back; with none, it asks to call
    ACCEPT_CALL = auto()  # that the game offers; with none, it takes a call back
    CENTRE_TIP = auto()
    OVERHEAD = auto()
    GUIDE = auto()
    REPLAY = auto()
    UNDO = auto()
    COACH = auto()  # asks for a shot; once it is shown, takes up its aim
    MUTE = auto()  # or unmute, one's own microphone
    SAY = auto()  # opens the quick phrases, or closes them


class Control(Enum):
    """A part of a controller. Its value is its field in `ButtonNames`."""

    TRIGGER = "trigger"
    STICK = "stick"
    GRIP = "grip"
    PRIMARY = "primary"
    MENU = "menu"


@dataclass(frozen=True)
class ButtonNames:
    """What a controller's maker calls its buttons. None is a button that it lacks."""

    trigger: str = "Trigger"
    stick: str | None = None
    grip: str | None = None
    primary: str | None = None
    menu: str = "Menu"


class HandInput(NamedTuple):
    pose: Pose
    """The hand points along its own +x."""
    trigger: float = 0.0
    """From 0, open, to 1, pulled."""
    palm: Pose | None = None
    """The middle of the fist, whose +x runs up the handle. A mouse has none, so it only points."""
    velocity: Vec3 | None = None
    """The palm's, where the device measures it."""
    spin: Vec3 = ZERO
    grip: float = 0.0
    stick: Stick = (0.0, 0.0)
    names: ButtonNames = ButtonNames()
    pose_state: PoseState = PoseState.TRACKED

    def in_room(self, spot: Pose) -> "HandInput":
        pose, trigger, palm, velocity, spin, *buttons = self
        place, turn = spot.place_upright, spot.rotation.apply_upright
        moved = place(pose), trigger, palm and place(palm), velocity and turn(velocity), turn(spin)
        return tuple.__new__(HandInput, (*moved, *buttons))


@dataclass(frozen=True)
class AimInput:
    """What a mouse and keys do in one frame, besides walking and commands."""

    mouse: tuple[float, float] = (0.0, 0.0)
    """Pixels right and down."""
    is_fine: bool = False
    nudges: int = 0
    """Steps of the aim, to the left."""
    power: int = 0
    """Steps up."""
    tip: tuple[int, int] = (0, 0)
    """Steps right and up."""
    lift: float = 0.0
    """1 while the butt is being raised, and -1 while it is being lowered."""
    is_sliding: bool = False
    """The mouse moves the cue ball, and not the aim."""
    is_looking: bool = False
    """The mouse circles the camera, and the steps of power zoom it."""
    is_hurrying: bool = False
    winding: float = 0.0
    """1 while a replay is being wound on, and -1 while it is being wound back."""


class InputFrame(NamedTuple):
    """Poses are relative to the player's spot, which the game moves about the bar."""

    seconds: float
    """Since the frame before."""
    head: Pose
    left: HandInput | None = None
    right: HandInput | None = None
    """None is a hand that is absent, such as a controller that is switched off."""
    walk: Stick = (0.0, 0.0)
    """Relative to where the head faces."""
    commands: frozenset[Command] = frozenset()
    tracking: Tracking = Tracking.NONE
    is_paused: bool = False
    """The player is elsewhere, such as in the headset's own dashboard."""
    aim: AimInput = AimInput()
    typed: str = ""
    """With "\\b" for a backspace and "\\r" for Enter."""
    pressed: str = ""
    """The name of a key that went down, whatever it is bound to."""
    is_talk_held: bool = False
    """The key for push to talk; or in a headset, a menu button."""


class Pulse(Enum):
    """What a hand feels: a strength from 0 to 1, and seconds."""

    HOVER = (0.2, 0.015)
    BUMP = (0.35, 0.02)
    GRAB = (0.7, 0.04)
    RELEASE = (0.4, 0.025)
    SOFT_HIT = (0.6, 0.03)
    HARD_HIT = (1.0, 0.06)

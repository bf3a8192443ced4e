"""What a key can do, and which key does it. The hints, the help and the settings all read this."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from string import ascii_lowercase, digits
from typing import NamedTuple

from billiards_vr.model.frames import Command

_ARROWS = ("left", "right", "up", "down")
_PAIRS = {"Left arrow, Right arrow": "side arrows", "Up arrow, Down arrow": "up, down"}

KEYS = (
    *ascii_lowercase,
    *digits,
    *"`-=[]\\;',./",
    *("space", "tab", "enter", "backspace", "shift", "ctrl", "alt"),
    *_ARROWS,
    *("insert", "delete", "home", "end", "page-up", "page-down"),
    *(f"f{number}" for number in range(1, 13)),
)
"""The keys that can be bound, named for its place on a US keyboard. Esc is always the menu."""


class KeyAction(StrEnum):
    """Its value is its name in the settings file, and in the words of a hint."""

    FORWARD = auto()
    LEFT = auto()
    BACK = auto()
    RIGHT = auto()
    CUE = auto()
    SHOOT = auto()
    AIM_LEFT = auto()
    AIM_RIGHT = auto()
    MORE_POWER = auto()
    LESS_POWER = auto()
    FINE = auto()
    CENTRE_TIP = auto()
    RAISE_BUTT = auto()
    LOWER_BUTT = auto()
    MOVE_BALL = auto()
    ACCEPT_CALL = auto()
    OVERHEAD = auto()
    LOOK = auto()
    HURRY = auto()
    GUIDE = auto()
    COACH = auto()
    REPLAY = auto()
    UNDO = auto()
    HELP = auto()
    TALK = auto()
    MUTE = auto()
    SAY = auto()


class ActionInfo(NamedTuple):
    usual_key: str
    title: str
    command: Command | None = None
    """Sent when the key is pressed. An action with none lasts while its key is held."""


KEY_ACTIONS: Mapping[KeyAction, ActionInfo] = {
    KeyAction.FORWARD: ActionInfo("w", "Forward; tip up"),
    KeyAction.LEFT: ActionInfo("a", "Left; tip left"),
    KeyAction.BACK: ActionInfo("s", "Back; tip down"),
    KeyAction.RIGHT: ActionInfo("d", "Right; tip right"),
    KeyAction.CUE: ActionInfo("c", "Take up the cue", Command.CUE),
    KeyAction.SHOOT: ActionInfo("space", "Shoot; pause", Command.SHOOT),
    KeyAction.AIM_LEFT: ActionInfo("left", "Aim left"),
    KeyAction.AIM_RIGHT: ActionInfo("right", "Aim right"),
    KeyAction.MORE_POWER: ActionInfo("up", "More power"),
    KeyAction.LESS_POWER: ActionInfo("down", "Less power"),
    KeyAction.FINE: ActionInfo("shift", "Fine steps"),
    KeyAction.CENTRE_TIP: ActionInfo("x", "Centre the tip", Command.CENTRE_TIP),
    KeyAction.RAISE_BUTT: ActionInfo("e", "Raise the butt"),
    KeyAction.LOWER_BUTT: ActionInfo("q", "Lower the butt"),
    KeyAction.MOVE_BALL: ActionInfo("b", "Move the cue ball"),
    KeyAction.ACCEPT_CALL: ActionInfo("v", "Accept a call", Command.ACCEPT_CALL),
    KeyAction.OVERHEAD: ActionInfo("tab", "Overhead view", Command.OVERHEAD),
    KeyAction.LOOK: ActionInfo("ctrl", "Look and zoom"),
    KeyAction.HURRY: ActionInfo("t", "Hurry"),
    KeyAction.GUIDE: ActionInfo("g", "Aim guide", Command.GUIDE),
    KeyAction.COACH: ActionInfo("f", "Coach; follow", Command.COACH),
    KeyAction.REPLAY: ActionInfo("r", "Replay", Command.REPLAY),
    KeyAction.UNDO: ActionInfo("z", "Undo", Command.UNDO),
    KeyAction.HELP: ActionInfo("h", "Help", Command.HELP),
    KeyAction.TALK: ActionInfo("y", "Push to talk"),
    KeyAction.MUTE: ActionInfo("m", "Mute or unmute", Command.MUTE),
    KeyAction.SAY: ActionInfo("p", "Say something", Command.SAY),
}

LATER_ACTIONS = (KeyAction.TALK, KeyAction.MUTE, KeyAction.SAY)
"""Added after the first release, whose settings may have bound their usual keys to others."""


@dataclass(frozen=True)
class Bindings:
    """Every action has one key, and no key has two actions."""

    keys: tuple[str, ...] = tuple(info.usual_key for info in KEY_ACTIONS.values())
    """In the order of `KEY_ACTIONS`."""

    @property
    def by_action(self) -> dict[KeyAction, str]:
        return dict(zip(KEY_ACTIONS, self.keys, strict=True))

    @property
    def by_key(self) -> dict[str, KeyAction]:
        return dict(zip(self.keys, KEY_ACTIONS, strict=True))

    def rebound(self, action: KeyAction, key: str) -> "Bindings":
        """Bind the action to the key. If another action had that key, the two swap."""
        old = self.by_action[action]
        return Bindings(tuple({old: key, key: old}.get(each, each) for each in self.keys))


class KeyNames:
    """Each action's key, as it is printed on the player's keyboard."""

    def __init__(self, bindings: Bindings, letters: Mapping[str, str]) -> None:
        """`letters` has what the keyboard types at each place where it differs from a US one."""
        self.bindings, self.letters = bindings, letters
        names = {action.value: self.of_a_key(key) for action, key in bindings.by_action.items()}
        walk = [names[way] for way in ("forward", "left", "back", "right")]
        aim, power = (
            ", ".join(names[action] for action in pair)
            for pair in (("aim_left", "aim_right"), ("more_power", "less_power"))
        )
        self._names = names | {
            "walk": ("" if max(map(len, walk)) == 1 else "/").join(walk),
            "aim": _PAIRS.get(aim, aim),
            "power": _PAIRS.get(power, power),
        }

    def __getitem__(self, action: KeyAction) -> str:
        return self._names[action]

    def of_a_key(self, key: str) -> str:
        name = self.letters.get(key, key)
        return (f"{name} arrow" if name in _ARROWS else name.replace("page-", "page ")).capitalize()

    def fill(self, words: str) -> str:
        """Replace each `{action}` with its key. `{walk}`, `{aim}` and `{power}` name several."""
        return words.format_map(self._names)

"""Reads the window's keys and buttons, and says what they mean."""

from collections import Counter, deque
from collections.abc import Iterable

from panda3d.core import ButtonEvent, GraphicsWindow, GraphicsWindowInputDevice

from billiards_vr.input.repeats import HeldKeys, KeyEvent
from billiards_vr.model.bindings import KEY_ACTIONS, KEYS, Bindings, KeyAction
from billiards_vr.model.frames import PASTE, AimInput, Command, Stick

_TRIGGER = "mouse1"
_FIXED = {"escape": Command.MENU, "mouse3": Command.CANCEL}
# Panda3D's names, where they are not ours.
_RENAMED = {
    **{f"arrow_{way}": way for way in ("left", "right", "up", "down")},
    **{f"{side}{key}": key for side in "lr" for key in ("shift", "alt")},
    **{"lcontrol": "ctrl", "rcontrol": "ctrl", "page_up": "page-up", "page_down": "page-down"},
}
_PASTING_KEYS = frozenset(("lcontrol", "rcontrol", "lmeta", "rmeta"))  # with V
_NOTCHES = {"wheel_up": 1, "wheel_down": -1}
_WAYS = (
    (KeyAction.FORWARD, KeyAction.MORE_POWER),
    (KeyAction.BACK, KeyAction.LESS_POWER),
    (KeyAction.LEFT, KeyAction.AIM_LEFT),
    (KeyAction.RIGHT, KeyAction.AIM_RIGHT),
)
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.06  # seconds


def button_events(window: GraphicsWindow) -> list[KeyEvent]:
    """The window's events since the last call, with repeats."""
    device = window.get_input_device(0)
    assert isinstance(device, GraphicsWindowInputDevice)
    return [
        (event.type, chr(event.keycode) if event.type == event.T_keystroke else event.button.name)
        for event in device.get_button_events().events
    ]


def keyboard_letters(window: GraphicsWindow) -> dict[str, str]:
    """What the keyboard types at each letter's place or mark's, where a US one would differ."""
    keyboard = window.get_keyboard_map()
    places = (key for key in KEYS if len(key) == 1 and not key.isdigit())
    typed = {place: keyboard.get_mapped_button(place).name for place in places}
    return {
        place: letter
        for place, letter in typed.items()
        if letter != place and len(letter) == 1 and letter.isascii() and letter.isprintable()
    }


def has_focus(window: GraphicsWindow) -> bool:
    properties = window.get_properties()
    return properties.has_foreground() and properties.get_foreground()


def was_escape_pressed(window: GraphicsWindow, held: HeldKeys) -> bool:
    """For a loop that reads no other key. It takes all the events since the last call."""
    events = held.without_repeats(button_events(window))
    held.note_focus(has_focus(window))
    return (ButtonEvent.T_down, "escape") in events


class Keys:
    """A key goes by its place, so that it is under the same finger on any layout."""

    def __init__(self, held: HeldKeys | None = None) -> None:
        self._keyboard = held or HeldKeys()
        self.is_pulled = False
        self.commands: set[Command] = set()
        self.typed = self.pressed = ""
        self._bindings = Bindings()
        self._actions = self._bindings.by_key
        self._held: dict[str, float] = {}  # by Panda3D's name, and the seconds until each repeats
        self._steps: Counter[KeyAction] = Counter()  # this frame's presses and repeats
        self._active: set[KeyAction] = set()  # a press that is shorter than a frame counts too
        self._wheel = 0
        self._is_fine = self._is_typing = False
        self._clicks: deque[bool] = deque()  # one is taken each frame, so a quick one still counts

    def bind(self, bindings: Bindings) -> None:
        if bindings is not self._bindings:
            self._bindings, self._actions = bindings, bindings.by_key

    def read(self, events: list[KeyEvent], seconds: float, is_typing: bool) -> None:
        self.commands, self.typed, self.pressed, self._wheel = set(), "", "", 0
        self._is_typing = is_typing
        already_held, down = set(self._held), []
        self._is_fine = KeyAction.FINE in self._bound_to(already_held)
        for kind, name in self._keyboard.without_repeats(events):
            if kind == ButtonEvent.T_raw_down:
                self._held[name], self.pressed = _REPEAT_AFTER, _RENAMED.get(name, name)
                down.append(name)
            elif kind == ButtonEvent.T_raw_up:
                self._held.pop(name, None)
                already_held.discard(name)
            elif kind == ButtonEvent.T_keystroke:
                self.typed += name
            elif (kind, name) == (ButtonEvent.T_down, "v") and _PASTING_KEYS & self._held.keys():
                self.typed += PASTE
            elif name == _TRIGGER and kind in (ButtonEvent.T_down, ButtonEvent.T_up):
                self._clicks.append(kind == ButtonEvent.T_down)
            elif kind == ButtonEvent.T_down and name in _NOTCHES:
                self._wheel += _NOTCHES[name]
            elif kind == ButtonEvent.T_down and name in _FIXED:
                self.commands ^= {_FIXED[name]}
        self.commands.update(
            filter(None, (KEY_ACTIONS[each].command for each in self._bound_to(down)))
        )
        if is_typing:
            self.commands &= {Command.MENU}
        for name in already_held:
            self._held[name] -= seconds
            if self._held[name] < 0:
                self._held[name] = _REPEAT_EVERY
                down.append(name)
        self._steps = Counter(self._bound_to(down))
        self._active = {*self._steps, *self._bound_to(self._held)}
        self._is_fine |= KeyAction.FINE in self._active
        if self._clicks:
            self.is_pulled = self._clicks.popleft()

    def let_go(self) -> None:
        """The window has lost the focus, and will not hear the keys come up."""
        self._held.clear()
        self._active.clear()
        self._clicks.clear()
        self.is_pulled = False

    @property
    def walk(self) -> Stick:
        """The keys that work the cue's power and aim, which are the arrows, walk too."""
        active = self._active
        ahead, back, left, right = (float(not active.isdisjoint(way)) for way in _WAYS)
        return ahead - back, left - right

    @property
    def is_talk_held(self) -> bool:
        return KeyAction.TALK in self._active and not self._is_typing

    def aim(self, mouse: tuple[float, float]) -> AimInput:
        steps, active = self._steps, self._active
        return AimInput(
            mouse,
            self._is_fine,
            nudges=steps[KeyAction.AIM_LEFT] - steps[KeyAction.AIM_RIGHT],
            power=self._wheel + steps[KeyAction.MORE_POWER] - steps[KeyAction.LESS_POWER],
            tip=(
                steps[KeyAction.RIGHT] - steps[KeyAction.LEFT],
                steps[KeyAction.FORWARD] - steps[KeyAction.BACK],
            ),
            lift=self._axis(KeyAction.RAISE_BUTT, KeyAction.LOWER_BUTT),
            is_sliding=KeyAction.MOVE_BALL in active,
            is_looking=KeyAction.LOOK in active,
            is_hurrying=KeyAction.HURRY in active,
            winding=self._axis(KeyAction.AIM_RIGHT, KeyAction.AIM_LEFT),
        )

    def _bound_to(self, names: Iterable[str]) -> list[KeyAction]:
        keys = (_RENAMED.get(name, name) for name in names)
        return [self._actions[key] for key in keys if key in self._actions]

    def _axis(self, positive: KeyAction, negative: KeyAction) -> float:
        return float(positive in self._active) - float(negative in self._active)

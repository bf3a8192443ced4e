"""Mouse and keyboard.

In play the mouse turns the head, and the right hand points where the head does. In the menu the
pointer is free, and the hand points through it.
"""

import math
import sys
from collections import deque
from typing import Final

from panda3d.core import ButtonEvent, GraphicsWindow, GraphicsWindowInputDevice, WindowProperties

from billiards_vr.controls.frames import EYE_HEIGHT, Command, HandInput, InputFrame
from billiards_vr.input.mouse import MouseLook
from billiards_vr.space import UP, ZERO, Pose, Rotation, Vec3
from billiards_vr.view.viewpoints import Viewpoint

TURN_PER_PIXEL = math.radians(0.1)
"""At a sensitivity of 1."""

_STEEPEST = math.radians(88)
_TRIGGER = "mouse1"
_COMMANDS = {"escape": Command.MENU, "h": Command.HELP}
# Panda3D 1.10 has a relative mouse only on macOS, where a warp would stall the pointer.
_CAPTURED: Final = (
    WindowProperties.M_relative if sys.platform == "darwin" else WindowProperties.M_confined
)
# Keys by their place on a US keyboard, so that they are under the same fingers on any layout.
_AHEAD, _BACK = {"w", "arrow_up"}, {"s", "arrow_down"}
_LEFT, _RIGHT = {"a", "arrow_left"}, {"d", "arrow_right"}


def button_events(window: GraphicsWindow) -> list[tuple[int, str]]:
    """The kind and the button's name of each event since the last call."""
    device = window.get_input_device(0)
    assert isinstance(device, GraphicsWindowInputDevice)
    return [(event.type, event.button.name) for event in device.get_button_events().events]


class Desktop:
    def __init__(self, window: GraphicsWindow) -> None:
        self._window = window
        self._mouse = MouseLook(lambda x, y: window.move_pointer(0, x, y))
        self._heading = self._pitch = 0.0
        self._keys: set[str] = set()
        self._clicks: deque[bool] = deque()  # one is taken each frame, so a quick one still counts
        self._is_pulled = False
        self._is_captured = False
        self._had_focus = False
        self._size = (0, 0)

    def poll(self, seconds: float, is_in_menu: bool, sensitivity: float) -> InputFrame:
        properties = self._window.get_properties()
        size = max(1, properties.get_x_size()), max(1, properties.get_y_size())
        tapped, commands = self._read_buttons()
        has_focus = properties.has_foreground() and properties.get_foreground()
        if self._had_focus and not has_focus:
            self._keys.clear()
            self._clicks = deque([False])
            commands = set() if is_in_menu else {Command.MENU}
        self._had_focus = has_focus
        if self._is_captured == is_in_menu:
            self._capture(not is_in_menu)
        if self._clicks:
            self._is_pulled = self._clicks.popleft()

        if self._is_captured:
            is_relative = properties.get_mouse_mode() == WindowProperties.M_relative
            self._look(size, seconds, is_relative, TURN_PER_PIXEL * sensitivity)
        head = Pose(UP * EYE_HEIGHT, Rotation.facing(self._heading, self._pitch))
        line = head if self._is_captured else self._through_the_pointer(head, size)
        keys = self._keys | tapped  # a press shorter than a frame still counts
        return InputFrame(
            seconds,
            head,
            right=line and HandInput(line, trigger=float(self._is_pulled)),
            walk=(_axis(keys, _AHEAD, _BACK), _axis(keys, _LEFT, _RIGHT)),
            commands=frozenset(commands),
        )

    def _read_buttons(self) -> tuple[set[str], set[Command]]:
        tapped: set[str] = set()
        commands: set[Command] = set()
        for kind, name in button_events(self._window):
            if kind == ButtonEvent.T_raw_down:
                self._keys.add(name)
                tapped.add(name)
            elif kind == ButtonEvent.T_raw_up:
                self._keys.discard(name)
            elif name == _TRIGGER and kind in (ButtonEvent.T_down, ButtonEvent.T_up):
                self._clicks.append(kind == ButtonEvent.T_down)
            elif name in _COMMANDS and kind == ButtonEvent.T_down:
                commands ^= {_COMMANDS[name]}
        return tapped, commands

    def _look(self, size: tuple[int, int], seconds: float, is_relative: bool, rate: float) -> None:
        pointer = self._window.get_pointer(0)
        if not pointer.in_window or size != self._size:
            self._size = size
            self._mouse.forget()
        if pointer.in_window:
            right, down = self._mouse.movement((pointer.x, pointer.y), size, seconds, is_relative)
            self._heading -= right * rate
            self._pitch = max(-_STEEPEST, min(_STEEPEST, self._pitch - down * rate))

    def _through_the_pointer(self, head: Pose, size: tuple[int, int]) -> Pose | None:
        pointer = self._window.get_pointer(0)
        if not pointer.in_window:
            return None
        across, up = Viewpoint(head).tangents(size)
        way = Vec3(1.0, across * (1 - 2 * pointer.x / size[0]), up * (1 - 2 * pointer.y / size[1]))
        return head.place(Pose.looking_at(way, ZERO))

    def _capture(self, is_captured: bool) -> None:
        self._is_captured = is_captured
        self._mouse.forget()
        request = WindowProperties()
        request.cursor_hidden = is_captured
        request.mouse_mode = _CAPTURED if is_captured else WindowProperties.M_absolute
        self._window.request_properties(request)


def _axis(keys: set[str], positive: set[str], negative: set[str]) -> float:
    return float(bool(keys & positive)) - float(bool(keys & negative))

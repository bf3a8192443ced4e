"""Mouse and keyboard. The mouse turns the head, and the right hand points where the head does."""

import math
import sys
from typing import Final

from panda3d.core import ButtonEvent, GraphicsWindow, GraphicsWindowInputDevice, WindowProperties

from billiards_vr.controls import EYE_HEIGHT, HandInput, InputFrame
from billiards_vr.input.mouse import MouseLook
from billiards_vr.space import UP, Pose, Rotation

TURN_PER_PIXEL = math.radians(0.1)

_STEEPEST = math.radians(88)
_TRIGGER = "mouse1"
# Panda3D 1.10 has a relative mouse only on macOS, where a warp would stall the pointer.
_CAPTURED: Final = (
    WindowProperties.M_relative if sys.platform == "darwin" else WindowProperties.M_confined
)
# Keys by their place on a US keyboard, so that they are under the same fingers on any layout.
_AHEAD, _BACK = {"w", "arrow_up"}, {"s", "arrow_down"}
_LEFT, _RIGHT = {"a", "arrow_left"}, {"d", "arrow_right"}


class Desktop:
    def __init__(self, window: GraphicsWindow) -> None:
        self.is_captured = False
        """Whether the game has the pointer. Esc, or switching windows, frees it."""
        self.shows_help = False
        self.wants_to_quit = False
        self._window = window
        self._mouse = MouseLook(lambda x, y: window.move_pointer(0, x, y))
        self._heading = self._pitch = 0.0
        self._keys: set[str] = set()
        self._is_pulled = False
        self._had_focus = False
        self._size = (0, 0)
        self._capture(True)

    def poll(self, seconds: float) -> InputFrame:
        properties = self._window.get_properties()
        self.wants_to_quit |= not properties.get_open()
        has_focus = properties.has_foreground() and properties.get_foreground()
        if self._had_focus and not has_focus:
            self._capture(False)
        self._had_focus = has_focus

        tapped = self._read_buttons()
        if self.is_captured:
            self._look(properties, seconds)
        head = Pose(UP * EYE_HEIGHT, Rotation.facing(self._heading, self._pitch))
        if not self.is_captured:
            return InputFrame(seconds, head)
        keys = self._keys | tapped  # a press shorter than a frame still counts
        hand = HandInput(head, trigger=float(self._is_pulled or _TRIGGER in tapped))
        walk = _axis(keys, _AHEAD, _BACK), _axis(keys, _LEFT, _RIGHT)
        return InputFrame(seconds, head, right=hand, walk=walk)

    def _read_buttons(self) -> set[str]:
        """Act on what was pressed since the last frame. Returns the keys and trigger among it."""
        device = self._window.get_input_device(0)
        assert isinstance(device, GraphicsWindowInputDevice)
        tapped = set()
        for event in device.get_button_events().events:
            name = event.button.name
            match event.type:
                case ButtonEvent.T_raw_down:
                    self._keys.add(name)
                    tapped.add(name)
                case ButtonEvent.T_raw_up:
                    self._keys.discard(name)
                case ButtonEvent.T_down if name == _TRIGGER and self.is_captured:
                    self._is_pulled = True
                    tapped.add(name)
                case ButtonEvent.T_up if name == _TRIGGER:
                    self._is_pulled = False
                case ButtonEvent.T_down:
                    self._command(name)
        return tapped

    def _command(self, name: str) -> None:
        if name == _TRIGGER:
            self._capture(True)
        elif name == "escape" and self.shows_help:
            self.shows_help = False
        elif name == "escape":
            self._capture(not self.is_captured)
        elif name == "h":
            self.shows_help = not self.shows_help
        elif name == "q" and not self.is_captured:
            self.wants_to_quit = True

    def _look(self, properties: WindowProperties, seconds: float) -> None:
        pointer = self._window.get_pointer(0)
        size = properties.get_x_size(), properties.get_y_size()
        if not pointer.in_window or size != self._size:
            self._size = size
            self._mouse.forget()
        if pointer.in_window:
            is_relative = properties.get_mouse_mode() == WindowProperties.M_relative
            right, down = self._mouse.movement((pointer.x, pointer.y), size, seconds, is_relative)
            self._heading -= right * TURN_PER_PIXEL
            self._pitch = max(-_STEEPEST, min(_STEEPEST, self._pitch - down * TURN_PER_PIXEL))

    def _capture(self, is_captured: bool) -> None:
        self.is_captured = is_captured
        self._keys.clear()
        self._is_pulled = False
        self._mouse.forget()
        request = WindowProperties()
        request.cursor_hidden = is_captured
        request.mouse_mode = _CAPTURED if is_captured else WindowProperties.M_absolute
        self._window.request_properties(request)


def _axis(keys: set[str], positive: set[str], negative: set[str]) -> float:
    return float(bool(keys & positive)) - float(bool(keys & negative))

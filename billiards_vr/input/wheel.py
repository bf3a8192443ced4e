"""Makes a touchpad scroll at a wheel's pace. Panda3D reports any scroll at all as a whole notch.

X11 adds small scrolls up by itself. On Windows they are added up here, before Panda3D sees them.
On macOS Panda3D drops each scroll's size, so only their rate can be limited.
"""

import ctypes
import sys
import weakref
from collections.abc import Callable

from panda3d.core import ButtonEvent, GraphicsWindow

from billiards_vr.input.repeats import KeyEvent

NOTCH = 120
"""In Windows's units."""

_WM_MOUSEWHEEL = 0x020A
_SHORTEST_NOTCH = 0.08 if sys.platform == "darwin" else 0.0  # seconds


class Notches:
    def __init__(self) -> None:
        self._rest = 0

    def add(self, scroll: int) -> int:
        """Returns the whole notches that it completes. Turning back begins afresh."""
        total = scroll + (self._rest if self._rest * scroll >= 0 else 0)
        whole = int(total / NOTCH)
        self._rest = total - whole * NOTCH
        return whole


class Wheel:
    def __init__(self, window: GraphicsWindow) -> None:
        self._wait = 0.0
        # Windows must never call a hook that has been collected.
        self._unhook = weakref.finalize(self, _hook(window))

    def close(self) -> None:
        self._unhook()

    def paced(self, events: list[KeyEvent], seconds: float) -> list[KeyEvent]:
        self._wait -= seconds
        kept = []
        for kind, name in events:
            if kind == ButtonEvent.T_down and name in ("wheel_up", "wheel_down"):
                if self._wait > 0:
                    continue
                self._wait = _SHORTEST_NOTCH
            kept.append((kind, name))
        return kept


if sys.platform == "win32":

    def _hook(window: GraphicsWindow) -> Callable[[], object]:
        """Stand before the window's procedure, and hand it whole notches. Returns the undoing."""
        pointer, word, result = ctypes.c_void_p, ctypes.c_size_t, ctypes.c_ssize_t
        message_types = (pointer, ctypes.c_uint, word, result)
        procedure_type = ctypes.WINFUNCTYPE(result, *message_types, word, word)
        library = ctypes.WinDLL("comctl32")
        library.SetWindowSubclass.argtypes = (pointer, procedure_type, word, word)
        library.RemoveWindowSubclass.argtypes = (pointer, procedure_type, word)
        pass_on = library.DefSubclassProc
        pass_on.argtypes, pass_on.restype = message_types, result
        notches = Notches()

        def receive(handle: int, message: int, wparam: int, lparam: int, *_: int) -> int:
            if message == _WM_MOUSEWHEEL:  # the high word is the scroll, and the low one the keys
                if not (whole := notches.add(ctypes.c_short(wparam >> 16).value)):
                    return 0
                scroll = max(-0x7FFF // NOTCH + 1, min(0x7FFF // NOTCH, whole)) * NOTCH
                wparam = (scroll & 0xFFFF) << 16 | wparam & 0xFFFF
            return int(pass_on(handle, message, wparam, lparam))

        handle, procedure = window.get_window_handle().get_int_handle(), procedure_type(receive)
        library.SetWindowSubclass(handle, procedure, 0, 0)
        return lambda: library.RemoveWindowSubclass(handle, procedure, 0)

else:

    def _hook(window: GraphicsWindow) -> Callable[[], object]:
        return lambda: None

"""A virtual screen that reports each frame that is shown on it, whichever program drew it."""

import ctypes
import os
import select
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager

from PIL import ImageGrab
from PIL.Image import Image

from tests.support.xserver import x_server

WIDTH, HEIGHT = 1280, 720

_RAW_RECTANGLES = 0  # XDamageReportRawRectangles: an event for each thing drawn, none merged


class _Damage(ctypes.Structure):
    """The area of an XDamageNotifyEvent, padded to the size of any XEvent."""

    _fields_ = (
        ("before", ctypes.c_long * 8),
        ("x", ctypes.c_short),
        ("y", ctypes.c_short),
        ("width", ctypes.c_ushort),
        ("height", ctypes.c_ushort),
        ("after", ctypes.c_long * 16),
    )


class VirtualScreen:
    """Software OpenGL copies each finished frame to the X server, which reports it as damage."""

    def __init__(self, display: str) -> None:
        self.display = display
        self._xlib, damage = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXdamage.so.1")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._server = ctypes.c_void_p(self._xlib.XOpenDisplay(display.encode()))
        root = ctypes.c_ulong(self._xlib.XDefaultRootWindow(self._server))
        damage.XDamageCreate(self._server, root, _RAW_RECTANGLES)
        self._xlib.XSync(self._server, True)  # which discards the report of the empty screen

    def new_frames(self, timeout: float) -> int:
        """How many have been shown since the last call. Waits so many seconds for the first."""
        if not self._xlib.XPending(self._server):
            select.select([self._xlib.XConnectionNumber(self._server)], [], [], timeout)
        frames, area = 0, _Damage()
        while self._xlib.XPending(self._server):
            self._xlib.XNextEvent(self._server, ctypes.byref(area))
            # A frame may come in strips, and a window that is too small never gets this far.
            frames += (area.x + area.width, area.y + area.height) == (WIDTH, HEIGHT)
        return frames

    def picture(self) -> Image:
        return ImageGrab.grab(xdisplay=self.display)

    def xdotool(self, *words: str) -> None:
        variables = {**os.environ, "DISPLAY": self.display}
        subprocess.run(["xdotool", *words], env=variables, check=True, timeout=30)

    def close(self) -> None:
        self._xlib.XCloseDisplay(self._server)


@contextmanager
def virtual_screen() -> Iterator[VirtualScreen]:
    with x_server(f"{WIDTH}x{HEIGHT}") as display, closing(VirtualScreen(display)) as screen:
        yield screen

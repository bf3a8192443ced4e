"""Panda3D's OpenGL context, which the runtime borrows."""

import ctypes
import sys
import time
from collections.abc import Callable
from typing import Any

import xr
from OpenGL import GL, platform

from billiards_vr.errors import NoHeadsetError
from billiards_vr.view.display import Display

if sys.platform == "win32":
    from OpenGL import WGL
    from OpenGL.WGL.EXT.swap_control import wglSwapIntervalEXT
else:
    from OpenGL import GLX

_SwapInterval = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_int)

_LONGEST_WAIT = 10.0  # seconds
_KINDS_OF_ERROR = 8  # OpenGL keeps a flag for each


class Context:
    def __init__(self, window: Display) -> None:
        _make_current(window)
        self._driver = window.output.gsg
        self.renderer = self._driver.driver_renderer
        self._context = platform.GetCurrentContext()
        self.binding: ctypes.Structure
        """For making a session. A `next` does not keep it."""
        if sys.platform == "win32":
            self._surface = WGL.wglGetCurrentDC()
            self.binding = xr.GraphicsBindingOpenGLWin32KHR(self._surface, self._context)
        else:
            self._surface, self._display = GLX.glXGetCurrentDrawable(), GLX.glXGetCurrentDisplay()
            self.binding = _glx_binding()

    def call_runtime(self, call: Callable[..., Any], *arguments: object) -> Any:
        """Make one of the calls in which a runtime may use the context, and then take it back.

        VDXR fails at an error that it finds there. SteamVR leaves errors, of which Panda3D bears
        only twenty, and has left its own context bound, which Panda3D would never notice.
        """
        self._reclaim()
        try:
            return call(*arguments)
        finally:
            self._reclaim()

    def wait_for_monitor(self, is_wanted: bool) -> None:
        """While the headset paces the frames, the window must not."""
        if sys.platform == "win32":
            if self._driver.has_extension("WGL_EXT_swap_control"):
                wglSwapIntervalEXT(int(is_wanted))
        elif self._driver.has_extension("GLX_EXT_swap_control"):
            address = _address(GLX.glXGetProcAddress(b"glXSwapIntervalEXT"))
            if address:
                _SwapInterval(address)(self._display, self._surface, is_wanted)

    def _reclaim(self) -> None:
        is_bound = _address(platform.GetCurrentContext()) == _address(self._context)
        if sys.platform == "win32":
            if not (is_bound and _address(WGL.wglGetCurrentDC()) == _address(self._surface)):
                WGL.wglMakeCurrent(self._surface, self._context)
        elif not (is_bound and GLX.glXGetCurrentDrawable() == self._surface):
            context = ctypes.cast(self._context, GLX.GLXContext)
            GLX.glXMakeCurrent(self._display, self._surface, context)
        for _ in range(_KINDS_OF_ERROR):
            if not GL.glGetError():
                break


def _address(handle: Any) -> int | None:
    return ctypes.cast(handle, ctypes.c_void_p).value


def _make_current(window: Display) -> None:
    """Panda3D's context is current after a frame, but a new window skips frames until it shows."""
    deadline = time.monotonic() + _LONGEST_WAIT
    window.draw()
    while not platform.GetCurrentContext():
        if time.monotonic() > deadline:
            raise NoHeadsetError("the game's window did not appear", "start the game again")
        time.sleep(0.01)
        window.draw()


if sys.platform != "win32":

    def _glx_binding() -> xr.GraphicsBindingOpenGLXlibKHR:
        display, context = GLX.glXGetCurrentDisplay(), GLX.glXGetCurrentContext()
        # Monado asks for neither the configuration nor its visual, but the specification does.
        number, screen, count, visual = (ctypes.c_int() for _ in range(4))
        GLX.glXQueryContext(display, context, GLX.GLX_FBCONFIG_ID, ctypes.byref(number))
        GLX.glXQueryContext(display, context, GLX.GLX_SCREEN, ctypes.byref(screen))
        wanted = (ctypes.c_int * 3)(GLX.GLX_FBCONFIG_ID, number.value, 0)
        configuration = GLX.glXChooseFBConfig(display, screen.value, wanted, ctypes.byref(count))[0]
        GLX.glXGetFBConfigAttrib(display, configuration, GLX.GLX_VISUAL_ID, ctypes.byref(visual))
        drawable = GLX.glXGetCurrentDrawable()
        return xr.GraphicsBindingOpenGLXlibKHR(
            display, visual.value, configuration, drawable, context
        )

"""The OpenXR adapter. `find_runtime` is the way in: nothing imports `xr` until it is called."""

import os
import sys
from typing import TYPE_CHECKING

from billiards_vr.errors import NoHeadsetError
from billiards_vr.quiet import muted_stderr

if TYPE_CHECKING:
    from billiards_vr.input.openxr.runtime import Runtime


def find_runtime() -> "Runtime":
    """A runtime with a headset ready. Raises NoHeadsetError, with the cause and the fix."""
    if sys.platform == "darwin":
        raise NoHeadsetError("macOS has no OpenXR", "play in a headset on Windows or Linux")
    configure_pyopengl()
    with muted_stderr():  # the loader and the runtimes log at length
        try:
            from billiards_vr.input.openxr.runtime import Runtime
        except Exception as error:  # a native library that will not load can raise anything
            raise NoHeadsetError(
                f"pyopenxr cannot be loaded ({type(error).__name__}: {error})",
                "reinstall pyopenxr; on Linux it needs libGL, and glibc 2.34 or later",
            ) from None
        return Runtime()


def configure_pyopengl() -> None:
    """It reads these once, when `xr` first imports it."""
    # Its own checks would slow Panda3D's context, and blame our calls for a runtime's errors.
    os.environ["PYOPENGL_ERROR_CHECKING"] = os.environ["PYOPENGL_ERROR_DEBUG_OUTPUT"] = "0"
    if sys.platform == "linux":  # Panda3D uses GLX, but under Wayland PyOpenGL would choose EGL
        os.environ["PYOPENGL_PLATFORM"] = "glx"

"""The OpenXR adapter. `find_runtime` is the way in: nothing imports `xr` until it is called."""

import os
import sys
from types import ModuleType
from typing import TYPE_CHECKING

from billiards_vr.errors import NoHeadsetError
from billiards_vr.quiet import muted_stderr

if TYPE_CHECKING:
    from billiards_vr.input.openxr.runtime import Runtime

LEAST_OPENGL = (4, 3)  # for glCopyImageSubData

_WHAT_IT_NEEDS = (
    "install the game again, in 64-bit Python, and see that no virus scanner holds its files"
    if sys.platform == "win32"
    else "it needs libGL, and glibc 2.34 or later"
)
_PYTHON_LAYERS = "xr.api_layer.raw_functions"


def find_runtime() -> "Runtime":
    """Connect to the active one. Raises NoHeadsetError, with the cause and the fix."""
    if sys.platform == "darwin":
        raise NoHeadsetError("macOS has no OpenXR", "play in a headset on Windows or Linux")
    prepare_pyopenxr()
    with muted_stderr():  # the loader and the runtimes log at length
        try:
            from billiards_vr.input.openxr.runtime import Runtime
        except Exception as error:  # a native library that will not load can raise anything
            raise NoHeadsetError(
                f"pyopenxr cannot be loaded ({type(error).__name__}: {error})",
                _WHAT_IT_NEEDS,
            ) from None
        return Runtime()


def prepare_pyopenxr() -> None:
    """Call it before anything imports `xr`."""
    # This module loads a library for writing API layers in Python, which the game never does. On
    # Windows that is a debug build, which loads only where Visual Studio is installed.
    stand_in = ModuleType(_PYTHON_LAYERS)
    vars(stand_in)["insertXrApiLayer"] = None
    sys.modules.setdefault(_PYTHON_LAYERS, stand_in)
    # PyOpenGL's own checks would slow Panda3D's context, and blame us for a runtime's errors.
    os.environ["PYOPENGL_ERROR_CHECKING"] = os.environ["PYOPENGL_ERROR_DEBUG_OUTPUT"] = "0"
    if sys.platform == "linux":  # Panda3D uses GLX, but under Wayland PyOpenGL would choose EGL
        os.environ["PYOPENGL_PLATFORM"] = "glx"

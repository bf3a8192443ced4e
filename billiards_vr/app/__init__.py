"""Wires the parts together, and runs the frame loops."""

import ctypes
import sys
from contextlib import suppress

# A process has one C++ runtime: the first that is loaded. Panda3D brings its own, from 2015, and a
# headset's runtime or a driver that was built since 2024 can crash on that. So Python's own or the
# system's is loaded before it.
if sys.platform == "win32":
    with suppress(OSError):
        ctypes.CDLL("msvcp140.dll")

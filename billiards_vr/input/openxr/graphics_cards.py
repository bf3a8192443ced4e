"""What to tell a player whose game draws on the slower of two graphics cards."""

import ctypes
import sys
from pathlib import Path

if sys.platform == "win32":

    def how_to_choose_the_card() -> str:
        # In a download or a virtual environment, the program that runs is not sys.executable.
        name = ctypes.create_unicode_buffer(32768)
        ctypes.windll.kernel32.GetModuleFileNameW(None, name, len(name))
        program = Path(name.value).with_suffix(".exe")
        return f"in Windows's Graphics settings, add {program} and choose High performance"

else:

    def how_to_choose_the_card() -> str:
        return (
            "start the game with DRI_PRIME=1, or for NVIDIA with"
            " __NV_PRIME_RENDER_OFFLOAD=1 __GLX_VENDOR_LIBRARY_NAME=nvidia"
        )

"""SteamVR starts when it is asked for a headset, so one that the player has shut is not asked."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import site_config_dir, user_config_dir


def is_steamvr_shut() -> bool:
    """Whether it is the active runtime, and is not running."""
    if not Path(_active_manifest()).resolve().name.lower().startswith("steamxr"):
        return False
    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):  # it has ended, or is not ours to ask about
            if process.name().lower().removesuffix(".exe") == "vrserver":
                return False
    return True


def _active_manifest() -> str:
    """Where the OpenXR loader's specification says that it looks."""
    if chosen := os.environ.get("XR_RUNTIME_JSON"):
        return chosen
    if sys.platform == "win32":
        import winreg

        place = winreg.HKEY_LOCAL_MACHINE, r"SOFTWARE\Khronos\OpenXR\1"
        with suppress(OSError), winreg.OpenKey(*place) as key:
            return str(winreg.QueryValueEx(key, "ActiveRuntime")[0])
    else:
        shared = site_config_dir(multipath=True).split(os.pathsep)
        for folder in (user_config_dir(), *shared, "/etc"):
            for name in ("active_runtime.x86_64.json", "active_runtime.json"):
                with suppress(OSError):
                    return str(Path(folder, "openxr/1", name).resolve(strict=True))
    return ""

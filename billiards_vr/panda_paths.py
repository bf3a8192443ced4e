"""Names a file as Panda3D does, for the view and the sound."""

import os
import sys
from pathlib import Path

from panda3d.core import Filename


def panda_path(path: Path) -> Filename:
    """Panda3D writes C:\\a as /c/a. Elsewhere a name is bytes, which need not be UTF-8."""
    if sys.platform == "win32":
        return Filename.from_os_specific(str(path))
    return Filename(os.fsencode(path))

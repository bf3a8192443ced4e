"""Compiles the programs that a player opens."""

import re
import shutil
from pathlib import Path

from release.project import BUILD, NAME, ROOT, VERSION, System
from release.tools import MINGW, run

_SOURCES = ROOT / "release/launcher"
_FLAGS = ("-O2", "-s", "-Wall", "-Wextra", "-Werror")


def add_launchers(system: System, python: Path, download: Path) -> None:
    """`python` is a Python for that system, with its headers."""
    (package := download / system.packages / "billiards_vr_launcher").mkdir()
    for module in _SOURCES.glob("*.py"):
        shutil.copy(module, package)
    if system is System.WINDOWS:
        _for_windows(python, download / f"{NAME}.exe", "windows", "-DNO_CONSOLE")
        _for_windows(python, download / f"{NAME}.com", "console")
    else:  # some file managers take a position-independent program for a library
        run("gcc", *_FLAGS, "-no-pie", _SOURCES / "linux.c", "-o", download / NAME)


def _for_windows(python: Path, program: Path, subsystem: str, *defines: str) -> None:
    numbers = ",".join([*re.findall(r"\d+", VERSION)[:3], "0"])
    version = (f"-DVERSION={VERSION}", f"-DVERSION_NUMBERS={numbers}")
    resources = BUILD / f"{program.name}.o"
    compiler = f"{MINGW}-gcc-posix"
    run(f"{MINGW}-windres", *defines, *version, _SOURCES / "windows.rc", resources)
    run(
        *(compiler, *_FLAGS, *defines, "-municode", f"-m{subsystem}", "-static"),
        *("-DMS_WIN64", "-isystem", python / "include", _SOURCES / "windows.c", resources),
        # As much stack as python.exe has, which Python's limit on recursion counts on.
        *("-Wl,--stack,4194304,--no-insert-timestamp", "-o", program),
    )

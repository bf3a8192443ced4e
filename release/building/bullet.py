"""Compiles PyBullet into a wheel for Windows, for which its makers publish none.

Only `pybullet.DIRECT` is kept. Its window, its network clients and its plugins are left out.
"""

import ast
import hashlib
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from release.project import CACHE, PYTHON_DIGITS, ReleaseError
from release.tools import MINGW, empty_folder, run

_TAG = f"cp{PYTHON_DIGITS}-cp{PYTHON_DIGITS}-win_amd64"
_FLAGS = (
    *("-O2", "-DNDEBUG", "-fwrapv", "-fno-strict-aliasing", "-fpermissive", "-w"),
    *("-DWIN32", "-DMS_WIN64", "-DBT_USE_DOUBLE_PRECISION", "-DBT_THREADSAFE=1"),  # as setup.py's
    *("-Isrc", "-Iexamples/ThirdPartyLibs"),
)
_LEFT_OUT = re.compile(
    r"Gwen|glad|OpenGLWindow/(?!SimpleCamera)|Example|InProcess|RemoteGUI"  # the window
    r"|enet|clsocket|UDP|TCP"  # the network
    r"|VHACD|stablePDPlugin|fileIOPlugin|minizip|zlib"  # the plugins
)
# MinGW's are in lower case, and Linux is case-sensitive.
_MISSPELT_HEADERS = ("Windows.h", "Mmsystem.h")


def source_of(version: str) -> Path:
    """The unpacked source release."""
    source = CACHE / f"pybullet-{version}"
    if not source.exists():
        work = empty_folder(CACHE / "pybullet-fetching")
        options = ("--no-deps", "--no-binary", "pybullet", "--dest", work)
        run(sys.executable, "-m", "pip", "download", *options, f"pybullet=={version}")
        run("tar", "-xf", f"{source.name}.tar.gz", cwd=work)
        (work / source.name).rename(source)
        shutil.rmtree(work)
    return source


def windows_wheel(source: Path, python: Path) -> Path:
    """`python` is a Python for Windows, with its headers."""
    compiler = run(f"{MINGW}-g++-posix", "--version")
    files = _files_to_compile(source)
    recipe = hashlib.sha256(repr((compiler, _FLAGS, files, _TAG)).encode()).hexdigest()[:12]
    objects = CACHE / f"{source.name}-{recipe}"
    work = empty_folder(objects / "work")
    for header in _MISSPELT_HEADERS:
        (work / header).write_text(f"#include <{header.lower()}>\n", "utf-8")

    def compile_one(file: str) -> Path:
        made = objects / f"{file.replace('/', '-')}.o"
        if not made.exists():
            driver = f"{MINGW}-{'gcc' if file.endswith('.c') else 'g++'}-posix"
            folders = (f"-I{python / 'include'}", f"-I{work}")
            run(driver, *_FLAGS, *folders, "-c", file, "-o", work / made.name, cwd=source)
            (work / made.name).rename(made)  # so that an interrupted build leaves no half of one
        return made

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        compiled = list(pool.map(compile_one, files))
    (stubs := work / "no_window.c").write_text(_window_stubs(source), "utf-8")
    module = empty_folder(work / "wheel") / f"pybullet.cp{PYTHON_DIGITS}-win_amd64.pyd"
    options = ("-shared", "-static", "-s", "-Wl,--no-insert-timestamp")
    linked = (*compiled, python / f"python{PYTHON_DIGITS}.dll")
    run(f"{MINGW}-g++-posix", *options, "-o", module, *linked, "-xc", stubs)
    return _pack(module.parent, source)


def _files_to_compile(source: Path) -> list[str]:
    """Those that setup.py first assigns to `sources`, which every system shares."""
    for statement in ast.parse((source / "setup.py").read_bytes()).body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) == "sources":
            names = {str(n.value) for n in ast.walk(statement) if isinstance(n, ast.Constant)}
            return sorted(name for name in names if not _LEFT_OUT.search(name))
    raise ReleaseError(f"{source / 'setup.py'} no longer lists its `sources`")


def _window_stubs(source: Path) -> str:
    """C in which each way of opening PyBullet's window fails to connect."""
    module = (source / "examples/pybullet/pybullet.c").read_text("utf-8")
    names = sorted(set(re.findall(r"b3CreateInProcess\w+", module)))
    return "".join(f"void *{name}(void) {{ return 0; }}\n" for name in names)


def _pack(folder: Path, source: Path) -> Path:
    about = empty_folder(folder / f"{source.name}.dist-info")
    shutil.copy(source / "PKG-INFO", about / "METADATA")
    for name in ("LICENSE.txt", "AUTHORS.txt"):
        shutil.copy(source / name, about)
    (about / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: billiards-vr\nRoot-Is-Purelib: false\nTag: {_TAG}\n",
        "utf-8",
    )
    run(sys.executable, "-m", "wheel", "pack", folder, "--dest-dir", folder.parent)
    return folder.parent / f"{source.name}-{_TAG}.whl"

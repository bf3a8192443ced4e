"""What an unexpected error leaves behind: a log, and a scene file that repeats it."""

import hashlib
import platform
import shlex
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from billiards_vr.printable import printable_lines
from billiards_vr.storage.files import write_atomically
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.scenes.writing import scene_text
from billiards_vr.terminal import show

MOST_KEPT = 20

_SCENE = "repeating_scene"  # an attribute of the error
_PACKAGES = ("billiards-vr", "pybullet", "panda3d", "pydantic", "numpy")
_LONGEST_CAUSE = 100


@contextmanager
def scene_for_crash_report(scene: Scene | Callable[[], Scene], note: str = "") -> Iterator[None]:
    """Attach the scene to any error that is raised inside, for `report` to write out."""
    try:
        yield
    except Exception as error:
        vars(error).setdefault(_SCENE, scene() if callable(scene) else scene)
        if note:
            error.add_note(note)
        raise


def report(error: BaseException, home: Path) -> str:
    """Write the files, under `home` if it can be written. Returns a line that says where."""
    scene = _scene_text(error)
    log = "\n".join((*_circumstances(), "", "".join(traceback.format_exception(error))))
    log = printable_lines(log)  # a file's name may not be text
    # Named by its contents, so that an error that recurs does not fill the folder.
    name = f"{date.today()}-{hashlib.sha256((log + scene).encode()).hexdigest()[:8]}"
    what, cause = f"an unexpected error ({_briefly(error)})", ""
    for wanted in (home / "errors", None):
        try:
            folder = wanted or Path(tempfile.mkdtemp(prefix="billiards-vr-"))
            write_atomically(log_path := folder / f"{name}.log", log)
            if scene:
                write_atomically(scene_path := folder / f"{name}.toml", scene)
        except OSError as failure:
            cause = cause or failure.strerror or str(failure)
            continue
        _keep_the_newest(folder)
        more = f", and a scene that repeats it is {scene_path}" if scene else ""
        return f"{what}. The log is {log_path}{more}"
    show(f"{scene}\n{log}" if scene else log)
    printed = "a scene that repeats it and the log are" if scene else "the log is"
    return f"{what}. No file could be written ({cause}), so {printed} printed on standard error"


def _scene_text(error: BaseException | None) -> str:
    """The scene attached to the earliest error in the chain, since cleaning up may raise more."""
    text = ""
    while error:
        with suppress(Exception):  # it has none, or the fault is in the scene itself
            text = scene_text(vars(error)[_SCENE])
        error = error.__context__
    return text


def _briefly(error: BaseException) -> str:
    words = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")
    return words if len(words) <= _LONGEST_CAUSE else f"{words[: _LONGEST_CAUSE - 3]}..."


def _circumstances() -> Iterator[str]:
    yield f"Command: {shlex.join(['billiards-vr', *sys.argv[1:]])}"
    yield f"Python {platform.python_version()} on {platform.platform()}"
    for package in _PACKAGES:
        with suppress(PackageNotFoundError):
            yield f"{package} {version(package)}"


def _keep_the_newest(folder: Path) -> None:
    with suppress(OSError):
        logs = folder.glob("????-??-??-????????.log")
        for log in sorted(logs, key=lambda log: log.stat().st_mtime)[:-MOST_KEPT]:
            log.with_suffix(".toml").unlink(missing_ok=True)
            log.unlink()

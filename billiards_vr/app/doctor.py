"""Checks this machine for what the game needs, and gives a fix for each problem."""

import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import TYPE_CHECKING

from panda3d.core import AudioManager, NodePath

from billiards_vr.errors import NoHeadsetError, SceneError, UserError
from billiards_vr.input.openxr import find_runtime
from billiards_vr.input.openxr.finder import HeadsetFinder
from billiards_vr.quiet import muted_stderr
from billiards_vr.storage.files import UnusableFileError
from billiards_vr.storage.settings.file import read_settings, settings_path
from billiards_vr.storage.settings.values import Quality
from billiards_vr.view.cameras import Stereo
from billiards_vr.view.display import open_window

if TYPE_CHECKING:
    from billiards_vr.input.openxr.runtime import Headset

_SMALL = (320, 180)
_LONGEST_WAIT = 3.0  # seconds


@dataclass(frozen=True)
class Diagnosis:
    subject: str
    found: str
    fix: str | None = None

    def __str__(self) -> str:
        line = f"{'!!' if self.fix else 'ok'}  {self.subject:10}{self.found}"
        return f"{line}\n{'':14}Fix: {self.fix}" if self.fix else line


def examine() -> Iterator[Diagnosis]:
    """It changes nothing."""
    yield _opengl()
    yield _sound()
    yield from _headset()
    yield _settings()


def _opengl() -> Diagnosis:
    try:
        with open_window(_SMALL, Quality.LOW) as window:
            driver = window.output.gsg
            found = f"{driver.driver_version}, on {driver.driver_renderer}"
            is_slow = window.is_software
    except UserError as error:
        cause, _, fix = str(error).partition("; ")
        return Diagnosis("OpenGL", cause, fix)
    fix = "this draws in software, which is slow; install the graphics card's driver"
    return Diagnosis("OpenGL", found, fix if is_slow else None)


def _sound() -> Diagnosis:
    with muted_stderr():
        manager = AudioManager.create_AudioManager()
        is_valid = manager.is_valid()
        manager.shutdown()
    if is_valid:
        return Diagnosis("Sound", "an output device opens")
    return Diagnosis(
        "Sound", "no output device", "connect speakers or headphones; the game plays without"
    )


def _headset() -> Iterator[Diagnosis]:
    try:
        runtime = find_runtime()
    except NoHeadsetError as error:
        yield Diagnosis("OpenXR", error.cause, error.fix)
        yield Diagnosis("Headset", "none found, so play is on the desktop", "mend OpenXR first")
        return
    yield Diagnosis("OpenXR", runtime.name)
    try:
        with muted_stderr(), closing(runtime):
            found = _try_out(runtime.find_headset())
    except NoHeadsetError as error:
        yield Diagnosis("Headset", error.cause, error.fix)
    except UserError:
        yield Diagnosis("Headset", "it is there, but no window opens for it", "mend OpenGL first")
    else:
        yield found


def _try_out(headset: "Headset") -> Diagnosis:
    """Only a real session shows whether the runtime takes pictures from this graphics card."""
    from billiards_vr.input.openxr.session import Session

    sizes = headset.eye_sizes(1.0)
    found = "{}, {} x {} pixels an eye".format(headset.name, *sizes[0])
    with (
        open_window(_SMALL, Quality.LOW, headset.opengl) as window,
        closing(headset.runtime),  # before the window, whose context it has borrowed
        closing(Session(headset, window)) as session,
        closing(Stereo(window, NodePath("nothing"), sizes)) as stereo,
    ):
        session.resize(sizes)
        deadline = time.monotonic() + _LONGEST_WAIT
        while time.monotonic() < deadline:
            session.read_events()
            if not session.begin_frame():
                time.sleep(0.02)
            elif session.read() and session.eyes:
                stereo.look(session.eyes)
                window.draw()
                session.end_frame([eye.display.texture_name() for eye in stereo.eyes])
                return Diagnosis("Headset", f"{found}; it accepted a frame")
            else:
                session.end_frame(())
    return Diagnosis("Headset", f"{found}; it asked for no frame", "put it on, and try again")


def headset_eye() -> tuple[int, int] | None:
    """The size that a headset asks for, if one is there."""
    with closing(HeadsetFinder()) as finder:
        headset = finder.look()
        return headset.eye_sizes(1.0)[0] if headset else None


def _settings() -> Diagnosis:
    path = settings_path()
    try:
        _, text = read_settings(path)
    except SceneError as error:
        return Diagnosis("Settings", str(error), "mend it, or the game will set it aside")
    except UnusableFileError as error:
        return Diagnosis(
            "Settings", str(error), "the game uses its defaults, and leaves the file alone"
        )
    return Diagnosis("Settings", f"{path}{'' if text else ' (none saved yet)'}")

"""Reports what this machine has of what the game needs, with the fix for each lack."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

from panda3d.core import AudioManager

from billiards_vr.errors import NoHeadsetError, SceneError, UserError
from billiards_vr.input.openxr import find_runtime
from billiards_vr.quiet import muted_stderr
from billiards_vr.scene.files import UnusableFileError
from billiards_vr.settings.store import read_settings, settings_path
from billiards_vr.settings.values import Quality
from billiards_vr.view.display import open_window


@dataclass(frozen=True)
class Finding:
    subject: str
    found: str
    fix: str | None = None

    def __str__(self) -> str:
        line = f"{'!!' if self.fix else 'ok'}  {self.subject:10}{self.found}"
        return f"{line}\n{'':14}Fix: {self.fix}" if self.fix else line


def examine() -> Iterator[Finding]:
    """It changes nothing."""
    yield _opengl()
    yield _sound()
    yield from _headset()
    yield _settings()


def _opengl() -> Finding:
    try:
        with open_window((320, 180), Quality.LOW) as window:
            driver = window.output.gsg
            found = f"{driver.driver_version}, on {driver.driver_renderer}"
            is_slow = window.is_software
    except UserError as error:
        cause, _, fix = str(error).partition("; ")
        return Finding("OpenGL", cause, fix)
    fix = "this draws in software, which is slow; install the graphics card's driver"
    return Finding("OpenGL", found, fix if is_slow else None)


def _sound() -> Finding:
    with muted_stderr():
        manager = AudioManager.create_AudioManager()
        is_valid = manager.is_valid()
        manager.shutdown()
    if is_valid:
        return Finding("Sound", "an output device opens")
    return Finding(
        "Sound", "no output device", "connect speakers or headphones; the game plays without"
    )


def _headset() -> Iterator[Finding]:
    try:
        runtime = find_runtime()
    except NoHeadsetError as error:
        yield Finding("OpenXR", error.cause, error.fix)
        yield Finding("Headset", "none found, so play is on the desktop", "mend OpenXR first")
        return
    with closing(runtime):
        yield Finding("OpenXR", runtime.name)
        width, height = runtime.eye_sizes(1.0)[0]
        found = f"{runtime.headset_name}, {width} x {height} pixels an eye"
    fix = None if _gives(runtime.opengl) else "it needs OpenGL {}.{}".format(*runtime.opengl)
    yield Finding("Headset", found, fix)


def _gives(opengl: tuple[int, int]) -> bool:
    """Some drivers give just the version that is asked for, so the only test is to ask."""
    try:
        with open_window((320, 180), Quality.LOW, opengl):
            return True
    except UserError:
        return False


def _settings() -> Finding:
    path = settings_path()
    try:
        _, text = read_settings(path)
    except SceneError as error:
        return Finding("Settings", str(error), "mend it, or the game will set it aside")
    except UnusableFileError as error:
        return Finding(
            "Settings", str(error), "the game uses its defaults, and leaves the file alone"
        )
    return Finding("Settings", f"{path}{'' if text else ' (none saved yet)'}")

"""Takes each game from its launch to its aiming view, by the shortest way that a player has."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageChops, ImageStat
from PIL.Image import Image

from benchmarks.pooltool_process import pooltool_python
from benchmarks.running_program import RunningProgram, ViewCost, launched
from benchmarks.virtual_screen import HEIGHT, WIDTH
from billiards_vr.storage.settings.file import read_settings

_RUN_BILLIARDS_VR = (sys.executable, "-m", "billiards_vr", "--desktop", "--seed", "1")
# `run-pooltool`, without its fixed 16:10, to which it would resize the window.
_RUN_POOLTOOL = f"""
from pooltool.config import settings
settings.system.window_width, settings.system.aspect_ratio = {WIDTH}, {WIDTH / HEIGHT}
settings.apply_panda_settings()
from pooltool.main import run
run()
"""
_POOLTOOLS_CUE = (635, 560, 645, 600)  # a patch of the screen that its pale shaft covers


@dataclass(frozen=True)
class WindowRun:
    launch: float  # seconds, until it can be played
    aiming: ViewCost
    first_view: ViewCost | None  # where a game does not begin by aiming
    memory: int  # bytes


def write_settings(home: Path, text: str) -> None:
    path = home / ".config/billiards-vr/settings.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    read_settings(path)  # raises, where the game would go on with its defaults


def run_at_quality(quality: str, home: Path) -> WindowRun:
    write_settings(home, f'quality = "{quality}"\nkeep_frame_rate = false\n')
    with launched(_RUN_BILLIARDS_VR, home) as game:
        seconds = game.wait_for(_shows_a_scene)  # input is read before each frame is drawn
        first_view = game.measure_view()
        _take_the_cue(game)
        return WindowRun(seconds, game.measure_view(), first_view, game.peak_memory())


def time_the_launch(home: Path, source: Path) -> float:
    """Seconds, for the game in that source tree, with the settings that `home` has."""
    with launched(_RUN_BILLIARDS_VR, home, source) as game:
        return game.wait_for(_shows_a_scene)


def measure_peak_memory(home: Path, source: Path) -> float:
    """MiB, after a few seconds of the first view and a few of aiming."""
    with launched(_RUN_BILLIARDS_VR, home, source) as game:
        game.wait_for(_shows_a_scene)
        game.count_frames()
        _take_the_cue(game)
        game.count_frames()
        return game.peak_memory() / 2**20


def _take_the_cue(game: RunningProgram) -> None:
    before = game.screen.picture()
    game.send_keys("key", "c")
    game.wait_for(lambda picture: _brightness(ImageChops.difference(picture, before)) > 10)


def run_pooltool(home: Path) -> WindowRun:
    with launched([pooltool_python(), "-I", "-c", _RUN_POOLTOOL], home) as game:
        game.wait_for(_shows_a_scene)
        game.send_keys("keydown", "n")  # its shortcut for the two clicks; a tap can be missed
        seconds = game.wait_for(lambda picture: _brightness(picture.crop(_POOLTOOLS_CUE)) > 150)
        game.send_keys("keyup", "n")
        return WindowRun(seconds, game.measure_view(), None, game.peak_memory())


def run_foobillard(home: Path) -> WindowRun:
    """Now and then it corrupts its heap as it starts, so it is tried twice."""
    try:
        return _try_foobillard(home)
    except SystemExit as crash:
        print(f"{str(crash).splitlines()[-1]}; trying again", file=sys.stderr)
        return _try_foobillard(home)


def _try_foobillard(home: Path) -> WindowRun:
    with launched([find_foobillard(), "--geometry", f"{WIDTH}x{HEIGHT}"], home) as game:
        seconds = game.wait_for(_shows_a_scene)
        game.send_keys("key", "Escape", "Escape")  # its menu clears a logo, which costs time
        return WindowRun(seconds, game.measure_view(), None, game.peak_memory())


def find_foobillard() -> str:
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    if not (program := shutil.which("foobillardplus", path=folders)):
        raise SystemExit("FooBillard++ is not installed; Debian's package is foobillardplus")
    return program


def _shows_a_scene(picture: Image) -> bool:
    """False of a blank window, and of one with only text in it."""
    return picture.convert("L").entropy() > 3


def _brightness(picture: Image) -> float:
    """From 0 to 255."""
    return ImageStat.Stat(picture.convert("L")).mean[0]

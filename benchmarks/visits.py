"""Takes each game from its launch to its aiming view, by the shortest way that a player has."""

import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageChops, ImageStat
from PIL.Image import Image

from benchmarks.launch import View, launched
from benchmarks.peer import pooltool_python
from benchmarks.screen import HEIGHT, WIDTH
from billiards_vr.storage.settings.file import read_settings

# `run-pooltool`, but for its fixed 16:10, to which it would resize the window.
_RUN_POOLTOOL = f"""
from pooltool.config import settings
settings.system.window_width, settings.system.aspect_ratio = {WIDTH}, {WIDTH / HEIGHT}
settings.apply_panda_settings()
from pooltool.main import run
run()
"""
_POOLTOOLS_CUE = (635, 560, 645, 600)  # a patch of the screen that its pale shaft covers


@dataclass(frozen=True)
class Visit:
    launch: float  # seconds, until it can be played
    aiming: View
    first_view: View | None  # where a game does not begin by aiming
    memory: int  # bytes


def visit_the_bar(quality: str, home: Path) -> Visit:
    settings = home / ".config/billiards-vr/settings.toml"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f'quality = "{quality}"\nkeep_frame_rate = false\n')
    read_settings(settings)  # raises, where the game would go on with its defaults
    with launched([sys.executable, "-m", "billiards_vr", "--desktop", "--seed", "1"], home) as game:
        seconds = game.wait_for(_shows_a_scene)  # input is read before each frame is drawn
        first_view = game.view()
        game.answer("key", "c")
        game.wait_for(lambda new: _brightness(ImageChops.difference(new, first_view.picture)) > 10)
        return Visit(seconds, game.view(), first_view, game.peak_memory())


def visit_pooltool(home: Path) -> Visit:
    with launched([pooltool_python(), "-I", "-c", _RUN_POOLTOOL], home) as game:
        game.wait_for(_shows_a_scene)
        game.answer("keydown", "n")  # its shortcut for the two clicks; a tap can be missed
        seconds = game.wait_for(lambda picture: _brightness(picture.crop(_POOLTOOLS_CUE)) > 150)
        game.answer("keyup", "n")
        return Visit(seconds, game.view(), None, game.peak_memory())


def visit_foobillard(home: Path) -> Visit:
    """Now and then it corrupts its heap as it starts, so it has a second chance."""
    try:
        return _try_foobillard(home)
    except SystemExit as crash:
        print(f"{str(crash).splitlines()[-1]}; trying again", file=sys.stderr)
        return _try_foobillard(home)


def _try_foobillard(home: Path) -> Visit:
    with launched([find_foobillard(), "--geometry", f"{WIDTH}x{HEIGHT}"], home) as game:
        seconds = game.wait_for(_shows_a_scene)
        game.answer("key", "Escape", "Escape")  # its menu clears a logo that would add to the cost
        return Visit(seconds, game.view(), None, game.peak_memory())


def find_foobillard() -> str:
    folders = os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    if not (program := shutil.which("foobillardplus", path=folders)):
        raise SystemExit("FooBillard++ is not installed; Debian's package is foobillardplus")
    return program


def _shows_a_scene(picture: Image) -> bool:
    """As against a blank window, or one with only words on it."""
    return picture.convert("L").entropy() > 3


def _brightness(picture: Image) -> float:
    """From 0 to 255."""
    return ImageStat.Stat(picture.convert("L")).mean[0]

"""Installs the game as a new user would, and plays it away from the checkout.

    python .ci/installed.py UV

One install is of a wheel, and one is `pip install git+file://...`, which takes the last commit.
Both lie, with their homes, in a folder whose name has a space and an accent. It needs Xvfb.
"""

import json
import os
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from email import message_from_bytes
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import numpy as np
from PIL import Image, ImageGrab

from tests.support.pictures import board_corners
from tests.support.xserver import ask_to_close, x_server

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("billiards_vr", "bowling", "gofish")
PATIENCE = 300  # seconds

WINDOWS_CONSOLE = {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": "cp1252"}
ONLY_ASCII = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}

# The 2 hides the 1, so the first shot is a foul.
THE_COMPUTER_TO_PLAY_NEXT = """
rules = "nine-ball"
opponent = "beginner"
balls = { cue = [-0.9, 0], 1 = [0, 0], 2 = [-0.6, 0.02], 9 = [0.6, -0.5] }
"""


def run_tool(*command: str | Path) -> bytes:
    variables = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0, f"{command}: {done.stderr.decode(errors='replace')}"
    return done.stdout


def build(uv: Path, folder: Path) -> Path:
    """The wheel that the sdist builds, once it is known to be the one that the checkout builds."""
    run_tool(uv, "build", "--out-dir", folder / "through the sdist")
    run_tool(uv, "build", "--wheel", "--out-dir", folder / "direct")
    [wheel], [direct] = folder.glob("through the sdist/*.whl"), folder.glob("direct/*.whl")
    assert wheel.read_bytes() == direct.read_bytes(), "the sdist builds another wheel"
    return wheel


def check_the_wheel(wheel: Path) -> None:
    tracked = run_tool("git", "ls-files", "-z", *PACKAGES, "assets", "scenes", ":!assets/source")
    wanted = {
        name if name.startswith(PACKAGES) else f"billiards_vr/{name}"
        for name in tracked.decode().split("\0")[:-1]
    } | {f"{package}/py.typed" for package in PACKAGES}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    about = f"billiards_vr-{project['version']}.dist-info"
    with ZipFile(wheel) as archive:
        names = set(archive.namelist())
        metadata = message_from_bytes(archive.read(f"{about}/METADATA"))
    shipped = {name for name in names if not name.startswith(about)}
    assert shipped == wanted, f"not both in git and in the wheel: {sorted(shipped ^ wanted)}"
    assert {f"{about}/licenses/{name}" for name in project["license-files"]} <= names
    assert metadata["License-Expression"] == project["license"]
    assert wheel.name.endswith("-py3-none-any.whl")


def wait_for(game: subprocess.Popen[bytes], condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert game.poll() is None, game.communicate()[0].decode(errors="replace")
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.2)


class NewUser:
    """Has an environment and a home, and knows nothing of the checkout."""

    def __init__(self, folder: Path, locale: dict[str, str]) -> None:
        self._programs, self._home = folder / "environment" / "bin", folder / "Zoë's home"
        self._home.mkdir(parents=True)
        self._variables = locale | {
            "HOME": str(self._home),
            "PATH": str(self._programs),
            "PYTHONWARNDEFAULTENCODING": "1",  # so text in no stated encoding shows on stderr
        }
        # Some processors need these before OpenBLAS will run.
        self._variables |= {k: v for k, v in os.environ.items() if k.startswith("OPENBLAS_")}

    def install(self, uv: Path, source: str) -> None:
        """uv lays the dependencies out from its cache, for speed. pip installs the game."""
        python = self._programs / "python"
        run_tool(uv, "venv", "--python", sys.executable, self._programs.parent)
        run_tool(uv, "pip", "install", "--python", python, "pip", "-r", ROOT / "pyproject.toml")
        run_tool(python, "-m", "pip", "install", source)

    def use_the_commands(self) -> None:
        self._run("billiards-vr", "examples", "scenes")
        lines = self._run("billiards-vr", "simulate", "--json", "scenes/*/*.toml").splitlines()
        assert len(lines) == len(list(ROOT.glob("scenes/*/*.toml")))
        assert b"Solid win" in self._run("billiards-vr", "simulate", "scenes/*/solid-win.toml")
        match = ("match", "beginner", "beginner", "--rules", "nine-ball", "--racks", "1")
        lines = self._run("billiards-vr", *match, "--seed", "4", "--json").splitlines()
        assert sum(json.loads(lines[-1])["wins"]) == 1
        assert self._run("python", "-m", "bowling", "10", "7", "3").split()[-1] == b"20"
        lines = self._run("python", "-m", "gofish", "--bots", "2", "--json").splitlines()
        assert sum(json.loads(lines[-1])["sets"].values()) == 26
        self._run(
            "billiards-vr", "screenshot", "é.png", "--view", "scoreboard", "--size", "320x180"
        )
        with Image.open(self._home / "é.png") as picture:
            assert board_corners(picture.convert("RGB"))

    def watch_the_computer_play(self) -> None:
        """In a real window. Once a person has played, the game saves itself after each shot."""
        (self._home / "game.toml").write_text(THE_COMPUTER_TO_PLAY_NEXT, "utf-8")
        (self._home / ".alsoftrc").write_text(
            "drivers=wave\nsample-type=float32\n[wave]\nfile=mix.wav\n", "utf-8"
        )
        with (
            x_server() as display,
            subprocess.Popen(
                ["billiards-vr", "--desktop", "--scene", "game.toml"],
                cwd=self._home,
                env=self._variables | {"DISPLAY": display},
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            ) as game,
        ):
            try:
                wait_for(game, lambda: board_corners(ImageGrab.grab(xdisplay=display)), "the bar")
                for words in ("search --name ^billiards-vr$ windowfocus", "key c", "key space"):
                    command = ["xdotool", *words.split(), "sleep", "1"]
                    subprocess.run(command, env=os.environ | {"DISPLAY": display}, check=True)
                wait_for(game, self._saved_balls, "the player's shot")
                before = self._saved_balls()
                wait_for(game, lambda: self._saved_balls()[0].get("1") != before[0]["1"], "a reply")
                ask_to_close(display)
                said = game.communicate(timeout=PATIENCE)[0]
                assert (game.returncode, said) == (0, b""), said
            finally:
                game.kill()
        mix = (self._home / "mix.wav").read_bytes().partition(b"data")[2][4:]
        assert np.abs(np.frombuffer(mix, "<f4", len(mix) // 4)).max() > 0.01, "it was silent"

    def _saved_balls(self) -> list[dict[str, list[float]]]:
        saves = self._home.glob(".local/share/billiards-vr/saves/*.toml")
        return [tomllib.loads(save.read_text("utf-8"))["balls"] for save in saves]

    def _run(self, *command: str) -> bytes:
        done = subprocess.run(
            command, cwd=self._home, env=self._variables, capture_output=True, timeout=PATIENCE
        )
        said = done.stderr.decode(errors="replace")
        assert (done.returncode, said) == (0, ""), f"{command} gave {done.returncode}: {said}"
        return done.stdout


def play(uv: Path, source: str, user: NewUser) -> None:
    user.install(uv, source)
    user.use_the_commands()
    user.watch_the_computer_play()
    print(f"It installs and plays from {source}")


def main(uv: Path) -> None:
    with TemporaryDirectory(prefix="Billard à trois ") as name, ThreadPoolExecutor() as pool:
        folder = Path(name)
        run_tool("git", "clone", ROOT, clone := folder / "clone")
        user = NewUser(folder / "from git", WINDOWS_CONSOLE)
        from_git = pool.submit(play, uv, f"git+{clone.as_uri()}", user)
        check_the_wheel(wheel := build(uv, folder))
        play(uv, str(wheel), NewUser(folder / "from a wheel", ONLY_ASCII))
        from_git.result()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

"""What Windows and macOS do differently, as far as any system can show it."""

import errno
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from panda3d.core import Texture, WindowProperties

import gofish.__main__
from billiards_vr import simulate
from billiards_vr.cli import main
from billiards_vr.input import desktop
from billiards_vr.panda_paths import panda_path
from billiards_vr.resources import resource
from billiards_vr.storage.files import write_atomically
from tests.support.commands import environment
from tests.support.game import new_game
from tests.support.xserver import x_server

POT = resource("scenes/examples/side-pocket.toml")


@pytest.mark.parametrize(
    "name",
    ["Billard à trois", "球 $HOME [1]", pytest.param("caf\udce9", marks=pytest.mark.linux)],
    ids=["accent", "symbols", "not UTF-8"],
)
def test_panda3d_reads_from_a_folder_of_any_name(name, tmp_path):
    (folder := tmp_path / name).mkdir()
    (folder / "embers.txo").write_bytes(resource("assets/room/embers.txo").read_bytes())
    assert Texture().read(panda_path(folder / "embers.txo"))


@pytest.mark.parametrize("encoding", ["ascii", "cp1252", "cp437"])
def test_any_console_takes_any_name_and_its_json_loses_nothing(encoding, tmp_path):
    scene = tmp_path / "球 é.toml"
    scene.write_bytes(POT.read_bytes())
    command, variables = [sys.executable, "-m", "billiards_vr"], {"PYTHONIOENCODING": encoding}
    text, line = (
        subprocess.check_output(
            [*command, "simulate", scene, *more], env=environment(**variables), timeout=120
        )
        for more in ([], ["--json"])
    )
    assert b"\\u7403" in text
    assert json.loads(line)["scene"] == str(scene)


def test_simulate_expands_the_wildcards_that_a_shell_has_left(tmp_path, capsys):
    (folder := tmp_path / "shots [old]").mkdir()
    for name in ("b.toml", "a.toml", "notes.txt"):
        (folder / name).write_bytes(POT.read_bytes())
    assert main(["simulate", "--json", str(folder / "*.toml")]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines == [simulate(folder / name).to_json() for name in ("a.toml", "b.toml")]
    assert main(["simulate", str(folder / "*.tml")]) == 2
    assert "*.tml: cannot be read" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("command", "arguments"),
    [(main, ["simulate", str(POT)]), (gofish.__main__.main, ["--bots", "2"])],
    ids=["billiards-vr", "gofish"],
)
def test_a_pipe_that_closes_as_on_windows_ends_a_command_quietly(
    command, arguments, tmp_path, monkeypatch
):
    def refuse(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    said = []
    with (tmp_path / "pipe").open("wb") as pipe, monkeypatch.context() as streams:
        for name, write in (("stdout", refuse), ("stderr", said.append)):
            stream = SimpleNamespace(write=write, flush=pipe.flush, fileno=pipe.fileno)
            stream.isatty = pipe.isatty
            streams.setattr(sys, name, stream)
        status = command(arguments)
    assert (status, said) == (141, [])


@pytest.mark.parametrize(("refusals", "kept"), [(3, "new"), (1000, "old")])
def test_a_save_waits_a_moment_for_a_file_that_is_held_open(refusals, kept, tmp_path, monkeypatch):
    def replace(*paths, real=os.replace):
        if len(tries) < refusals:
            tries.append(paths)
            raise PermissionError(errno.EACCES, "Access is denied")
        real(*paths)

    tries, path = [], tmp_path / "game.toml"
    write_atomically(path, "old")
    monkeypatch.setattr(os, "replace", replace)
    if kept == "new":
        write_atomically(path, "new")
    else:
        with pytest.raises(PermissionError):
            write_atomically(path, "new")
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == [kept]


WITH_NO_CONSOLE = """
import io, pathlib, sys
assert sys.stdout is sys.stderr is None
sys.stderr = eval(sys.argv[2])
from billiards_vr.cli import main
from billiards_vr.opponent.planner_process import PlannerProcess
from billiards_vr.storage.scenes.reading import parse_scene
assert main(["simulate", sys.argv[1]]) == 0
table = parse_scene('rules = "nine-ball"\\n[balls]\\ncue = [0, 0]\\n9 = [0, 0.4]', "test")
assert PlannerProcess().decide(table, "beginner").result()
"""


@pytest.mark.posix
@pytest.mark.parametrize("stderr", ["None", "io.StringIO()"], ids=["pythonw", "IDLE"])
def test_the_physics_and_the_worker_need_no_console(stderr):
    command = [sys.executable, "-c", WITH_NO_CONSOLE, POT, stderr]
    done = subprocess.run(command, preexec_fn=lambda: os.closerange(0, 3), timeout=120)
    assert done.returncode == 0


OPENING = """
from panda3d.core import load_prc_file_data
from billiards_vr.view.display import Quality, open_window
load_prc_file_data("", "display-zoom {}")
with open_window((640, 360), Quality.LOW) as window:
    print(*window.size)
"""


@pytest.mark.usefixtures("x_tools", "opengl")
@pytest.mark.parametrize(("zoom", "size"), [(1, "640 360"), (2, "1280 720"), (3, "1440 810")])
def test_on_a_dense_screen_the_window_grows_as_far_as_fits(zoom, size):
    with x_server("1600x1000") as display:
        command = [sys.executable, "-c", OPENING.format(zoom)]
        opened = subprocess.check_output(command, env=environment(DISPLAY=display), timeout=120)
    assert opened.decode().strip() == size


class MacWindow:
    """Its pointer starts outside. Once relative it is pinned, and heard only if it is inside."""

    def __init__(self):
        self._properties = WindowProperties(size=(1280, 720))
        self._pointer = SimpleNamespace(x=-200, y=50, in_window=False)

    def get_properties(self):
        return self._properties

    def request_properties(self, request):
        self._properties.add_properties(request)

    def get_pointer(self, _):
        return self._pointer

    def move_pointer(self, _, x, y):
        self._pointer = SimpleNamespace(x=x, y=y, in_window=True)


def test_a_relative_mouse_turns_the_head_though_it_began_outside_the_window(monkeypatch):
    monkeypatch.setattr(desktop, "_CAPTURED", WindowProperties.M_relative)
    monkeypatch.setattr(desktop, "button_events", lambda _: [])
    monkeypatch.setattr("billiards_vr.input.wheel._hook", lambda _: lambda: None)
    window, game = MacWindow(), new_game()
    mouse = desktop.Desktop(window)
    mouse.poll(0.01, game.state)
    window.get_pointer(0).x += 30
    assert mouse.poll(0.01, game.state).aim.mouse == (30, 0)

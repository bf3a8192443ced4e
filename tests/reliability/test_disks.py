"""Kills, full disks and folders that cannot be written."""

import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from billiards_vr.model.frames import Command
from billiards_vr.storage import files
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.settings.file import load_settings
from billiards_vr.storage.settings.values import Settings
from billiards_vr.storage.settings.writer import SettingsWriter
from billiards_vr.ui.hud import hud_text
from tests.support.disks import full_disk
from tests.support.player import Player
from tests.support.workers import eventually

ROOT = Path(__file__).parents[2]


def python(code):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=120)


@pytest.mark.linux
def test_after_kills_every_save_opens_and_no_unfinished_file_is_left():
    done = python(
        "from benchmarks.kills import kill_often\n"
        "tally = kill_often(10)\n"
        "print(tally.faults, len(tally.left), tally.left_at_last)"
    )
    assert done.stdout == "[] 10 0\n", done.stderr


def test_a_start_sweeps_up_what_a_killed_writer_left_and_nothing_else(tmp_path, monkeypatch):
    names = ("saves/a.toml", "screens/a.json", "exports/a.toml", "errors/a.log", "settings.toml")
    with monkeypatch.context() as patch:  # as if each writer died before it renamed its file
        patch.setattr(Path, "replace", lambda *_: None)
        patch.setattr(Path, "unlink", lambda *_, **__: None)
        for name in names:
            files.write_atomically(tmp_path / name, "seed = 1")
    (mine := tmp_path / ".settings.toml.swp").touch()
    assert sum(path.is_file() for path in tmp_path.rglob("*")) == len(names) + 1
    SaveStore(tmp_path)
    load_settings(tmp_path / "settings.toml")
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == [mine]


@pytest.mark.posix
def test_a_save_survives_the_sweep_of_another_window_that_starts(tmp_path, monkeypatch):
    sweeps = [tmp_path]
    monkeypatch.setattr(os, "fsync", lambda _: sweeps and files.sweep(sweeps.pop()))
    files.write_atomically(tmp_path / "a.toml", "seed = 1")
    assert (sweeps, [path.read_text() for path in tmp_path.iterdir()]) == ([], ["seed = 1"])


def test_games_that_missed_a_full_disk_are_saved_once_it_has_room(tmp_path):
    with closing(SaveStore(tmp_path)) as saves:
        with full_disk():
            saves.keep("first", Scene(seed=1))
            eventually(lambda: saves.is_failing)
        saves.keep_screen_game("bowling", {})
        eventually(lambda: not saves.is_failing)
        assert [game.name for game in SaveStore(tmp_path).games] == ["first"]
        with full_disk():
            saves.keep("last", Scene(seed=2))
            eventually(lambda: saves.is_failing)
    assert {game.name for game in SaveStore(tmp_path).games} == {"first", "last"}
    assert ["No space left" in line for line in saves.messages] == [True, False, True, False]


def test_a_setting_that_missed_a_full_disk_is_saved_once_it_has_room(tmp_path):
    (path := tmp_path / "settings.toml").write_text("seated = false\nvolume = 0.5")
    settings = load_settings(path)[0]
    with closing(SettingsWriter(path, settings)) as writer, full_disk():
        settings = settings.changed(seated=True)
        assert "No space left" in eventually(lambda: writer.keep(settings))
    assert load_settings(path)[0].seated


def test_trouble_that_comes_in_the_menu_is_shown_when_it_closes():
    (player := Player()).key(Command.MENU)
    player.game.client.report("The settings were not saved.")
    player.frame(seconds=60.0)
    player.key(Command.MENU)
    assert hud_text(player.game.client).notice == "The settings were not saved."


@pytest.mark.posix
def test_a_file_where_the_folder_should_be_is_told_of_only_when_there_is_something_to_save(
    tmp_path,
):
    (home := tmp_path / "home").touch()
    assert load_settings(home / "settings.toml") == (Settings(), None)
    with closing(SaveStore(home)) as saves:
        saves.open_screen_game("bowling", lambda *_: None)
        assert not saves.messages
        saves.keep("game", Scene())
    assert list(saves.messages) == [
        f"The game was not saved. {home}/saves/game.toml: Not a directory"
    ]


@pytest.mark.posix
def test_a_folder_that_cannot_be_looked_into_is_told_of_and_stops_nothing(tmp_path):
    (tmp_path / "saves").symlink_to("saves")
    with closing(SaveStore(tmp_path)) as saves:
        saves.keep("game", Scene())
    told = [line.split(".")[0] for line in saves.messages]
    assert told == ["The saved games cannot be read", "The game was not saved"]


@pytest.mark.linux
def test_a_message_to_a_terminal_that_is_full_stops_nothing():
    done = python(
        "import os\n"
        "from billiards_vr.terminal import say\n"
        "os.dup2(os.open('/dev/full', os.O_WRONLY), 2)\n"
        "say('The game was not saved')\n"
        "print('playing on')"
    )
    assert (done.returncode, done.stdout) == (0, "playing on\n")

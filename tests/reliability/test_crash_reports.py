"""An unexpected error says where its log is, and leaves a scene that repeats it."""

import re
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from billiards_vr import cli, simulate, simulate_text
from billiards_vr.app import play
from billiards_vr.match.match import Match
from billiards_vr.model.frames import Command, InputFrame
from billiards_vr.model.moves import PlaceMove
from billiards_vr.model.players import Level
from billiards_vr.opponent.planner_process import PlannerProcess, PlanningError
from billiards_vr.player.cue.cue import Cue
from billiards_vr.storage import crash_reports
from billiards_vr.storage.saves import SaveStore, data_folder
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.view.display import open_offscreen

SCENE = "[balls]\n3 = [0, 0]\n[[moves]]\nstrike = { aim = 0, speed = 5 }"


def fail(*_):
    raise ZeroDivisionError("planted\nhere")


@pytest.fixture
def hard_strokes_fail(monkeypatch):
    begin = Match._begin_a_shot

    def begin_if_gentle(match, stroke, by):
        return fail() if stroke.speed > 3 else begin(match, stroke, by)

    monkeypatch.setattr(Match, "_begin_a_shot", begin_if_gentle)


@pytest.fixture
def scene_file(tmp_path):
    (path := tmp_path / "scene.toml").write_text(SCENE)
    return str(path)


@pytest.fixture
def play_with(opengl, monkeypatch):
    """Runs the real command, offscreen, with a function in the place of the player."""
    monkeypatch.setattr(play, "open_window", lambda *_: open_offscreen((16, 16), False))
    monkeypatch.setattr(play, "freeze_loaded_objects", lambda: None)

    def run(player):
        monkeypatch.setattr(play, "play_at_the_desk", player)
        return cli.main(["--desktop", "--seed", "1"])

    return run


def files_named(text):
    [line] = text.splitlines()
    log, scene = re.search(r"The log is (.+\.log)(?:, and a scene .* is (.+))?$", line).groups()
    return Path(log).read_text("utf-8"), scene


def assert_repeats(text):
    log, scene = files_named(text)
    assert "in fail\n" in log
    with pytest.raises(ZeroDivisionError, match="planted"):
        simulate(scene)
    return log


@pytest.mark.parametrize("command", ["simulate", "screenshot", "match"])
def test_an_error_in_a_command_is_repeated_by_its_scene(
    command, hard_strokes_fail, scene_file, tmp_path, capsys
):
    arguments = {
        "simulate": [scene_file],
        "screenshot": [str(tmp_path / "a.png"), "--scene", scene_file],
        "match": ["beginner", "beginner", "--seed", "1", "--jobs", "1"],
    }
    assert cli.main([command, *arguments[command]]) == 1
    said = capsys.readouterr().err
    assert said.startswith("billiards-vr: an unexpected error (ZeroDivisionError: planted here)")
    assert_repeats(said)


def test_an_error_in_play_is_repeated_by_its_scene_and_the_game_is_kept(
    play_with, hard_strokes_fail, capsys
):
    def player(app):
        assert app.client.player.link.submit(PlaceMove((-1.0, 0.25))) is None
        app.update(InputFrame(0.01, app.state.head, commands=frozenset({Command.CUE})))
        app.update(InputFrame(0.01, app.state.head, commands=frozenset({Command.SHOOT})))

    assert play_with(player) == 1
    assert "Command.SHOOT" in assert_repeats(capsys.readouterr().err)
    assert [game.scene.balls["cue"] for game in SaveStore(data_folder()).games] == [(-1.0, 0.25)]


def test_a_move_that_ended_in_the_frame_of_the_error_is_kept(play_with, monkeypatch):
    def player(app):
        assert app.client.player.link.submit(PlaceMove((-1.0, 0.25))) is None
        monkeypatch.setattr(Cue, "update", fail)
        app.update(InputFrame(0.01, app.state.head))

    assert play_with(player) == 1
    assert [game.scene.balls["cue"] for game in SaveStore(data_folder()).games] == [(-1.0, 0.25)]


def test_a_saved_table_that_cannot_be_drawn_does_not_stop_the_game(play_with, capsys):
    (folder := data_folder() / "saves").mkdir(parents=True)
    (folder / "odd.toml").write_text('table = { like = "9ft", length = 2.4 }')
    listed = []

    def player(app):
        app.update(InputFrame(0.01, app.state.head))
        listed.append(app.bar.state.saved_games)

    assert (play_with(player), listed) == (0, [()])
    assert "cannot draw a table with length = 2.4" in capsys.readouterr().err


def test_an_error_before_there_is_a_scene_leaves_a_log(monkeypatch, capsys):
    monkeypatch.setattr("billiards_vr.cli.commands.load_scene", fail)
    assert cli.main(["simulate", "a.toml"]) == 1
    log, scene = files_named(capsys.readouterr().err)
    assert ("planted" in log, "pybullet" in log, scene) == (True, True, None)


def test_with_no_home_the_files_go_to_the_temporary_folder(
    hard_strokes_fail, scene_file, tmp_path, monkeypatch, capsys
):
    data_folder().touch()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    assert cli.main(["simulate", scene_file]) == 1
    said = capsys.readouterr().err
    assert str(tmp_path) in said
    assert_repeats(said)


@pytest.mark.posix
def test_with_nowhere_to_write_the_scene_and_the_log_are_printed(
    hard_strokes_fail, scene_file, monkeypatch, capsys
):
    data_folder().touch()
    monkeypatch.setattr(tempfile, "tempdir", scene_file)
    assert cli.main(["simulate", scene_file]) == 1
    scene, log = capsys.readouterr().err.split("Command: ")
    assert "in fail\n" in log
    assert "No file could be written (Not a directory)" in log.splitlines()[-1]
    with pytest.raises(ZeroDivisionError, match="planted"):
        simulate_text(scene)


def test_an_error_in_the_computers_thinking_is_told_once_however_often_it_comes(capfd):
    table = Scene(seed=7, balls={})  # no game ever asks about a table with no ball
    with closing(PlannerProcess()) as planner:
        for _ in range(2):
            with pytest.raises(PlanningError, match="an unexpected error"):
                planner.decide(table, Level.BEGINNER).result()
    log, scene = files_named(capfd.readouterr().err)
    assert ("thinking as the beginner" in log, load_scene(scene).seed) == (True, 7)
    assert len(list(data_folder().glob("errors/*"))) == 2


def test_an_error_on_the_thread_that_saves_is_not_passed_over(tmp_path, monkeypatch):
    monkeypatch.setattr("billiards_vr.storage.saves.saved_text", fail)
    with closing(SaveStore(tmp_path)) as saves:
        saves.keep("game", Scene())
    assert (saves.is_failing, "planted" in files_named(*saves.messages)[0]) == (True, True)


def test_only_the_newest_logs_are_kept(tmp_path):
    for number in range(crash_reports.MOST_KEPT + 3):
        line = crash_reports.report(ValueError(f"number {number} \udcff"), tmp_path)
    assert len(list(tmp_path.glob("errors/*"))) == crash_reports.MOST_KEPT
    assert f"number {number}" in files_named(line)[0]

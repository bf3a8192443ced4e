"""How the benchmarks are run, and how they check and compare. Their figures are not tested."""

import subprocess
import sys
from itertools import islice
from types import SimpleNamespace

import pytest

from benchmarks import __main__ as runner
from benchmarks import first_release, games
from benchmarks.figures import interval
from benchmarks.first_release_source import first_release_source
from benchmarks.soak import RackChecker, faults_of
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import CAROM
from billiards_vr.model.moves import Choice, ChooseMove
from billiards_vr.model.players import Level
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.scene import Scene


def test_the_command_knows_every_benchmark():
    files = (runner.ROOT / "benchmarks").glob("[a-z]*.py")
    runnable = {path.stem for path in files if "\ndef main(" in path.read_text("utf-8")}
    assert runnable == {*runner.QUICK, *runner.SLOW, *runner.NEEDING_A_FILE}


@pytest.mark.linux
def test_every_benchmark_and_release_script_can_be_imported():
    """They import from the tests, where mypy does not follow."""
    files = [*runner.ROOT.glob("benchmarks/*.py"), *runner.ROOT.glob("release/**/*.py")]
    names = {".".join(path.relative_to(runner.ROOT).with_suffix("").parts) for path in files}
    names.remove("benchmarks.pooltool_worker")  # it runs in pooltool's environment
    command = [sys.executable, "-c", f"import {', '.join(sorted(names))}"]
    done = subprocess.run(command, cwd=runner.ROOT, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr


def test_one_miss_fails_the_run_and_the_rest_still_run(monkeypatch, capfd):
    monkeypatch.setattr(sys, "argv", ["benchmarks", "eyes", "window"])
    monkeypatch.setattr(
        runner, "command_for", lambda name: [sys.executable, "-c", f"exit({name == 'eyes'})"]
    )
    assert runner.main() == 1
    summary = [line.split() for line in capfd.readouterr().out.splitlines()[-2:]]
    assert [(words[0], words[-1]) for words in summary] == [("eyes", "MISSED"), ("window", "met")]


def test_an_interval_is_wilsons():
    assert interval(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)


def test_the_soak_counts_a_frame_that_is_conceded():
    gives_up = SimpleNamespace(decide=lambda scene, level: ChooseMove(Choice.CONCEDE))
    checker, pair = RackChecker(), (Level.CASUAL, Level.BEGINNER)
    list(islice(games.matches(gives_up, pair, GAMES["snooker"], 1, checker), 3))
    assert (checker.racks_played, checker.shots) == (3, 0)


def test_the_two_versions_take_turns_to_go_first(tmp_path):
    order = []

    def measure(tree):
        order.append(tree)
        return {"Launch": len(order)}

    [launch] = first_release.compare(measure, tmp_path, rounds=3, unit="s")
    assert order == [tmp_path, runner.ROOT, runner.ROOT, tmp_path, tmp_path, runner.ROOT]
    assert (launch.title, launch.first, launch.today) == ("Launch", [1, 4, 5], [2, 3, 6])


@pytest.mark.parametrize(
    ("today", "words"),
    [
        ([1.0, 2.0, 90.0], "1.000 0.50 to 45.00 1.0 met"),
        ([0.2, 2.01, 2.2], "1.005 0.10 to 1.10 1.0 MISSED"),
    ],
)
def test_todays_median_may_equal_the_first_releases_but_not_exceed_it(today, words):
    comparison = first_release.Comparison("Launch", "s", [2.0, 2.0, 2.0], today)
    assert " ".join(str(comparison).split()).endswith(words)


def test_a_headset_run_with_no_figures_is_not_a_pass():
    heading = "                   frames    median      99th     worst\n"
    row = "Aiming, full paths    270   1.54 ms   2.31 ms  12.36 ms\n"
    medians, highs = first_release.headset_figures(heading + row)
    assert medians == {"Aiming, full paths, median": 1.54}
    assert highs == {"Aiming, full paths, 99th": 2.31}
    with pytest.raises(SystemExit, match="no figures"):
        first_release.headset_figures(heading)


def test_a_headset_frame_is_held_to_a_half_at_rest_and_to_seven_tenths_elsewhere(
    monkeypatch, tmp_path
):
    def table(job, tree, *wrapper):
        row = "   179   1.00 ms   2.00 ms" if tree == tmp_path else "   179   0.60 ms   1.50 ms"
        return f"At rest{row}   3.00 ms\nPins flying{row}   3.00 ms\n"

    monkeypatch.setattr(first_release, "run_worker", table)
    found = first_release.compare_headset_frames(tmp_path)
    assert {each.title: (each.target, each.is_met) for each in found} == {
        "At rest, median": (0.5, False),
        "Pins flying, median": (0.7, True),
        "At rest, 99th": (0.7, False),
        "Pins flying, 99th": (0.7, False),
    }


def test_the_first_release_cannot_be_installed_without_its_history(tmp_path):
    with pytest.raises(SystemExit, match=r"needs git|run this in a clone"):
        first_release_source(tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_the_soak_counts_both_cue_balls_and_sees_one_that_is_lost():
    with Match(Scene(rules=GAMES["three-cushion"], table=CAROM)) as match:
        assert list(faults_of(match)) == []
        match.world.take(Ball("yellow"))
        assert list(faults_of(match)) == ["the yellow is lost, or is counted twice"]

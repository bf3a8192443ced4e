"""The worker process."""

import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from billiards_vr.model.players import Level
from billiards_vr.opponent.planner_process import PlannerProcess, PlanningError
from billiards_vr.storage.scenes.reading import parse_scene
from tests.support.workers import doom_new_workers, eventually, is_running, kill

TEXT = 'rules = "nine-ball"\n[balls]\ncue = [0, 0.1]\n1 = [0, 0.45]\n9 = [0.6, 0]'
TABLE = parse_scene(TEXT, "test")

# It never closes its planner, and gives the worker far more to do than the test waits for.
CARELESS_GAME = f"""
import time
from billiards_vr.opponent.planner_process import PlannerProcess
from billiards_vr.storage.scenes.reading import parse_scene
planner, table = PlannerProcess(), parse_scene({TEXT!r}, "test")
planner.decide(table, "beginner").result()
for _ in range(1000):
    planner.decide(table, "expert")
print(planner.worker_id, flush=True)
time.sleep(60)
"""

UNGUARDED_SCRIPT = f"""
from billiards_vr.opponent.planner_process import PlannerProcess
from billiards_vr.storage.scenes.reading import parse_scene
print("started")
planner = PlannerProcess()
planner.decide(parse_scene({TEXT!r}, "test"), "beginner").result()
print(planner.worker_id)
"""


def test_a_worker_starts_when_needed_is_replaced_when_killed_and_ends_on_closing(planner, capfd):
    with closing(PlannerProcess()) as process:
        assert process.worker_id is None
        assert process.decide(TABLE, Level.CASUAL).result() == planner.decide(TABLE, Level.CASUAL)
        assert is_running(process.worker_id)
        first, other = kill(process), replace(TABLE, seed=5)
        assert process.decide(other, Level.CASUAL).result() == planner.decide(other, Level.CASUAL)
        second, unfinished = process.worker_id, process.decide(TABLE, Level.EXPERT)
        eventually(unfinished.running)
        assert is_running(second)
    assert isinstance(unfinished.exception(), PlanningError)
    assert (first != second, is_running(first), is_running(second)) == (True, False, False)
    assert capfd.readouterr() == ("", "")


def test_a_planner_process_that_is_only_dropped_ends_its_worker():
    planner = PlannerProcess()
    planner.decide(TABLE, Level.BEGINNER).result()
    worker = planner.worker_id
    assert is_running(worker)
    del planner
    eventually(lambda: not is_running(worker), at_most=10)


def test_a_script_with_no_main_guard_runs_once_and_ends_with_its_worker(tmp_path):
    (script := tmp_path / "script.py").write_text(UNGUARDED_SCRIPT, "utf-8")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, timeout=120)
    started, worker = done.stdout.split()
    assert (done.returncode, done.stderr, started) == (0, "", "started")
    assert not is_running(int(worker))


def test_a_worker_does_not_outlive_a_game_that_is_killed():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", CARELESS_GAME], **pipes) as game:
        worker = int(game.stdout.readline())
        assert is_running(worker)
        game.kill()
        eventually(lambda: not is_running(worker))
        assert game.stderr.read() == ""


@pytest.mark.parametrize(
    ("python", "cause"),
    [(sys.executable, "stopped 3 times"), ("/no/python", "cannot start")],
    ids=["stops", "is missing"],
)
def test_a_worker_that_cannot_live_is_an_error_and_not_a_hang(python, cause, monkeypatch):
    doom_new_workers(monkeypatch)
    monkeypatch.setattr(sys, "executable", python)
    with closing(PlannerProcess()) as planner, pytest.raises(PlanningError, match=cause):
        planner.advise(TABLE).result()

"""The command that runs the benchmarks. Their figures are not tested."""

import sys

import pytest

from benchmarks import __main__ as runner
from benchmarks.figures import interval


def test_the_command_knows_every_benchmark():
    files = (runner.ROOT / "benchmarks").glob("[a-z]*.py")
    runnable = {path.stem for path in files if "\ndef main(" in path.read_text("utf-8")}
    assert runnable == {*runner.QUICK, *runner.SLOW}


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

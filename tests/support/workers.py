"""Watches the processes that think."""

import os
import signal
import sys
import time

import psutil


def eventually(condition, at_most=60.0):
    """On the wall's clock, as a worker is. Returns what the condition did."""
    deadline = time.monotonic() + at_most
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def think(player):
    """Frames go on, with no time in them, until the worker has answered."""

    def has_answered():
        player.frame(seconds=1e-9)
        state = player.game.bar.state
        return not (state.computer.is_thinking or state.coach.is_thinking)

    eventually(has_answered)


def kill(planner):
    at_once = signal.SIGTERM if sys.platform == "win32" else signal.SIGKILL
    os.kill(worker := eventually(lambda: planner.worker_id), at_once)
    return worker


def doom_new_workers(monkeypatch):
    """Python starts, refuses this setting and stops."""
    monkeypatch.setenv("PYTHONHASHSEED", "no number")


def is_running(worker):
    """An orphan that nobody has collected is not."""
    try:
        return psutil.Process(worker).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False

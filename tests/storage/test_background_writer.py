"""The thread that writes the saves and the settings."""

import threading
from contextlib import closing
from pathlib import Path

import pytest

from billiards_vr.storage.background_writer import BackgroundWriter
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.settings.values import Settings
from billiards_vr.storage.settings.writer import SettingsWriter
from tests.support.workers import eventually

A, B = Path("a"), Path("b")


@pytest.fixture
def writer(tmp_path):
    return BackgroundWriter(tmp_path, "Failed.", "Recovered.")


def failing(*causes):
    """A write that fails with each cause in turn, and then works."""
    left = list(causes)

    def write():
        if left:
            raise OSError(5, left.pop(0))
        return "Written."

    return write


def test_a_slow_write_holds_up_later_writes_and_not_the_caller(writer):
    may_finish = threading.Event()
    with closing(writer):
        writer.save(A, lambda: "first" if may_finish.wait(10) else "never released")
        writer.try_once(B, lambda: "second", "Dropped.")
        may_finish.set()
    assert list(writer.messages) == ["first", "second"]


def test_a_failed_save_is_tried_until_it_works_and_each_new_cause_is_told_once(writer):
    with closing(writer):
        writer.save(A, failing("full", "full", "locked"))
        writer.save(B, failing())
        writer.save(B, lambda: None)
    told = ["Failed. a: full", "Written.", "Failed. a: locked", "Written.", "Recovered."]
    assert (list(writer.messages), writer.is_failing) == (told, False)


def test_a_failed_save_never_overwrites_a_later_one(writer):
    with closing(writer):
        writer.save(A, failing("full"))
        writer.save(A, lambda: "Newer.")
    assert list(writer.messages) == ["Failed. a: full", "Newer.", "Recovered."]


def test_a_write_that_is_tried_once_is_dropped_when_it_fails(writer):
    with closing(writer):
        writer.try_once(A, failing("full"), "Dropped.")
    assert (list(writer.messages), writer.is_failing) == (["Dropped. a: full"], False)


def test_an_unexpected_error_in_saving_the_settings_leaves_a_log(tmp_path, monkeypatch):
    monkeypatch.setattr("billiards_vr.storage.settings.writer.save_settings", lambda *_: 1 / 0)
    changed = Settings(seated=True)
    with closing(SettingsWriter(tmp_path / "settings.toml", Settings())) as writer:
        message = eventually(lambda: writer.keep(changed))
    [log] = data_folder().glob("errors/*.log")
    assert message.startswith("The settings were not saved. There was an unexpected error (Zero")
    assert str(log) in message

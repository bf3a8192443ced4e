import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from billiards_vr.model.options import Options
from billiards_vr.storage.files import UnusableFileError
from billiards_vr.storage.settings.file import load_settings, save_settings
from billiards_vr.storage.settings.values import RANGES, Settings, Skill
from billiards_vr.storage.settings.writer import SettingsWriter
from tests.support.disks import full_disk

DEFAULTS = Settings()
SEATED = DEFAULTS.changed(seated=True)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_with_no_file_the_defaults_are_used_and_nothing_is_said_or_written(path):
    assert load_settings(path) == (DEFAULTS, None)
    assert not path.exists()


def test_only_a_pool_table_is_remembered(path):
    path.parent.mkdir(exist_ok=True)
    path.write_text('table = "snooker"')
    assert "table: must be a pool table (7ft, 8ft, 9ft), not snooker" in load_settings(path)[1]


def test_the_stored_sample_of_format_1_opens_whole():
    settings, trouble = load_settings(Path(__file__).with_name("format-1.toml"))
    assert trouble is None
    stored = {
        "format": 1,
        "mouse_sensitivity": 1.5,
        "full_screen": True,
        "render_scale": 1.2,
        "smooth_movement": True,
        "snap_turn": 45,
        "seated": True,
        "left_handed": True,
        "eye_height": 1.8,
        "table_raise": -0.1,
        "guide": "full-paths",
        "players": ("Ann", "Zoë"),
        "plays_the_computer": True,
        "level": "strong",
        "race": 3,
        "quality": "low",
        "volume": 0.5,
        "ambience": 0.2,
        "learned": ("grab", "move-the-world"),
    }
    not_in_the_sample = {
        "shooting": "pull-back",
        "invert_y": False,
        "field_of_view": 83,
        "keys": {},
        "look": "student",
        "voice_volume": 1.0,
        "third_player": "Player 3",
        "straight_pool_points": 100,
        "three_cushion_points": 15,
        "smooth_turning": False,
        "table": "9ft",
        "aiming": "planted-bridge",
        "one_handed": False,
        "grip_length": 1.1,
        "cue_smoothing": 1.0,
        "cue_adapter": False,
        "adapter_turn": 0.0,
        "adapter_tilt": 0.0,
        "exact_figures": "off",
        "first_break": "player-1",
        "cloth_speed": "usual",
        "cloth_colour": "green",
        "keep_frame_rate": True,
        **{name: False for name in vars(Options()) if name != "play_to"},
    }
    assert settings.model_dump() == stored | not_in_the_sample


@given(
    st.lists(
        st.tuples(
            st.sampled_from([*RANGES, "seated", "full_screen", "quality"]), st.integers(-60, 60)
        )
    ),
    st.lists(st.sampled_from(Skill), unique=True),
)
def test_whatever_the_menu_can_set_is_read_back(tmp_path_factory, changes, learned):
    path = tmp_path_factory.mktemp("new") / "a folder" / "settings.toml"
    settings = DEFAULTS.changed(learned=tuple(learned))
    for name, steps in changes:
        settings = settings.adjusted(name, steps)
    assert save_settings(path, DEFAULTS, settings) is None
    assert load_settings(path) == (settings, None)
    assert path.read_text().startswith("format = 1\n")


def test_saving_keeps_comments_spellings_and_edits_made_meanwhile(path):
    path.write_bytes("\ufeff# mine\r\nSeated = false # for now\r\nsnap-turn = 90\r\n".encode())
    save_settings(path, DEFAULTS, SEATED)
    assert path.read_text().startswith("# mine\nSeated = true # for now\nsnap-turn = 90\n")
    assert load_settings(path) == (SEATED.changed(snap_turn=90), None)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (b"seated = tr", "not valid TOML"),
        (b"\0" * 40, "not a text file"),
        (b"seatd = true", "did you mean 'seated'"),
        (b"render_scale = 40", "render_scale: must be at most 2"),
        (b"learned = 'grab'", "learned: must be a list of names"),
    ],
)
def test_a_damaged_file_is_set_aside_and_never_overwritten(path, damage, cause):
    for number in (1, 2):
        path.write_bytes(damage + b" " * number)
        settings, trouble = load_settings(path)
        assert (settings, cause in trouble, f"damaged-{number}" in trouble) == (
            DEFAULTS,
            True,
            True,
        )
    path.write_bytes(damage + b"   ")
    assert "damaged-3" in save_settings(path, DEFAULTS, SEATED)
    kept = [aside.read_bytes() for aside in sorted(path.parent.glob("*damaged*"))]
    assert kept == [damage + b" " * number for number in (1, 2, 3)]
    assert load_settings(path) == (SEATED, None)


def test_a_newer_games_file_is_left_as_it_is(path):
    path.write_text("format = 2\nvolume = 3")
    assert "newer" in load_settings(path)[1]
    with pytest.raises(UnusableFileError, match="newer"):
        save_settings(path, DEFAULTS, SEATED)
    assert [file.read_text() for file in path.parent.iterdir()] == ["format = 2\nvolume = 3"]


def test_a_write_that_fails_leaves_the_old_file_and_says_why(path):
    path.write_text("snap_turn = 90")
    with full_disk(), pytest.raises(UnusableFileError, match="No space left"):
        save_settings(path, DEFAULTS, SEATED)
    assert [file.read_text() for file in path.parent.iterdir()] == ["snap_turn = 90"]


def test_a_writer_that_dies_before_it_finishes_leaves_the_old_file(path):
    path.write_text("snap_turn = 90")
    code = """
import os, pathlib, sys
from billiards_vr.storage.settings.file import Settings, save_settings
os.fsync = lambda _: os._exit(9)
save_settings(pathlib.Path(sys.argv[1]), Settings(), Settings(seated=True))
"""
    assert subprocess.run([sys.executable, "-c", code, path]).returncode == 9
    assert path.read_text() == "snap_turn = 90"


def test_the_writer_saves_the_last_change_before_it_closes(path):
    with closing(SettingsWriter(path, DEFAULTS)) as writer:
        for settings in (SEATED, SEATED.changed(snap_turn=60)):
            writer.keep(settings)
    assert load_settings(path)[0] == SEATED.changed(snap_turn=60)


def test_the_writer_tells_of_the_same_trouble_only_once(path):
    path.write_text("a file, where a folder should be")
    with closing(SettingsWriter(path / "settings.toml", DEFAULTS)) as writer:
        changes = [DEFAULTS.adjusted("snap_turn", steps) for steps in range(30)]
        told = [writer.keep(settings) for settings in changes]
    told += iter(lambda: writer.keep(changes[-1]), None)  # those that came as it closed
    assert ["not saved" in line for line in told if line] == [True]


def test_a_cause_that_asks_a_question_gets_no_full_stop(path):
    path.write_text('exact_figures = "mph."', "utf-8")
    assert "did you mean 'mph'? It is kept as" in load_settings(path)[1]

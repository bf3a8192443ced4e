"""The part of the downloads' launchers that is in Python."""

import subprocess
import sys

import pytest

from release.launcher.fast_card import variables_for_the_fast_card
from release.launcher.start import forget_other_pythons
from release.project import ROOT
from tests.support.commands import assert_refused, environment

NVIDIA = {"__NV_PRIME_RENDER_OFFLOAD": "1", "__GLX_VENDOR_LIBRARY_NAME": "nvidia"}
DESKTOP = {"DISPLAY": ":0"}


def machine(folder, drivers, screen="eDP"):
    """As /sys/class/drm shows it. The first card is the one that the machine starts on."""
    for number, driver in enumerate(drivers):
        (device := folder / f"card{number}/device").mkdir(parents=True)
        (device / "driver").symlink_to(folder / "drivers" / driver)
        (device / "boot_vga").write_text(f"{int(number == 0)}\n")
    (folder / f"card0-{screen}-1").mkdir()
    return folder


@pytest.mark.linux
@pytest.mark.parametrize(
    ("drivers", "screen", "asked"),
    [
        (["i915", "nvidia"], "eDP", NVIDIA),
        (["amdgpu", "nvidia"], "eDP", NVIDIA),
        (["xe", "amdgpu"], "eDP", {"DRI_PRIME": "1"}),
        (["i915"], "eDP", {}),
        (["i915", "nouveau"], "eDP", {}),
        (["nvidia", "i915"], "eDP", {}),
        (["amdgpu", "i915"], "eDP", {}),
        (["amdgpu", "amdgpu"], "eDP", {}),
        (["amdgpu", "nvidia"], "DP", {}),
    ],
)
def test_only_a_laptop_on_its_slower_card_asks_for_the_other(drivers, screen, asked, tmp_path):
    assert variables_for_the_fast_card(DESKTOP, machine(tmp_path, drivers, screen)) == asked


@pytest.mark.linux
@pytest.mark.parametrize(
    "variables",
    [{"DRI_PRIME": "0"}, {"__GLX_VENDOR_LIBRARY_NAME": "mesa"}, {"DISPLAY": "localhost:10"}],
)
def test_a_players_own_choice_of_card_or_a_distant_screen_is_left_alone(variables, tmp_path):
    laptop = machine(tmp_path, ["i915", "nvidia"])
    assert variables_for_the_fast_card(DESKTOP | variables, laptop) == {}


def test_the_worker_inherits_nothing_of_another_python():
    variables = {"PYTHONHOME": "a", "PYTHONPATH": "b", "__PYVENV_LAUNCHER__": "c", "HOME": "d"}
    forget_other_pythons(variables)
    assert variables == {"HOME": "d", "PYTHONNOUSERSITE": "1"}


def launch(folder, *arguments, **variables):
    """With no terminal. Returns how it ended, and what a stand-in for GNOME's box was given."""
    (box := folder / "zenity").write_text('#!/bin/sh\necho "$@" > "$0.txt"\n')
    box.chmod(0o755)
    done = subprocess.run(
        [sys.executable, "-m", "release.launcher", *arguments],
        cwd=ROOT,
        env=environment(PATH=str(folder), DISPLAY="none", **variables),
        input="",
        capture_output=True,
        text=True,
        timeout=120,
    )
    shown = box.with_suffix(".txt")
    return done, shown.read_text() if shown.exists() else None


@pytest.mark.linux
def test_after_a_double_click_a_fatal_message_is_in_a_box(tmp_path):
    done, shown = launch(tmp_path)
    assert_refused(done, "no display")
    assert "--text=No display" in shown


@pytest.mark.linux
def test_a_command_in_a_script_never_waits_on_a_box(tmp_path):
    done, shown = launch(tmp_path, "simulate", "lost.toml")
    assert_refused(done, "lost.toml")
    assert shown is None


@pytest.mark.linux
@pytest.mark.parametrize(
    ("fault", "status", "words"),
    [
        ("raise OSError('it is gone')", 1, "cannot be loaded (OSError: it is gone)"),
        ("import faulthandler; faulthandler._sigsegv()", 139, "crashed (Segmentation fault)"),
    ],
)
def test_a_damaged_library_or_a_crash_is_in_a_box(fault, status, words, tmp_path):
    (tmp_path / "pydantic.py").write_text(fault)
    done, shown = launch(tmp_path, PYTHONPATH=str(tmp_path))
    assert (done.returncode, words in shown) == (status, True)

"""A key that is held is pressed once, however each system reports its repeats."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import ButtonEvent

from billiards_vr.input.keys import Keys
from billiards_vr.input.repeats import HeldKeys
from billiards_vr.model.frames import Command
from tests.support.commands import environment

COMMANDS = {"escape": Command.MENU, "h": Command.HELP, "space": Command.SHOOT, "c": Command.CUE}
PRESS = (ButtonEvent.T_down, ButtonEvent.T_raw_down)
RELEASE = (ButtonEvent.T_up, ButtonEvent.T_raw_up)
REPEATS = {"X11": PRESS, "Windows and macOS": (ButtonEvent.T_down,)}


def read(keys, kinds, name):
    keys.read([(kind, name) for kind in kinds], 0.03, is_typing=False)
    return list(keys.commands)


@pytest.mark.parametrize("system", REPEATS)
@given(st.lists(st.tuples(st.sampled_from(sorted(COMMANDS)), st.integers(0, 30), st.booleans())))
def test_each_press_is_one_command_though_another_reader_takes_over(system, presses):
    held, heard = HeldKeys(), []
    keys = Keys(held)
    for name, repeats, is_handed_over in presses:
        heard += read(keys, PRESS, name)
        keys = Keys(held) if is_handed_over else keys
        for _ in range(repeats):
            heard += read(keys, REPEATS[system], name)
        heard += read(keys, RELEASE, name)
    assert heard == [COMMANDS[name] for name, *_ in presses]


def test_a_key_that_came_up_in_another_window_can_be_pressed_again():
    keys = Keys(held := HeldKeys())
    held.note_focus(True)
    read(keys, PRESS, "escape")
    assert held.note_focus(False)
    assert read(keys, PRESS, "escape") == [Command.MENU]


def test_a_key_that_was_down_when_the_focus_came_is_no_press():
    assert read(Keys(), (ButtonEvent.T_resume_down, ButtonEvent.T_down), "escape") == []


def test_a_held_backspace_goes_on_erasing():
    keys = Keys()
    keys.read([(ButtonEvent.T_down, "backspace"), (ButtonEvent.T_keystroke, "\b")] * 3, 0.1, True)
    assert keys.typed == "\b\b\b"


HANDING_OVER = """
import subprocess, time
from billiards_vr.input import desktop, keys
from billiards_vr.input.repeats import HeldKeys
from billiards_vr.storage.settings.values import Quality
from billiards_vr.view.display import open_window
from tests.support.game import new_game

def button_events(window, read=keys.button_events):
    events = read(window)
    raw.extend(events)
    return events

def count(is_pressed):
    raw.clear()
    presses, deadline = 0, time.monotonic() + 30
    while raw.count((keys.ButtonEvent.T_down, "escape")) < 3:
        assert time.monotonic() < deadline, "the key does not repeat"
        display.draw()
        presses += bool(is_pressed())
    print(presses)

raw, held, game = [], HeldKeys(), new_game()
keys.button_events = desktop.button_events = button_events
with open_window((640, 360), Quality.LOW) as display:
    window = display.window
    subprocess.run("xdotool mousemove 640 360 keydown Escape".split(), check=True)
    count(lambda: keys.was_escape_pressed(window, held))
    desk = desktop.Desktop(window, held)
    count(lambda: desk.poll(0.01, game.state).commands)
    subprocess.run("xdotool keyup Escape sleep 0.05".split(), check=True)
    display.draw()
    desk.poll(0.01, game.state)
    subprocess.run("xdotool keydown Escape".split(), check=True)
    count(lambda: desk.poll(0.01, game.state).commands)
    print(window.get_properties().cursor_hidden)
    desk.close()
    count(lambda: keys.was_escape_pressed(window, held))
    print(window.get_properties().cursor_hidden)
"""


def test_in_a_real_window_a_held_escape_is_one_press_from_loop_to_loop(x_display):
    command = [sys.executable, "-c", HANDING_OVER]
    said = subprocess.check_output(command, env=environment(DISPLAY=x_display), timeout=120)
    assert said.decode().split() == ["1", "0", "1", "True", "0", "False"]

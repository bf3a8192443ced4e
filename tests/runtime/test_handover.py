"""One game moves between the window and a headset that comes and goes."""

import sys

import pytest
from panda3d.core import KeyboardButton

from billiards_vr import cli
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.ui.actions import Button, Page
from tests.headset.visitor import play
from tests.runtime.scripted import State
from tests.runtime.window import the_window

A_WHILE = 25  # frames, in which the game looks for a headset several times


def is_offered(game):
    return "Play in the headset" in [cell.words for cell, _ in game.panel(Page.MAIN).cells()]


def moves_in(me):
    yield from me.until(lambda: me.game.player.in_headset)
    pictures = me.runtime.script.pictures
    yield from me.frames(3)
    assert me.runtime.script.pictures > pictures
    assert not is_offered(me.game)


def stays_at_the_desk(me):
    yield from me.until(lambda: not me.game.player.in_headset)
    pictures = me.runtime.script.pictures
    for _ in range(A_WHILE):
        assert not me.game.player.in_headset
        yield
    assert me.runtime.script.pictures == pictures


def asks_in_the_menu(me):
    assert is_offered(me.game)
    me.game.client.controls.handle_command(Command.MENU)
    me.game.client.controls.handle_action(Button.USE_THE_HEADSET)
    yield from moves_in(me)


@pytest.mark.parametrize(
    ("lack", "cause"),
    [("is_up", "no OpenXR runtime is available"), ("has_headset", "Scripted has no headset")],
)
def test_a_headset_that_comes_later_takes_the_game_once_it_is_put_on(runtime, said, lack, cause):
    script = runtime.script
    setattr(script, lack, False)
    script.is_worn = False

    def player(me):
        yield from stays_at_the_desk(me)
        assert not is_offered(me.game)
        assert (script.connections > 1) == (lack == "is_up")  # one that is made is kept
        game, place = me.game, me.game.player.head.position
        setattr(script, lack, True)
        yield from me.until(lambda: script.state == State.VISIBLE)
        yield from stays_at_the_desk(me)
        script.is_worn = True
        yield from moves_in(me)
        assert me.game is game
        assert game.player.head.position == pytest.approx(place, abs=1e-3)
        yield from me.sink(3)

    assert play(runtime, player) == 0
    assert said() == [f"playing on the desktop: {cause}"]


@pytest.mark.parametrize("name", [b"Scripted", b"VirtualDesktopXR"])
def test_after_the_link_drops_the_same_game_moves_back_in(runtime, said, name):
    script = runtime.script
    script.name = name

    def player(me):
        yield from me.act()
        yield from me.sink(12)
        for _ in range(2):
            yield from me.grab(3)
            script.has_headset, me.body.right.trigger = False, 0.0
            yield from stays_at_the_desk(me)
            assert (len(me.game.player.balls), me.game.match.state.held) == (15, {})
            script.has_headset = True
            runtime.send()
            yield from moves_in(me)
        yield from me.sink(3)
        assert {Ball("3"), Ball("12")}.isdisjoint(me.game.player.balls)

    assert play(runtime, player, "--vr") == 0
    assert (said(), script.sessions) == ([], 3)


@pytest.mark.parametrize("is_found_by_waiting", [False, True])
def test_a_session_that_is_lost_while_the_headset_stays_is_made_again(
    runtime, said, monkeypatch, is_found_by_waiting
):
    import xr

    def wait_frame(session, real=xr.wait_frame):
        monkeypatch.setattr(xr, "wait_frame", real)
        runtime.script.loses_the_session = True
        return real(session)

    def player(me):
        yield from me.act()
        if is_found_by_waiting:
            monkeypatch.setattr(xr, "wait_frame", wait_frame)
        else:
            runtime.script.loses_the_session = True
        yield from me.until(lambda: not me.game.player.in_headset)
        assert me.game.notice.startswith("The headset has gone")
        yield from moves_in(me)

    assert play(runtime, player) == 0
    assert (said(), runtime.script.sessions) == ([], 2)


@pytest.fixture
def vdxr(runtime, monkeypatch):
    monkeypatch.setattr("billiards_vr.input.openxr.session._LONGEST_BLANK", 0.1)
    runtime.script.name = b"VirtualDesktopXR"
    return runtime.script


@pytest.mark.parametrize("sign", ["loses_the_session", "is_stuck"])
def test_a_quit_in_virtual_desktop_is_a_quiet_handover_that_is_not_undone(
    runtime, vdxr, said, sign
):
    def player(me):
        yield from me.act()
        setattr(vdxr, sign, True)
        yield from me.until(lambda: not me.game.player.in_headset)
        assert me.game.notice == "Playing on the desktop. The menu goes back to the headset."
        yield from stays_at_the_desk(me)
        assert vdxr.sessions == 1
        yield from asks_in_the_menu(me)

    assert play(runtime, player, "--vr") == 0
    assert said() == []


def test_virtual_desktop_takes_the_game_back_after_its_desktop_or_a_silent_drop(
    runtime, vdxr, said
):
    def player(me):
        yield from me.act()
        vdxr.is_hidden = True
        yield from stays_at_the_desk(me)
        vdxr.is_hidden = False
        yield from moves_in(me)
        assert vdxr.sessions == 1
        vdxr.is_stuck, vdxr.is_worn = True, False
        yield from stays_at_the_desk(me)
        vdxr.is_worn = True
        yield from moves_in(me)

    assert play(runtime, player, "--vr") == 0
    assert (said(), vdxr.sessions) == ([], 2)


def test_a_quit_from_the_runtimes_menu_ends_the_game_quietly(runtime, said):
    def player(me):
        yield from me.act()
        runtime.script.asks_to_quit = me.is_leaving = True
        yield from me.frames(10)
        pytest.fail("the game went on")

    assert play(runtime, player) == 0
    assert said() == []


def test_a_runtime_that_quits_leaves_a_game_at_the_desk_alone(runtime, said):
    script = runtime.script
    script.has_headset = script.is_worn = False

    def player(me):
        script.has_headset = True
        yield from me.until(lambda: script.state == State.VISIBLE)
        script.asks_to_quit = script.is_worn = True
        yield from stays_at_the_desk(me)
        assert (script.sessions, script.state) == (1, State.NONE)
        yield from asks_in_the_menu(me)

    assert play(runtime, player) == 0
    assert len(said()) == 1


def test_escape_holds_until_the_headset_is_put_on_anew_or_asked_for(runtime, said):
    def escape(me):
        keyboard = the_window().get_input_device(0)
        for _ in range(6):  # held, and so repeating
            keyboard.button_down(KeyboardButton.escape())
            yield
        keyboard.button_up(KeyboardButton.escape())
        yield from stays_at_the_desk(me)
        assert me.game.menu.page is None

    def player(me):
        yield from me.act()
        yield from escape(me)
        runtime.script.is_worn = False
        yield from me.frames(2)
        runtime.script.is_worn = True
        yield from moves_in(me)
        yield from escape(me)
        yield from asks_in_the_menu(me)
        assert me.frame.seconds == pytest.approx(1 / 90)

    assert play(runtime, player) == 0
    assert (said(), runtime.script.sessions) == ([], 1)


def test_with_desktop_chosen_no_runtime_is_ever_asked(runtime):
    assert play(runtime, stays_at_the_desk, "--desktop") == 0
    assert runtime.script.connections == 0


def test_the_wrong_graphics_card_is_reported_once_with_its_fix(runtime, said):
    runtime.script.is_on_another_card = True
    fix = "High performance" if sys.platform == "win32" else "DRI_PRIME=1"
    assert cli.main(["--vr"]) == 2
    assert play(runtime, stays_at_the_desk) == 0
    refusal, report = said()
    for line in (refusal, report):
        assert "different graphics cards" in line
        assert fix in line


@pytest.mark.linux
def test_steamvr_which_cannot_be_disconnected_from_takes_the_game_again(runtime, said, monkeypatch):
    import xr

    from billiards_vr.input.openxr import runtime as adapter

    monkeypatch.setattr(adapter, "_undestroyed", [])
    runtime.script.name = b"SteamVR/OpenXR"

    def player(me):
        yield from me.act()
        runtime.script.has_headset = False
        yield from stays_at_the_desk(me)
        runtime.script.has_headset = True
        yield from moves_in(me)

    try:
        assert play(runtime, player) == 0
    finally:
        xr.destroy_instance(adapter._undestroyed.pop()[0])
    assert (said(), runtime.script.connections) == ([], 1)


@pytest.mark.windows  # Xvfb's GLX has no swap control
def test_the_window_waits_for_the_monitor_only_at_the_desk(runtime):
    from OpenGL.WGL.EXT.swap_control import wglGetSwapIntervalEXT

    def player(me):
        yield from me.act()
        assert wglGetSwapIntervalEXT() == 0
        runtime.script.has_headset = False
        yield from stays_at_the_desk(me)
        assert wglGetSwapIntervalEXT() == 1

    assert play(runtime, player) == 0

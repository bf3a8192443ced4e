"""What happens as a real runtime starts, takes the focus away, recentres and dies."""

import ctypes
import math
import os
import re
import subprocess
from functools import partial

import pytest
from PIL import ImageGrab

from billiards_vr import cli
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.frames import Command, Tracking
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.storage.settings.file import settings_path
from tests.headset.monado import SILENT, Monado
from tests.headset.visitor import play
from tests.support import pictures
from tests.support.commands import COMMAND
from tests.support.xserver import ask_to_close

WINDOW = (1010, 20, 2290, 740)


def window():
    return ImageGrab.grab(WINDOW, xdisplay=os.environ["DISPLAY"]).convert("RGB")


def spy(monkeypatch, *names):
    """Notes the calls that are made, and lets them through."""
    import xr

    calls = []

    def noted(name, real, *arguments):
        calls.append((name, arguments))
        return real(*arguments)

    for name in names:
        monkeypatch.setattr(xr, name, partial(noted, name, getattr(xr, name)))
    return calls


def without_stage_space(monkeypatch):
    import xr

    real, stage = xr.enumerate_reference_spaces, xr.ReferenceSpaceType.STAGE
    monkeypatch.setattr(
        xr, "enumerate_reference_spaces", lambda session: [k for k in real(session) if k != stage]
    )


def without_the_call_for_many_spaces(monkeypatch):
    import xr

    def extensions(real=xr.enumerate_instance_extension_properties):
        return [each for each in real() if each.extension_name != b"XR_KHR_locate_spaces"]

    monkeypatch.setattr(xr, "enumerate_instance_extension_properties", extensions)


def with_a_stage_that_is_never_found(monkeypatch):
    import xr

    stages, create, locate = [], xr.create_reference_space, xr.raw_functions.xrLocateSpace

    def noting(session, wanted):
        space = create(session, wanted)
        if wanted.reference_space_type == xr.ReferenceSpaceType.STAGE:
            stages.append(space)
        return space

    def failing(space, base, time, answer):
        result = locate(space, base, time, answer)
        if base is stages[0]:
            answer.location_flags = 0
        return result

    def finding(instance, name, real=xr.get_instance_proc_addr):
        if name != "xrLocateSpacesKHR":
            return real(instance, name)
        locate_many = ctypes.cast(real(instance, name), xr.PFN_xrLocateSpacesKHR)

        def failing_for_many(session, which, answer):
            result = locate_many(session, which, answer)
            if bytes(which.contents.base_space) == bytes(stages[0]):
                for location in answer.contents.locations:
                    location.location_flags = 0
            return result

        return xr.PFN_xrLocateSpacesKHR(failing_for_many)

    monkeypatch.setattr(xr, "create_reference_space", noting)
    monkeypatch.setattr(xr.raw_functions, "xrLocateSpace", failing)
    monkeypatch.setattr(xr, "get_instance_proc_addr", finding)


def with_such_a_stage_and_a_call_for_each_space(monkeypatch):
    without_the_call_for_many_spaces(monkeypatch)
    with_a_stage_that_is_never_found(monkeypatch)


@pytest.mark.parametrize("has_the_call", [True, False])
@pytest.mark.parametrize(("off", "on"), [("left", "right"), ("right", "left")])
def test_a_controller_that_is_off_hides_neither_the_head_nor_the_other_hand(
    monado, output, monkeypatch, has_the_call, off, on
):
    import xr

    if not has_the_call:
        without_the_call_for_many_spaces(monkeypatch)
    singles, locate = [], xr.raw_functions.xrLocateSpace
    monkeypatch.setattr(
        xr.raw_functions, "xrLocateSpace", lambda *call: singles.append(call) or locate(*call)
    )

    def script(me):
        yield from me.act()
        getattr(me.body, off).is_tracked = False
        yield from me.act()
        hand, me.body.head = getattr(me.body, on), Pose(Vec3(0.1, 0.2, 1.5))
        hand.pose, hand.velocity = Pose(Vec3(0.4, 0.1, 1.2)), Vec3(0.5, 0.0, -0.25)
        yield from me.act()
        assert getattr(me.frame, off) is None
        assert me.frame.head.position == pytest.approx(me.body.head.position, abs=1e-3)
        assert getattr(me.frame, on).pose.position == pytest.approx(hand.pose.position, abs=1e-3)
        assert getattr(me.frame, on).velocity == pytest.approx(hand.velocity, abs=1e-3)

    assert play(monado, script, "--vr") == 0
    assert bool(singles) != has_the_call
    assert output() == SILENT


def test_errors_that_a_runtime_leaves_in_opengl_stop_nothing(monado, output, monkeypatch):
    import xr

    def end_frame_badly(*arguments, real=xr.end_frame):
        real(*arguments)
        ctypes.CDLL("libGL.so.1").glEnable(0)

    def script(me):
        yield from me.frames(40)
        yield from me.sink(3)
        assert pictures.read_score((yield from me.eyes())[0]) == (6, 7)

    monkeypatch.setattr(xr, "end_frame", end_frame_badly)
    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_the_validation_layer_would_complain(monado, output):
    import xr

    from billiards_vr.input.openxr import find_runtime

    runtime = find_runtime()
    with pytest.raises(xr.exception.XrException):
        xr.get_system(runtime.instance, xr.SystemGetInfo(type=xr.StructureType.VIEW))
    runtime.close()
    assert output()[0][0].startswith("VALID_ERROR")


@pytest.mark.parametrize("closes_the_window", [False, True])
def test_a_clean_exit_ends_the_session_before_destroying_it(
    monado, output, monkeypatch, closes_the_window
):
    def script(me):
        yield from me.act()
        if closes_the_window:
            ask_to_close(os.environ["DISPLAY"])
            me.is_leaving = True
            yield from me.frames(30)
            pytest.fail("the game went on")

    names = ["begin_session", "request_exit_session", "end_session"]
    names += ["destroy_swapchain", "destroy_swapchain", "destroy_session", "destroy_instance"]
    calls = spy(monkeypatch, *set(names))
    assert play(monado, script) == 0
    assert [name for name, _ in calls] == names
    assert output() == SILENT


def test_the_window_mirrors_an_eye_with_no_third_pass_over_the_scene(monado, output):
    from panda3d.core import GraphicsEngine

    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text('quality = "high"')

    def script(me):
        yield from me.act()
        yield from me.until(lambda: not me.game.player.darkness)
        yield from me.frames(3)
        assert pictures.read_score(window()) == (7, 7)
        scenes = [
            (region.camera.get_top().name, output.get_fb_properties().multisamples)
            for output in GraphicsEngine.get_global_ptr().windows
            for region in output.active_display_regions
            if not region.camera.is_empty()
        ]
        assert [samples for name, samples in scenes if name == "bar"] == [4, 4]

    assert play(monado, script) == 0
    assert output() == SILENT


def test_if_the_runtime_dies_the_same_game_goes_on_in_the_window(monado, output):
    def script(me):
        yield from me.act()
        yield from me.sink(12)
        yield from me.grab(3)
        game, place = me.game, me.game.player.head.position
        me.runtime.kill()
        yield from me.until(lambda: me.frame.tracking is Tracking.NONE)
        yield from me.frames(3)
        assert me.game is game
        assert me.game.player.head.position == pytest.approx(place, abs=1e-3)
        assert "Playing on the desktop" in game.notice
        assert pictures.read_score(window()) == (7, 6)
        assert (len(game.player.balls), game.match.state.held) == (15, {})

        subprocess.run(["xdotool", "keydown", "w"], check=True)
        yield from me.until(lambda: game.player.head.position.y > place.y + 0.3)
        subprocess.run(["xdotool", "keyup", "w"], check=True)

    assert play(monado, script, "--vr") == 0
    complaints, errors = output()
    assert complaints == []
    assert len(re.findall("^billiards-vr: Playing on the desktop: .*runtime", errors, re.M)) == 1


def test_the_game_moves_into_a_headset_that_comes_late_and_again_when_it_comes_back(monado):
    monado.kill()

    def script(me):
        game = me.game
        for number, score in ((3, (6, 7)), (12, (6, 6))):
            assert not game.player.in_headset
            me.runtime = Monado()
            me.body = me.runtime.body
            try:
                yield from me.until(lambda: me.game.player.in_headset)
                yield from me.act()
                yield from me.sink(number)
                assert [pictures.read_score(eye) for eye in (yield from me.eyes())] == [score] * 2
            finally:
                me.runtime.kill()
            yield from me.until(lambda: not me.game.player.in_headset)
        assert me.game is game

    assert play(monado, script) == 0


def test_escape_in_the_window_leaves_the_headset(monado, output):
    def script(me):
        yield from me.act()
        subprocess.run(["xdotool", "key", "Escape"], check=True)
        yield from me.until(lambda: me.frame.tracking is Tracking.NONE)
        yield from me.frames(10)
        assert not me.game.player.in_headset

    assert play(monado, script) == 0
    assert output() == SILENT


def test_while_another_program_has_the_headset_the_game_pauses_and_draws_nothing(
    monado, output, monkeypatch, tmp_path
):
    calls = spy(monkeypatch, "end_frame")

    def script(me):
        yield from me.act()
        yield from me.grab(3)
        world = me.game.match.world
        other = subprocess.Popen([*COMMAND, "--vr"], stdout=subprocess.DEVNULL)
        try:
            yield from me.until(lambda: me.frame.is_paused and not calls[-1][1][1].layer_count)
            ticks, calls[:] = world.ticks, []
            yield from me.frames(10)
            assert world.ticks == ticks
            assert [info.layer_count for _, (_, info) in calls] == [0] * 10
        finally:
            other.kill()
            other.wait()
        yield from me.until(lambda: not me.frame.is_paused)
        yield from me.frames(3)
        assert world.ticks > ticks
        assert calls[-1][1][1].layer_count == 1
        assert set(me.game.match.state.held) == {"3"}

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


@pytest.mark.parametrize(
    "spoil",
    [
        without_stage_space,
        with_a_stage_that_is_never_found,
        with_such_a_stage_and_a_call_for_each_space,
    ],
)
def test_with_no_stage_the_eyes_are_at_the_height_that_is_set(monado, output, monkeypatch, spoil):
    spoil(monkeypatch)
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text("eye_height = 1.8")

    def script(me):
        yield from me.frames(3)
        assert me.frame.tracking is Tracking.HEAD
        assert me.game.player.head.position.z == pytest.approx(NINE_FOOT.floor + 1.8, abs=1e-3)
        me.body.head = Pose(Vec3(0.0, 0.0, 1.15))  # stooping by half a metre
        me.runtime.send()
        yield from me.until(
            lambda: abs(me.game.player.head.position.z - NINE_FOOT.floor - 1.3) < 1e-3
        )

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


@pytest.mark.parametrize("has_stage", [True, False])
def test_recentring_keeps_the_player_in_place_and_faces_them_to_the_table(
    monado, output, monkeypatch, has_stage
):
    if not has_stage:
        without_stage_space(monkeypatch)

    def script(me):
        yield from me.frames(3)
        start = me.game.player.head
        me.body.head = Pose(Vec3(0.5, 0.4, 1.65), Rotation.facing(2.0))
        me.runtime.send()
        yield from me.until(lambda: math.dist(me.game.player.head.position, start.position) > 0.6)
        x, y, z = me.game.player.head.position
        me.runtime.control("-c")
        yield from me.until(lambda: Command.RECENTRE in me.frame.commands)
        yield from me.frames(3)
        assert me.game.player.head.position == pytest.approx((x, y, z), abs=1e-3)
        assert me.game.player.head.heading == pytest.approx(math.atan2(-y, -x), abs=1e-3)

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_the_doctor_names_the_runtime_and_the_headset(monado, capfd):
    assert cli.main(["doctor"]) == 0
    report = capfd.readouterr().out
    assert re.search(r"^ok  OpenXR +Monado", report, re.M)
    assert re.search(
        r"^ok  Headset +Monado: Remote HMD, 480 x 540 .*accepted a frame", report, re.M
    )


def test_with_the_service_down_vr_says_to_start_it_and_a_plain_start_plays_on(monado, capfd):
    monado.kill()
    assert cli.main(["--vr"]) == 2
    [line] = capfd.readouterr().err.splitlines()
    assert "start SteamVR, Monado or WiVRn" in line
    assert play(monado, lambda me: me.frames(2)) == 0
    [line] = capfd.readouterr().err.splitlines()
    assert line.startswith("billiards-vr: playing on the desktop: ")

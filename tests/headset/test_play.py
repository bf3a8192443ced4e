"""Play in a headset, on a real runtime, with the Khronos validation layer on."""

import math

import numpy as np
import pytest
from PIL import Image

from billiards_vr.input.openxr import profiles
from billiards_vr.model.equipment import NINE_FOOT, POOL_BALLS
from billiards_vr.model.frames import FIRST_PITCH, ButtonNames, Pulse
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.storage.settings.file import read_settings, settings_path
from tests.headset.monado import SILENT, Monado
from tests.headset.visitor import play
from tests.support import pictures
from tests.support.commands import run
from tests.support.nine_foot import BALL_RADIUS, CUE

# In pixels. The compositor fits each eye's picture to Monado's own lens, which is 85° wide.
FOCAL = 240 / math.tan(math.radians(42.5))


def middle_of_the_glow(picture):
    xs, ys = pictures.glow(picture)
    assert len(xs) > 30
    return (xs.min() + xs.max() + 1) / 2, (ys.min() + ys.max() + 1) / 2


def test_a_two_handed_stroke_breaks_a_rack(sandbox, output, monkeypatch):
    import xr

    buzzes, buzz = [], xr.apply_haptic_feedback
    monkeypatch.setattr(
        xr, "apply_haptic_feedback", lambda *call: (buzz(*call), buzzes.append(call[1:]))
    )

    def script(me):
        yield from me.act()
        rack, right = me.game.match.world.places(), me.body.right
        yield from me.address(StrikeMove(aim=0.0, speed=1.0, elevation=4.0), gap=0.3)
        yield from me.until(lambda: me.game.player.cue.guide.lines)
        yield from me.pull(1.0, me.body.left)
        yield from me.frames(1)
        assert me.game.player.cue.held.is_locked

        # Software draws few frames a second, so the arm is long enough to swing through several.
        grip, way = me.game.player.hands[1].input.palm.position, me.game.player.cue.pose.forward
        me.frame_seconds = 0.12  # or the swing would depend on the machine
        for speed in (-1, -2, -2, -1, 0, 2, 5, 7, 7, 7, 7, 7):
            if not speed:  # a backswing that long may bump the furniture
                buzzes.clear()
            grip += way * (speed * me.frame_seconds)
            right.pose = Pose(me.in_stage(grip), right.pose.rotation)
            me.runtime.send()
            yield
        yield from me.until(lambda: me.strokes)
        me.frame_seconds = None
        yield from me.until(lambda: me.game.match.world.at_rest, at_most=90)

        [stroke] = me.strokes
        assert (stroke.side, stroke.top, stroke.elevation) == pytest.approx((0, 0, 4), abs=0.02)
        assert [vibration.amplitude for _, vibration in buzzes] == [1.0, 1.0]
        assert len({hand.subaction_path for hand, _ in buzzes}) == 2
        now = me.game.match.world.places()
        assert sum(math.dist(now.get(ball, (9, 9)), rack[ball]) > 0.1 for ball in rack) >= 10
        assert not me.game.match.state.turn.is_break

    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text('aiming = "locked-line"')
    monado = Monado(scale=25)
    try:
        assert play(monado, script, "--vr", "--rules", "eight-ball", "--seed", 1) == 0
    finally:
        monado.kill()
    assert output() == SILENT


def test_a_rack_is_played_to_a_win_and_a_reset(monado, output, monkeypatch):
    import xr

    buzzes, buzz = [], xr.apply_haptic_feedback
    monkeypatch.setattr(
        xr, "apply_haptic_feedback", lambda *call: (buzz(*call), buzzes.append(call[2].amplitude))
    )

    def script(me):
        yield from me.act()
        assert me.game.player.head.position == pytest.approx(
            (-0.7, -3.1, NINE_FOOT.floor + 1.65), abs=1e-3
        )
        for eye in (yield from me.eyes()):
            assert pictures.read_score(eye) == (7, 7)

        yield from me.teleport_to_the_table()
        assert (
            -NINE_FOOT.outer_half_size[1] - 0.5
            < me.game.player.head.position.y
            < -NINE_FOOT.outer_half_size[1]
        )
        yield from me.look_at(me.ball("cue"))
        assert [len(pictures.glow(eye)[0]) for eye in (yield from me.eyes())] == [0, 0]
        buzzes.clear()
        yield from me.reach(me.ball("cue") + Vec3(0.06, 0.0, 0.04))
        assert me.game.player.glowing == {CUE}
        assert all(len(pictures.glow(eye)[0]) > 30 for eye in (yield from me.eyes()))

        yield from me.sink(1)
        strengths = [
            pulse.value[0] for pulse in (Pulse.HOVER, Pulse.HOVER, Pulse.GRAB, Pulse.RELEASE)
        ]
        assert buzzes[:4] == pytest.approx(strengths)
        for number in range(2, 9):
            yield from me.sink(number, hand=me.body.left if number % 2 else me.body.right)
            yield from me.reach((0.0, -1.5, 0.3), me.body.left)
        ended = me.game.player.time - (10 - me.board.countdown)
        assert me.board.result == "solid win"
        yield from me.look_at((1.2, 2.7, -0.3))
        for eye in (yield from me.eyes()):
            assert pictures.read_score(eye) == (0, 7)

        yield from me.until(lambda: me.board.result is None)
        assert me.game.player.time - ended == pytest.approx(10, abs=0.5)
        assert set(me.game.player.balls) == set(POOL_BALLS)
        assert [pictures.read_score(eye) for eye in (yield from me.eyes())] == [(7, 7), (7, 7)]

    assert play(monado, script, "--seed", 1) == 0
    assert output() == SILENT


@pytest.mark.parametrize(
    "angles",
    [((-0.9, 0.9, 0.9, -0.9),) * 2, ((-0.95, 0.5, 0.6, -0.9), (-0.5, 0.95, 0.6, -0.9))],
    ids=["symmetric", "asymmetric"],
)
def test_each_eye_sees_a_ball_where_its_own_pose_puts_it(monado, output, angles):
    half = 0.035
    monado.body.eyes = tuple(zip((Pose(Vec3(y=half)), Pose(Vec3(y=-half))), angles, strict=True))

    def script(me):
        yield from me.act()
        yield from me.grab("cue")
        for ahead, left, up in ((0.5, 0.0, 0.0), (1.2, 0.3, 0.35)):
            wanted = me.game.player.head.place(Pose(Vec3(ahead, left, up))).position
            yield from me.reach(wanted + Vec3(z=0.05))
            assert me.ball("cue") == pytest.approx(wanted, abs=1e-3)
            for eye, offset in zip((yield from me.eyes()), (half, -half), strict=True):
                x, y = middle_of_the_glow(eye)
                assert x == pytest.approx(240 - FOCAL * (left - offset) / ahead, abs=1.5)
                assert y == pytest.approx(270 - FOCAL * up / ahead, abs=4)  # the hand hides its top

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_the_headset_shows_the_same_colours_as_the_desktop(monado, output, tmp_path):
    assert run("screenshot", tmp_path / "spawn.png").returncode == 0
    with Image.open(tmp_path / "spawn.png") as screenshot:
        desktop = screenshot.convert("RGB")
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text('quality = "high"')

    def colour(picture, focal, pitch, right, down):
        """The mean of a small patch, which the grain of a texture does not sway."""
        ahead = math.cos(pitch) - down * math.sin(pitch)
        down = down * math.cos(pitch) + math.sin(pitch)
        x, y = np.array(picture.size) / 2 + focal * np.array((right, down)) / ahead
        side = 0.02 * focal
        patch = picture.resize((1, 1), Image.BOX, (x - side, y - side, x + side, y + side))
        return patch.getpixel((0, 0))

    def script(me):
        me.body.left.is_tracked = me.body.right.is_tracked = False
        yield from me.act()
        for eye in (yield from me.eyes()):
            for right, down in ((0.1, 0.28), (-0.6, -0.16), (0.3, 0.42)):  # cloth, wall and wood
                seen = colour(eye, FOCAL, 0.0, right, down)
                wanted = colour(desktop, 720, FIRST_PITCH, right, down)
                assert seen == pytest.approx(wanted, abs=3)
                assert max(seen) > 30

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_the_arc_is_drawn_red_over_the_table_and_blue_where_it_can_land(monado, output):
    def script(me):
        yield from me.act()
        seen = []
        for heading, pitch in ((0.0, 0.1), (-0.4, -0.5)):
            me.body.right.pose = Pose(Vec3(0.35, -0.1, 1.35), Rotation.facing(heading, pitch))
            me.body.right.stick = (0.0, 1.0)
            yield from me.act()
            eye, _ = yield from me.eyes()
            colours = ((0xFF, 0x4A, 0x3A), (0x6E, 0xE0, 0xFF))
            seen.append([len(pictures.where(eye, colour)[0]) > 100 for colour in colours])
        assert seen == [[True, False], [False, True]]

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_a_throw_takes_the_velocity_that_the_runtime_measures(monado, output):
    def script(me):
        yield from me.act()
        yield from me.grab("cue")
        yield from me.reach((-0.8, 0.3, 0.15))
        me.body.right.velocity = me.game.player.walker.spot.inverse.rotation.apply(
            Vec3(1.5, 0.2, 0.0)
        )
        yield from me.pull(0.0)
        cue = me.game.match.world.bodies[CUE]
        assert (cue.vx, cue.vy, cue.vz) == pytest.approx((1.5, 0.2, 0.0), abs=1e-3)

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_a_controller_that_loses_tracking_mid_grab_never_flings_its_ball(monado, output):
    def script(me):
        yield from me.act()
        start = me.ball("cue")
        yield from me.grab("cue")
        me.body.right.velocity = Vec3(0.0, 6.0, 0.0)
        yield from me.reach((-0.3, 0.3, 0.2))
        held_at = me.ball("cue")
        me.body.right.is_tracked = False
        yield from me.act()
        assert (me.ball("cue"), set(me.game.match.state.held)) == (held_at, {CUE})
        yield from me.until(lambda: not me.game.match.state.held and me.game.match.world.at_rest)
        assert me.ball("cue") == pytest.approx((*start.plan, BALL_RADIUS), abs=1e-5)
        assert me.events == []

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_the_menu_changes_the_render_scale_and_quits_without_taking_the_headset_off(monado, output):
    def sharpness(eye):
        return np.square(np.diff(np.asarray(eye.convert("L"), float))).mean()

    def script(me):
        yield from me.act()
        yield from me.open_the_menu()
        yield from me.press("Settings")
        yield from me.press("Headset settings")
        before = sharpness((yield from me.eyes())[1])
        for _ in range(5):
            yield from me.press("\u2013", row="Render scale")
        assert 0.05 < sharpness((yield from me.eyes())[1]) / before < 0.7
        yield from me.press("Back")
        yield from me.press("Back")
        yield from me.press("Quit")
        assert me.game.menu.asks_to_quit

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT
    assert read_settings(settings_path())[0].render_scale == 0.5


@pytest.mark.parametrize(
    ("profile", "menu"), [("oculus/touch_controller", "B"), ("khr/simple_controller", "Menu")]
)
def test_other_controllers_sink_a_ball_too(monado, output, monkeypatch, profile, menu):
    """Monado's are Index controllers, which stand in for these when nothing else is suggested."""
    for path in list(profiles.PROFILES):
        if not path.endswith(profile):
            monkeypatch.delitem(profiles.PROFILES, path)

    def script(me):
        yield from me.act()
        yield from me.until(lambda: me.frame.right.names != ButtonNames())
        assert me.frame.right.names.menu == menu
        assert me.frame.left.names.menu in ("Y", "Menu")
        yield from me.sink(3)
        assert not me.frame.is_talk_held
        yield from me.open_the_menu()
        assert me.frame.is_talk_held

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_another_table_is_chosen_and_seen_without_leaving_the_headset(monado, output):
    def cloth_in_view(me):
        yield from me.look_at((0.0, 0.0, 0.0))
        red, green, blue = np.asarray((yield from me.eyes())[0], int).T[:3]
        return np.count_nonzero((green > 2 * red) & (green > blue) & (green > 90))

    def script(me):
        yield from me.act()
        place, before = me.place, (yield from cloth_in_view(me))
        yield from me.open_the_menu()
        for words in ("New game", "7 ft", "House rules"):
            yield from me.press(words)
        assert (me.game.match.state.table.name, me.place) == ("7ft", pytest.approx(place))
        assert 0.5 < (yield from cloth_in_view(me)) / before < 0.75  # its area is 0.64
        assert me.game.player.in_headset

    assert play(monado, script, "--vr") == 0
    assert output() == SILENT


def test_the_runtime_accepts_every_profiles_bindings(monado, output, monkeypatch):
    import xr

    accepted, suggest = [], xr.suggest_interaction_profile_bindings

    def watched(instance, suggestion):
        suggest(instance, suggestion)
        accepted.append(
            xr.path_to_string(instance, suggestion.interaction_profile).split("/", 2)[2]
        )

    monkeypatch.setattr(xr, "suggest_interaction_profile_bindings", watched)
    assert play(monado, lambda me: me.act(), "--vr") == 0
    assert sorted(accepted) == [
        "htc/vive_controller",
        "khr/simple_controller",
        "microsoft/motion_controller",
        "oculus/touch_controller",
        "valve/index_controller",
    ]
    assert output() == SILENT

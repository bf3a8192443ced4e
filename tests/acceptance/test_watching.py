"""Looking about, zooming, hurrying, and winding a replay."""

import math
import random
from contextlib import closing

import pytest

from billiards_vr.bar.requests import Hurry
from billiards_vr.model.equipment import NINE_FOOT, TABLES
from billiards_vr.model.frames import Command
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.player.cue.camera import AimCamera
from tests.acceptance.desk_cue import CUT, with_the_cue
from tests.support.arcade import DeskPlayer, HeadsetPlayer
from tests.support.game import Company
from tests.support.matches import COMPUTERS_TURN
from tests.support.nine_foot import BALL_RADIUS
from tests.support.player import Player
from tests.support.wearer import LEFT, RIGHT, Wearer
from tests.support.workers import think

ROLLING = f"{CUT}\n[[moves]]\nstrike = {{ aim = 2, speed = 2 }}"


def view(player):
    return player.game.state.viewpoint


def is_in_view(player, place):
    seen = view(player).eye.inverse.place(Pose(place)).position
    across, up = view(player).spread
    return abs(seen.y) < across * seen.x and abs(seen.z) < up * seen.x


def frames_until(person, is_done, **aim):
    for count in range(20_000):
        if is_done():
            return count
        person.frame(**aim)
    pytest.fail("it never ended")


def test_looking_about_and_zooming_leave_the_stroke_alone_and_the_view_comes_back():
    player = with_the_cue(CUT)
    player.wait(2)
    before, stroke = view(player), player.game.player.cue.address
    player.frame(mouse=(750.0, 100.0), is_looking=True)
    assert view(player).eye.heading == pytest.approx(before.eye.heading - math.pi / 2, abs=0.01)
    player.wait(2)
    assert view(player).eye.position == pytest.approx(before.eye.position, abs=1e-3)
    player.frame(power=20, is_looking=True)
    player.wait(2)
    assert before.spread[0] / view(player).spread[0] == pytest.approx(6, abs=0.01)
    assert is_in_view(player, player.ball(3))
    assert player.game.player.cue.address == stroke


def test_in_the_computers_turn_the_mouse_looks_and_the_wheel_zooms_on_the_cue_ball():
    player = with_the_cue(COMPUTERS_TURN)
    with closing(player.game.bar):
        player.wait(0.9)
        before = view(player)
        player.frame(mouse=(-500.0, 0.0), power=6)
        player.wait(0.9)
        turned = math.degrees(view(player).eye.heading - before.eye.heading) % 360
        assert turned == pytest.approx(60, abs=6)
        assert view(player).spread[0] < before.spread[0] / 3
        assert is_in_view(player, player.ball("cue"))


@pytest.mark.parametrize("is_inverted", [False, True])
def test_the_mouse_tilts_the_camera_as_set_but_never_from_overhead(is_inverted):
    player = with_the_cue(CUT, invert_y=is_inverted)
    player.wait(2)
    before = view(player)
    player.key(Command.OVERHEAD)
    player.frame(mouse=(0.0, -400.0))
    player.frame(mouse=(90.0, 400.0), power=3, is_looking=True)
    player.key(Command.OVERHEAD)
    player.wait(1)
    assert view(player).eye.position == pytest.approx(before.eye.position, abs=1e-4)
    assert view(player).spread == pytest.approx(before.spread, abs=1e-4)
    player.frame(mouse=(0.0, 100.0))
    assert (view(player).eye.position.z < before.eye.position.z) == is_inverted


def test_no_rail_ever_hides_the_middle_of_the_cue_ball():
    rng, (x, y) = random.Random(1), (half - BALL_RADIUS for half in NINE_FOOT.half_size)
    camera = AimCamera(Pose(), NINE_FOOT)
    for _ in range(300):
        ball = Vec3(*(h * rng.choice((1, -1, rng.uniform(-1, 1))) for h in (x, y)), BALL_RADIUS)
        camera.tilt(-2000)
        camera.look(rng.uniform(-900, 900), rng.choice((0, -2000)))
        aim = rng.choice((0, 90, rng.uniform(0, 360)))
        for seconds in (0.02, 5.0):
            camera.aim_along(aim, ball, ball, seconds)
            assert camera.eye.z > NINE_FOOT.rail_height
        for step in range(200):
            at = ball.toward(camera.eye, step / 1000)
            is_over_the_cloth = abs(at.x) < x + BALL_RADIUS and abs(at.y) < y + BALL_RADIUS
            assert is_over_the_cloth or at.z > NINE_FOOT.rail_height


def test_a_hurried_break_is_the_same_break_and_all_of_it_is_heard():
    ends, frames = [], []
    for is_hurrying in (False, True):
        player = with_the_cue('rules = "nine-ball"\nseed = 3')
        player.key(Command.SHOOT)
        world = player.game.match.world
        frames.append(frames_until(player, lambda w=world: w.at_rest, is_hurrying=is_hurrying))
        ends.append((world.places(), player.events, player.game.match.state.ruling))
    assert ends[0] == ends[1]
    assert 3 < frames[0] / frames[1] <= 4


def test_a_hurried_computer_plays_the_same_shot():
    ends, frames = [], []
    for is_hurrying in (False, True):
        player = Player(COMPUTERS_TURN)
        with closing(player.game.bar):
            match, ruling = player.game.match, player.game.match.state.ruling
            think(player)
            is_done = lambda m=match, r=ruling: m.state.ruling is not r  # noqa: E731
            frames.append(frames_until(player, is_done, is_hurrying=is_hurrying))
            ends.append((player.strokes, match.world.places()))
    assert (ends[0] == ends[1], frames[0] / frames[1] > 3) == (True, True)


def test_the_countdown_is_never_hurried():
    player = Player().walk_to_the_table()
    player.sink(8)
    before = player.game.match.state.countdown
    for _ in range(60):
        player.frame(is_hurrying=True)
    assert player.game.match.state.countdown == pytest.approx(before - 1, abs=0.02)


@pytest.mark.parametrize(("name", "seats"), [("go_fish", 2), ("bowling", 1)])
def test_a_hurried_screen_plays_the_same_game(name, seats):
    ends, frames = [], []
    for is_hurrying in (False, True):
        player = DeskPlayer(frame_rate=20).start(name, *["computer"] * seats)
        screen = player.screen
        is_done = lambda s=screen: s.revision >= 3  # noqa: E731
        frames.append(frames_until(player, is_done, is_hurrying=is_hurrying))
        ends.append(screen.saved())
    assert (ends[0] == ends[1], frames[0] / frames[1] > 3) == (True, True)


def pace(person):
    world = person.game.match.world
    before = world.time
    for _ in range(9):
        person.frame()
    return round((world.time - before) * 10)


def test_in_a_headset_a_trigger_hurries_if_it_is_pulled_during_the_wait():
    wearer = Wearer(f"{ROLLING}\nafter = 0.2")
    wearer.set(LEFT, trigger=1.0)
    wearer.wait(0.7)
    assert pace(wearer) == 1
    wearer.set(RIGHT, trigger=1.0)
    wearer.wait(0.35)
    assert pace(wearer) == 4
    wearer.set(RIGHT, trigger=0.0)
    assert pace(wearer) == 1


def test_in_company_the_table_hurries_only_for_all_who_are_watching_it():
    company = Company(ROLLING)
    ann, bob = (HeadsetPlayer(game=company.join(name)) for name in ("Ann", "Bob"))
    assert ann.game.player.link.submit(Hurry(table=True)) is None
    assert pace(ann) == 1
    bob.press("Go Fish")
    assert pace(ann) == 4
    bob.press("Leave the screen")
    assert pace(ann) == 1
    bob.game.player.link.submit(Hurry(table=True))
    assert pace(ann) == 4


def replaying():
    player = with_the_cue(CUT)
    player.shoot()
    player.key(Command.REPLAY)
    return player, player.game.player.replay


def test_a_replay_is_wound_by_keys_or_a_drag_and_a_click_stops_it():
    player, replay = replaying()
    end = player.game.match.world.places()
    player.frame(winding=1.0, seconds=1.0)
    player.wait(0.5)
    assert (replay.time, player.game.notice[:16]) == (1.5, "Replay: 1.50 of ")
    player.trigger = 1.0
    player.frame()
    player.frame(mouse=(-100.0, 0.0))
    assert player.game.player.balls == replay.trajectory.poses(1.0)
    for pixels, time in ((9000.0, replay.trajectory.seconds), (-9000.0, 0.0)):
        player.frame(mouse=(pixels, 0.0))
        assert replay.time == time
    player.let_go()
    player.key(Command.SHOOT)
    player.wait(0.5)
    assert (replay.time, player.game.notice) == (pytest.approx(0.5, abs=0.02), "Replay")
    player.click((0.0, 0.0, 0.0))
    assert (player.game.player.replay, player.game.match.world.places()) == (None, end)
    assert len(player.strokes) == 1


def test_in_a_headset_a_replay_is_wound_by_a_hand_and_a_tap_stops_it():
    wearer = Wearer(ROLLING)
    wearer.game.bar.finish_scene()
    wearer.wait(0.1)
    frames_until(wearer, lambda: wearer.game.match.world.at_rest)
    wearer.press("This game", "Replay the shot")
    wearer.set(RIGHT, trigger=1.0)
    at, turn = wearer.hands[RIGHT].pose
    wearer.set(RIGHT, pose=Pose(at + wearer.head.rotation.apply(Vec3(0.0, -0.2, 0.0)), turn))
    wearer.wait(0.5)
    assert wearer.game.state.replay.time == pytest.approx(1.2)
    for trigger, is_on in ((0.0, True), (1.0, True), (0.0, False)):
        wearer.set(RIGHT, trigger=trigger)
        assert bool(wearer.game.state.replay) == is_on


def test_a_replay_follows_each_ball_that_moved_in_turn():
    player, replay = replaying()
    for ball in ("cue", "3"):
        player.key(Command.COACH)
        player.wait(1.0)
        assert math.dist(view(player).eye.position, player.ball(ball)) == pytest.approx(0.85, 0.02)
        assert (replay.followed, is_in_view(player, player.ball(ball))) == (ball, True)
    player.key(Command.COACH)
    assert (replay.followed, player.game.bar.state.coach.is_thinking) == (None, False)


def on_a_wide_screen(camera, place):
    """From -1 to 1, leftward and upward."""
    seen = camera.viewpoint(83)
    ahead, left, up = seen.eye.inverse.place(Pose(Vec3(*place))).position
    across, high = seen.tangents((1280, 720))
    return left / ahead / across, up / ahead / high


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_watcher_sees_the_whole_table_between_the_news_and_the_hints(table):
    camera = AimCamera(Pose(), table)
    for aim in range(0, 360, 30):
        camera.stand_back(aim, 10.0)
        for corner in table.bed:
            left, up = on_a_wide_screen(camera, corner)
            assert abs(left) < 1
            assert -0.87 < up < 0.6


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
def test_a_watcher_sees_the_head_of_someone_across_the_table_below_the_strip(table):
    camera = AimCamera(Pose(), table)
    for aim in range(0, 360, 30):
        camera.stand_back(aim, 10.0)
        away = table.outer_half_size[0] + 0.5
        head = away * math.cos(math.radians(aim)), away * math.sin(math.radians(aim)), 1.0
        assert on_a_wide_screen(camera, head)[1] < 0.84


@pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)
@pytest.mark.parametrize("degrees", [7, 24, 35, 42])
def test_a_tilted_camera_keeps_the_far_end_below_the_strip_and_the_ball_above_the_hints(
    table, degrees
):
    camera, ball = AimCamera(Pose(), table), Vec3(*table.head_spot, table.balls.radius)
    camera.tilt((degrees - 24) / 0.06)
    camera.aim_along(0, ball, None, 10.0)
    assert on_a_wide_screen(camera, (table.half_size[0], 0))[1] < 0.75
    assert on_a_wide_screen(camera, ball)[1] > -0.7

"""How a headset's cue lies: clear of everything, at rest, in one hand and in an adapter."""

import math
import random
from dataclasses import replace

import numpy as np
import pytest

from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.frames import ButtonNames, Command, Pulse
from billiards_vr.model.moves import Pot, StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import FORWARD, UP, Pose, Rotation, Vec3
from billiards_vr.model.stick import CUE_LENGTH, TIP_RADIUS
from tests.acceptance.held_cue import (
    STRAIGHT,
    TABLE,
    address,
    either_way,
    lined_up,
    pendulum,
    swing,
)
from tests.support.nine_foot import BALL_RADIUS, HOLES
from tests.support.wearer import LEFT, RIGHT, Wearer

CROWD = "[balls]\ncue = [-0.8, 0]\n" + "\n".join(
    f"{n} = [{-1.15 + 0.13 * (n % 6):.2f}, {0.16 * (n // 6) - 0.08:.2f}]" for n in range(1, 12)
)
IN_HAND = """rules = "nine-ball"
state = { ball_in_hand = "anywhere" }
balls = { cue = [-0.8, 0], 1 = [0.8, 0.3], 9 = [0, 0.4] }"""


def depth_in_anything(cue, balls):
    """Of the thinnest cue, by 600 points along it."""
    points = np.array(cue.position) - np.outer(np.linspace(0, CUE_LENGTH, 600), cue.forward)
    beyond = (np.abs(points[:, :2]) - NINE_FOOT.half_size).max(1)
    tops = np.select(
        [beyond < 0, beyond < NINE_FOOT.cushion_width, beyond < NINE_FOOT.rail_width],
        [0.0, NINE_FOOT.nose_height, NINE_FOOT.rail_height],
        NINE_FOOT.floor,
    )
    centres = np.array([pose.position for pose in balls.values()])
    gaps = np.linalg.norm(points[:, None] - centres, axis=2) - BALL_RADIUS
    return TIP_RADIUS + max((tops - points[:, 2]).max(), -gaps.min())


@either_way
def test_however_the_hands_go_the_cue_is_in_no_rail_slate_or_ball(aiming):
    wearer, rng, held_up = Wearer(CROWD, aiming=aiming, cue_smoothing=0), random.Random(1), 0
    wearer.squeeze(RIGHT)
    cue = wearer.game.player.cue
    for _ in range(500):
        wearer.set(LEFT, trigger=0.0)
        spread = rng.choice((0.02, 0.05, 0.3))
        mark = wearer.ball("cue") + Vec3(*(rng.gauss(0, spread) for _ in range(3)))
        slope = rng.choice((rng.uniform(-0.1, 0.1), rng.uniform(0, 1.4)))
        way = Rotation.facing(rng.uniform(0, math.tau), -slope).apply(FORWARD)
        wearer.look_at(mark + way * 9)
        wearer.reach(LEFT, mark - way * 0.3)
        wearer.reach(RIGHT, grip := mark - way * rng.uniform(0.9, 1.4))
        wearer.set(LEFT, trigger=rng.choice((0.0, 1.0)))
        for creep in (0.0, -0.1, 0.1, 0.3):  # too slowly to be a hit
            wearer.reach(RIGHT, grip + way * creep, seconds=10.0 if cue.held.is_locked else 0.01)
            assert depth_in_anything(cue.pose, wearer.game.player.balls) < 2e-4
            held_up += (grip - cue.pose.position).cross(cue.pose.forward).length > 0.01
    assert (held_up > 500, wearer.strokes) == (True, [])


def test_the_butt_rides_up_on_the_rail_with_the_tip_on_its_spot_and_the_hand_feels_it_once():
    wearer = lined_up(replace(STRAIGHT, top=-0.3, elevation=6.0))
    wearer.pulses.clear()
    wearer.line_up(StrikeMove(0.0, 2.0, top=-0.3, elevation=0.0))
    assert (address(wearer).top, address(wearer).elevation) == pytest.approx((-0.3, 3.8), abs=0.1)
    assert wearer.pulses == [(RIGHT, Pulse.BUMP)]


def test_a_follow_through_stops_at_the_cloth():
    wearer = lined_up(replace(STRAIGHT, elevation=50.0))
    wearer.set(LEFT, trigger=1.0)
    swing(wearer, pendulum)
    assert len(wearer.strokes) == 1
    assert wearer.game.player.cue.pose.position.z == pytest.approx(TIP_RADIUS, abs=1e-4)


@pytest.mark.parametrize("place", [(-0.7, -3.0), (-1.7, 0.0), (0.0, -1.05)])
def test_with_hands_at_the_sides_the_cue_stands_upright_in_one_of_them(place):
    wearer = Wearer()
    wearer.squeeze(RIGHT)
    for degrees in range(0, 360, 30):
        wearer.game.player.walker.jump(place, math.radians(degrees))
        head = wearer.game.player.head
        for side, aside in ((LEFT, 0.25), (RIGHT, -0.25)):
            wearer.reach(side, palm := head.place(Pose(Vec3(0.05, aside, -0.8))).position)
        cue = wearer.game.player.cue
        assert (cue.pose.forward, cue.held.bridge) == (pytest.approx(UP), None), degrees
        assert cue.held.grip == pytest.approx(palm)


def test_the_grip_length_is_set_in_the_menu_and_a_hand_that_is_too_near_moves_up_the_cue():
    wearer, tip = Wearer(TABLE), lined_up().game.player.cue.pose.position
    wearer.press("Settings", "Headset cue", "\u2013", row="Grip, from the tip")
    wearer.frame(Command.MENU)
    wearer.squeeze(RIGHT)
    wearer.line_up(STRAIGHT, 0.15)
    assert math.dist(wearer.game.player.cue.pose.position, tip) == pytest.approx(0.05, abs=1e-3)
    wearer.line_up(STRAIGHT, -0.3, seconds=2.0)
    assert math.dist(wearer.game.player.cue.pose.position, wearer.line.position) < 0.02
    wearer.push(-0.1)
    wearer.wait(0.1)
    assert math.dist(wearer.game.player.cue.pose.position, wearer.line.position) > 0.09


def test_more_smoothing_leaves_less_tremor():
    spreads = []
    for amount in (0, 1, 3):
        wearer, aims = lined_up(cue_smoothing=amount), []
        bridge = wearer.line.position - wearer.line.forward * 0.3
        for frame in range(90):
            wearer.reach(LEFT, bridge + Vec3(y=0.0005 * math.sin(math.tau * frame / 9)))
            aims.append(wearer.game.player.cue.pose.heading)
        spreads.append(np.std(aims))
    assert spreads[0] > 2 * spreads[1] > 4 * spreads[2]


def test_choosing_the_left_hand_passes_it_the_cue():
    wearer = Wearer()
    wearer.squeeze(RIGHT)
    wearer.press("Settings", "Headset cue", "On", row="Left-handed")
    assert wearer.game.player.cue.back_hand == LEFT


def test_ball_in_hand_is_placed_by_pointing_with_the_cue_up_and_the_guide_showing_a_pot():
    wearer = Wearer(IN_HAND)
    wearer.squeeze(RIGHT)
    wearer.look_at(wearer.ball("cue") + Vec3(x=9.0))
    wearer.reach(LEFT, (-1.8, 0.3, 0.0))
    wearer.reach(RIGHT, (-1.5, -0.1, 0.5))
    wearer.point_at(RIGHT, wearer.ball("cue"))
    wearer.set(RIGHT, trigger=1.0)
    wearer.point_at(RIGHT, (0.3, 0.1, NINE_FOOT.carry_height))
    wearer.wait(0.5)
    assert wearer.held == {"cue"}
    paths = wearer.game.state.cue.guide_lines.paths
    assert paths["cue"][0].plan == pytest.approx((0.3, 0.1), abs=0.002)
    assert math.dist(paths["1"][-1].plan, HOLES[Pocket.FOOT_LEFT]) < 0.35
    wearer.set(RIGHT, trigger=0.0)
    assert wearer.ball("cue").plan == pytest.approx((0.3, 0.1), abs=0.002)
    assert wearer.game.player.cue.is_up


def test_a_ball_that_is_carried_in_the_first_minute_has_no_guide():
    wearer = Wearer()
    wearer.grab(RIGHT, "cue")
    wearer.wait(0.3)
    assert wearer.game.state.cue.guide_lines is None


def shoot_with_one_hand(wearer, side, aim, speed):
    way = Rotation.facing(math.radians(aim), -0.1).apply(FORWARD)
    start = wearer.ball("cue") - way * 1.2

    def push(ahead):
        place = wearer.local(start + way * ahead)
        wearer.set(side, pose=Pose.looking_at(wearer.local(start + way * 3 + UP * 0.1), place))

    push(0.0)
    wearer.wait(0.5)
    wearer.set(side, trigger=1.0)
    wearer.wait(0.4)
    for frame in range(round(90 * 0.25 / speed)):
        push(speed * frame / 90)
    wearer.set(side, trigger=0.0)
    while not wearer.game.match.state.is_at_rest:
        wearer.frame(seconds=0.1)
    wearer.frame()


@pytest.mark.parametrize("side", [LEFT, RIGHT])
@pytest.mark.parametrize("names", [ButtonNames(trigger="Select"), None])
def test_one_controller_starts_a_match_breaks_places_the_cue_ball_and_plays_on(side, names):
    wearer = Wearer(**({"names": names} if names else {}))
    wearer.lost = {1 - side}
    wearer.press("New game", "Nine-ball", "Start", side=side)
    assert wearer.game.player.cue.back_hand == side
    wearer.press("Move", "Go to the cue ball", side=side)
    shoot_with_one_hand(wearer, side, 0.0, 7.0)
    assert not wearer.game.match.state.turn.is_break
    away = math.degrees(math.atan2(-wearer.ball("cue").y, -wearer.ball("cue").x))
    shoot_with_one_hand(wearer, side, away, 0.15)
    assert wearer.game.match.state.turn.ball_in_hand
    wearer.grab(side, "cue")
    wearer.reach(side, (-1.0, 0.5, 0.1))
    wearer.set(side, trigger=0.0)
    shoot_with_one_hand(wearer, side, 350.0, 2.0)
    assert [round(stroke.aim) for stroke in wearer.strokes[::2]] == [0, 350]


def test_with_one_controller_a_tap_accepts_an_offer_and_pointing_at_a_pocket_calls_it():
    balls = "cue = [0, 0], 1 = [0, 0.25], 2 = [0, 0.45], 8 = [1, 0], 12 = [-1, 0.4]"
    wearer = Wearer(f'rules = "eight-ball"\nballs = {{ {balls} }}', one_handed=True)
    wearer.squeeze(RIGHT)
    wearer.reach(RIGHT, (0.0, -1.2, 0.2))
    wearer.point_at(RIGHT, wearer.ball("cue"))
    wearer.wait(0.5)
    for trigger in (1.0, 1.0, 0.0):
        wearer.set(RIGHT, trigger=trigger)
    assert wearer.game.player.cue.call == Pot("2", Pocket.SIDE_LEFT)
    wearer.look_at(hole := (*HOLES[Pocket.FOOT_LEFT], 0.0))
    wearer.point_at(RIGHT, hole)
    wearer.wait(0.5)
    wearer.set(RIGHT, trigger=1.0)
    assert wearer.game.player.cue.call.pocket is Pocket.FOOT_LEFT


def test_with_one_controller_its_stick_circles_the_cue_ball_and_no_word_is_of_another_hand():
    wearer = Wearer(TABLE, one_handed=True)
    wearer.squeeze(RIGHT)
    wearer.frame(Command.GO_TO_CUE_BALL)
    heading = wearer.game.player.head.heading
    wearer.set(RIGHT, stick=(0.0, 1.0))
    assert math.degrees(heading - wearer.game.player.head.heading) == pytest.approx(5)
    start = wearer.ball("cue") + Vec3(-1.2, 0.0, 0.15)
    for ahead in (*[0.0] * 30, *(frame / 60 for frame in range(12))):
        place = wearer.local(start + FORWARD * ahead)
        wearer.set(RIGHT, pose=Pose.looking_at(wearer.local(wearer.ball("cue")), place))
    assert wearer.game.notice == "A practice stroke. To hit, hold the trigger."


@pytest.mark.parametrize("seed", range(6))
def test_a_few_strokes_fit_an_adapter_however_the_controller_is_strapped_in(seed):
    wearer, rng = Wearer(TABLE), random.Random(seed)
    side = seed % 2
    strapped = Rotation.facing(rng.uniform(-3, 3), rng.uniform(-1.4, 1.4))
    wearer.frame(Command.GO_TO_CUE_BALL)
    wearer.frame(Command.GO_TO_CUE_BALL)
    wearer.press("Settings", "Headset cue", "Fit a cue adapter")
    assert "slide the cue straight to and fro" in wearer.game.notice
    cue = Pose.looking_at(wearer.ball("cue"), wearer.ball("cue") + Vec3(-1.3, 0.0, 0.15))
    for frame in range(600):
        noise = Vec3(*(rng.gauss(0, 0.0002) for _ in range(3)))
        held = cue.place(Pose(FORWARD * (-0.15 * math.sin(frame / 25) ** 2) + noise, strapped))
        wearer.set(side, pose=wearer.game.player.walker.spot.inverse.place(held))
    player = wearer.game.player
    assert (player.settings.cue_adapter, player.cue.back_hand) == (True, side)
    assert math.degrees(math.acos(player.cue.pose.forward.dot(cue.forward))) < 0.5


def test_waving_about_fits_no_adapter():
    wearer = Wearer(TABLE)
    wearer.press("Settings", "Headset cue", "Fit a cue adapter")
    for frame in range(620):
        place = Vec3(0.1 * math.sin(frame / 3), 0.1 * math.cos(frame / 3), 1.0)
        wearer.set(RIGHT, seconds=0.05, pose=Pose(place))
    assert wearer.game.notice == "No straight strokes were seen, so nothing has changed."
    assert not wearer.game.player.settings.cue_adapter

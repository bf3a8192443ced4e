"""Controllers that go out of the headset's sight, and come back."""

import math

import pytest

from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.frames import PoseState
from billiards_vr.model.space import Pose, Vec3
from tests.acceptance.held_cue import GAP, addressing, pendulum, swing
from tests.support.arcade import HeadsetPlayer
from tests.support.nine_foot import CUE
from tests.support.wearer import LEFT, RIGHT, Wearer

TRACKED, INFERRED, UNKNOWN = PoseState
out_of_sight = pytest.mark.parametrize("state", [INFERRED, UNKNOWN])


def speeds(wearer):
    return [stroke.speed for stroke in wearer.strokes]


def cue_ball(wearer):
    return wearer.game.match.world.bodies[CUE]


@out_of_sight
def test_sticks_and_grips_work_out_of_sight(state):
    wearer = Wearer(smooth_movement=True)
    wearer.states = [state, state]
    heading, place = wearer.game.player.head.heading, wearer.place
    wearer.set(RIGHT, stick=(0.0, 1.0))
    assert math.degrees(wearer.game.player.head.heading - heading) == pytest.approx(30)
    wearer.set(LEFT, stick=(1.0, 0.0))
    wearer.wait(0.3)
    assert math.dist(wearer.place, place) > 0.2
    wearer.squeeze(RIGHT)
    assert wearer.game.player.cue.back_hand == RIGHT


@out_of_sight
def test_a_bridge_hand_out_of_sight_locks_keeps_and_lets_go_of_the_line(state):
    wearer = addressing(is_locked=False)
    wearer.states[LEFT] = state
    wearer.wait(0.1)
    wearer.set(LEFT, trigger=1.0)
    wearer.wait(1.0)
    swing(wearer, pendulum)
    assert [stroke.aim for stroke in wearer.strokes] == [pytest.approx(3.0, abs=0.002)]
    wearer.set(LEFT, trigger=0.0)
    assert not wearer.game.player.cue.held.is_locked


def test_a_whole_stroke_can_be_played_on_inferred_poses():
    wearer = addressing()
    wearer.states[RIGHT] = INFERRED
    for frame in range(90):
        wearer.push(0.0001 * math.sin(frame))
    swing(wearer, pendulum)
    assert speeds(wearer) == [pytest.approx(2.0, rel=0.04)]


@pytest.mark.parametrize("how", ["unknown", "frozen"])
@pytest.mark.parametrize("rate", [72, 90, 144])
@pytest.mark.parametrize("start", [-0.2, -0.1, 0.0, 0.04, 0.08, 0.11])
def test_a_stroke_keeps_its_speed_across_a_gap_of_150_ms(how, rate, start):
    wearer, pushed = addressing(), 0.0
    for frame in range(-round(0.3 * rate), round(0.4 * rate)):
        is_hidden = start <= frame / rate < start + 0.15
        wearer.states[RIGHT] = (UNKNOWN if how == "unknown" else INFERRED) if is_hidden else TRACKED
        pushed = pushed if is_hidden else pendulum(max(0.0, frame / rate))
        wearer.push(pushed, 1 / rate)
    assert speeds(wearer) == [pytest.approx(2.0, rel=0.05)]
    assert "headset" not in wearer.game.notice


def test_after_a_longer_gap_the_game_says_what_happened_and_doing_as_it_says_works():
    wearer = addressing()
    wearer.states[RIGHT] = UNKNOWN
    wearer.wait(0.3)
    said = wearer.game.notice
    assert "lost your back hand" in said
    assert "let go of your front trigger" in said
    wearer.states[RIGHT] = TRACKED
    swing(wearer, pendulum)
    assert (wearer.strokes, wearer.game.notice) == ([], said)
    wearer.push(0.0)
    wearer.set(LEFT, trigger=0.0)
    wearer.wait(1.0)
    wearer.set(LEFT, trigger=1.0)
    assert wearer.game.notice == ""
    swing(wearer, pendulum)
    assert speeds(wearer) == [pytest.approx(2.0, rel=0.04)]


@pytest.mark.parametrize("drift", [0.0, -0.1, 0.1])
def test_a_pose_that_freezes_or_drifts_and_then_leaps_into_the_ball_is_no_stroke(drift):
    wearer = addressing()
    wearer.states[RIGHT] = INFERRED
    for frame in range(90):
        wearer.push(drift * frame / 90)
    assert ("cannot see your back hand" in wearer.game.notice) == (drift == 0)
    wearer.states[RIGHT] = TRACKED
    for frame in range(30):
        wearer.push(GAP + 0.02 + 0.002 * frame)
    assert wearer.strokes == []
    assert "Draw back, and stroke again" in wearer.game.notice
    for frame in range(21, -1, -1):
        wearer.push(0.01 * frame)
    swing(wearer, pendulum)
    assert speeds(wearer) == [pytest.approx(2.0, rel=0.04)]


def test_a_pose_that_drifts_through_the_ball_is_no_stroke():
    wearer = addressing()
    wearer.states[RIGHT] = INFERRED
    for frame in range(90):
        wearer.push(0.4 * frame / 90)
    assert wearer.strokes == []
    assert "cannot see your back hand" in wearer.game.notice


@pytest.mark.parametrize("error", [-0.06, 0.04])
@pytest.mark.parametrize("found_at", [0.03, 0.07, 0.1])
def test_a_hand_that_comes_into_sight_in_mid_swing_hits_at_its_true_speed(error, found_at):
    wearer = addressing()
    for frame in range(-90, 30):
        time = frame / 90
        wearer.states[RIGHT] = INFERRED if time < found_at else TRACKED
        wearer.push(pendulum(max(0.0, time)) + (error * (1 + time) if time < found_at else 0.0))
    assert speeds(wearer) == [pytest.approx(2.0, rel=0.15)]


@pytest.mark.parametrize("found_at", [0.03, 0.06, 0.095])
def test_a_long_frozen_hand_that_is_found_in_mid_swing_hits_at_its_true_speed(found_at):
    wearer = addressing()
    for frame in range(-90, 30):
        is_found = frame / 90 >= found_at
        wearer.states[RIGHT] = TRACKED if is_found else INFERRED
        wearer.push(pendulum(frame / 90) if is_found else 0.0)
    assert speeds(wearer) == [pytest.approx(2.0, rel=0.04)]


def test_an_inferred_hand_takes_and_carries_a_ball_but_its_drift_is_no_throw():
    wearer = Wearer()
    wearer.states[RIGHT] = INFERRED
    wearer.grab(RIGHT, "cue")
    for frame in range(1, 21):
        wearer.reach(RIGHT, (frame / 45, 0.3, 0.2), velocity=Vec3(2.0), trigger=float(frame < 20))
    assert wearer.ball("cue") == pytest.approx((20 / 45, 0.3, 0.16))
    assert cue_ball(wearer).speed == 0


@out_of_sight
@pytest.mark.parametrize("is_measured", [True, False])
@pytest.mark.parametrize("frames_later", range(4))
def test_the_leap_of_a_hand_that_is_found_is_no_throw(state, is_measured, frames_later):
    wearer = Wearer()
    wearer.grab(RIGHT, "cue")
    wearer.states[RIGHT] = state
    for frame in range(40):
        wearer.reach(RIGHT, (-0.6 + 0.002 * frame, 0.3, 0.2))
    wearer.states[RIGHT] = TRACKED
    for frame in range(frames_later + 1):
        velocity = Vec3(9.0 / 2**frame) if is_measured else None
        wearer.reach(RIGHT, (0.0, 0.3, 0.2), velocity=velocity, trigger=float(frame < frames_later))
    assert (wearer.held, cue_ball(wearer).speed) == (set(), 0)


def test_a_ball_that_is_let_go_with_no_pose_goes_back_at_once():
    wearer = Wearer()
    wearer.grab(RIGHT, "cue")
    wearer.reach(RIGHT, (0.0, 0.3, 0.2))
    wearer.states[RIGHT] = UNKNOWN
    wearer.wait(0.5)
    assert wearer.held == {"cue"}
    wearer.set(RIGHT, trigger=0.0)
    assert (wearer.held, wearer.ball("cue").plan) == (set(), pytest.approx(NINE_FOOT.head_spot))


@out_of_sight
def test_a_teleport_lands_where_the_arc_was_seen_though_the_hand_leaps(state):
    wearer = Wearer()
    wearer.aim_arc(RIGHT, 0, -40)
    landing = wearer.game.player.travel.arc.landing
    wearer.states[RIGHT] = state
    wearer.wait(0.1)
    wearer.states[RIGHT] = TRACKED
    wearer.aim_arc(RIGHT, 170, -40)
    wearer.wait(0.05)
    wearer.set(RIGHT, stick=(0.0, 0.0))
    assert wearer.place == pytest.approx(landing)


def test_an_arc_that_has_long_had_no_hand_is_hidden_and_goes_nowhere():
    wearer = Wearer()
    place = wearer.place
    wearer.aim_arc(RIGHT, 0, -40)
    wearer.states[RIGHT] = UNKNOWN
    wearer.wait(0.3)
    assert wearer.game.player.travel.arc is None
    wearer.set(RIGHT, stick=(0.0, 0.0))
    assert wearer.place == place


@out_of_sight
def test_the_world_waits_for_a_hand_that_is_out_of_sight(state):
    def shift(by):
        pose = wearer.hands[RIGHT].pose
        wearer.set(RIGHT, pose=Pose(pose.position + by, pose.rotation))

    wearer = Wearer()
    for side in (LEFT, RIGHT):
        wearer.set(side, grip=1.0)
    head = wearer.game.player.head
    wearer.states[RIGHT] = state
    for _ in range(30):
        shift(Vec3(0.003, 0.0, 0.003))
    wearer.states[RIGHT] = TRACKED
    shift(Vec3(-0.3, 0.1, -0.2))
    assert (wearer.game.player.head, wearer.game.player.cue.is_up) == (head, False)
    shift(Vec3(z=0.02))
    assert wearer.game.player.travel.table_raise == pytest.approx(0.01)


def bowler():
    wearer = HeadsetPlayer().start("bowling", "person")
    wearer.reach(RIGHT, (2.0, -0.6, 0.0), trigger=1.0)
    return wearer


@out_of_sight
def test_a_bowling_ball_that_is_let_go_just_out_of_sight_is_bowled(state):
    wearer = bowler()
    for frame in range(1, 21):
        wearer.states[RIGHT] = state if frame > 15 else TRACKED
        wearer.reach(RIGHT, (2.0 + 3 * frame / 90, -0.6, 0.0), trigger=float(frame < 20))
    assert wearer.screen.roll


@out_of_sight
@pytest.mark.parametrize("is_found", [True, False])
def test_neither_a_long_drift_nor_its_leap_bowls(state, is_found):
    wearer = bowler()
    wearer.states[RIGHT] = state
    for frame in range(60):
        wearer.reach(RIGHT, (2.0 + frame / 90, -0.6, 0.0))
    wearer.states[RIGHT] = TRACKED if is_found else state
    forward = wearer.local((9, 0, 0)) - wearer.local((0, 0, 0))
    wearer.reach(RIGHT, (3.0, -0.6, 0.0), trigger=0.0, velocity=forward)
    assert wearer.screen.awaits_a_person
    assert "lost your hand" in wearer.game.notice

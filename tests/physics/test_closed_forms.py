"""Results that the textbooks give."""

import math

import pytest

from billiards_vr.model.moves import DropMove, LaunchMove
from billiards_vr.model.space import UP, Pose, Vec3
from billiards_vr.physics.engine import pybullet
from tests.support.nine_foot import CUE
from tests.support.shots import R, body, heading, launch, place, play_out, run_for, table

G = 9.81


def cut(degrees, speed, roll, **physics):
    """The cue ball, going along +x, meets the 1 at once, at that angle."""
    angle = math.radians(degrees)
    one = (-0.5 + 2 * R * math.cos(angle), 2 * R * math.sin(angle))
    match = table({"cue": (-0.50001, 0.0), 1: one}, **physics)
    match.play(launch(speed, roll=roll))
    return match


def test_a_stun_shot_rolls_on_at_five_sevenths_of_its_speed():
    match = table({"cue": (-1.0, 0.0)})
    speed = 0.5 * 3.5 * 0.2 * G  # so that the slide lasts exactly half a second
    match.play(launch(speed))
    run_for(match, 0.49)
    cue = body(match, "cue")
    assert cue.wy * R < cue.vx - 0.05
    run_for(match, 0.01)
    assert (cue.vx, cue.wy * R) == pytest.approx((speed * 5 / 7, speed * 5 / 7), rel=1e-9)


@pytest.mark.parametrize(("sliding", "rolling"), [(0.2, 0.01), (0.35, 0.015), (0.15, 0.006)])
def test_a_ball_stops_where_its_slide_and_roll_say(sliding, rolling):
    match = table({"cue": (-1.2, 0.0)}, sliding_friction=sliding, rolling_friction=rolling)
    play_out(match, launch(0.7))
    distance = 12 * 0.7**2 / (49 * sliding * G) + (0.7 * 5 / 7) ** 2 / (2 * rolling * G)
    assert place(match, "cue") == pytest.approx((-1.2 + distance, 0.0), abs=1e-8)


def test_side_spin_dies_at_a_steady_rate():
    match = table({"cue": (0.0, 0.0)}, spin_deceleration=8)
    play_out(match, launch(0.0, side=-20.0))
    assert match.world.time == pytest.approx(2.5, abs=0.011)


@pytest.mark.parametrize("degrees", [15, 30, 45, 60])
def test_after_a_stun_shot_the_balls_part_at_ninety_degrees(degrees):
    match = cut(degrees, speed=6.0, roll=0.0, ball_restitution=1.0)
    run_for(match, 0.01)
    assert heading(body(match, "cue")) == pytest.approx(degrees - 90, abs=1e-2)
    assert heading(body(match, 1)) - heading(body(match, "cue")) == pytest.approx(89, abs=1)


@pytest.mark.parametrize("degrees", [14.5, 30, 48.6])
def test_a_rolling_cue_ball_turns_by_about_thirty_degrees(degrees):
    """From a three-quarter to a quarter-ball hit."""
    match = cut(degrees, speed=1.0, roll=1.0)
    run_for(match, 0.4)
    assert -heading(body(match, "cue")) == pytest.approx(30, abs=4)


@pytest.mark.parametrize("degrees", [14.5, 30, 48.6])
def test_the_turn_is_the_frictionless_ideal_at_a_speed_where_balls_barely_grip(degrees):
    match = cut(degrees, speed=5.0, roll=1.0, ball_restitution=1.0, sliding_friction=2.0)
    run_for(match, 0.1)
    sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    ideal = math.degrees(math.atan(sine * cosine / (sine**2 + 2 / 5)))
    assert -heading(body(match, "cue")) == pytest.approx(ideal, abs=0.6)


def test_a_rolling_ball_turns_as_far_as_it_goes():
    match = table({"cue": (0.0, 0.0)})
    before = Pose(rotation=body(match, "cue").pose.rotation)
    play_out(match, launch(0.4, roll=1.0))
    turn = body(match, "cue").pose.rotation.after(before.inverse.rotation)
    angle = place(match, "cue")[0] / R
    assert turn.apply(UP) == pytest.approx((math.sin(angle), 0, math.cos(angle)), abs=0.1)


def test_friction_throws_the_object_ball_and_more_so_when_slow():
    def throw(speed):
        match = cut(30, speed, roll=0.0)
        run_for(match, 0.01)
        return 30 - heading(body(match, 1))

    friction = 0.009951 + 0.108 * math.exp(-1.088 * 1.0 * math.sin(math.radians(30)))
    assert throw(1.0) == pytest.approx(math.degrees(math.atan(friction)), abs=0.02)
    assert 0 < throw(4.0) < throw(1.0) / 2


def test_a_ball_in_flight_follows_a_parabola():
    match = table({"cue": (-1.0, 0.0)})
    match.play(LaunchMove(Vec3(1.0, 0.0, 2.0)))
    run_for(match, 0.3)
    cue = body(match, "cue")
    assert (cue.x, cue.z) == pytest.approx((-0.7, R + 2.0 * 0.3 - G * 0.3**2 / 2), abs=1e-9)


def test_a_dropped_ball_bounces_to_a_quarter_of_its_height():
    match = table({"cue": (0.0, 0.0)})
    match.play(DropMove(CUE, Vec3(0.0, 0.0, R + 0.4)))
    run_for(match, 0.3)
    heights = []
    for _ in range(25):
        run_for(match, 0.01)
        heights.append(body(match, "cue").z - R)
    assert max(heights) == pytest.approx(0.1, abs=2e-4)


def test_a_ball_driven_into_the_slate_jumps_over_another():
    match = table({"cue": (-1.0, 0.0), 1: (-0.7, 0.0)})
    match.play(LaunchMove(Vec3(3.0, 0.0, -3.0)))
    run_for(match, 0.3)
    assert body(match, "cue").x > -0.6
    assert match.take_events() == []


def test_only_pybullet_moves_a_ball(monkeypatch):
    match = table({"cue": (0.0, 0.0)})
    match.play(launch(1.0))
    monkeypatch.setattr(pybullet, "stepSimulation", lambda client: None)
    run_for(match, 0.2)
    assert place(match, "cue") == (0.0, 0.0)


def test_a_table_at_rest_is_never_stepped(monkeypatch):
    match = table()
    monkeypatch.delattr(pybullet, "stepSimulation")
    run_for(match, 3600)
    assert match.world.time == pytest.approx(3600)

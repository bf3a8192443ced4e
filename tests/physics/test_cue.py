"""What a stroke does to the cue ball."""

import copy
import math

import pytest

from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import Rotation, Vec3
from billiards_vr.physics.cue import is_miscue, miscue_offset
from tests.support.nine_foot import BALL_MASS, CUE
from tests.support.shots import (
    R,
    aim,
    break_rack,
    heading,
    kinds,
    places_of,
    roll_for,
    roll_out,
    struck,
)

ALONE = {"cue": (-1.0, 0.0)}
STRAIGHT = {"cue": (-0.3, 0.0), 1: (0.0, 0.0)}


def cue_ball(strike, balls=ALONE):
    return copy.copy(struck(balls, strike).bodies[CUE])


def highest(world, seconds):
    """How far the cue ball gets above the cloth."""
    cue, heights = world.bodies[CUE], []
    for _ in range(round(seconds * 100)):
        roll_for(world, 0.01)
        heights.append(cue.z - R)
    return max(heights)


@pytest.mark.parametrize("degrees", [0, 37, 90, 200, -45])
def test_a_centre_hit_is_a_collision_of_two_masses(degrees):
    ball = cue_ball(StrikeMove(degrees, 2.0))
    assert ball.speed == pytest.approx(2.0 * (1 + 0.73) * 0.54 / (0.54 + 0.17))
    assert heading(ball) % 360 == pytest.approx(degrees % 360)
    assert (ball.wx, ball.wy, ball.wz) == pytest.approx((0, 0, 0), abs=1e-9)


def test_a_ball_moves_in_the_first_tick():
    world = struck(ALONE, StrikeMove(0, 1.0))
    roll_for(world, 0.01)
    assert world.bodies[CUE].x == pytest.approx(-1.0 + 0.013, abs=1e-3)


def test_a_hit_a_little_over_two_fifths_of_a_radius_high_gives_natural_roll():
    """The textbook's two fifths is for a cue with no squirt."""
    ball = cue_ball(StrikeMove(0, 2.0, top=0.44))
    assert ball.wy * R / ball.vx == pytest.approx(1.0, abs=0.01)


@pytest.mark.parametrize(
    ("top", "least", "most"), [(0.45, 0.2, 1.0), (-0.12, -0.08, -0.03), (-0.5, -1.0, -0.15)],
    ids=["follow", "stop", "draw"],
)  # fmt: skip
def test_the_cue_ball_follows_stops_or_draws(top, least, most):
    world = struck(STRAIGHT, StrikeMove(0, 1.8, top=top, elevation=3))
    roll_for(world, 0.8)
    assert least < world.bodies[CUE].x < most


@pytest.mark.parametrize("speed", [0.5, 3.0, 9.0])
@pytest.mark.parametrize("side", [0.45, 0.5, miscue_offset(BALL_MASS)])
def test_full_right_spin_squirts_the_ball_two_to_three_degrees_left(speed, side):
    ball = cue_ball(StrikeMove(0, speed, side=side))
    assert 2 < heading(ball) < 3
    assert ball.wz > 0  # anticlockwise from above


def test_right_spin_brings_the_ball_off_a_cushion_to_the_right():
    world = struck({"cue": (1.0, 0.0)}, StrikeMove(0, 1.5, side=0.4))
    roll_for(world, 0.6)
    assert world.bodies[CUE].y < -0.05


def test_a_raised_cue_swerves_the_ball_back_toward_its_spin():
    def turn(elevation):
        world = struck(ALONE, StrikeMove(0, 1.0, side=0.4, elevation=elevation))
        before = heading(world.bodies[CUE])
        roll_for(world, 0.5)
        return heading(world.bodies[CUE]) - before

    assert turn(0) == pytest.approx(0, abs=1e-9)
    assert turn(20) < 3 * turn(5) < -3


@pytest.mark.parametrize("elevation", [10, 40, 75])
def test_a_masse_ends_up_heading_where_coriolis_says(elevation):
    """From the ball's resting point to where the line of the blow meets the cloth."""
    side, top, offset = 0.4, -0.3, 0.5
    squirt = math.tan(math.radians(heading(cue_ball(StrikeMove(0, 1.0, side=offset)))))
    cue = Rotation.facing(0.0, pitch=-math.radians(elevation))
    tip = Vec3(z=1.0) + cue.apply(Vec3(-math.sqrt(1 - offset**2), -side, top))
    blow = cue.apply(Vec3(1.0, squirt * side / offset, -squirt * top / offset))
    spot = tip - blow * (tip.z / blow.z)

    world = struck({"cue": (-0.6, 0.3)}, StrikeMove(0, 0.8, side, top, elevation))
    roll_for(world, 0.6)
    assert heading(world.bodies[CUE]) == pytest.approx(aim((0, 0), spot.plan), abs=1e-6)


def test_a_masse_curves_round_a_ball_and_stays_on_the_cloth():
    world = struck({"cue": (0.0, 0.0), 1: (0.12, -0.06)}, StrikeMove(20, 2.5, 0.45, -0.1, 75))
    assert highest(world, 0.9) < 0.005
    assert world.events == []
    assert aim((0, 0), world.places()[CUE]) == pytest.approx(aim((0, 0), (0.12, -0.06)), abs=3)


def test_an_upright_cue_behind_the_centre_sends_the_ball_out_and_brings_it_back():
    world = struck({"cue": (0.0, 0.0)}, StrikeMove(0, 4.0, top=-0.5, elevation=80))
    roll_for(world, 0.5)
    assert world.bodies[CUE].x > 0.15
    roll_for(world, 1.0)
    assert world.bodies[CUE].x < -0.15


def test_a_steep_hard_stroke_jumps_a_ball():
    world = struck({"cue": (-1.0, 0.0), 1: (-0.7, 0.0)}, StrikeMove(0, 3.5, elevation=45))
    assert highest(world, 0.4) > 2 * R
    assert world.bodies[CUE].x > -0.6
    assert world.events == []


@pytest.mark.parametrize("elevation", [2, 4, 6])
@pytest.mark.parametrize("top", [-0.4, 0.0, 0.4])
def test_a_cue_lifted_over_the_rail_leaves_an_ordinary_stroke_on_the_cloth(elevation, top):
    assert cue_ball(StrikeMove(0, 2.5, top=top, elevation=elevation)).on_cloth


@pytest.mark.parametrize("elevation", [2, 4, 6])
@pytest.mark.parametrize("seed", range(3))
def test_a_hard_break_with_a_lifted_cue_keeps_the_balls_on_the_table(elevation, seed):
    balls = break_rack(seed)
    stroke = StrikeMove(aim(balls[CUE], (0.635, 0.0)), 10.0, 0.0, 0.3 * (seed - 1), elevation)
    world = struck(balls, stroke)
    assert highest(world, 0.3) < R
    roll_for(world, 1.5)
    assert "off-table" not in kinds(world.events)


def test_the_tip_holds_to_a_little_over_half_a_radius():
    assert 0.5 < miscue_offset(BALL_MASS) < 0.6
    assert not is_miscue(StrikeMove(0, 1.0, side=miscue_offset(BALL_MASS)), BALL_MASS)
    assert is_miscue(StrikeMove(0, 1.0, side=0.4, top=-0.4), BALL_MASS)


@pytest.mark.parametrize("side", [miscue_offset(BALL_MASS) + 0.01, 0.7, 0.99])
def test_a_miscue_is_weak_and_goes_wide(side):
    ball = cue_ball(StrikeMove(0, 3.0, side=side))
    assert 0 < ball.speed < cue_ball(StrikeMove(0, 3.0, side=miscue_offset(BALL_MASS))).speed / 3
    assert heading(ball) > 20


def test_a_low_miscue_scoops_the_ball_up():
    assert highest(struck(ALONE, StrikeMove(0, 5.0, top=-0.6)), 0.2) > 0.005


def test_a_stroke_of_no_speed_moves_nothing():
    world = struck(ALONE, StrikeMove(0, 0.0, 0.3, 0.3, 20))
    assert world.at_rest
    assert roll_out(world) == []
    assert places_of(world) == {CUE: (-1.0, 0.0, R)}


def test_a_ball_that_outruns_the_cue_is_not_hit():
    world = struck(ALONE, StrikeMove(0, 3.0))
    before = world.bodies[CUE].speed
    world.strike(CUE, StrikeMove(0, 1.0, top=0.3))
    assert world.bodies[CUE].speed == before

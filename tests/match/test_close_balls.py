"""The cue's follow-through, with a ball or a rail close ahead of the cue ball."""

import math
import random

import pytest

from billiards_vr import simulate_text
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import StrikeMove
from billiards_vr.physics.prediction import Predictor
from tests.support.nine_foot import BALL_DIAMETER, BALL_MASS, CUE, LAYOUT
from tests.support.shots import crowd, roll_out, struck

CUE_MASS = 0.54


def shoot(gap, cut=0.0, **stroke):
    """At the 3, which is `gap` from the cue ball."""
    apart = BALL_DIAMETER + gap
    aim = math.degrees(math.asin(math.sin(math.radians(cut)) * BALL_DIAMETER / apart))
    keys = ", ".join(f"{key} = {n}" for key, n in ({"aim": aim, "speed": 3} | stroke).items())
    return simulate_text(
        'rules = "eight-ball"\ngroup = "solids"\n'
        f"[balls]\ncue = [0, 0]\n3 = [{apart}, 0]\n8 = [-0.8, 0.3]\n"
        f"9 = [-0.8, -0.3]\n[[moves]]\nstrike = {{ {keys} }}"
    ).moves[0]


def tips(events):
    return [event for event in events if event.kind == "tip"]


def velocities(balls, strike):
    return {ball: (b.vx, b.vy) for ball, b in struck(balls, strike).bodies.items()}


@pytest.mark.parametrize(
    ("gap", "foul"), [(0.0003, "push"), (0.002, "double-hit"), (0.02, "double-hit"), (0.06, None)]
)
def test_a_firm_level_stroke_at_a_close_ball_is_a_foul(gap, foul):
    move = shoot(gap, side=0.02)
    assert move.verdict.foul == foul
    assert bool(tips(move.events)) == bool(foul)


def test_the_second_hit_sends_the_cue_ball_after_the_object_ball():
    world = struck({CUE: (0, 0), 3: (BALL_DIAMETER + 0.002, 0)}, StrikeMove(0, 3))
    world.substep()
    while not world.between_ticks:
        world.substep()
    assert [event.kind for event in world.events] == ["ball", "tip"]
    assert 1.5 < world.bodies[CUE].vx < world.bodies[Ball(3)].vx


@pytest.mark.parametrize(
    ("gap", "way"),
    [
        (0.002, {"cut": 60}),
        (0.0003, {"cut": 78}),
        (0.002, {"elevation": 45, "speed": 2}),
        (0.002, {"elevation": 60, "top": -0.2}),
        (0.02, {"elevation": 30, "speed": 2}),
        (0.02, {"speed": 0.9}),
    ],
)
def test_a_thin_cut_a_raised_cue_or_a_soft_stroke_avoids_a_double_hit(gap, way):
    move = shoot(gap, **way)
    assert (move.events[0].other, tips(move.events)) == ("3", [])
    assert move.verdict.foul not in ("push", "double-hit")


def test_a_ball_that_comes_straight_back_off_a_near_rail_meets_the_tip():
    assert tips(roll_out(struck({CUE: (1.22, 0)}, StrikeMove(0, 3))))
    assert not tips(roll_out(struck({CUE: (1.0, 0)}, StrikeMove(0, 3))))
    assert not tips(roll_out(struck({CUE: (1.22, 0)}, StrikeMove(70, 3))))


def test_a_push_out_does_not_excuse_a_double_hit():
    head = 'rules = "nine-ball"\n[balls]\ncue = [0, 0]\n1 = [0.06, 0]\n9 = [-0.5, 0.4]\n'
    stroke = '[[moves]]\nstrike = { aim = 0, speed = 2 }\ncall = "push-out"'
    [move] = simulate_text(head + "[state]\nmay_push_out = true\n" + stroke).moves
    assert move.verdict.foul == "double-hit"


@pytest.mark.parametrize("top", [-0.5, 0.0, 0.5])
@pytest.mark.parametrize("speed", [0.8, 3])
def test_the_cue_drives_on_through_a_frozen_ball_and_that_is_legal(top, speed):
    move = shoot(0.0, top=top, speed=speed)
    assert (move.events[0].other, tips(move.events)) == ("3", [])
    assert move.verdict.foul in (None, "no-rail")
    found = velocities({CUE: (0, 0), 3: (BALL_DIAMETER, 0)}, StrikeMove(0, speed, top=top))
    assert 0.85 * found["3"][0] < found[CUE][0] < found["3"][0]


def test_a_frozen_cue_ball_leaves_twice_as_wide_as_it_is_aimed():
    """The players' "twice as full" rule, to within the throw."""
    found = velocities({CUE: (0, 0), 3: (BALL_DIAMETER, 0)}, StrikeMove(15, 2))
    assert found[CUE][1] / found[CUE][0] == pytest.approx(2 * math.tan(math.radians(15)), rel=0.1)
    assert abs(math.degrees(math.atan2(found["3"][1], found["3"][0]))) < 4


def test_to_shoot_away_from_a_frozen_ball_is_no_hit():
    assert shoot(0.0, aim=100, speed=0.3).verdict.foul == "no-contact"


def test_a_stroke_among_frozen_balls_adds_no_more_energy_than_the_cue_has():
    for seed in range(300):
        rng = random.Random(seed)
        strike = StrikeMove(
            rng.uniform(0, 360), 2.0, rng.uniform(-0.4, 0.4), rng.uniform(-0.4, 0.4)
        )
        bodies = struck(crowd(rng), strike).bodies.values()
        energy = sum(
            b.vx**2 + b.vy**2 + 0.4 * b.radius**2 * (b.wx**2 + b.wy**2 + b.wz**2) for b in bodies
        )
        assert BALL_MASS * energy < CUE_MASS * strike.speed**2, seed


def test_a_prediction_foresees_just_the_strokes_that_are_fouls():
    predictor, fouls = Predictor(LAYOUT), 0
    for seed in range(120):
        rng = random.Random(seed)
        balls = {CUE: (0.0, 0.0), Ball(3): (BALL_DIAMETER + rng.uniform(0.0002, 0.03), 0.0)}
        strike = StrikeMove(
            rng.uniform(-50, 50),
            rng.uniform(0.3, 3),
            0.0,
            rng.uniform(-0.4, 0.4),
            rng.uniform(0, 20),
        )
        prediction = predictor.begin(balls, CUE, strike)
        prediction.finish()
        live = [event.other for event in tips(roll_out(struck(balls, strike)))]
        assert [event.other for event in tips(prediction.events)] == live, seed
        fouls += bool(live)
    predictor.close()
    assert 20 < fouls < 100

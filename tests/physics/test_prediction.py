"""A prediction tells what the live shot will do."""

import math
import random
from contextlib import closing
from itertools import pairwise

import pytest

from benchmarks.prediction import KINDS, farthest
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT, POOL_BALLS
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.parameters import Parameters
from billiards_vr.model.placing import obstruction
from billiards_vr.model.pockets import Pocket
from billiards_vr.physics.engine import pybullet
from billiards_vr.physics.prediction import EFFORT_PER_MILLISECOND, Predictor
from tests.support.nine_foot import CUE, HOLES, LAYOUT
from tests.support.shots import (
    R,
    aim,
    crowd,
    finished,
    losses,
    roll_for,
    roll_out,
    stroke_at,
    struck,
)

ALONE = {CUE: (-0.8, 0.0)}


def distance_from(path, place):
    def from_piece(a, b):
        part = (place - a).dot(b - a) / ((b - a).dot(b - a) or 1)
        return (a.toward(b, min(1, max(0, part))) - place).length

    return min(from_piece(*piece) for piece in pairwise(path))


@pytest.mark.parametrize("kind", ["Two balls", "Mid-game, 10 balls"])
@pytest.mark.parametrize("seed", range(8))
def test_a_try_at_a_pot_ends_within_3_mm_of_the_live_one(predictor, kind, seed):
    places, strike = KINDS[kind](random.Random(seed))
    events = roll_out(world := struck(places, strike))
    prediction = finished(predictor, places, strike)
    assert farthest(prediction.places, world.places()) <= 0.003
    assert losses(prediction.events) == losses(events)
    first, live = prediction.events[0], events[0]
    assert (first.kind, first.other) == (live.kind, live.other)
    assert (*first.at, first.speed) == pytest.approx((*live.at, live.speed), abs=1e-5)


# In the last four, a spinning ball catches up again with one that it has just hit.
@pytest.mark.parametrize("seed", [*range(25), 137, 164, 329, 349])
def test_a_stroke_among_frozen_balls_and_jaws_ends_within_3_mm_of_the_live_one(predictor, seed):
    rng = random.Random(seed)
    places = crowd(rng)
    strike = stroke_at(rng, places)
    roll_out(world := struck(places, strike))
    assert farthest(finished(predictor, places, strike).places, world.places()) <= 0.003


@pytest.mark.parametrize("pocket", [Pocket.FOOT_LEFT, Pocket.SIDE_RIGHT])
def test_a_ball_on_the_rim_is_given_up_only_if_it_drops(predictor, pocket):
    rng, drops = random.Random(1), []
    while len(drops) < 60:
        (x, y), around = HOLES[pocket], rng.uniform(0, math.tau)
        at = (
            x + (NINE_FOOT.hole_radius + 0.002) * math.cos(around),
            y + (NINE_FOOT.hole_radius + 0.002) * math.sin(around),
        )
        if not obstruction(NINE_FOOT, CUE, at, {}):
            slant = rng.choice([-1, 1]) * rng.uniform(40, 80)
            speed, top = rng.uniform(0.1, 0.8), rng.uniform(-0.5, 0.5)
            strike = StrikeMove(aim(at, HOLES[pocket]) + slant, speed, top=top)
            live = losses(roll_out(struck({CUE: at}, strike)))
            assert losses(finished(predictor, {CUE: at}, strike).events) == live
            drops.append(bool(live))
    assert 10 < sum(drops) < 55


@pytest.mark.parametrize(
    "strike",
    [
        StrikeMove(0, 2.0, side=0.5),
        StrikeMove(20, 3.5, 0.45, -0.2, 72),
        StrikeMove(0, 3.0, elevation=45),
    ],
    ids=["squirt", "masse", "jump"],
)
def test_the_live_ball_keeps_to_the_traced_path(predictor, strike):
    path = finished(predictor, ALONE, strike, traced=True).paths[CUE]
    world = struck(ALONE, strike)
    cue = world.bodies[CUE]
    assert path[0] == cue.pose.position
    while not world.at_rest:
        roll_for(world, 0.03)
        assert distance_from(path, cue.pose.position) < 5e-4
    assert path[-1] == pytest.approx(cue.pose.position, abs=1e-4)


def test_only_the_balls_that_move_are_traced_and_only_when_asked(predictor):
    places = {**ALONE, Ball(1): (-0.5, 0.0), Ball(2): (0.0, 0.4)}
    assert set(finished(predictor, places, StrikeMove(0, 0.5), traced=True).paths) == {CUE, Ball(1)}
    assert finished(predictor, places, StrikeMove(0, 0.5)).paths == {}


def test_a_stroke_of_no_speed_is_over_at_once(predictor):
    prediction = predictor.begin(ALONE, CUE, StrikeMove(0, 0.0), traced=True)
    assert (prediction.is_over, prediction.places) == (True, ALONE)
    assert prediction.paths == {CUE: [(-0.8, 0.0, R)]}


def test_resting_balls_cost_no_effort(predictor):
    row = {ball: (-1.1 + 0.14 * ball.number, 0.4) for ball in POOL_BALLS}
    strike = StrikeMove(0, 1.5, top=0.2, elevation=4)
    alone = finished(predictor, ALONE, strike).effort
    assert finished(predictor, row | ALONE, strike).effort == pytest.approx(
        alone, abs=1
    )  # rounding


@pytest.mark.parametrize("seed", range(3))
def test_no_step_of_a_break_is_long(predictor, seed):
    places, strike = KINDS["Break"](random.Random(seed))
    prediction = predictor.begin(places, CUE, strike)
    while not prediction.is_over:
        before = prediction.effort
        prediction.step()
        assert prediction.effort - before < 1.5 * EFFORT_PER_MILLISECOND


def test_beginning_again_stops_the_last_prediction_where_it_is(predictor):
    first = predictor.begin(ALONE, CUE, StrikeMove(0, 3.0))
    first.step()
    places, events = dict(first.places), list(first.events)
    second = predictor.begin({CUE: (0.0, 0.0)}, CUE, StrikeMove(90, 0.3))
    first.step()
    assert (first.is_over, first.places, first.events) == (True, places, events)
    assert (second.time, second.places) == (0, {CUE: (0.0, 0.0)})


def test_a_predictor_makes_no_bodies_as_it_goes(predictor, monkeypatch):
    """PyBullet leaks a little for each."""
    monkeypatch.delattr(pybullet, "createMultiBody")
    for _ in range(20):
        assert finished(predictor, {CUE: (0.0, 0.3)}, StrikeMove(90, 1.0)).places == {}


def test_new_parameters_take_effect_at_the_next_beginning():
    with closing(Predictor(LAYOUT)) as predictor:
        usual = finished(predictor, ALONE, StrikeMove(0, 0.4)).places[CUE]
        predictor.parameters = Parameters(rolling_friction=0.02)
        assert finished(predictor, ALONE, StrikeMove(0, 0.4)).places[CUE][0] < usual[0] - 0.2

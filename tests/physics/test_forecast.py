"""A prediction's short cuts find what live play finds."""

import gc
import math
import random
import tracemalloc
from contextlib import closing

import pytest

from benchmarks.prediction import KINDS, farthest, scattered
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.placing import obstruction
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import UNTURNED
from billiards_vr.physics.clock import TICK
from billiards_vr.physics.engine import pybullet
from billiards_vr.physics.prediction import Predictor
from billiards_vr.physics.world import World
from billiards_vr.storage.layout import bar_layout
from tests.support.made_up_game import CURVED, POCKETLESS, RED, WHITE
from tests.support.nine_foot import CUE, HOLES, LAYOUT
from tests.support.shots import (
    aim,
    break_rack,
    crowd,
    finished,
    launch,
    roll_out,
    stroke_at,
    struck,
)

EVERY_TABLE = [*TABLES.values(), CURVED, POCKETLESS]


@pytest.fixture(scope="module")
def world():
    with closing(World(LAYOUT)) as world:
        yield world


def set_out(world, places):
    world.restart()
    world.set_out({ball: (place, UNTURNED) for ball, place in places.items()})


def meetings(events):
    return [(event.kind, {event.ball, event.other}) for event in events]


def pots(events):
    return {event.ball: event.other for event in events if event.kind == "pocket"}


@pytest.mark.parametrize("table", EVERY_TABLE, ids=lambda table: table.name)
def test_a_ball_of_any_size_meets_the_cushions_where_the_live_one_does(table):
    rng, layout, met = random.Random(0), bar_layout(table), set()
    with closing(World(layout)) as world, closing(Predictor(layout)) as predictor:
        for _ in range(12):
            ball = rng.choice(list(table.balls)[:4])
            places = {ball: (rng.uniform(-0.9, 0.9), rng.uniform(-0.4, 0.4))}
            side, top = rng.uniform(-0.35, 0.35), rng.uniform(-0.35, 0.35)
            strike = StrikeMove(rng.uniform(0, 360), 2.0, side, top, rng.choice([0, 15, 70]))
            set_out(world, places)
            world.strike(ball, strike)
            live, prediction = roll_out(world), finished(predictor, places, strike, ball)
            assert farthest(prediction.places, world.places()) < 1e-3
            assert pots(prediction.events) == pots(live)
            if not pots(live):
                assert meetings(prediction.events) == meetings(live)
            met |= {event.other for event in live if event.kind == "cushion"}
    assert len(met) >= 4


@pytest.mark.parametrize("longest", [0.03, 60.0])
@pytest.mark.parametrize("seed", range(12))
def test_slow_balls_that_all_roll_at_once_meet_as_live_ones_do_at_any_stride(world, seed, longest):
    """Many stop in the way of one that is still rolling."""

    def roll_them_all():
        rng = random.Random(seed)
        places = scattered(rng, 16)
        set_out(world, places)
        for ball in places:
            move = launch(rng.uniform(0.05, 0.45), rng.uniform(0, 360), rng.uniform(0, 1))
            world.launch(ball, move.velocity, move.spin)

    roll_them_all()
    live, places = roll_out(world), world.places()
    roll_them_all()
    while not world.is_still:
        world.stride(longest)
    assert farthest(world.places(), places) <= 0.003
    touches = [event for event in world.events if event.kind == "ball"]
    assert meetings(touches) == meetings(event for event in live if event.kind == "ball")


@pytest.mark.parametrize("pocket", [Pocket.HEAD_RIGHT, Pocket.SIDE_LEFT])
def test_a_fast_or_jumping_ball_is_given_up_only_if_it_drops(predictor, pocket):
    rng, drops, (x, y) = random.Random(2), [], HOLES[pocket]
    while len(drops) < 60:
        at = x + rng.uniform(-0.25, 0.25), y + rng.uniform(-0.25, 0.25)
        if not obstruction(LAYOUT.table, CUE, at, {}):
            target = x + rng.gauss(0, 0.03), y + rng.gauss(0, 0.03)
            speed, top = rng.uniform(1.0, 4.5), rng.uniform(-0.45, 0.45)
            strike = StrikeMove(aim(at, target), speed, top=top, elevation=rng.choice([0, 0, 30]))
            live = pots(roll_out(struck({CUE: at}, strike)))
            assert pots(finished(predictor, {CUE: at}, strike).events) == live
            drops.append(bool(live))
    assert 10 < sum(drops) < 55


@pytest.mark.parametrize(
    "stroke",
    [
        StrikeMove(10, 0.4),
        StrikeMove(40, 2.0, side=0.4),
        launch(0.1, side=60.0),
        launch(0.0, side=30.0),
    ],
    ids=["roll", "cushions", "spin-outlasts-the-roll", "spin-alone"],
)
def test_a_prediction_ends_in_the_tick_in_which_the_live_balls_rest(predictor, world, stroke):
    places = {CUE: (-0.8, 0.0), Ball(1): (-0.6, 0.06)}
    set_out(world, places)
    world.shoot(CUE, stroke)
    roll_out(world)
    assert world.time - TICK - 1e-6 < finished(predictor, places, stroke).time < world.time + 1e-6


@pytest.mark.parametrize("seed", range(12))
def test_a_prediction_repeats_bit_for_bit_whatever_went_before(predictor, seed):
    def outcome(prediction):
        return prediction.events, prediction.places, prediction.time

    rng = random.Random(seed)
    places = crowd(rng) if seed % 4 else break_rack(seed)
    strike = stroke_at(rng, places)
    with closing(Predictor(LAYOUT)) as fresh:
        expected = outcome(finished(fresh, places, strike))
    finished(predictor, before := crowd(rng), stroke_at(rng, before))
    abandoned = predictor.begin(before := crowd(rng), CUE, stroke_at(rng, before))
    for _ in range(rng.randrange(8)):
        abandoned.step()
    shuffled = dict(rng.sample(list(places.items()), len(places)))
    assert outcome(finished(predictor, shuffled, strike, traced=bool(seed % 2))) == expected


def test_a_watcher_is_shown_every_moving_ball_for_all_of_the_time(predictor):
    places, strike = KINDS["Break"](random.Random(1))
    followed, spans = dict(places), []

    def follow(movers, time):
        spans.append(time)
        for body in movers:
            assert math.dist(followed[body.ball], (body.x, body.y)) < 1e-3
            dx, dy, *_ = body.travel(time)
            followed[body.ball] = body.x + dx, body.y + dy

    prediction = finished(predictor, places, strike, watcher=follow)
    assert sum(spans) == pytest.approx(prediction.time)
    assert farthest(prediction.places, {ball: followed[ball] for ball in prediction.places}) < 1e-6


def test_balls_that_lean_on_nothing_are_predicted_without_a_step(predictor, monkeypatch):
    monkeypatch.delattr(pybullet, "stepSimulation")
    places = {CUE: (0.0, -0.2), Ball(1): (0.0, 0.3)}
    events = finished(predictor, places, StrikeMove(90, 2.0, top=-0.4, side=0.05)).events
    assert pots(events)[Ball(1)] == Pocket.SIDE_LEFT


def test_predictions_leave_nothing_behind(predictor):
    shots = [KINDS["Mid-game, 10 balls"](random.Random(seed)) for seed in range(20)]

    def held_after(rounds):
        for places, strike in shots * rounds:
            finished(predictor, places, strike)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    tracemalloc.start()
    try:
        before = held_after(1)
        assert held_after(5) - before < 10_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("cue_ball", "other"), [(WHITE, RED), (RED, WHITE)])
def test_a_frozen_ball_of_another_size_keeps_to_the_cloth_and_stops(cue_ball, other):
    big, small = POCKETLESS.balls[RED].radius, POCKETLESS.balls[WHITE].radius
    touching = math.sqrt((big + small) ** 2 - (big - small) ** 2)
    with closing(World(bar_layout(POCKETLESS))) as world:
        set_out(world, {cue_ball: (0.0, 0.0), other: (touching + 1e-5, 0.0)})
        world.strike(cue_ball, StrikeMove(10.0, 1.0))
        roll_out(world)
        driven = world.bodies[other]
        assert driven.x > 0.3
        assert driven.z == pytest.approx(driven.radius, abs=1e-5)

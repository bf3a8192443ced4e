"""On the English, snooker and carom tables too, any stroke ends, loses no ball and is predicted."""

import math
import random

import pytest

from benchmarks.prediction import farthest
from benchmarks.snooker_and_carom import round_the_table, snooker_break_off, snooker_pot
from billiards_vr.model.equipment import CAROM, SNOOKER
from billiards_vr.model.placing import obstruction
from billiards_vr.model.space import UNTURNED
from billiards_vr.physics.body import GRAVITY, Body
from billiards_vr.physics.clock import TICK
from billiards_vr.physics.wedge import ball_under_a_nose
from tests.support.shots import losses, roll_for
from tests.support.tables import (
    OTHER_TABLES,
    crowd_on,
    joules,
    joules_of_motion,
    live,
    name_of,
    predicted,
    shot_on,
    stroke_on,
)

LONGEST_SHOT = 60.0  # s


@pytest.mark.parametrize("table", OTHER_TABLES, ids=name_of)
@pytest.mark.parametrize("seed", range(15))
def test_any_stroke_ends_gains_no_energy_and_accounts_for_every_ball(table, seed):
    places = crowd_on(table, rng := random.Random(seed))
    world = shot_on(table, places, stroke_on(table, rng, places))
    roll_for(world, 0.05)  # by which time the tip can add no more
    deadline, least = world.time + LONGEST_SHOT, joules(world)
    leaning = table.balls.specs[-1].mass * (GRAVITY * TICK) ** 2  # what one tick's weight gives
    while not world.at_rest:
        roll_for(world, 5 * TICK)
        assert world.time < deadline, "the shot does not end"
        now = joules(world)
        assert now <= least + leaning, "the shot gains energy"
        least = min(least, now)

    assert sorted([*world.bodies, *(ball for ball, _ in losses(world.events))]) == sorted(places)
    times = [event.time for event in world.events]
    assert times == sorted(times)
    for ball, body in world.bodies.items():
        assert obstruction(table, ball, (body.x, body.y), world.places(besides=ball)) is None
        assert body.z == pytest.approx(table.balls[ball].radius, abs=2e-5)


@pytest.mark.parametrize("table", OTHER_TABLES, ids=name_of)
@pytest.mark.parametrize("seed", range(15, 25))
def test_a_stroke_among_frozen_balls_and_jaws_is_predicted(table, seed):
    places = crowd_on(table, rng := random.Random(seed))
    check_the_prediction(table, places, stroke_on(table, rng, places))


@pytest.mark.parametrize(
    ("table", "make"),
    [(SNOOKER, snooker_pot), (SNOOKER, snooker_break_off), (CAROM, round_the_table)],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_usual_stroke_is_predicted(table, make, seed):
    places, stroke = make(random.Random(seed))
    cue_ball = table.balls.cue_balls[0]
    check_the_prediction(table, {cue_ball: places[cue_ball]} | places, stroke)


@pytest.mark.parametrize("restitution", [0.0, 0.5, 1.0])
@pytest.mark.parametrize("friction", [0.0, 0.14, 1.0])
@pytest.mark.parametrize("cloth_friction", [0.01, 0.2, 2.0])
def test_a_ball_leaves_a_nose_with_no_more_energy_under_any_parameters(
    restitution, friction, cloth_friction
):
    rng, spec = random.Random(0), SNOOKER.balls.specs[0]
    for _ in range(100):
        body = Body(spec, 0, (0.0, 0.0, spec.radius), UNTURNED, SNOOKER.parameters)
        body.vx, body.vy = -(10 ** rng.uniform(-4, 1)), rng.gauss(0, 2)
        body.wx, body.wy, body.wz = (rng.gauss(0, 100) for _ in range(3))
        slope, before = rng.uniform(0.0, 1.1), joules_of_motion(body)
        normal = math.cos(slope), 0.0, -math.sin(slope)
        ball_under_a_nose(body, normal, restitution, friction, cloth_friction)
        assert body.vx >= 0
        assert joules_of_motion(body) <= before * (1 + 1e-9)


def check_the_prediction(table, places, stroke):
    events, ends = live(table, places, stroke)
    foreseen, foreseen_ends = predicted(table, places, stroke)
    assert farthest(foreseen_ends, ends) <= 0.003
    assert losses(foreseen) == losses(events)
    assert fouls(foreseen) == fouls(events)


def fouls(events):
    return [(event.kind, event.other) for event in events if event.kind in ("tip", "jump")]

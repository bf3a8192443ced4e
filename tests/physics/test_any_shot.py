"""Any shot ends, gains no energy, leaves no overlap over 0.1 mm and accounts for every ball."""

import math
import random

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.moves import DropMove, LaunchMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3
from tests.support.nine_foot import CUE, HOLES
from tests.support.shots import R, aim, crowd, kinds, launch, play_out, table


def shot_at(rng, balls):
    target = rng.choice([*balls.values(), HOLES[rng.choice(list(Pocket))]])
    speed = rng.choice([0.1, 1.0, 3.0, 8.0, 19.0]) * rng.uniform(0.5, 1.0)
    degrees = aim(balls[CUE], target) + rng.gauss(0, 3)
    spin = Vec3(rng.gauss(0, 1), rng.gauss(0, 1), rng.gauss(0, 0.3))
    return LaunchMove(launch(speed, degrees).velocity, spin * rng.choice([0, 30, 100]))


@pytest.mark.parametrize("seed", range(60))
def test_any_shot_along_the_cloth_ends_soundly_with_its_events_in_order(seed):
    rng = random.Random(seed)
    balls = crowd(rng)
    events = play_out(table(balls), shot_at(rng, balls))
    assert [event.time for event in events] == sorted(event.time for event in events)


@pytest.mark.parametrize("seed", range(40))
def test_any_throw_ends_soundly_with_the_cue_ball_on_the_table(seed):
    rng = random.Random(seed)
    balls = crowd(rng)
    shot, (x, y) = shot_at(rng, balls), rng.choice(list(balls.values()))
    at = Vec3(x + rng.gauss(0, 0.03), y + rng.gauss(0, 0.03), rng.choice([0, R, 0.1, 0.5]))
    velocity = (shot.velocity + Vec3(z=rng.gauss(0, 3))) * rng.choice([0, 1])
    match = table(balls)
    play_out(match, DropMove(CUE, at, velocity.limited(20), shot.spin))
    assert CUE in match.world.bodies


@pytest.mark.parametrize("seed", range(16))
def test_a_shot_ends_soundly_under_any_parameters(seed):
    rng = random.Random(seed)
    balls = crowd(rng)
    match = table(
        balls,
        sliding_friction=rng.choice([0.05, 0.2, 2.0]),
        rolling_friction=rng.choice([0.01, 0.1, 1.0]),
        ball_restitution=rng.choice([0.0, 0.5, 1.0]),
        cushion_restitution=rng.choice([0.0, 0.5, 1.0]),
        cushion_friction=rng.choice([0.0, 0.2, 1.0]),
    )
    play_out(match, shot_at(rng, balls), at_most=120)
    assert CUE in match.world.bodies


@pytest.mark.parametrize(
    "at",
    [
        (0.0, 0.0, R),  # exactly where another ball is
        (0.3, 0.0, -0.1),  # in the slate
        (0.3, 0.66, 0.02),  # in a cushion
        (0.0, 0.0, NINE_FOOT.floor + 0.2),  # under the table
        (-1.15, 2.55, 1.0),  # in the chimney
        (4.2, 2.8, NINE_FOOT.floor),  # in the very corner of the room
        (0.0, 0.0, 1.6),  # on top of the lamp
    ],
)
def test_a_ball_let_go_inside_something_is_not_lost(at):
    events = play_out(table({"cue": (0.0, 0.0), 1: (0.5, 0.0)}), DropMove(Ball(1), Vec3(*at)))
    assert "pocket" not in kinds(events)


def test_a_ball_that_bounces_from_the_floor_into_a_pocket_does_not_count():
    match = table({"cue": (0.0, 0.0), 1: (0.5, 0.0)})
    match.play(DropMove(Ball(1), Vec3(0.0, 1.5, -0.6), Vec3(0.0, 0.0, -9.0)))
    while not match.take_events():
        match.step(0)
    flying = match.world.bodies[Ball(1)]
    while flying.z < 0.2:
        match.step(0)
    # Steer it so that it comes down in the middle of the side pocket.
    time = (flying.vz + math.sqrt(flying.vz**2 + 2 * 9.81 * flying.z)) / 9.81
    steer = Vec3(0.0, (HOLES[Pocket.SIDE_LEFT][1] - flying.y) / time, flying.vz)
    match.world.launch(Ball(1), steer, Vec3())
    while not match.world.at_rest:
        match.step(0)
    assert (flying.z < -0.04, abs(flying.y - 0.7) < 0.04) == (True, True)
    assert match.take_events() == []
    assert Ball(1) in match.world.bodies


def test_a_ball_that_falls_back_from_the_lamp_disturbs_nothing():
    match = table({"cue": (-1.0, 0.0), 3: (0.0, 0.0), 8: (0.0, 0.62)})
    events = play_out(match, DropMove(Ball(3), Vec3(0.0, 0.1, 1.45), Vec3(0.0, 0.3, 0.0)))
    assert kinds(events) == ["off-table"]
    assert match.world.places()[Ball(8)] == pytest.approx((0.0, 0.62))

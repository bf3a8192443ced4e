"""An impact on a rack, against a plain fine-stepped model of elastic balls."""

import random

import numpy as np
import pytest

from benchmarks.sampling import bare_world
from billiards_vr import simulate_text
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.parameters import Parameters
from billiards_vr.model.space import UNTURNED, ZERO, Vec3
from billiards_vr.rules.games import GAMES
from tests.support.nine_foot import BALL_DIAMETER, BALL_MASS, CUE


def against_the_apex(rack):
    x, y = min(rack.values())
    return {CUE: (x - BALL_DIAMETER - 1e-5, y)} | rack


def velocities_after(balls, speed, restitution):
    world = bare_world(Parameters(ball_restitution=restitution, sliding_friction=0.01))
    world.set_out({ball: (place, UNTURNED) for ball, place in balls.items()})
    world.launch(CUE, Vec3(speed), ZERO)
    while not world.ticks:
        world.substep()
    velocities = np.array([(world.bodies[b].vx, world.bodies[b].vy) for b in balls])
    world.close()
    return velocities


def hertz(balls, speed, step=2e-6):
    places, velocities = np.array(list(balls.values())), np.zeros((len(balls), 2))
    velocities[0, 0] = speed
    for _ in range(1000):
        apart = places[:, None] - places
        distances = np.hypot(apart[..., 0], apart[..., 1]) + np.eye(len(balls))
        forces = 8e8 * np.maximum(0, BALL_DIAMETER - distances) ** 1.5
        velocities += (apart * (forces / distances)[..., None]).sum(axis=1) * step / BALL_MASS
        places += velocities * step
    return velocities


@pytest.mark.parametrize("game", ["eight-ball", "nine-ball"])
@pytest.mark.parametrize(("seed", "speed"), [(0, 4), (1, 8), (2, 12)])
def test_a_rack_opens_as_elastic_balls_do_and_gains_nothing(game, seed, speed):
    balls = against_the_apex(GAMES[game].rack(NINE_FOOT, random.Random(seed)))
    ours = velocities_after(balls, speed, restitution=1)
    assert np.hypot(*(ours - hertz(balls, speed)).T).max() < 0.06 * speed
    assert ours.sum(axis=0) == pytest.approx((speed, 0), abs=0.02)
    assert np.square(ours).sum() <= speed**2


@pytest.mark.parametrize(("y", "aim"), [(0.0, 0.0), (0.3, -13.3)])
@pytest.mark.parametrize("seed", range(3))
def test_a_hard_break_leaves_no_middle_standing(y, aim, seed):
    stroke = f"strike = {{ aim = {aim}, speed = 7, elevation = 2 }}"
    scene = f'rules = "eight-ball"\nseed = {seed}\n[[moves]]\nplace = [-0.635, {y}]\n[[moves]]\n'
    events = simulate_text(scene + stroke).moves[1].events
    assert len({event.ball for event in events if event.kind == "cushion"}) >= 9
    assert events[0].ball is CUE

import math
import random

import numpy as np
import pytest

from billiards_vr import Launch, Place, Position, SceneError, Strike
from tests.determinism.cases import shot as seeded_scene
from tests.library.positions import POT, START, random_move
from tests.support.nine_foot import BALL_RADIUS

both_ways = pytest.mark.parametrize("exact", [False, True])


@both_ways
def test_a_rolling_ball_follows_the_closed_form(exact):
    speed, drag = 0.3, 0.01 * 9.81
    roll = Launch((speed, 0, 0), (0, speed / BALL_RADIUS, 0))
    time, position, velocity, spin, rotation = (
        Position(balls={"cue": (0, 0)}).play(roll, exact).trajectory(50)["cue"]
    )
    rolling = np.minimum(time, speed / drag)
    distance = speed * rolling - drag * rolling**2 / 2
    assert np.diff(time) == pytest.approx(0.02)
    assert position[:, 0] == pytest.approx(distance, abs=1e-6)
    assert velocity[:, 0] == pytest.approx(speed - drag * rolling, abs=1e-6)
    assert spin[:, 1] == pytest.approx(velocity[:, 0] / BALL_RADIUS, abs=1e-4)
    half_turn = distance / BALL_RADIUS / 2
    assert rotation[:, [1, 3]] == pytest.approx(
        np.c_[np.sin(half_turn), np.cos(half_turn)], abs=1e-3
    )


@both_ways
def test_a_sunk_balls_rows_end_in_its_pocket_and_a_still_ball_has_them_all(exact):
    shot = START.play(POT, exact)
    tracks, drop = shot.trajectory(), shot.events[-1]
    assert tracks[3].position[-1] == pytest.approx(drop.at, abs=1e-5)
    assert 0 <= tracks[3].time[-1] - drop.time < 0.01
    assert (tracks[8].position == (0.6, 0, BALL_RADIUS)).all()
    assert tracks[8].time[-1] >= shot.duration
    assert tracks["cue"].spin[0, 0] > 0  # draw, for a ball that goes along +y


@both_ways
def test_every_ball_goes_from_the_start_to_the_end_at_its_velocity(exact):
    for seed in range(25):
        start = Position.from_toml(seeded_scene(seed).partition("[[moves]]")[0])
        shot = start.play(random_move(random.Random(seed), start), exact)
        gone = {event.ball for event in shot.events if event.kind in ("pocket", "off-table")}
        for name, track in shot.trajectory(200).items():
            assert track.position[0, :2] == pytest.approx(start.balls[name])
            assert np.linalg.norm(track.rotation, axis=1) == pytest.approx(1)
            if name not in gone:
                assert math.dist(track.position[-1], shot.balls[name]) < 1e-4
                slips = np.diff(track.position, axis=0) * 200 - track.velocity[:-1]
                assert np.percentile(np.linalg.norm(slips, axis=1), 90) < 0.01


def test_a_jump_leaves_the_cloth():
    jump = Position(balls={"cue": (-1, 0)}).play(Strike(0, 3, elevation=40))
    assert jump.trajectory()["cue"].position[:, 2].max() > 3 * BALL_RADIUS


def test_a_ball_that_is_placed_has_one_row():
    track = Position(rules="nine-ball").play(Place((-0.8, 0.1))).trajectory()["cue"]
    assert track.position.tolist() == [[-0.8, 0.1, BALL_RADIUS]]


@pytest.mark.parametrize("rate", [0, -1, math.nan, 1e9, "fast", True])
def test_a_bad_rate_is_refused(rate):
    with pytest.raises(SceneError, match="rate: must be above 0"):
        START.play(POT).trajectory(rate)

"""What an event says about where and how hard it happened."""

import math

import pytest

from billiards_vr.model.pockets import Pocket
from tests.support.nine_foot import BALL_DIAMETER, HALF_LENGTH, HOLES, NOSE_REACH
from tests.support.shots import R, launch, play_out, table


def test_a_touch_holds_the_strikers_place_and_the_closing_speed():
    match = table({"cue": (0.0, 0.0), 1: (0.5, 0.0)})
    hit, cushion, *_ = play_out(match, launch(1.5, roll=1.0))
    assert hit.at == pytest.approx((0.5 - BALL_DIAMETER, 0.0, R), abs=1e-5)
    assert hit.speed == pytest.approx(1.5 - 0.01 * 9.81 * hit.time)
    assert cushion.at == pytest.approx((HALF_LENGTH - NOSE_REACH, 0.0, R), abs=1e-5)
    assert 0 < cushion.speed < hit.speed


def test_a_pot_happens_in_the_pocket():
    [pot] = play_out(table({"cue": (0.0, 0.3)}), launch(1.0, 90))
    assert math.dist(pot.at.plan, HOLES[Pocket.SIDE_LEFT]) < 0.04
    assert pot.at.z < 0 < pot.speed

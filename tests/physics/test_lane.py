import itertools
import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from billiards_vr.physics.bowling.hook import aimed, track
from billiards_vr.physics.bowling.lane import (
    HALF_WIDTH,
    HEAD_PIN,
    LIMITS,
    OILED,
    PIT,
    SPOTS,
    Delivery,
)
from billiards_vr.physics.bowling.world import TICK, LaneWorld

deliveries = st.builds(Delivery, **{part: st.floats(*ends) for part, ends in LIMITS.items()})


@pytest.fixture(scope="module")
def lane():
    lane = LaneWorld()
    yield lane
    lane.close()


def bowl(lane, delivery, standing=SPOTS):
    """The ball's path, to the count."""
    lane.bowl(delivery, standing)
    path = []
    while not lane.is_over:
        lane.tick()
        path.append(lane.ball.position)
        assert len(path) * TICK < 15
    return path


def strikes(lane, start, across, throws=25):
    rng, count = random.Random(1), 0
    for _ in range(throws):
        speed = start.changed(speed=rng.uniform(7.0, 9.0))
        bowl(lane, aimed(speed, HEAD_PIN, across + rng.uniform(-0.012, 0.012)))
        count += not lane.standing
    return count


def test_pocket_hits_strike_far_more_often_than_head_on_ones(lane):
    assert strikes(lane, Delivery(position=-0.25, hook=0.6), across=-0.065) >= 14
    assert strikes(lane, Delivery(), across=0.0) <= 3


def test_the_pins_stand_as_bowlers_number_them():
    assert SPOTS[1] == (HEAD_PIN, 0)
    assert SPOTS[7][1] == pytest.approx(0.4572) == -SPOTS[10][1]
    assert math.dist(SPOTS[1], SPOTS[3]) == pytest.approx(0.3048)


def test_pins_that_nothing_hits_stay_standing_where_they_are(lane):
    rack = {number: SPOTS[number] for number in (2, 4, 7, 8, 10)}
    bowl(lane, aimed(Delivery(), *SPOTS[10]), rack)
    assert set(lane.standing) == {2, 4, 7, 8}
    assert max(math.dist(place, SPOTS[n]) for n, place in lane.standing.items()) < 0.002


def test_a_ball_passes_through_where_fallen_pins_stood(lane):
    bowl(lane, Delivery())
    path = bowl(lane, Delivery(), {7: SPOTS[7]})
    assert max(abs(y) for x, y, _ in path if x < PIT) < 0.001
    assert (set(lane.standing), lane.has_hit) == ({7}, False)


@pytest.mark.parametrize("side", [1, -1])
def test_a_hook_skids_on_the_oil_and_bends_on_the_dry_boards(lane, side):
    path = bowl(lane, Delivery(position=-0.35 * side, hook=side), {})
    slopes = [
        next(side * (b.y - a.y) / (b.x - a.x) for a, b in itertools.pairwise(path) if a.x > x)
        for x in (0, OILED - 0.3, HEAD_PIN)
    ]
    assert slopes[2] - slopes[1] > slopes[1] - slopes[0] > 0
    assert 3 < math.degrees(slopes[2]) < 7


@settings(max_examples=30)
@given(deliveries)
def test_any_delivery_follows_its_guide_and_a_gutter_ball_counts_nothing(lane, delivery):
    path = bowl(lane, delivery)
    for x, y, z in path:
        if x > HEAD_PIN - 0.3 or abs(y) > HALF_WIDTH:
            break
        assert y == pytest.approx(track(delivery, x), abs=0.02)
        assert z == pytest.approx(0.108, abs=0.003)
    if any(abs(y) > HALF_WIDTH for x, y, _ in path if x < HEAD_PIN - 0.3):
        assert lane.is_in_the_gutter
    if lane.is_in_the_gutter:
        assert len(lane.standing) == 10
    assert max(abs(y) for _, y, _ in path) < 0.67


@settings(max_examples=50)
@given(st.floats(-0.4, 0.4), st.floats(-0.4, 0.4), st.floats(-0.5, 0.5))
def test_a_ball_can_be_aimed_at_any_pin(position, across, hook):
    delivery = Delivery(position=position / 2, hook=hook)
    assert track(aimed(delivery, HEAD_PIN, across), HEAD_PIN) == pytest.approx(across, abs=0.001)

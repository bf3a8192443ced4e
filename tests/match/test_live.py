"""The frame rate changes no result."""

import random
from itertools import pairwise, repeat

import pytest

from billiards_vr.api.score import scoreboard_of
from billiards_vr.api.simulation import run_scene
from billiards_vr.match.live import LiveMatch
from billiards_vr.match.match import Match
from billiards_vr.storage.scenes.reading import parse_scene
from tests.support.nine_foot import CUE

BUSY = """
rules = "practice"
[[moves]]
launch = { velocity = [11, 0.05, 0], spin = [0, 80, 30] }
[[moves]]
after = 0.13
drop = { ball = 8, at = [0, 0, 0.3], velocity = [3, 1, -1] }
[[moves]]
wait = 0.77
[[moves]]
drop = { ball = "cue", pocket = "head-left" }
"""


def outcome(match):
    return match.poses(), scoreboard_of(match.state)


def live_match(text):
    return LiveMatch(Match(parse_scene(text, "test")))


def ragged():
    rng = random.Random(1)
    while True:
        yield rng.choice([0.0, 0.001, 0.004, 0.016, 0.1, 2.0])


@pytest.mark.parametrize(
    "frames",
    [*(repeat(1 / rate) for rate in (24, 72, 90, 144)), ragged()],
    ids=["24", "72", "90", "144", "ragged"],
)
def test_live_play_at_any_frame_rate_ends_bit_for_bit_as_simulate_does(frames):
    ends = []
    report = run_scene(
        parse_scene(BUSY, "test"), lambda match: match.world.at_rest and ends.append(outcome(match))
    )
    live, events = live_match(BUSY), []
    while live.match.world.time < 20:
        live.advance(next(frames))
        events += live.match.take_events()
    assert outcome(live.match) == ends[-1]
    expected = [event for move in report.moves for event in move.events]
    assert [(e.ball, e.other) for e in events] == [(e.ball, e.other) for e in expected]


def test_the_physics_keeps_up_with_the_clock_through_a_break():
    live, lags = live_match(BUSY), []
    for _ in range(180):
        live.advance(1 / 90)
        lags.append(live.lag)
    assert max(lags) <= 0.05
    assert lags[-1] <= 0.01


@pytest.mark.parametrize("rate", [60, 90, 144])
def test_a_rolling_ball_is_drawn_moving_evenly_between_ticks(rate):
    live = live_match("[[moves]]\nlaunch = { velocity = [1, 0, 0], spin = [0, 35, 0] }")
    xs = []
    for _ in range(rate // 2):
        live.advance(1 / rate)
        xs.append(live.poses()[CUE].position.x)
    assert [(b - a) * rate for a, b in pairwise(xs[2:])] == pytest.approx(
        [0.975] * (len(xs) - 3), abs=0.026
    )

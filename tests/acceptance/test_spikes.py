"""A pose that jumps in one frame is no stroke and no throw, and real ones are unharmed."""

import random

import pytest

from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3
from billiards_vr.storage.settings.values import Aiming
from tests.acceptance.held_cue import AIMED, TABLE
from tests.support import strokes
from tests.support.arcade import HeadsetPlayer
from tests.support.nine_foot import CUE, HOLES
from tests.support.wearer import LEFT, RIGHT, Wearer


@pytest.mark.parametrize("rest", [0.0, 0.015])
def test_from_10_mm_a_jump_of_15_is_no_stroke_and_a_soft_push_is(rest):
    wearer = Wearer(TABLE)
    wearer.squeeze(RIGHT)
    wearer.line_up(AIMED, gap=0.01)
    wearer.set(LEFT, trigger=1.0)
    for pushed in (0.0, 0.015, *[rest] * 30):
        wearer.push(pushed)
    assert wearer.strokes == []
    for frame in range(1, 6):
        wearer.push(rest + 0.3 * frame / 90)
    assert [stroke.speed for stroke in wearer.strokes] == [pytest.approx(0.3, rel=0.04)]


@pytest.mark.parametrize("fault", [strokes.spike, strokes.drift])
def test_no_fault_of_tracking_plays_a_stroke(fault):
    ways = list(Aiming)
    assert [seed for seed in range(150) if fault(seed).play(ways[seed % 2])] == []


@pytest.mark.parametrize(
    ("kind", "error"), [("usual", 0.04), ("break", 0.04), ("soft, from 10 mm", 0.4)]
)
def test_real_strokes_are_played_within_two_frames_at_their_speed(kind, error):
    for seed in range(60):
        trial = strokes.stroke(seed, kind)
        speed, late = trial.play()
        assert speed == pytest.approx(trial.speed, rel=error), seed
        assert late < max(0.025, 2 / trial.rate), seed


def test_a_spike_in_mid_swing_hardly_changes_the_stroke():
    trials = [strokes.spiked_stroke(seed) for seed in range(100)]
    errors = [abs(trial.play()[0] / trial.speed - 1) for trial in trials if trial.rate >= 72]
    assert max(errors) < 0.15


@pytest.mark.parametrize("how", ["unknown", "frozen", "drifting"])
def test_a_stroke_outlasts_a_gap_wherever_it_falls(how):
    trials = [strokes.hidden_stroke(seed, how) for seed in range(60)]
    errors = sorted(abs(trial.play()[0] / trial.speed - 1) for trial in trials)
    assert errors[53] < 0.04  # nine in ten; in the rest the gap also hides how the swing ends
    assert errors[-1] < 0.15


def let_go_along(wearer, places, rate, is_measured):
    """A device's velocity is fooled as its places are. The ball is 4 cm below the hand."""
    to_own = wearer.game.player.walker.spot.inverse.rotation.apply
    for index, place in enumerate(places):
        velocity = to_own((place - places[max(0, index - 1)]) * rate) if is_measured else None
        trigger = float(index < len(places) - 1)
        wearer.reach(RIGHT, place, seconds=1 / rate, velocity=velocity, trigger=trigger)


@pytest.mark.parametrize("is_measured", [True, False])
def test_a_spike_as_a_ball_is_let_go_neither_flings_it_nor_spoils_a_throw(is_measured):
    wearer, rng = Wearer("[balls]\ncue = [-0.8, 0]"), random.Random(1)
    for _ in range(60):
        rate, speed = rng.choice(strokes.RATES), rng.choice((0.0, 0.0, 2.0))
        spike = Vec3(y=rng.choice((-1, 1)) * rng.uniform(0.03 if speed else 0.006, 0.3))
        at, lasts = 19 - rng.randrange(4), rng.choice((1, 9))
        places = [
            Vec3(-0.8 + speed * frame / rate, 0.0, 0.2) + spike * (at <= frame < at + lasts)
            for frame in range(20)
        ]
        wearer.grab(RIGHT, "cue")
        let_go_along(wearer, places, rate, is_measured)
        ball = wearer.game.match.world.bodies[CUE]
        assert (ball.vx, ball.vy) == pytest.approx((speed, 0.0), abs=0.01)


@pytest.mark.parametrize("rate", strokes.RATES)
def test_a_hard_throw_is_no_spike(rate):
    wearer = Wearer()
    wearer.grab(RIGHT, "cue")
    times = [max(0, frame) / rate for frame in range(-12, round(0.1 * rate) + 1)]
    let_go_along(wearer, [Vec3(-0.8 + 30 * t * t, 0.0, 0.3) for t in times], rate, True)
    thrown = wearer.game.match.world.bodies[CUE]
    assert thrown.vx == pytest.approx(30 * (times[-1] + times[-2]))


def test_a_spike_does_not_carry_a_ball_to_a_pocket():
    wearer = Wearer()
    wearer.grab(RIGHT, "cue")
    places = [Vec3(0.0, 0.3, 0.1)] * 9 + [Vec3(*HOLES[Pocket.SIDE_LEFT], 0.1)]
    let_go_along(wearer, places, 90, is_measured=False)
    assert wearer.ball("cue") == pytest.approx((0.0, 0.3, 0.06))


@pytest.mark.parametrize("is_measured", [True, False])
def test_a_spike_bowls_nothing(is_measured):
    wearer = HeadsetPlayer().start("bowling", "person")
    let_go_along(wearer, [Vec3(2.0, -0.6)] * 20 + [Vec3(2.2, -0.6)], 90, is_measured)
    assert wearer.screen.awaits_a_person
    assert "swings toward the screen" in wearer.game.notice

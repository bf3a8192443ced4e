"""When the picture is lowered, and how far."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from billiards_vr.app.governor import QualityGovernor, RenderQuality
from billiards_vr.input.openxr.period import display_period
from billiards_vr.storage.settings.values import Quality, Settings

PERIOD = 1 / 90


def governor_for(is_headset=True, **settings):
    return QualityGovernor(Settings(**settings), is_software=False, is_headset=is_headset)


def run(governor, frames):
    """Each frame is a number of periods. Returns the picture at each piece of news."""
    return [governor.quality for periods in frames if governor.note(periods * PERIOD, PERIOD)]


def test_the_quality_goes_first_and_then_the_scale_and_the_end_is_said_once():
    pictures = run(governor_for(), [2] * 5000)
    assert pictures == [RenderQuality(False, scale) for scale in (1.0, 0.8, 0.65, 0.5, 0.5)]


def test_the_first_step_comes_after_four_seconds():
    governor = governor_for()
    assert run(governor, [2] * 178) == []
    assert run(governor, [2] * 10) == [RenderQuality(False)]


def test_at_the_desk_only_the_quality_goes():
    assert run(governor_for(is_headset=False, render_scale=1.5), [2] * 5000) == [
        RenderQuality(False)
    ]


@pytest.mark.parametrize(
    "frames",
    [[1] * 9 + [2], [1] * 200 + [900], [1] * 500 + [2] * 80],
    ids=["one in ten", "a long hitch", "a busy moment"],
)
def test_frames_that_are_late_now_and_then_change_nothing(frames):
    assert run(governor_for(), frames * 30) == []


def test_a_player_may_turn_it_off():
    assert run(governor_for(keep_frame_rate=False), [3] * 2000) == []


def test_a_new_choice_is_given_a_try_and_other_settings_change_nothing():
    governor = governor_for()
    run(governor, [2] * 400)
    governor.follow(Settings(volume=0.1))
    assert governor.quality == RenderQuality(False, 0.8)
    governor.follow(Settings(render_scale=1.2))
    assert (governor.quality, governor.is_lowered) == (RenderQuality(True, 1.2), False)


@given(st.integers(5, 20), st.sampled_from(Quality), st.floats(0, 1), st.integers(0, 99))
def test_the_picture_only_ever_gets_cheaper_and_keeps_within_the_limits(
    tenths, quality, late_share, seed
):
    governor, rng = governor_for(render_scale=tenths / 10, quality=quality), random.Random(seed)
    pictures = [
        governor.quality,
        *run(governor, [1 + (rng.random() < late_share) for _ in range(3000)]),
    ]
    costs = [(picture.is_fine, picture.scale) for picture in pictures]
    assert costs == sorted(costs, reverse=True)
    assert costs[-1][1] >= 0.5


@pytest.mark.parametrize(
    ("rates", "own"),
    [([90, 45, 30], 90), ([45, 90, 45], 90), ([120, 72], 72), ([90, 80, 40], 80), ([72, 120], 120)],
)
def test_half_the_rate_is_a_late_game_and_any_other_change_is_the_displays(rates, own):
    period = 0.0
    for rate in rates:
        period = display_period(period, 1 / rate)
    assert period == 1 / own

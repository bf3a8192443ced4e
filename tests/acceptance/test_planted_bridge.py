"""The bridge is planted, and the back hand aims and strokes on it."""

import math
import random
from dataclasses import replace

import pytest

from benchmarks import stroke
from billiards_vr.model.clearance import surface_height
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.frames import Command, PoseState
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import UP, Vec3
from billiards_vr.model.stick import tip_on_the_ball
from billiards_vr.player.cue.bridge import GIVE
from billiards_vr.storage.settings.values import Aiming
from tests.acceptance.held_cue import (
    GAP,
    STRAIGHT,
    address,
    addressing,
    either_way,
    lined_up,
    pendulum,
    swing,
)
from tests.support.nine_foot import CUE
from tests.support.wearer import LEFT, RIGHT, Wearer
from tests.support.workers import think


def planted(*arguments, **settings):
    wearer = lined_up(*arguments, **settings)
    wearer.set(LEFT, trigger=1.0)
    wearer.wait(0.4)
    return wearer


def ease(wearer, way, seconds, side=RIGHT):
    """Move a hand evenly, by so much in the room."""
    start, frames = wearer.game.player.hands[side].input.palm.position, round(seconds * 90)
    for frame in range(1, frames + 1):
        wearer.reach(side, start + way * (frame / frames))
    wearer.wait(0.4)


def practise(wearer, speed, reach=GAP):
    for frame in range(45):
        wearer.push(-0.1 * math.sin(math.pi * frame / 90) ** 2)
    half = (0.1 + reach) / 2
    for frame in range(round(90 * math.pi * half / speed) + 9):
        wearer.push(half * (1 - math.cos(min(math.pi, frame / 90 * speed / half))) - 0.1)
    for frame in range(45, -1, -1):
        wearer.push(reach * frame / 45)


def test_a_slow_hand_aims_finely_and_a_quick_one_coarsely_with_the_tip_on_its_spot():
    slow, quick = planted(), planted()
    bridge = slow.game.player.cue.held.bridge
    ease(slow, Vec3(y=-0.02), 2.0)
    ease(quick, Vec3(y=-0.04), 0.25)
    ungeared = math.degrees(0.02 / 0.85)
    assert address(slow).aim == pytest.approx(0.08 * ungeared, abs=0.01)
    assert 0.3 < address(quick).aim / (2 * ungeared) < 0.5
    for wearer in (slow, quick):
        assert (address(wearer).side, address(wearer).top) == (0, 0)
        assert math.dist(wearer.game.player.cue.held.bridge, bridge) <= GIVE


def test_a_wide_turn_pivots_about_the_bridge_and_never_takes_the_tip_off_the_ball():
    wearer = planted()
    bridge = wearer.game.player.cue.held.bridge
    ease(wearer, Vec3(y=-0.6), 2.0)
    assert address(wearer).side == pytest.approx(-0.8, abs=0.03)
    assert math.dist(wearer.game.player.cue.held.bridge, bridge) == pytest.approx(GIVE, abs=0.001)
    assert wearer.game.state.cue.would_miscue
    assert "This would miscue" in wearer.game.notice


def test_raising_the_butt_lowers_the_tip_and_the_stick_moves_it_with_the_aim_unchanged():
    wearer = planted()
    ease(wearer, UP * 0.06, 0.4)
    assert -0.4 < address(wearer).top < -0.15
    place = wearer.place
    wearer.set(LEFT, stick=(0.0, -1.0))
    wearer.wait(0.4)
    assert (address(wearer).aim, address(wearer).side) == (0, pytest.approx(0.29, abs=0.02))
    assert (wearer.place, wearer.game.player.cue.held.is_planted) == (place, True)


@pytest.mark.parametrize("seed", range(5))
def test_the_line_holds_through_a_crooked_swing(seed):
    wearer, rng = planted(), random.Random(seed)
    shown, start = address(wearer), wearer.game.player.hands[RIGHT].input.palm.position
    way = Vec3(1.0, rng.uniform(-0.2, 0.2), rng.uniform(-0.2, 0.2))
    back = [-0.1 * math.sin(math.pi * min(frame, 45) / 90) ** 2 for frame in range(65)]
    for ahead in (*back, *(0.02 * frame - 0.1 for frame in range(18))):
        wearer.reach(RIGHT, start + way * ahead)
    [played] = wearer.strokes
    assert (played.aim, played.side, played.top) == (shown.aim, shown.side, shown.top)


@pytest.mark.parametrize("fault", ["jump", "inferred"])
def test_no_fault_of_tracking_turns_the_cue(fault):
    wearer = planted()
    if fault == "inferred":
        wearer.states[RIGHT] = PoseState.INFERRED
    ease(wearer, Vec3(y=0.1), 1 / 90 if fault == "jump" else 1.0)
    assert address(wearer).aim == 0


def test_a_hand_in_the_air_comes_down_and_a_tip_near_the_centre_is_centred():
    wearer = planted(StrikeMove(0.0, 2.0, side=0.1, top=-0.1, elevation=20.0))
    assert (address(wearer).side, address(wearer).top) == (0, 0)
    assert wearer.game.player.cue.held.bridge.z == pytest.approx(0.06, abs=0.005)
    assert address(planted(replace(STRAIGHT, elevation=60.0))).elevation == 60


def test_every_bridge_stands_on_the_cloth_or_the_rail():
    wearer, rng = Wearer('rules = "practice"'), random.Random(1)
    wearer.squeeze(RIGHT)
    for _ in range(60):
        x, y = (rng.choice((-r, rng.uniform(-r, r), r)) * 0.999 for r in NINE_FOOT.open_half_size)
        wearer.game.match.rearrange({CUE: (x * (0.9 if abs(y) > 0.55 else 1), y)})
        wearer.set(LEFT, trigger=0.0)
        strike = StrikeMove(rng.uniform(0, 360), 1.0, elevation=rng.choice((0, 10, 20, 40, 70)))
        wearer.line_up(strike, 0.05, seconds=0.2)
        wearer.set(LEFT, trigger=1.0)
        bridge = wearer.game.player.cue.held.bridge
        assert wearer.game.player.cue.held.is_planted
        assert 0 < bridge.z - surface_height(NINE_FOOT, bridge.plan) < 0.135, (x, y, strike)


def test_a_cue_that_just_misses_is_planted_on_the_ball_and_one_far_off_is_told_what_to_do():
    near, far = lined_up(), lined_up()
    for wearer, aside in ((near, 0.06), (far, 0.17)):
        for side in (LEFT, RIGHT):
            ease(wearer, Vec3(y=aside), 0.1, side)
        wearer.set(LEFT, trigger=1.0)
    assert (address(near).side, near.game.player.cue.held.is_planted) == (0, True)
    assert far.game.notice == "Point the cue at the cue ball, and then plant your bridge."


@pytest.mark.parametrize("is_locked", [False, True])
def test_a_swing_that_misses_the_ball_says_so(is_locked):
    wearer = lined_up(aiming=Aiming.LOCKED_LINE)
    wearer.line = wearer.line._replace(position=wearer.line.position + Vec3(y=0.06))
    wearer.reach(LEFT, wearer.line.position - wearer.line.forward * 0.3)
    wearer.push(0.0)
    wearer.wait(0.5)
    wearer.set(LEFT, trigger=float(is_locked))
    assert wearer.game.state.cue.dot is None
    swing(wearer, pendulum)
    assert (wearer.strokes, "You missed the cue ball" in wearer.game.notice) == ([], True)


@either_way
def test_the_dot_is_where_the_tip_then_touches_and_the_speed_is_shown_for_a_while(aiming):
    wearer = addressing(aiming=aiming)
    centre, shown = wearer.ball("cue"), wearer.game.state.cue
    swing(wearer, pendulum)
    assert shown.dot == pytest.approx(tip_on_the_ball(wearer.strokes[0], centre))
    assert (shown.would_miscue, wearer.game.notice) == (False, "You played: 2.0 m/s.")
    wearer.wait(5)
    assert "You played" not in wearer.game.notice


def test_the_guide_takes_the_speed_of_a_practice_stroke_but_not_of_feathering():
    wearer = lined_up()
    practise(wearer, 0.3, reach=0.1)
    assert address(wearer).speed == 2.0
    practise(wearer, 1.2, reach=0.25)
    assert (address(wearer).speed, "Practice: 1.2 m/s." in wearer.game.notice) == (1.2, True)
    wearer.set(LEFT, trigger=1.0)
    practise(wearer, 0.8, reach=0.1)
    assert (address(wearer).speed, wearer.strokes) == (0.8, [])


def test_the_coachs_speed_can_be_practised():
    wearer = lined_up(scene='rules = "practice"\n[balls]\ncue = [-0.8, 0]\n3 = [0.5, 0.2]')
    wearer.frame(Command.COACH)
    think(wearer)
    wearer.wait(0.1)
    advised = wearer.game.bar.state.coach.advice.plan.strike.speed
    wearer.game.bar.table.planner.close()
    assert address(wearer).speed == advised
    practise(wearer, 1.5 * advised, reach=0.3)
    assert f"The coach's is softer, at {advised:.1f} m/s." in wearer.game.notice
    practise(wearer, advised, reach=0.3)
    assert "That is the coach's speed." in wearer.game.notice


@either_way
@pytest.mark.parametrize("sides", [(RIGHT,), (LEFT,), (LEFT, RIGHT)])
def test_a_grip_that_tightens_in_a_stroke_does_nothing(aiming, sides):
    wearer = addressing(aiming=aiming)
    place = wearer.place
    for side in sides:
        wearer.set(side, grip=1.0)
    wearer.wait(0.4)
    swing(wearer, pendulum)
    wearer.set(LEFT, trigger=0.0)
    wearer.wait(1.0)
    for side in sides:
        wearer.set(side, grip=0.0)
    assert (len(wearer.strokes), wearer.game.player.cue.back_hand) == (1, RIGHT)
    assert wearer.place == place
    wearer.squeeze(RIGHT)
    assert not wearer.game.player.cue.is_up


def test_a_grip_that_tightens_in_a_practice_stroke_keeps_the_cue_up():
    wearer = lined_up()
    for frame in range(40):
        wearer.hands[RIGHT] = wearer.hands[RIGHT]._replace(grip=float(5 < frame < 35))
        wearer.push(-0.004 * frame)
    assert wearer.game.player.cue.is_up


@pytest.mark.parametrize("name", list(stroke.WAYS)[:4])
def test_unsteady_hands_sink_a_plain_pot(name):
    tries = [stroke.attempt(stroke.WAYS[name], seed) for seed in (1000, 1001)]
    assert [(abs(one.error) < 0.08, one.has_dropped) for one in tries] == [(True, True)] * 2


def test_the_guide_follows_the_cue_within_three_frames():
    assert max(stroke.guide_lag("[balls]\ncue = [-0.6, 0]\n3 = [0.4, 0]")) <= 3

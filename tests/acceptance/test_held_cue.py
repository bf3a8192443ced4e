"""The cue in two hands."""

import math
import statistics

import pytest

from billiards_vr.model.frames import ButtonNames, Command, Pulse
from billiards_vr.model.layout import FurnitureKind
from billiards_vr.model.moves import Pot, StrikeMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Vec3
from billiards_vr.storage.settings.values import Aiming
from billiards_vr.ui.controller_hints import controller_hints
from tests.acceptance.held_cue import GAP, TABLE, addressing, either_way, pendulum, swing
from tests.support.nine_foot import HOLES
from tests.support.wearer import FULL, LEFT, RIGHT, Wearer


def hints(wearer):
    player = wearer.game.player
    return [hint.words for hint in controller_hints(LEFT, FULL, player.settings, player.cue)]


def speeding_up(time, speed=2.0):
    return min(3 * GAP, speed**2 / (4 * GAP) * time**2)


@either_way
def test_a_locked_stroke_is_played_as_it_was_lined_up_and_felt_in_both_hands(aiming):
    wearer = addressing(aiming=aiming)
    wearer.reach(LEFT, (0.0, 1.0, 0.5))  # the bridge may wander, once the line is locked
    wearer.pulses.clear()
    swing(wearer, pendulum)
    [stroke] = wearer.strokes
    played = stroke.aim, stroke.side, stroke.top, stroke.elevation
    assert played == pytest.approx((3.0, 0.2, -0.3, 5.0), abs=0.002)
    assert wearer.pulses == [(LEFT, Pulse.SOFT_HIT), (RIGHT, Pulse.SOFT_HIT)]


@pytest.mark.parametrize("motion", [pendulum, speeding_up])
@pytest.mark.parametrize(
    ("rate", "hitch"), [(45, 0.0), (72, 0.0), (90, 0.0), (144, 0.0), (90, 0.06), (72, 0.1)]
)
def test_a_stroke_has_the_same_speed_at_any_frame_rate_and_across_a_hitch(motion, rate, hitch):
    for offset in (0.0, 0.004, 0.009):
        wearer = addressing()
        swing(wearer, motion, rate, offset, hitch, noise=0.0002)
        assert [stroke.speed for stroke in wearer.strokes] == [pytest.approx(2.0, rel=0.04)]


def test_a_stroke_that_ends_unseen_in_a_hitch_keeps_its_speed():
    wearer = addressing()
    for frame in range(1, 7):
        wearer.push(2.0 * frame / 90)
    wearer.push(GAP + 0.05, seconds=0.25)
    assert wearer.strokes[0].speed == pytest.approx(2.0, rel=0.02)


def test_a_tip_that_crosses_the_ball_in_one_frame_and_is_drawn_back_hits_once_and_forward():
    wearer = addressing()
    for distance in (0.05, 0.14, 0.25, 0.14, 0.0, 0.14, 0.25, 0.0):
        wearer.push(distance)
    assert len(wearer.strokes) == 1
    assert wearer.ball("cue").x > -0.7
    wearer.wait(15)
    swing(wearer, pendulum)
    assert len(wearer.strokes) == 1


def test_practice_strokes_are_safe():
    unlocked, short, creeping = addressing(is_locked=False), addressing(), addressing()
    swing(unlocked, pendulum)
    assert "A practice stroke" in unlocked.game.notice
    for frame in range(300):
        short.push(0.145 * math.sin(frame / 8) ** 2)
        creeping.push(0.0006 * frame)
    assert unlocked.strokes == short.strokes == creeping.strokes == []


@pytest.mark.parametrize("jolt", ["turn", "walk", "menu", "lost", "world"])
@either_way
def test_nothing_but_the_back_hand_strokes(jolt, aiming):
    wearer, verb = addressing(aiming=aiming), "lock" if aiming is Aiming.LOCKED_LINE else "plant"
    if jolt == "turn":
        wearer.set(RIGHT, stick=(0.0, 1.0))
        wearer.set(RIGHT, stick=(0.0, 0.0))
        wearer.set(RIGHT, stick=(0.0, -1.0))
    elif jolt == "walk":
        wearer.game.player.settings = wearer.game.player.settings.changed(
            smooth_movement=True, left_handed=True
        )
        wearer.set(RIGHT, stick=(0.0, -1.0))
        wearer.wait(0.1)
        wearer.set(RIGHT, stick=(0.0, 0.0))
    elif jolt == "menu":
        wearer.frame(Command.MENU)
        wearer.frame(Command.MENU)
    elif jolt == "lost":
        wearer.lost = {RIGHT}
        wearer.wait(0.2)
        wearer.lost = set()
    else:
        wearer.frame(Command.ORIGIN_MOVED)
    assert f"Trigger: let go, then hold to {verb}" in hints(wearer)
    wearer.wait(0.1)
    swing(wearer, pendulum)
    assert (wearer.strokes, wearer.game.player.cue.held.is_locked) == ([], False)
    if jolt != "walk":  # which has taken the cue away from the ball
        assert "let go of your front trigger" in wearer.game.notice.lower()
    wearer.set(LEFT, trigger=0.0)
    assert hints(wearer)[0].startswith(f"Trigger, held: {verb} the")


def test_tremor_is_smoothed_and_a_real_movement_hardly_lags():
    wearer, aims = addressing(is_locked=False), []
    bridge = wearer.line.position - wearer.line.forward * 0.3
    for frame in range(180):
        wearer.reach(LEFT, bridge + Vec3(y=0.0005 * math.sin(math.tau * 10 * frame / 90)))
        aims.append(wearer.game.player.cue.pose.heading)
    assert statistics.pstdev(aims) < 0.4 * 0.0005 / math.sqrt(2) / (1.1 + GAP - 0.3)
    for frame in range(1, 19):
        wearer.reach(LEFT, moved := bridge + Vec3(y=0.2 * frame / 90))
    cue = wearer.game.player.cue.pose
    assert (moved - cue.position).cross(cue.forward).length / 0.2 < 0.011  # seconds


def test_one_grip_calls_the_cue_to_that_hand_and_both_do_not():
    wearer = Wearer()
    for side, grip in ((LEFT, 1.0), (RIGHT, 1.0), (LEFT, 0.0), (RIGHT, 0.0)):
        wearer.set(side, grip=grip)
        wearer.wait(0.1)
    assert not wearer.game.player.cue.is_up
    sides = []
    for side in (LEFT, RIGHT, RIGHT):
        wearer.squeeze(side)
        sides.append(wearer.game.player.cue.back_hand)
    assert sides == [LEFT, RIGHT, None]


def test_the_cue_is_taken_from_the_rack_or_the_menu_with_the_simplest_controller():
    wearer = Wearer(names=ButtonNames(trigger="Select"))
    wearer.reach(
        LEFT,
        wearer.game.match.layout.the(FurnitureKind.CUE_RACK).pose.position + Vec3(0, -0.1, 0.8),
    )
    assert wearer.pulses == [(LEFT, Pulse.HOVER)]
    wearer.set(LEFT, trigger=1.0)
    assert wearer.game.player.cue.back_hand == LEFT
    wearer.press("Put the cue down")
    assert not wearer.game.player.cue.is_up
    wearer.press("Take up the cue")
    assert wearer.game.player.cue.back_hand == RIGHT


def test_pointing_the_cue_at_a_pocket_calls_it():
    wearer = addressing('rules = "eight-ball"\n' + TABLE + "\n8 = [1, -0.3]", is_locked=False)
    wearer.look_at((*HOLES[Pocket.FOOT_LEFT], 0.0))
    wearer.reach(RIGHT, grip := Vec3(-1.8, 0.0, 0.3))
    wearer.reach(LEFT, grip.toward(Vec3(*HOLES[Pocket.FOOT_LEFT]), 0.2))
    wearer.wait(0.5)
    wearer.set(RIGHT, trigger=1.0)
    wearer.line_up(StrikeMove(0.0, 1.0, elevation=3.0))
    assert wearer.game.player.cue.call == Pot("3", Pocket.FOOT_LEFT)


def test_locking_while_balls_roll_says_why_nothing_will_happen():
    wearer = addressing()
    wearer.look_at((9.0, 0.0, 0.0))
    swing(wearer, pendulum)
    wearer.set(LEFT, trigger=0.0)
    wearer.set(LEFT, trigger=1.0)
    assert wearer.game.notice == "Wait for the balls to stop.\nYou played: 2.0 m/s."

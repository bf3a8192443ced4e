"""The player's own hands: how they lie on a controller, and what they do with a ball and a cue."""

import math
import random
from itertools import pairwise

import pytest

from billiards_vr.bar.requests import Hold
from billiards_vr.input.openxr import prepare_pyopenxr
from billiards_vr.model import hand_shapes
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.fingers import DIGITS, joints_of
from billiards_vr.model.frames import HandInput
from billiards_vr.model.hand_shapes import HandPose, HandShape, curls_of
from billiards_vr.model.refusals import Cause
from billiards_vr.model.rotations import about, mirrored
from billiards_vr.model.space import FORWARD, UP, ZERO, Pose, Rotation, Vec3
from billiards_vr.ui.figures.hands import Fingers
from tests.support.nine_foot import BALL_RADIUS
from tests.support.player import Player
from tests.support.wearer import LEFT, RIGHT, SKYWARD, Wearer

SCENE = "[balls]\ncue = [0, 0]\n3 = [-0.5, -0.2]"


def digits(wrist, curls, side):
    """The places of each one's joints and tip, from the thumb on."""
    return [
        [wrist.place(j if side == RIGHT else mirrored(j)).position for j in joints_of(digit, curl)]
        for digit, curl in zip(DIGITS, curls, strict=True)
    ]


def drawn(wearer, side):
    return wearer.game.state.people.hands[side]


@pytest.mark.openxr
@pytest.mark.parametrize(("side", "out_of_the_palm"), [(LEFT, 1), (RIGHT, -1)])
def test_a_hand_lies_on_the_grip_pose_as_openxr_defines_it(side, out_of_the_palm):
    """+X is away from a left palm and into a right one. -Z runs from little finger to thumb."""
    prepare_pyopenxr()
    from billiards_vr.input.openxr import axes

    x, minus_z = axes.vector(1, 0, 0), axes.vector(0, 0, -1)
    wrist = hand_shapes.holding_a_controller(Pose(), side)
    _, index, _, _, little = digits(wrist, curls_of(HandPose(wrist)), side)
    assert (wrist.rotation.apply(UP) * -1).dot(x) == pytest.approx(out_of_the_palm)
    assert (index[0] - little[0]).dot(minus_z) > 0.95 * math.dist(index[0], little[0])
    assert 0.06 < wrist.position.length < 0.1


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_the_fingers_close_on_a_cue(side):
    wrist = hand_shapes.holding_a_cue(Pose(), side)
    for finger in digits(wrist, curls_of(HandPose(wrist, HandShape.GRIP)), side)[1:]:
        assert math.hypot(finger[-1].y, finger[-1].z) == pytest.approx(0.0125 + 0.009, abs=0.003)


@pytest.mark.parametrize("side", [LEFT, RIGHT])
@pytest.mark.parametrize("millimetres", range(25, 131, 15))
@pytest.mark.parametrize(
    ("x", "ground"), [(0.0, 0.0), (-1.22, 0.0), (-1.35, 0.042)], ids=["cloth", "both", "rail"]
)
def test_a_bridge_stands_on_its_fingertips_with_the_cue_in_its_groove(side, millimetres, x, ground):
    rest = Vec3(x, 0.0, ground + millimetres / 1000)
    hand = hand_shapes.bridging(rest, 0.0, NINE_FOOT, side)
    thumb, *fingers = digits(hand.wrist, curls_of(hand), side)
    lowest = min(
        finger[-1].z - digit.radii[-1] for finger, digit in zip(fingers, DIGITS[1:], strict=True)
    )
    assert lowest == pytest.approx(ground, abs=0.002)
    assert hand.wrist.position.z > (0.042 if x else 0.0) + 0.01
    for joint in (thumb[2], fingers[0][0]):
        assert math.hypot(joint.y, joint.z - rest.z) == pytest.approx(0.0075 + 0.012, abs=0.007)
    assert thumb[2].y * fingers[0][0].y < 0


def test_there_are_no_hands_at_a_desk_nor_for_a_controller_that_is_off():
    player, wearer = Player(SCENE), Wearer(SCENE)
    player.frame()
    wearer.lost.add(LEFT)
    wearer.frame()
    assert player.game.state.people.hands == (None, None)
    assert (drawn(wearer, LEFT), bool(drawn(wearer, RIGHT))) == (None, True)


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_a_hand_opens_at_a_ball_and_pinches_it(side):
    def gaps():
        wearer.wait(0.2)
        wrist, curls, _ = drawn(wearer, side)
        tips = [digit[-1] for digit in digits(wrist, curls, side)]
        return math.dist(tips[0], tips[2]), [math.dist(tip, wearer.ball(3)) for tip in tips[:3]]

    wearer = Wearer(SCENE)
    at_rest, _ = gaps()
    wearer.reach(side, wearer.ball(3) + Vec3(z=0.04))
    assert gaps()[0] > max(at_rest, 2 * BALL_RADIUS + 0.02)
    wearer.set(side, trigger=1.0)
    wearer.reach(side, (-0.4, -0.3, 0.4))
    assert gaps()[1] == pytest.approx([BALL_RADIUS + 0.009] * 3, abs=0.002)


def test_a_carried_ball_turns_with_the_wrist_and_is_set_down_as_it_was_held():
    def markings():
        turn = wearer.game.state.balls[Ball(3)].rotation
        return turn.apply(FORWARD), turn.apply(UP)

    wearer = Wearer(SCENE)
    for _ in range(2):
        before = markings()
        wearer.grab(RIGHT, 3)
        place, spot = wearer.hands[RIGHT].pose.position, wearer.game.player.walker.spot.rotation
        wearer.set(RIGHT, pose=Pose(place, about(UP, 1.0).after(SKYWARD)))
        wearer.wait(0.3)
        turned = [
            part
            for axis in before
            for part in spot.after(about(UP, 1.0)).after(spot.inverse).apply(axis)
        ]
        assert [*markings()[0], *markings()[1]] == pytest.approx(turned, abs=1e-6)
        wearer.set(RIGHT, trigger=0.0)
        wearer.wait(1.0)
        assert not wearer.held
        assert [*markings()[0], *markings()[1]] == pytest.approx(turned, abs=0.01)


@pytest.mark.parametrize("turn", [Rotation(*ZERO, 0.0), Rotation(2.0), Rotation(math.nan)])
def test_a_turn_that_is_no_rotation_is_refused(turn):
    wearer = Wearer(SCENE)
    wearer.grab(RIGHT, 3)
    refusal = wearer.game.player.link.submit(Hold(Ball(3), Vec3(z=0.3), turn))
    assert (refusal.cause, refusal.value) == (Cause.BAD_VALUE, "turn")


def test_fingers_that_turn_back_do_not_leap_and_pass_through_few_shapes():
    rng, fingers, shapes = random.Random(1), Fingers(), (HandShape.RELAXED, HandShape.POINT)
    seen = [fingers.follow(HandPose(Pose()), 0.0)]
    for hand in [HandPose(Pose(), shape) for shape in shapes] * 20:
        seen += (fingers.follow(hand, rng.uniform(0.01, 0.012)) for _ in range(rng.randint(1, 14)))
    bends = [curls[2].second for curls in seen]
    assert (min(bends), max(bends)) == tuple(
        curls_of(HandPose(Pose(), s))[2].second for s in shapes
    )
    assert max(abs(b - a) for a, b in pairwise(bends)) <= (max(bends) - min(bends)) / 4
    assert len(set(seen)) <= 17


def test_in_room_places_a_hand_exactly_as_composing_the_poses_does():
    rng = random.Random(2)
    for _ in range(50):
        spot, hand = (
            Pose(Vec3(*(rng.uniform(-3, 3) for _ in "xyz")), Rotation.facing(rng.random() * 7, up))
            for up in (0.0, rng.random())
        )
        placed = HandInput(hand, spin=hand.position).in_room(spot)
        assert (placed.pose, placed.spin) == (spot.place(hand), spot.rotation.apply(hand.position))

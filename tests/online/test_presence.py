"""A presence as bytes."""

import math
import random
import struct

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.figures import Figure, FigureLook
from billiards_vr.model.hand_shapes import HandPose, HandShape
from billiards_vr.model.presence import CarriedBall, Presence
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.net.presence import LARGEST_PRESENCE, head_of, is_newer, pack, unpack
from tests.online.presences import any_presence, damaged
from tests.support.crowd import standing


def leaves(value):
    return (
        [leaf for part in value for leaf in leaves(part)] if isinstance(value, tuple) else [value]
    )


def test_it_comes_back_to_within_a_quarter_of_a_millimetre():
    rng = random.Random(1)
    for _ in range(300):
        presence, time = any_presence(rng), rng.uniform(0, 1e7)
        packet = pack(presence, time)
        assert len(packet) <= LARGEST_PRESENCE
        assert leaves(unpack(packet)) == pytest.approx(leaves((presence, time)), abs=1.3e-4)
        assert head_of(packet) == unpack(packet)[0].figure.head.position


def test_two_hands_and_a_cue_take_72_bytes():
    assert len(pack(standing(2.0, 1.0, has_a_cue=True), 0.0)) == 72


def test_damaged_bytes_are_refused_or_give_sound_numbers():
    rng, outcomes = random.Random(2), []
    for _ in range(4000):
        sound = pack(any_presence(rng), 3.0)
        packet = damaged(sound, rng) if rng.random() < 0.9 else rng.randbytes(rng.randrange(200))
        assert is_newer(packet, None) or not is_newer(packet, sound)
        try:
            presence, time = unpack(packet)
        except ValueError as error:
            outcomes.append(str(error).startswith("a presence") and "refused")
            continue
        outcomes.append("read")
        assert math.isfinite(time)
        assert is_newer(packet, None)
        assert all(abs(n) <= 8 for n in leaves(presence) if isinstance(n, float))
        assert math.hypot(*presence.figure.head.rotation) == pytest.approx(1)
    assert set(outcomes) == {"read", "refused"}


@pytest.mark.parametrize("time", [math.nan, math.inf, -1e300])
def test_an_unsound_time_is_refused(time):
    packet = struct.pack("<d", time) + pack(standing(0, 2), 0.0)[8:]
    assert not is_newer(packet, None)
    for read in (unpack, head_of):
        with pytest.raises(ValueError, match="time"):
            read(packet)


@pytest.mark.parametrize("number", [math.nan, math.inf, 1e30, 0.0])
def test_whatever_a_tracker_gives_is_packed_soundly(number):
    pose = Pose(Vec3(number, number, -number), Rotation(number, number, number, number))
    hand = HandPose(pose, HandShape.BRIDGE, number, number)
    carried = CarriedBall(Ball("no such ball"), *pose), CarriedBall(Ball(3), *pose)
    presence, _ = unpack(pack(Presence(Figure(FigureLook.RACER, pose, (hand, None)), carried), 1))
    assert [each.ball for each in presence.carried] == ["3"]


def test_a_late_or_repeated_packet_is_not_newer_but_one_from_a_restarted_clock_is():
    def at(time):
        return pack(standing(0, 2), time)

    assert is_newer(at(100), None)
    newer = [is_newer(at(time), at(100)) for time in (100.02, 100, 99.98, 97, 3)]
    assert newer == [True, False, False, False, True]

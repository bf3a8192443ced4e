"""A `Presence` as the bytes of a datagram: 72 with two hands and a cue, and 15 more for a ball.

Places and quaternions are 16-bit integers, so no packet can hold a NaN or a place that is far away.
"""

import math
from collections.abc import Iterator
from struct import Struct

from billiards_vr.model.equipment import TABLES
from billiards_vr.model.figures import Figure, FigureLook, Mood
from billiards_vr.model.hand_shapes import HIGHEST_BRIDGE, LOWEST_BRIDGE, HandPose, HandShape
from billiards_vr.model.presence import CarriedBall, Presence
from billiards_vr.model.space import UNTURNED, Pose, Rotation, Vec3

LARGEST_PRESENCE = 128
CLOCK_RESTART = 5.0
"""Seconds. A time that goes back by more is of a new clock, and not of a late packet."""

_START = Struct("<dBB7h")  # the time, the look, the flags and the head
_HAND = Struct("<7h3B")  # the wrist, the shape, a bridge's millimetres and its heel's degrees
_CUE = Struct("<7h")
_BALL = Struct("<7hB")
_LEFT_HAND, _RIGHT_HAND, _HAS_A_CUE = 1, 2, 4  # the flags' next two bits count the balls
_BALLS_SHIFT, _MOOD_SHIFT = 3, 5

_FULL_SCALE = 32767
_PER_METRE = 4096.0  # which reaches 8 m from the table's centre
_LATEST = 1e10  # seconds
_STEEPEST_HEEL = 45
_LOOKS, _MOODS, _SHAPES = tuple(FigureLook), tuple(Mood), tuple(HandShape)
_BALLS = tuple(dict.fromkeys(ball for table in TABLES.values() for ball in table.balls))


def pack(presence: Presence, time: float) -> bytes:
    """`time` is in seconds, by the sender's own clock."""
    look, head, hands, cue, mood = presence.figure
    flags, parts = _MOODS.index(mood) << _MOOD_SHIFT, b""
    for flag, hand in ((_LEFT_HAND, hands[0]), (_RIGHT_HAND, hands[1])):
        if hand:
            flags |= flag
            wrist, shape, height, heel = hand
            bridge = _within(height * 1000, 0, 255), _within(heel, 0, _STEEPEST_HEEL)
            parts += _HAND.pack(*_numbers(*wrist), _SHAPES.index(shape), *bridge)
    if cue:
        flags |= _HAS_A_CUE
        parts += _CUE.pack(*_numbers(*cue))
    if presence.carried:
        for ball, at, turn in [each for each in presence.carried if each.ball in _BALLS][:2]:
            flags += 1 << _BALLS_SHIFT
            parts += _BALL.pack(*_numbers(at, turn), _BALLS.index(ball))
    return _START.pack(time, _LOOKS.index(look), flags, *_numbers(*head)) + parts


def unpack(data: bytes) -> tuple[Presence, float]:
    """With the sender's time. Raises ValueError for anything that is invalid."""
    time, look, flags, *head = _start_of(data)
    offset, hands = _START.size, list[HandPose | None]()
    try:
        for flag in (_LEFT_HAND, _RIGHT_HAND):
            hands.append(_hand(*_HAND.unpack_from(data, offset)) if flags & flag else None)
            offset += _HAND.size if flags & flag else 0
        cue = _pose(*_CUE.unpack_from(data, offset)) if flags & _HAS_A_CUE else None
        offset += _CUE.size if cue else 0
        carried = tuple(
            CarriedBall(_BALLS[ball], *_pose(*numbers))
            for *numbers, ball in _BALL.iter_unpack(data[offset:])
        )
        mood = _MOODS[flags >> _MOOD_SHIFT]
        figure = Figure(_LOOKS[look], _pose(*head), (hands[0], hands[1]), cue, mood)
    except IndexError:
        raise ValueError("a presence has an unknown look, mood, hand shape or ball") from None
    if len(carried) == 2 and carried[0].ball is carried[1].ball:
        raise ValueError("a presence carries one ball twice")
    return Presence(figure, carried), time


def is_newer(data: bytes, than: bytes | None) -> bool:
    """False if the length or the time of `data` is invalid. Otherwise it is newer than None."""
    try:
        time: float = _start_of(data)[0]
    except ValueError:
        return False
    return not than or not 0 <= _START.unpack_from(than)[0] - time <= CLOCK_RESTART


def head_of(data: bytes) -> Vec3:
    """Raises ValueError if the length or the time is invalid."""
    x, y, z = _start_of(data)[3:6]
    return Vec3(x / _PER_METRE, y / _PER_METRE, z / _PER_METRE)


def _length_for(flags: int) -> int | None:
    hands, balls = (flags & (_LEFT_HAND | _RIGHT_HAND)).bit_count(), flags >> _BALLS_SHIFT & 3
    length = _START.size + hands * _HAND.size + bool(flags & _HAS_A_CUE) * _CUE.size
    return length + balls * _BALL.size if balls <= 2 else None


_LENGTHS = [_length_for(flags) for flags in range(256)]


def _start_of(data: bytes) -> tuple[float, int, int, int, int, int, int, int, int, int]:
    if len(data) < _START.size or _LENGTHS[(start := _START.unpack_from(data))[2]] != len(data):
        raise ValueError(f"a presence of {len(data)} bytes is not as long as it says")
    if not abs(start[0]) < _LATEST:
        raise ValueError(f"a presence has the time {start[0]}")
    return start


def _within(value: float, least: int, most: int) -> int:
    """A NaN gives `least`."""
    return round(value) if least <= value <= most else most if value > most else least


def _numbers(place: Vec3, turn: Rotation) -> Iterator[int]:
    (x, y, z), (i, j, k, w) = place, turn
    if not 1e-6 < (length := math.hypot(i, j, k, w)) < math.inf:
        (i, j, k, w), length = UNTURNED, 1.0
    x, y, z, scale = x * _PER_METRE, y * _PER_METRE, z * _PER_METRE, _FULL_SCALE / length
    numbers = x, y, z, i * scale, j * scale, k * scale, w * scale
    if not math.hypot(x, y, z) < _FULL_SCALE:
        return (_within(number, -_FULL_SCALE, _FULL_SCALE) for number in numbers)
    return map(float.__round__, numbers)  # `round` takes twice as long


def _pose(x: int, y: int, z: int, i: int, j: int, k: int, w: int) -> Pose:
    if abs((length := math.hypot(i, j, k, w)) - _FULL_SCALE) > 0.01 * _FULL_SCALE:
        raise ValueError("a presence has a quaternion whose length is not 1")
    return Pose(
        Vec3(x / _PER_METRE, y / _PER_METRE, z / _PER_METRE),
        Rotation(i / length, j / length, k / length, w / length),
    )


def _hand(*numbers: int) -> HandPose:
    *wrist, shape, millimetres, heel = numbers
    if _SHAPES[shape] is not HandShape.BRIDGE:
        return HandPose(_pose(*wrist), _SHAPES[shape])
    height = max(LOWEST_BRIDGE, min(HIGHEST_BRIDGE, millimetres / 1000))
    return HandPose(_pose(*wrist), HandShape.BRIDGE, height, min(heel, _STEEPEST_HEEL))

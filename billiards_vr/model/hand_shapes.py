"""What a hand does with its fingers, and where its wrist is for each thing that it holds."""

import math
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from billiards_vr.model.fingers import DIGITS, Curl, Curls, lowered_to
from billiards_vr.model.rotations import about, mirrored, with_x
from billiards_vr.model.space import FORWARD, UP, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec

LEFT, RIGHT = 0, 1
LOWEST_BRIDGE, HIGHEST_BRIDGE = 0.025, 0.13
"""From what a bridge stands on, up to the cue's axis."""


class HandShape(Enum):
    RELAXED = auto()
    OPEN = auto()
    POINT = auto()
    FIST = auto()
    PINCH = auto()
    GRIP = auto()
    BRIDGE = auto()
    THUMB_UP = auto()


class HandPose(NamedTuple):
    wrist: Pose
    """The fingers point along its x, and the back of the hand faces its z."""
    shape: HandShape = HandShape.RELAXED
    height: float = 0.0
    """Of a bridge: from what its fingers stand on, up to the cue's axis."""
    heel: float = 0.0
    """Degrees by which a bridge is tipped forward, since its wrist is on a rail."""


def _fingers(*curls: tuple[float, ...]) -> Curls:
    return tuple(Curl(*curl) for curl in curls)


def _by_side(of_a_right_hand: Pose) -> tuple[Pose, Pose]:
    return mirrored(of_a_right_hand), of_a_right_hand


_CLENCHED = (-2, 80, 96, 52), (0, 84, 98, 52), (3, 86, 98, 52), (7, 88, 94, 52)
_CURLS = {
    HandShape.RELAXED: _fingers(
        (34, 30, 14, 14, 58), (4, 18, 24, 12), (0, 24, 34, 16), (-3, 28, 40, 18), (-8, 30, 44, 20)
    ),
    HandShape.OPEN: _fingers(
        (46, 34, 4, 6, 62), (9, 10, 16, 8), (1, 10, 18, 10), (-7, 12, 20, 10), (-17, 12, 20, 10)
    ),
    HandShape.POINT: _fingers(
        (38, 30, 37, 50, 70), (4, 10, 8, 4), (0, 58, 78, 40), (1, 66, 84, 42), (3, 72, 82, 42)
    ),
    HandShape.FIST: _fingers((41, 33, 45, 58, 67), *_CLENCHED),
    HandShape.PINCH: _fingers(
        (25, 55, 8, 17, 87), (4, 29, 42, 23), (4, 33, 47, 24), (0, 38, 53, 27), (-9, 46, 64, 32)
    ),
    HandShape.GRIP: _fingers(
        (38, 32, 22, 41, 72), (0, 42, 82, 54), (2, 66, 84, 51), (3, 70, 79, 49), (3, 62, 69, 46)
    ),
    HandShape.THUMB_UP: _fingers((62, 12, -12, -16, 50), *_CLENCHED),
}

_SLANT = math.radians(20)  # a handle lies across the palm at a slant
_ACROSS = with_x(Vec3(math.sin(_SLANT), math.cos(_SLANT)), Vec3(-1.0))
_FROM_A_HANDLE = _by_side(Pose(Vec3(0.074, 0.0, -0.032), _ACROSS).inverse)
_FROM_A_CUE = _by_side(Pose(Vec3(0.083, 0.0, -0.027), _ACROSS).inverse)
_BALL = _by_side(Pose(Vec3(0.098, 0.022, -0.055)))

# An open bridge: the thumb is pressed to the forefinger, and the cue runs in the groove.
_GROOVE = Vec3(0.084, 0.0445, 0.015)
_BRIDGES_THUMB = Curl(41, -11, 38, -50, 49)
_BRIDGES_SPREADS = 0, -11, -24, -40
_ARCHED = 0.062  # the highest bridge whose heel is down
_STEP = 0.001  # of a bridge's height
_IN_THE_AIR = 0.06  # a bridge with nothing under it is shaped as if it were this high
_WRIST, _STEEPEST_HEEL = 0.016, 36  # its half depth, and degrees


def holding_a_controller(palm: Pose, side: int) -> Pose:
    """The wrist, from OpenXR's grip pose.

    Its x runs through the fist from the little finger to the thumb, and its z toward the wrist.
    """
    return palm.place(_FROM_A_HANDLE[side])


def holding_a_cue(grip: Pose, side: int) -> Pose:
    """The wrist. `grip` is on the cue and points to its tip, and its z is toward the wrist."""
    return grip.place(_FROM_A_CUE[side])


def holding_a_ball(centre: Vec3, rotation: Rotation, side: int) -> Pose:
    """The wrist of a hand that holds a ball at `centre`, and has that rotation."""
    return Pose(centre - rotation.apply(_BALL[side].position), rotation)


def ball_in(wrist: Pose, side: int) -> Vec3:
    """The centre of a ball that the hand pinches."""
    return wrist.place(_BALL[side]).position


def bridging(rest: Vec3, heading: float, table: TableSpec, side: int) -> HandPose:
    """The bridge under a cue that passes through `rest`: on the cloth or a rail, if it reaches."""
    (x, y, z), (length, width) = rest, table.outer_half_size
    is_near = z > 0 and abs(x) < length + 0.05 and abs(y) < width + 0.05
    cos, sin = math.cos(heading), math.sin(heading)
    ground = _ground(table, x + 0.03 * cos, y + 0.03 * sin)
    z = max(z, ground + LOWEST_BRIDGE) if is_near else z
    height = max(LOWEST_BRIDGE, min(HIGHEST_BRIDGE, z - ground))
    height += (_IN_THE_AIR - height) * _share(z - ground - HIGHEST_BRIDGE, 0.0, 0.1)
    height = _STEP * round(height / _STEP)
    for heel in range(0, _STEEPEST_HEEL + 1):
        (ahead, left, up), _ = from_the_cue = _wrists_of_a_bridge(height, heel)[side]
        under = _ground(table, x + ahead * cos - left * sin, y + ahead * sin + left * cos)
        if not is_near or z + up > under + _WRIST:
            break
    wrist = Pose(Vec3(x, y, z), Rotation.facing(heading)).place_upright(from_the_cue)
    return HandPose(wrist, HandShape.BRIDGE, height, heel)


def lowest_wrist(table: TableSpec, place: Vec3) -> float:
    """The z of a wrist that lies on the table there."""
    return _ground(table, place.x, place.y) + _WRIST


def curls_of(hand: HandPose) -> Curls:
    is_a_bridge = hand.shape is HandShape.BRIDGE
    return _curls_of_a_bridge(hand.height, hand.heel) if is_a_bridge else _CURLS[hand.shape]


def _ground(table: TableSpec, x: float, y: float) -> float:
    """The cloth's z or the rail's, with a slope between them."""
    length, width = table.half_size
    if (past := max(abs(x) - length, abs(y) - width)) >= 0:
        return table.rail_height
    return table.rail_height * _share(past, -0.03, 0.0)


@lru_cache(maxsize=512)
def _wrists_of_a_bridge(height: float, heel: float) -> tuple[Pose, Pose]:
    """Each wrist, relative to the cue. A rising bridge arches, then stands on its fingertips."""
    arch, stand = _share(height, LOWEST_BRIDGE, _ARCHED), _share(height, _ARCHED, HIGHEST_BRIDGE)
    pitch, roll = -3 + 22 * arch - 44 * stand - heel, -8 + 14 * arch + 29 * stand
    rotation = Rotation.facing(math.radians(14), math.radians(pitch))
    rotation = rotation.after(about(FORWARD, math.radians(roll)))
    return _by_side(Pose(rotation.apply(_GROOVE) * -1.0, rotation))


@lru_cache(maxsize=128)
def _curls_of_a_bridge(height: float, heel: float) -> Curls:
    position, rotation = _wrists_of_a_bridge(height, heel)[RIGHT]
    up, ground = rotation.inverse.apply(UP), -height - position.z
    bend = 18 - 14 * abs(height - _ARCHED) / (HIGHEST_BRIDGE - _ARCHED)
    fingers = (
        lowered_to(digit, Curl(spread, 0, bend, -6), up, ground)
        for digit, spread in zip(DIGITS[1:], _BRIDGES_SPREADS, strict=True)
    )
    return _BRIDGES_THUMB, *fingers


def _share(value: float, low: float, high: float) -> float:
    return max(0.0, min(1.0, (value - low) / (high - low)))

"""The bones of a right hand. A left hand is its mirror image.

The wrist is the origin, the fingers point along x, the back of the hand faces z and the thumb is
toward y.
"""

import math
from typing import NamedTuple

from billiards_vr.model.rotations import about
from billiards_vr.model.space import FORWARD, Pose, Rotation, Vec3


class Digit(NamedTuple):
    root: Vec3
    lengths: tuple[float, float, float]
    radii: tuple[float, float, float, float]
    """At each joint, and at the tip."""


class Curl(NamedTuple):
    """How a digit is bent, in degrees."""

    spread: float
    """Toward the thumb's side."""
    first: float
    second: float
    third: float
    roll: float = 0.0
    """Only a thumb rolls, to face the fingers."""


Curls = tuple[Curl, ...]
"""One for each digit, from the thumb to the little finger."""

DIGITS = (
    Digit(Vec3(0.020, 0.019, -0.008), (0.042, 0.031, 0.019), (0.0175, 0.0135, 0.0122, 0.0105)),
    Digit(Vec3(0.092, 0.030, 0.000), (0.040, 0.024, 0.016), (0.0122, 0.0108, 0.0099, 0.0090)),
    Digit(Vec3(0.096, 0.009, 0.003), (0.044, 0.027, 0.017), (0.0124, 0.0110, 0.0101, 0.0092)),
    Digit(Vec3(0.091, -0.011, 0.001), (0.041, 0.025, 0.016), (0.0118, 0.0105, 0.0096, 0.0088)),
    Digit(Vec3(0.082, -0.029, -0.003), (0.033, 0.019, 0.014), (0.0108, 0.0096, 0.0088, 0.0080)),
)
AS_MODELLED: Curls = (
    Curl(48, 24, 8, 8, roll=55),
    Curl(15, 14, 14, 8),
    Curl(2, 14, 14, 8),
    Curl(-12, 14, 14, 8),
    Curl(-28, 14, 14, 8),
)
"""The fingers are well apart, so that their skins do not join."""


def joints_of(digit: Digit, curl: Curl) -> list[Pose]:
    """A digit's three joints and the middle of its rounded tip. Each points along its bone."""
    spread, first, second, third, roll = map(math.radians, curl)
    x, y, z = digit.root
    i, j, k, w = Rotation.facing(spread, -first).after(about(FORWARD, -roll))
    joints = [Pose.of((x, y, z), (i, j, k, w))]
    for length, bend in zip(digit.lengths, (second, third, 0.0), strict=True):
        a, b, c = joints[-1].forward
        x, y, z = x + a * length, y + b * length, z + c * length
        sin, cos = math.sin(bend / 2), math.cos(bend / 2)  # of a turn about its own y
        i, j, k, w = i * cos - k * sin, j * cos + w * sin, k * cos + i * sin, w * cos - j * sin
        joints.append(Pose.of((x, y, z), (i, j, k, w)))
    return joints


def lowered_to(digit: Digit, curl: Curl, up: Vec3, ground: float) -> Curl:
    """Bend a digit at its root until its tip rests on the ground, or as near as it reaches.

    The ground is the plane that lies `ground` along `up` from the wrist.
    """
    turn = Rotation.facing(math.radians(curl.spread)).inverse
    ahead, _, above = turn.apply(joints_of(digit, curl._replace(first=0))[-1].position - digit.root)
    slope, _, level = turn.apply(up)
    # The tip's height is a sinusoid of the bend.
    straight, bent = ahead * slope + above * level, above * slope - ahead * level
    wanted = (ground + digit.radii[-1] - digit.root.dot(up)) / math.hypot(straight, bent)
    bend = math.atan2(bent, straight) + math.acos(max(-1.0, min(1.0, wanted)))
    return curl._replace(first=math.degrees(math.remainder(bend, math.tau)))

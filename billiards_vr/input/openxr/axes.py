"""From OpenXR's axes (x right, y up, z back) to the game's (x ahead, y left, z up).

Each function takes the numbers of one of OpenXR's structures, in their order.
"""

import math
from functools import lru_cache

from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.view.cameras import Frustum

_new = tuple.__new__  # a named tuple's own constructor takes twice as long


def vector(x: float, y: float, z: float) -> Vec3:
    return _new(Vec3, (-z, -x, y))


def pose(i: float, j: float, k: float, w: float, x: float, y: float, z: float) -> Pose:
    return _new(Pose, (_new(Vec3, (-z, -x, y)), _new(Rotation, (-k, -i, j, w))))


@lru_cache(maxsize=2)  # an eye's seldom changes
def frustum(angles: tuple[float, ...]) -> Frustum:
    left, right, up, down = map(math.tan, angles)
    return Frustum(left, right, down, up)

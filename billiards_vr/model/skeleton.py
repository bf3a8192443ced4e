"""The bones that every figure shares, as it is modelled: upright, facing x, with arms hanging.

Heights are from the floor. The figures' scripts read this.
"""

import math
from enum import IntEnum, auto

from billiards_vr.model.space import Vec3

# Where there are two of a joint, this is the left one.
EYES = Vec3(0.085, 0.0, 1.62)
SKULL = Vec3(0.0, 0.0, 1.55)
"""What the head turns about."""
COLLAR, WAIST, HIPS = Vec3(0.0, 0.0, 1.45), Vec3(0.0, 0.0, 1.16), Vec3(0.0, 0.0, 0.92)
SHOULDER, ELBOW, WRIST = (Vec3(0.0, 0.174, z) for z in (1.37, 1.08, 0.82))
HIP, KNEE, ANKLE = (Vec3(0.0, 0.092, z) for z in (0.92, 0.5, 0.08))
TOE = 0.18
"""How far the toes are ahead of the ankle."""

# These are from between the eyes.
EYEBALL, BROW = Vec3(-0.013, 0.037, 0.0), Vec3(0.006, 0.039, 0.034)

SPINE = SKULL.z - HIPS.z
ARM = SHOULDER.z - WRIST.z
HIPS_FROM_A_RAIL = 0.16
STANCE_ANGLE = math.radians(24)
"""Between the cue and the back of someone who is down on a shot, in plan."""

_KNEES_GIVE = 0.06
_FLATTEST = math.radians(84)


class Bone(IntEnum):
    """Of the trunk and the face. Each side's bones follow them."""

    ROOM = 0  # it never moves
    PELVIS = auto()
    BELLY = auto()
    CHEST = auto()
    NECK = auto()
    HEAD = auto()
    EYELIDS = auto()


class SideBone(IntEnum):
    UPPER_ARM = 0
    ELBOW = auto()  # half way round from one bone to the next, so that the joint keeps its bulk
    FOREARM = auto()
    THIGH = auto()
    KNEE = auto()
    SHIN = auto()
    FOOT = auto()
    BROW = auto()
    HAND = auto()
    CUFF = auto()
    FINGERS = auto()  # the first of three for each digit

    def of(self, side: int) -> int:
        """Its number among all of the bones."""
        return len(Bone) + side * _BONES_A_SIDE + self


_BONES_A_SIDE = SideBone.FINGERS + 15
BONES = len(Bone) + 2 * _BONES_A_SIDE


def stoop(drop: float, spine: float = SPINE) -> tuple[float, float]:
    """How far the hips sink, and how far the skull is ahead of them, once it is `drop` lower.

    The knees give a little first. Then the back bends, and once it is flat the knees do the rest.
    """
    drop = max(0.0, drop)
    by_the_knees = _KNEES_GIVE * (1 - math.exp(-drop / _KNEES_GIVE))
    by_the_back = min(drop - by_the_knees, spine * (1 - math.cos(_FLATTEST)))
    return drop - by_the_back, math.sqrt(max(0.0, spine**2 - (spine - by_the_back) ** 2))

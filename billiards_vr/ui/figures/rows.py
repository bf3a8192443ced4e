"""A figure as rows of four numbers, which the shaders read.

Two such arrays can be blended number by number, since a bone is given by its own joint's place.
"""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from struct import Struct
from typing import Any

import numpy as np

from billiards_vr.model import skeleton
from billiards_vr.model.fingers import AS_MODELLED, DIGITS, Curls, joints_of
from billiards_vr.model.hand_shapes import LEFT
from billiards_vr.model.presence import CarriedBall
from billiards_vr.model.rotations import mirrored, swing
from billiards_vr.model.skeleton import BONES, Bone, SideBone
from billiards_vr.model.space import FORWARD, UNTURNED, UP, ZERO, Pose, Rotation, Vec3
from billiards_vr.model.stick import BUTT_RADIUS, CUE_LENGTH, TIP_RADIUS
from billiards_vr.ui.figures.hands import DrawnHand
from billiards_vr.ui.figures.limbs import Joint
from billiards_vr.ui.figures.puppet import Physique

HIGH_RODS, LOW_RODS = 9, 5
"""How many rods cast a figure's shadow on the table, and on the floor. The first is the cue."""

# Each bone has two rows: a quaternion; and then its joint's place, with its stretch.
MOUTH = 2 * BONES  # the smile and the gape
SKIN = slice(0, MOUTH + 1)
RODS = slice(SKIN.stop, SKIN.stop + 2 * (HIGH_RODS + LOW_RODS))  # each end, with its radius
CUE_TURN = RODS.stop
CUE_TIP = CUE_TURN + 1  # its last number is 1 if there is a cue
HEAD = CUE_TIP + 1  # its last number is 1 for someone who is down on a shot
HIPS = HEAD + 1  # with the radius round them that holds the whole figure
CARRIED = HIPS + 1  # a quaternion and a place, for each of two balls
ROWS = CARRIED + 4
TURNS = np.array([*range(0, MOUTH, 2), CUE_TURN, CARRIED, CARRIED + 2])
"""The rows that are quaternions."""

Rows = np.ndarray | memoryview
"""An array's `data`, if it is kept, is written to in half the time."""

_NO_ROD = 0.0, 0.0, 0.0, -10.0  # so that any blend with it is absent too
_OUT_OF_SIGHT = 0.0, 0.0, -1000.0, 1.0
_ARMS, _HANDS, _FINGERS = (
    [2 * bone.of(side) for side in (0, 1)]
    for bone in (SideBone.UPPER_ARM, SideBone.HAND, SideBone.FINGERS)
)
_UNBENT = [
    [joint.inverse for joint in joints_of(digit, curl)[:3]]
    for digit, curl in zip(DIGITS, AS_MODELLED, strict=True)
]


def _pivots() -> list[Vec3]:
    pivots = [ZERO] * BONES
    spine = skeleton.HIPS, skeleton.HIPS, skeleton.WAIST, skeleton.COLLAR, skeleton.SKULL
    pivots[Bone.PELVIS : Bone.EYELIDS + 1] = *spine, skeleton.EYES + skeleton.EYEBALL
    left = (
        *(skeleton.SHOULDER, skeleton.ELBOW, skeleton.ELBOW),
        *(skeleton.HIP, skeleton.KNEE, skeleton.KNEE, skeleton.ANKLE),
        skeleton.EYES + skeleton.BROW,
    )
    for side, out in enumerate((1, -1)):
        first = SideBone.UPPER_ARM.of(side)
        pivots[first : first + len(left)] = (Vec3(x, y * out, z) for x, y, z in left)
    return pivots


PIVOTS = _pivots()
"""Where each bone's joint was modelled."""


def at_rest() -> np.ndarray:
    """A figure's rows as it was modelled, with no cue and no shadow."""
    rows = np.zeros((ROWS, 4), np.float32)
    rows[TURNS] = UNTURNED
    rows[1:MOUTH:2] = [(*pivot, 1.0) for pivot in PIVOTS]
    rows[RODS] = _NO_ROD
    return rows


def write_bone(rows: np.ndarray, bone: int, turn: Rotation, shift: Vec3 = ZERO) -> None:
    """`shift` is from where it was modelled."""
    rows[2 * bone : 2 * bone + 2] = turn, (*PIVOTS[bone] + shift, 1.0)


def write_body(rows: np.ndarray, physique: Physique) -> None:
    spine, sides, hands = physique
    _write_joints(rows, 2 * Bone.PELVIS, spine)
    for side, limbs in enumerate(sides):
        _write_joints(rows, _ARMS[side], limbs)
        write_wrist(rows, side, hands[side])
        write_fingers(rows, side, hands[side].curls)
    hips, head = spine.pelvis.position, spine.head.position
    high = _rod(spine.chest.position, spine.neck.position, 0.12)
    high += _rod(head, head + UP * 0.08, 0.09)
    low = _rod(hips, hips, 0.36)
    for limbs, hand in zip(sides, hands, strict=True):
        elbow, knee, (ankle, turn, _) = limbs.elbow.position, limbs.knee.position, limbs.foot
        high += _rod(limbs.upper_arm.position, elbow, 0.05) + rod_of_a_hand(hand)
        high += _rod(elbow, hand.wrist.position, 0.04)
        low += _rod(ankle, ankle + turn.apply(Vec3(0.15, 0.0, -0.03)), 0.08)
        low += _rod(knee, knee, 0.16)
    write_rows(rows, RODS.start + 2, high + low)
    reach = max(1.15, *(math.dist(hips, hand.wrist.position) + 0.2 for hand in hands))
    rows[HEAD, :3], rows[HIPS] = head, (*hips, reach)


def write_wrist(rows: Rows, side: int, hand: DrawnHand | None) -> None:
    if hand is None:
        write_rows(rows, _HANDS[side] + 1, _OUT_OF_SIGHT)
        return
    (place, turn), _, forearm = hand
    cuff = swing(FORWARD, turn.inverse.apply(forearm)) if forearm else UNTURNED
    write_rows(rows, _HANDS[side], (*turn, *place, 1.0, *cuff))


def write_fingers(rows: np.ndarray, side: int, curls: Curls) -> None:
    bent = _finger_rows(curls, side)
    rows[_FINGERS[side] : _FINGERS[side] + len(bent)] = bent


def write_cue(rows: np.ndarray, cue: Pose | None, is_on_a_shot: bool) -> None:
    rows[HEAD, 3] = is_on_a_shot
    if cue is None:
        rows[CUE_TIP, 3], rows[RODS.start] = 0.0, _NO_ROD
        return
    write_rows(rows, CUE_TURN, [*cue.rotation, *cue.position, 1.0])
    write_rows(rows, RODS.start, rod_of_a_cue(cue))


def write_carried(rows: np.ndarray, carried: Sequence[CarriedBall]) -> None:
    for index, (_, at, turn) in enumerate(carried):
        write_rows(rows, CARRIED + 2 * index, [*turn, *at, 0.0])


def rod_of_a_cue(cue: Pose) -> list[float]:
    """The two rows of the rod that casts a cue's shadow."""
    return [*cue.position, TIP_RADIUS, *cue.along(-CUE_LENGTH), BUTT_RADIUS]


def rod_of_a_hand(hand: DrawnHand) -> list[float]:
    """The two rows of the rod that casts a hand's shadow."""
    (x, y, z), (a, b, c) = hand.wrist.position, hand.wrist.forward
    heel = x + 0.01 * a, y + 0.01 * b, z + 0.01 * c
    return [*heel, 0.034, x + 0.1 * a, y + 0.1 * b, z + 0.1 * c, 0.034]


def _rod(start: Vec3, end: Vec3, radius: float) -> list[float]:
    return [*start, radius, *end, radius]


def write_rows(rows: Rows, first: int, numbers: Sequence[float]) -> None:
    """Write from row `first` on. NumPy's own assignment takes several times as long."""
    memory: Any = rows
    _floats(len(numbers)).pack_into(memory, 16 * first, *numbers)


@cache
def _floats(count: int) -> Struct:
    return Struct(f"{count}f")


def _write_joints(rows: np.ndarray, first: int, joints: Sequence[Joint]) -> None:
    numbers: list[float] = []
    for place, turn, stretch in joints:
        numbers += (*turn, *place, stretch)
    write_rows(rows, first, numbers)


@lru_cache(maxsize=256)
def _finger_rows(curls: Curls, side: int) -> np.ndarray:
    moves = (
        joint.place(unbent)
        for digit, curl, undone in zip(DIGITS, curls, _UNBENT, strict=True)
        for joint, unbent in zip(joints_of(digit, curl), undone, strict=False)
    )
    poses = map(mirrored, moves) if side == LEFT else moves
    return np.array([(*turn, *place, 1.0) for place, turn in poses], np.float32).reshape(-1, 4)

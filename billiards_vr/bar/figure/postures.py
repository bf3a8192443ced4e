"""A head, a cue and a free hand, and the ways from one posture to another."""

import math
from typing import NamedTuple

from billiards_vr.bar.figure.stances import Address
from billiards_vr.model import hand_shapes
from billiards_vr.model.easing import eased
from billiards_vr.model.figures import Figure, FigureLook, Mood
from billiards_vr.model.hand_shapes import LEFT, RIGHT, HandPose, HandShape
from billiards_vr.model.rails import gap_to
from billiards_vr.model.rotations import between, mirrored, unit, with_x
from billiards_vr.model.skeleton import EYES, HIPS, SKULL
from billiards_vr.model.space import UP, Pose, Rotation, Vec3
from billiards_vr.model.stick import CUE_LENGTH, DOME_RADIUS, slid
from billiards_vr.model.table import TableSpec

_WRISTS_ROOM = 0.015


class Posture(NamedTuple):
    """Its poses are relative to the floor under the hips, and the way that they face."""

    head: Pose
    holder: int
    """The hand that holds the cue."""
    grip: Pose
    """On the cue, pointing to its tip, with z toward the wrist."""
    to_the_tip: float
    free_hand: HandPose | None = None
    """None while it hangs."""

    def figure(self, footing: Pose, look: FigureLook, mood: Mood) -> Figure:
        grip, free = footing.place(self.grip), self.free_hand
        held = HandPose(hand_shapes.holding_a_cue(grip, self.holder), HandShape.GRIP)
        free = free and free._replace(wrist=footing.place(free.wrist))
        hands = (free, held) if self.holder == RIGHT else (held, free)
        return Figure(look, footing.place(self.head), hands, slid(grip, self.to_the_tip), mood)


def _grip(place: Vec3, cue: Vec3, to_the_wrist: Vec3) -> Pose:
    return Pose(place, with_x(unit(cue), to_the_wrist))


# The cue is in the right hand in these, and the left is free.
_CARRIED = _grip(Vec3(0.2, -0.27, 1.07), Vec3(0.03, -0.05, 1.0), Vec3(-1.0, 0.1)), 1.25
_GROUNDED = _grip(Vec3(0.3, -0.25, 1.15), Vec3(-0.03, 0.07, 1.0), Vec3(-1.0, -0.2))
_PASSED = _grip(Vec3(0.3, 0.0, 1.1), UP, Vec3(-1.0, -0.7))
_HANGING = HandPose(
    Pose(Vec3(0.05, 0.25, 0.86), with_x(unit(Vec3(0.3, 0.0, -1.0)), Vec3(0.3, 1.0)))
)
_ON_THE_HIP = HandPose(
    Pose(Vec3(-0.03, 0.262, 1.03), with_x(unit(Vec3(0.7, -0.35, -0.62)), Vec3(0.2, 1.0, 0.1)))
)


def for_hand(side: int, of_a_left_hand: HandPose) -> HandPose:
    wrist = of_a_left_hand.wrist
    return of_a_left_hand._replace(wrist=wrist if side == LEFT else mirrored(wrist))


def upright_head(turn: Rotation, sink: float = 0.0) -> Pose:
    return Pose(SKULL - UP * sink + turn.apply(EYES - SKULL), turn)


def carrying(head: Pose, holder: int, free_hand: HandPose | None = None) -> Posture:
    """Holding the cue upright, with its butt high enough to pass over the rails."""
    grip, to_the_tip = _CARRIED
    return Posture(head, holder, grip if holder == RIGHT else mirrored(grip), to_the_tip, free_hand)


def waiting(head: Pose, holder: int) -> Posture:
    """Standing with the cue's butt on the floor, and the free hand on the hip."""
    to_the_tip = CUE_LENGTH - DOME_RADIUS - (_GROUNDED.position.z - 0.005) / _GROUNDED.forward.z
    grip = _GROUNDED if holder == RIGHT else mirrored(_GROUNDED)
    return Posture(head, holder, grip, to_the_tip, for_hand(1 - holder, _ON_THE_HIP))


def passing(head: Pose, holder: int) -> Posture:
    """Changing hands: both are on the cue, with the left above."""
    grips = mirrored(slid(_PASSED, 0.1)), _PASSED
    free = HandPose(hand_shapes.holding_a_cue(grips[1 - holder], 1 - holder), HandShape.GRIP)
    return Posture(head, holder, grips[holder], _CARRIED[1] - 0.1 * (holder == LEFT), free)


def down_on(address: Address, cue: Pose, footing: Pose) -> Posture:
    """Down on a shot. The forearm hangs over a level cue, and reaches to a steep or far one."""
    place, head, seen = (
        cue.position - cue.forward * address.grip,
        address.lean.head,
        footing.inverse,
    )
    shoulder = head.position.toward(footing.position + UP * HIPS.z, 0.35)
    grip = _grip(place, cue.forward, (shoulder - place) + UP * (0.25 * (1 + cue.forward.z)))
    bridge = address.bridge._replace(wrist=seen.place(address.bridge.wrist))
    return Posture(seen.place(head), address.holder, seen.place(grip), address.grip, bridge)


def clear_of(table: TableSpec, posture: Posture, footing: Pose) -> Posture:
    """The posture with its free hand lifted over the table, and its cue slid up clear of it."""
    if free := posture.free_hand:
        place = footing.place(free.wrist).position
        past_the_edge = max(0.0, gap_to(table, place.plan) - _WRISTS_ROOM)
        lowest = hand_shapes.lowest_wrist(table, place) - 3 * past_the_edge
        wrist = Pose(free.wrist.position + UP * max(0.0, lowest - place.z), free.wrist.rotation)
        posture = posture._replace(free_hand=free._replace(wrist=wrist))
    grip = footing.place(posture.grip)
    if (slope := grip.forward.z) < 0.01:
        return posture
    to_the_rail = max(0.0, grip.position.z - table.rail_height - 0.02) / slope
    gap = gap_to(table, slid(grip, -to_the_rail).position.plan)
    longest_butt = to_the_rail + 4 * max(0.0, gap - 0.03)
    to_the_tip = max(posture.to_the_tip, min(CUE_LENGTH - longest_butt, CUE_LENGTH - 0.06))
    return posture._replace(to_the_tip=to_the_tip)


def moved_hand(
    start: HandPose | None, end: HandPose | None, share: float, side: int
) -> HandPose | None:
    """A hand part of the way between two poses. It rises on the way, to clear a rail."""
    if share >= 1 or not (start or end):
        return end
    start, end = (hand or for_hand(side, _HANGING) for hand in (start, end))
    position, rotation = between(start.wrist, end.wrist, share)
    rise = 0.3 * min(0.45, math.dist(start.wrist.position, end.wrist.position))
    wrist = Pose(position + UP * (rise * math.sin(math.pi * share)), rotation)
    if 0.3 < share < 0.7 and start.shape is not end.shape:
        return HandPose(wrist)
    return (start if share < 0.5 else end)._replace(wrist=wrist)


def blended(start: Posture, end: Posture, progress: float) -> Posture:
    """Part of the way between two postures, which must have the cue in the same hand."""
    if progress >= 1:
        return end
    share, hips = eased(progress), HIPS - UP * 0.04
    position, rotation = between(start.head, end.head, share)
    first, last = (math.dist(posture.head.position, hips) for posture in (start, end))
    head = Pose(hips + unit(position - hips) * (first + (last - first) * share), rotation)
    # To pass under the lamp, a cue is swung up or down beside the body, and drawn back meanwhile.
    rise = max(-1.0, min(1.0, end.grip.forward.z - start.grip.forward.z))
    turned, moved = (
        eased(progress - way * 0.2 * rise * math.sin(math.pi * progress)) for way in (1, -1)
    )
    swung = abs(rise) * math.sqrt(max(0.0, math.sin(math.pi * turned)))
    to_the_tip = start.to_the_tip + (end.to_the_tip - start.to_the_tip) * turned - 0.36 * swung
    place = start.grip.position.toward(end.grip.position, moved)
    turn = start.grip.rotation.toward(end.grip.rotation, turned)
    ahead = max(start.grip.forward.x, end.grip.forward.x)  # one that lies across stays in front
    free = moved_hand(start.free_hand, end.free_hand, share, 1 - end.holder)
    return Posture(
        head,
        end.holder,
        Pose(place + Vec3(-0.17 * ahead**4, 0.0, 0.06) * swung, turn),
        to_the_tip,
        free,
    )

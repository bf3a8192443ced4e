"""Where the hips and the back must be, for a head to be where it is."""

import math
from typing import NamedTuple

from billiards_vr.model import skeleton
from billiards_vr.model.easing import eased, smoothed_share
from billiards_vr.model.rails import gap_to
from billiards_vr.model.rotations import unit, with_z
from billiards_vr.model.skeleton import COLLAR, EYES, HIPS, HIPS_FROM_A_RAIL, SKULL, WAIST
from billiards_vr.model.space import UP, ZERO, Point, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.ui.figures.limbs import Joint

_SHORTEST, _TALLEST = 0.8, 1.2  # of the modelled height
_FARTHEST_LOOK = math.radians(40)  # to the side, before the body turns too
_FULL_TWIST = 0.6  # radians, of the shoulders of someone with one hand far ahead of the other
_LONGEST_BACK = 1.15


class Spine(NamedTuple):
    """In the order of the bones."""

    pelvis: Joint
    belly: Joint
    chest: Joint
    neck: Joint
    head: Joint


class Trunk:
    def __init__(self, head: Pose, table: TableSpec) -> None:
        self.size = _SHORTEST
        """A person is taken to be as tall as they have ever stood."""
        self.heading = _gaze(head)
        self.hips = self._skull = _skull(head)
        self.velocity = ZERO
        """In plan, while they walk."""
        self.lean = 0.0
        """From 0, upright, to 1, bent double."""
        self.lead = 0.0
        """From 1, with the left hand far ahead of the right, to -1."""
        self._table = table

    def follow(self, head: Pose, right_to_left: Vec3, seconds: float) -> Spine:
        """`right_to_left` runs from one hand to the other."""
        skull, floor, gaze = _skull(head), self._table.floor, _gaze(head)
        self.size = min(_TALLEST, max(self.size, (skull.z - floor) / SKULL.z))
        back = skeleton.SPINE * self.size
        sink, reach = skeleton.stoop(floor + SKULL.z * self.size - skull.z, back)
        self.lean = reach / back
        if seconds:
            pace = Vec3(*(skull - self._skull).plan) * (eased(2 - 4 * self.lean) / seconds)
            self.velocity = self.velocity.toward(pace.limited(3.0), smoothed_share(seconds, 0.07))
        self._skull = skull
        lead = max(-1.0, min(1.0, right_to_left.dot(_way(gaze)) / 0.5))
        self.lead += (lead - self.lead) * smoothed_share(seconds, 0.12)
        self._turn(gaze, seconds)
        place = self._clear_of_the_table((skull - _way(self.heading) * reach).plan, reach)
        if self.lean > 0.5:
            self.heading = math.atan2(skull.y - place[1], skull.x - place[0])
        # Against a rail the legs straighten, to lift the body over it.
        rise = (min(sink, 0.06) + 0.015 * self.lean) * eased(
            (0.55 - gap_to(self._table, place)) / 0.3
        )
        self.hips = Vec3(*place, floor + HIPS.z * self.size - sink + rise)
        ahead = right_to_left.dot(_way(self.heading)) / 0.5
        return self._spine(
            head, -_FULL_TWIST * max(-1.0, min(1.0, ahead)) * (0.4 + 0.6 * self.lean)
        )

    def _turn(self, gaze: float, seconds: float) -> None:
        """The hips go to the side of the leading hand, which leaves the other room to swing."""
        wanted, lag = gaze - skeleton.STANCE_ANGLE * self.lead * self.lean, 0.45 - 0.3 * self.lean
        if self.velocity.length > 0.35 and self.velocity.dot(_way(gaze)) > 0:
            wanted, lag = math.atan2(self.velocity.y, self.velocity.x), 0.14
        turn = math.remainder(wanted - self.heading, math.tau)
        self.heading += turn * smoothed_share(seconds, 0.14 if abs(turn) > _FARTHEST_LOOK else lag)

    def _clear_of_the_table(self, hips: Point, reach: float) -> Point:
        """They slide along the rail that they came to, keeping `reach` from the skull."""
        half = [size + HIPS_FROM_A_RAIL for size in self._table.outer_half_size]
        if abs(hips[0]) >= half[0] or abs(hips[1]) >= half[1]:
            return hips
        skull, was = self._skull, self.hips
        across = int(abs(was.y) - half[1] > abs(was.x) - half[0])
        out = math.copysign(half[across], was[across]) - skull[across]
        longest = _LONGEST_BACK * skeleton.SPINE * self.size  # a real head may be anywhere
        slide = math.sqrt(max(0.0, reach**2 - out**2))
        out = skull[across] + max(-longest, min(longest, out))
        along = skull[1 - across] + math.copysign(slide, hips[1 - across] - skull[1 - across])
        return (along, out) if across else (out, along)

    def _spine(self, head: Pose, twist: float) -> Spine:
        hips, skull, way = self.hips, self._skull, _way(self.heading)
        line = unit(skull - hips)
        front = unit(way - UP * self.lean)
        left = line.cross(front)
        front = left.cross(line)
        neck = unit(line + head.rotation.apply(UP) * 0.6)
        collar = skull - neck * (SKULL.z - COLLAR.z)
        share = (WAIST.z - HIPS.z) / (COLLAR.z - HIPS.z)
        waist = hips.toward(collar, share) - front * (0.045 * self.lean)

        def bone(start: Vec3, end: Vec3, length: float, turn: float) -> Joint:
            facing = front * math.cos(turn) + left * math.sin(turn)
            return Joint(start, with_z(unit(end - start), facing), math.dist(start, end) / length)

        belly = bone(hips, waist, WAIST.z - HIPS.z, 0.45 * twist)
        chest = bone(waist, collar, COLLAR.z - WAIST.z, twist)
        return Spine(
            Joint(hips, Rotation.facing(self.heading).toward(belly.rotation, 0.7)),
            belly,
            chest,
            Joint(collar, with_z(neck, chest.rotation.toward(head.rotation, 0.5).apply(Vec3(1.0)))),
            Joint(skull, head.rotation),
        )


def _skull(head: Pose) -> Vec3:
    return head.position + head.rotation.apply(SKULL - EYES)


def _gaze(head: Pose) -> float:
    """The heading of the face, even when it looks straight down."""
    left = head.rotation.apply(Vec3(0.0, 1.0))
    return math.atan2(-left.x, left.y)


def _way(heading: float) -> Vec3:
    return Vec3(math.cos(heading), math.sin(heading))

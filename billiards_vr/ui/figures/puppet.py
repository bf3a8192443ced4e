"""A whole body, which follows a head and two hands."""

import math
from typing import NamedTuple

from billiards_vr.model.easing import eased, move_toward
from billiards_vr.model.figures import Figure
from billiards_vr.model.hand_shapes import HandPose
from billiards_vr.model.rails import backed_off, gap_to
from billiards_vr.model.rotations import between, unit, with_x
from billiards_vr.model.skeleton import ANKLE, ARM, COLLAR, ELBOW, HIP, KNEE, SHOULDER, WRIST
from billiards_vr.model.space import UP, ZERO, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.ui.figures.feet import Feet, Footprint
from billiards_vr.ui.figures.hands import DrawnHand, Fingers
from billiards_vr.ui.figures.limbs import Joint, Limb
from billiards_vr.ui.figures.trunk import Spine, Trunk

_ARM_BONES = SHOULDER.z - ELBOW.z, ELBOW.z - WRIST.z
_LEG_BONES = HIP.z - KNEE.z, KNEE.z - ANKLE.z
_OUTWARD = (1.0, -1.0)  # along y, for each side
_SHRUG = 0.055  # how far a shoulder goes after its hand
_LETTING_GO = 0.35  # seconds, for a hand to fall to the side
_SETTLING = 2.5  # seconds, after which a still head and hands have a still body
_KNEE_FROM_A_RAIL, _ELBOW_ABOVE = 0.05, 0.05
_LEAP = 1.0  # a head that moves so far in a frame has teleported


class ArmAndLeg(NamedTuple):
    """Of one side, in the order of the bones."""

    upper_arm: Joint
    elbow: Joint
    forearm: Joint
    thigh: Joint
    knee: Joint
    shin: Joint
    foot: Joint


class Physique(NamedTuple):
    spine: Spine
    limbs: tuple[ArmAndLeg, ...]
    hands: tuple[DrawnHand, ...]
    """These two are left, then right."""


class Puppet:
    def __init__(self, figure: Figure, table: TableSpec) -> None:
        self.table = table
        self._figure, self._still_for = figure, 0.0
        self._fingers = Fingers(), Fingers()
        self._given = list(figure.hands)  # as each was last seen, from the hips
        self._hanging = [float(hand is None) for hand in figure.hands]
        self._stand(figure)
        self.physique = self._solve(figure, 0.0)

    def follow(self, figure: Figure, seconds: float) -> None:
        """`physique` stays the same object once the body has settled."""
        self._still_for = self._still_for + seconds if figure == self._figure else 0.0
        if math.dist(figure.head.position, self._figure.head.position) > _LEAP:
            self.jump(figure)
        self._figure = figure
        if self._still_for < _SETTLING or self.feet.lifted is not None:
            self.physique = self._solve(figure, seconds)

    def jump(self, figure: Figure) -> None:
        """It has teleported, so its feet do not walk there."""
        self._stand(figure, self._trunk.size)

    def _stand(self, figure: Figure, size: float = 0.0) -> None:
        self._trunk = Trunk(figure.head, self.table)
        self._trunk.size = max(size, self._trunk.size)
        self._trunk.follow(figure.head, ZERO, 0.0)
        self.feet = Feet(self._homes(), self.table)
        self._arms = Limb(_ARM_BONES, -1), Limb(_ARM_BONES, -1)
        self._legs = Limb(_LEG_BONES, 1), Limb(_LEG_BONES, 1)

    def _solve(self, figure: Figure, seconds: float) -> Physique:
        left, right = figure.hands
        apart = left.wrist.position - right.wrist.position if left and right else ZERO
        spine = self._trunk.follow(figure.head, apart, seconds)
        self.feet.follow(self._homes(), self._trunk.velocity, seconds)
        limbs, hands = [], []
        for side, given in enumerate(figure.hands):
            shoulder = spine.neck.position + spine.chest.rotation.apply(
                Vec3(0.0, SHOULDER.y * _OUTWARD[side], SHOULDER.z - COLLAR.z)
            )
            hand = self._hand(side, given, shoulder, seconds)
            arm = self._arm(side, shoulder, hand.wrist, spine.chest.rotation, seconds)
            limbs.append(ArmAndLeg(*arm, *self._leg(side, spine.pelvis, seconds)))
            curls = self._fingers[side].follow(hand, seconds)
            hands.append(DrawnHand(hand.wrist, curls, unit(hand.wrist.position - arm[2].position)))
        return Physique(spine, tuple(limbs), tuple(hands))

    def _homes(self) -> list[Footprint]:
        """Someone who bends stands wider, with the leading hand's foot in front."""
        trunk, homes = self._trunk, []
        turn, under = Rotation.facing(trunk.heading), Vec3(*trunk.hips.plan, self.table.floor)
        width = 0.105 + 0.11 * trunk.lean - 0.025 * min(1.0, trunk.velocity.length)
        for out in _OUTWARD:
            ahead = trunk.lean * (0.03 + 0.17 * trunk.lead * out)
            place = under + turn.apply(Vec3(ahead, width * out))
            homes.append(Footprint(place, trunk.heading + out * (0.14 + 0.2 * trunk.lean)))
        return homes

    def _hand(self, side: int, given: HandPose | None, shoulder: Vec3, seconds: float) -> HandPose:
        """One that is not given hangs, and swings against the leg below it."""
        trunk = self._trunk
        self._hanging[side] = move_toward(self._hanging[side], given is None, seconds / _LETTING_GO)
        hips = Pose(trunk.hips, Rotation.facing(trunk.heading))
        if given:
            self._given[side] = given._replace(wrist=hips.inverse.place(given.wrist))
            if not self._hanging[side]:
                return given
        ahead, out = hips.forward, hips.rotation.apply(Vec3(0.0, _OUTWARD[side]))
        stride = (self.feet.prints[1 - side].place - self.feet.prints[side].place).dot(ahead)
        down = unit(ahead * (0.1 + 0.5 * stride * (1 - trunk.lean)) + out * 0.14 - UP)
        place = shoulder + down * (0.945 * ARM * trunk.size)
        place = self._over_the_table(place, 0.2)
        wrist = Pose(place, with_x(unit(down + ahead * 0.2 - out * 0.1), out + ahead * 0.35))
        if last := self._given[side]:
            wrist = between(hips.place(last.wrist), wrist, eased(self._hanging[side]))
        return given._replace(wrist=wrist) if given else HandPose(wrist)

    def _arm(
        self, side: int, shoulder: Vec3, wrist: Pose, chest: Rotation, seconds: float
    ) -> tuple[Joint, ...]:
        """The elbow goes where the wrist bends least, but also down and out."""
        arm, end, trunk = self._arms[side], wrist.position, self._trunk
        reach = end - shoulder
        shoulder += unit(reach) * (_SHRUG * eased((reach.length / (ARM * trunk.size) - 0.8) / 0.4))
        natural = chest.apply(Vec3(-0.1, (0.14 + 0.23 * trunk.lean) * _OUTWARD[side]))
        bulge = natural + UP * (0.45 * trunk.lean - 0.25) - wrist.forward
        elbow = arm.middle(shoulder, end, bulge, trunk.size, seconds)
        return arm.bones(shoulder, self._over_the_table(elbow, _ELBOW_ABOVE), end)

    def _leg(self, side: int, pelvis: Joint, seconds: float) -> tuple[Joint, ...]:
        leg, size = self._legs[side], self._trunk.size
        hip = pelvis.position + pelvis.rotation.apply(Vec3(0.0, HIP.y * _OUTWARD[side]))
        ankle = self.feet.ankle(side, hip, sum(_LEG_BONES) * size * 1.003)
        bulge = ankle.forward + Rotation.facing(self._trunk.heading).apply(Vec3(1.0))
        knee = leg.middle(hip, ankle.position, bulge, size, seconds)
        if gap_to(self.table, hip.plan) > 0:
            knee = Vec3(*backed_off(self.table, knee.plan, _KNEE_FROM_A_RAIL), knee.z)
        return *leg.bones(hip, knee, ankle.position), Joint(*ankle)

    def _over_the_table(self, place: Vec3, clearance: float) -> Vec3:
        """It rides up onto the table, by a steep slope."""
        lowest = self.table.rail_height + clearance - 3 * max(0.0, gap_to(self.table, place.plan))
        return Vec3(place.x, place.y, lowest) if place.z < lowest else place

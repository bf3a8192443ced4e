"""How the computer takes a shot's result."""

import math
from collections.abc import Collection
from enum import Enum
from typing import NamedTuple

from billiards_vr.model.easing import eased
from billiards_vr.model.figures import Mood
from billiards_vr.model.hand_shapes import HandPose, HandShape
from billiards_vr.model.rotations import unit, with_x
from billiards_vr.model.rulings import Reason, Ruling
from billiards_vr.model.space import Pose, Rotation, Vec3

_SETTING_IN = 0.4  # seconds, and as long to wear off
_BEATS = 1.7  # a second, of a nod or a shake of the head
_WORTH_A_NOD = 10  # points of a run


def _hand(wrist: Vec3, fingers: Vec3, back: Vec3, shape: HandShape) -> HandPose:
    return HandPose(Pose(wrist, with_x(unit(fingers), back)), shape)


_FIST = _hand(Vec3(0.25, 0.2, 1.24), Vec3(0.5, -0.1, 1.0), Vec3(1.0, 0.7), HandShape.FIST)
_RAISED = _hand(Vec3(0.14, 0.33, 1.76), Vec3(0.1, 0.0, 1.0), Vec3(-0.4, 1.0), HandShape.FIST)
_THUMB = _hand(Vec3(0.33, 0.2, 1.24), Vec3(1.0, -0.3, 0.15), Vec3(0.3, 1.0), HandShape.THUMB_UP)
_ON_THE_NAPE = _hand(
    Vec3(-0.05, 0.15, 1.56), Vec3(-0.6, -0.8, 0.2), Vec3(-0.8, 0.6), HandShape.OPEN
)


class _Gesture(NamedTuple):
    seconds: float
    mood: Mood
    nod: float
    shake: float
    bow: float
    """These three are of the head, in radians."""
    hand: HandPose | None = None
    """As the left makes it."""


class Reaction(Enum):
    SATISFIED = _Gesture(1.3, Mood.PLEASED, 0.06, 0.0, 0.0, _FIST)
    TRIUMPHANT = _Gesture(2.6, Mood.PLEASED, 0.04, 0.0, -0.15, _RAISED)
    DISAPPOINTED = _Gesture(1.7, Mood.DISMAYED, 0.0, 0.2, 0.15)
    ASHAMED = _Gesture(2.2, Mood.DISMAYED, 0.0, 0.12, 0.25, _ON_THE_NAPE)
    APPROVING = _Gesture(1.5, Mood.PLEASED, 0.11, 0.0, 0.05)
    SPORTING = _Gesture(2.6, Mood.PLEASED, 0.07, 0.0, 0.05, _THUMB)

    def strength(self, time: float) -> float:
        return eased(min(time, self.value.seconds - time) / _SETTING_IN)

    def of_the_head(self, time: float) -> Rotation:
        gesture, strength = self.value, self.strength(time)
        beat = math.sin(math.tau * _BEATS * time)
        return Rotation.facing(
            strength * gesture.shake * beat, -strength * (gesture.bow + gesture.nod * beat)
        )


def reaction_to(
    ruling: Ruling, sides: Collection[int], shooter: int, was_a_try: bool
) -> Reaction | None:
    """How the player of `sides` reacts. `was_a_try` is whether they were trying to score."""
    turn, is_own = ruling.turn, shooter in sides
    if turn.is_won:
        if turn.player in sides:
            return Reaction.TRIUMPHANT if is_own else None
        return Reaction.ASHAMED if is_own else Reaction.SPORTING
    if ruling.foul:
        return Reaction.ASHAMED if is_own else None
    numbers = {finding.reason: finding.number for finding in ruling.findings}
    if (points := numbers.get(Reason.SCORES)) and turn.run % _WORTH_A_NOD >= points:
        return None  # nobody cheers every ball of a long run
    if Reason.CAROM in numbers or points or (Reason.SUNK in numbers and turn.player == shooter):
        return Reaction.SATISFIED if is_own else Reaction.APPROVING
    return Reaction.DISAPPOINTED if is_own and was_a_try else None

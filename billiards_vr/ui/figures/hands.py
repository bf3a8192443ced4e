"""A hand as it is drawn, and fingers that take a moment to change their shape."""

from functools import lru_cache
from typing import NamedTuple

from billiards_vr.model.easing import eased
from billiards_vr.model.fingers import Curl, Curls
from billiards_vr.model.hand_shapes import HandPose, HandShape, curls_of
from billiards_vr.model.space import Pose, Vec3

_CHANGING = 0.11  # seconds
_STEPS = 16  # from one shape to another


class DrawnHand(NamedTuple):
    wrist: Pose
    curls: Curls
    forearm: Vec3 | None = None
    """Its direction, from the elbow. With none, the wrist is straight."""


class Fingers:
    """Blends from shape to shape in a few fixed steps, so that each step's bones can be cached."""

    def __init__(self) -> None:
        self._shape: HandShape | None = None
        self._from = self._to = self._curls = curls_of(HandPose(Pose()))
        self._begun, self._gone = 0.0, 1.0  # shares of the way from the one to the other
        self._share, self._is_settled = 1.0, False  # of the time

    def follow(self, hand: HandPose, seconds: float) -> Curls:
        if hand.shape is self._shape and self._is_settled:
            return self._curls
        goal = curls_of(hand)
        if hand.shape is not self._shape:
            is_turning_back = goal is self._from
            self._from = self._to if is_turning_back else self._curls
            self._begun = 1 - self._gone if is_turning_back else 0.0
            self._shape, self._share = hand.shape, 0.0 if self._shape else 1.0
        self._share += seconds / _CHANGING
        self._to, self._gone = goal, self._begun + (1 - self._begun) * eased(self._share)
        step = round(self._gone * _STEPS)
        self._curls = goal if step == _STEPS else _between(self._from, goal, step / _STEPS)
        # A bridge follows its height.
        self._is_settled = self._share >= 1 and hand.shape is not HandShape.BRIDGE
        return self._curls


@lru_cache(maxsize=128)
def _between(old: Curls, new: Curls, share: float) -> Curls:
    return tuple(
        Curl._make([a + (b - a) * share for a, b in zip(*curls, strict=True)])
        for curls in zip(old, new, strict=True)
    )

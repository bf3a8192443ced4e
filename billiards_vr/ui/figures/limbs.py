"""An arm or a leg that reaches for a place."""

import math
from typing import NamedTuple

from billiards_vr.model.easing import smoothed_share
from billiards_vr.model.rotations import unit, with_z
from billiards_vr.model.space import Rotation, Vec3

_NEARLY_STRAIGHT = 0.94
_SWINGING, _BENDING = 0.08, 0.025  # seconds, by which a joint lags


class Joint(NamedTuple):
    """Where a bone begins, and how it has turned and stretched since it was modelled."""

    position: Vec3
    rotation: Rotation
    stretch: float = 1.0


class Limb:
    """Two bones. They stretch to an end that is too far, and give way to the table."""

    def __init__(self, lengths: tuple[float, float], front: float) -> None:
        """`front` is 1 for a leg, whose knee points forward, and -1 for an arm."""
        self._lengths, self._front = lengths, front
        self._out: Vec3 | None = None
        self._bend = 0.0

    def middle(self, root: Vec3, end: Vec3, bulge: Vec3, size: float, seconds: float) -> Vec3:
        """The elbow or the knee, which goes toward `bulge`. `size` scales the bones."""
        span, whole = max((end - root).length, 0.05), sum(self._lengths)
        # Near full stretch the bones give a little, or the least movement would snap the joint out.
        size = max(size - 0.5 * max(0.0, span / whole - _NEARLY_STRAIGHT * size), span / whole)
        upper, lower, line = self._lengths[0] * size, self._lengths[1] * size, unit(end - root)
        along = (span**2 + upper**2 - lower**2) / (2 * span)
        bend, out = math.sqrt(max(0.0, upper**2 - along**2)), unit(bulge - line * bulge.dot(line))
        if self._out:
            out = self._out.toward(out, smoothed_share(seconds, _SWINGING))
            bend = self._bend + (bend - self._bend) * smoothed_share(seconds, _BENDING)
        self._out, self._bend = unit(out - line * out.dot(line)), bend
        return root + line * along + self._out * bend

    def bones(self, root: Vec3, middle: Vec3, end: Vec3) -> tuple[Joint, Joint, Joint]:
        """The upper bone, the joint and the lower bone."""
        assert self._out
        hinge, (upper, lower) = self._out.cross(end - root) * self._front, self._lengths
        high, low = (with_z(unit(up), hinge.cross(up)) for up in (root - middle, middle - end))
        return (
            Joint(root, high, math.dist(root, middle) / upper),
            Joint(middle, high.toward(low, 0.5)),
            Joint(middle, low, math.dist(middle, end) / lower),
        )

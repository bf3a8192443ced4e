"""Where the others' faces are, for the signs to keep off."""

import math
from collections.abc import Mapping

from billiards_vr.model.space import Vec3

SAMPLED_EVERY = 0.5
"""Seconds."""

_WALKING = 0.15  # m from one sample to the next
_SWAY = 0.03  # m that a head may move before its place is changed


class Faces:
    """Only those who stand still count, so that nobody chases a sign away by walking past it."""

    def __init__(self) -> None:
        self.places: tuple[Vec3, ...] = ()
        self._last_seen: Mapping[int, Vec3] = {}
        self._still: dict[int, Vec3] = {}

    def sample(self, heads: Mapping[int, Vec3]) -> None:
        """`heads` is by members' numbers."""
        still = {}
        for number, head in heads.items():
            if number in self._last_seen and math.dist(head, self._last_seen[number]) < _WALKING:
                kept = self._still.get(number, head)
                still[number] = kept if math.dist(head, kept) < _SWAY else head
        self._last_seen, self._still, self.places = heads, still, tuple(still.values())

"""Where the desktop's camera stands, and how much it sees."""

from dataclasses import dataclass

from billiards_vr.model.space import Pose

USUAL_SPREAD = (0.56, 0.5)


@dataclass(frozen=True)
class Viewpoint:
    eye: Pose
    spread: tuple[float, float] = USUAL_SPREAD
    """Tangents of the half-angles, across and up, that are in view whatever the window's shape."""
    is_overhead: bool = False

    def tangents(self, size: tuple[int, int]) -> tuple[float, float]:
        """Of the half-angles, across and up, in a picture of that size."""
        width, height = size
        up = max(self.spread[1], self.spread[0] * height / width)
        return up * width / height, up

"""Input frames: all that the game is told about the player, whatever the device."""

from dataclasses import dataclass

from billiards_vr.space import Pose

EYE_HEIGHT = 1.65
"""Of a player whose head is not tracked."""


@dataclass(frozen=True)
class HandInput:
    pose: Pose
    """The hand points along its own +x."""
    trigger: float = 0.0
    """From 0, open, to 1, pulled."""


@dataclass(frozen=True)
class InputFrame:
    """Poses are relative to the player's spot on the floor, which the game moves as they walk."""

    seconds: float
    """Since the frame before."""
    head: Pose
    left: HandInput | None = None
    right: HandInput | None = None
    """None is a hand that is absent or not tracked."""
    walk: tuple[float, float] = (0.0, 0.0)
    """Ahead and to the left of where the head faces, each from -1 to 1."""

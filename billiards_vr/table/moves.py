"""What can be done to the table. A hand and a scene file make the same moves."""

from dataclasses import dataclass

from billiards_vr.space import ZERO, Point, Vec3
from billiards_vr.table.balls import Ball
from billiards_vr.table.dimensions import BALL_RADIUS

MAX_SPEED = 20.0  # m/s
MAX_SPIN = 2000.0  # rad/s

CARRY_HEIGHT = 3 * BALL_RADIUS + 0.004
"""The height of a carried ball's centre: just clear of the rails and of other balls."""


@dataclass(frozen=True)
class Pick:
    """Take a ball in hand. It leaves the physics until it is dropped."""

    ball: Ball


@dataclass(frozen=True)
class Drop:
    """Let a ball go, or throw it. A ball that is not in hand is picked up first."""

    ball: Ball
    at: Vec3
    velocity: Vec3 = ZERO
    spin: Vec3 = ZERO


@dataclass(frozen=True)
class Launch:
    """Set the cue ball moving, with no cue."""

    velocity: Vec3
    spin: Vec3 = ZERO


@dataclass(frozen=True)
class Place:
    """Put the cue ball down on the cloth."""

    at: Point


@dataclass(frozen=True)
class Wait:
    seconds: float


Move = Pick | Drop | Launch | Place | Wait


@dataclass(frozen=True)
class TimedMove:
    move: Move
    after: float | None = None
    """Seconds since the move before. None waits until that one has run to rest."""

"""What happens on the table. The rules and the reports read the same list."""

from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.model.balls import Ball
from billiards_vr.model.space import ZERO, Vec3


class EventKind(StrEnum):
    BALL = "ball"
    CUSHION = "cushion"
    POCKET = "pocket"
    OFF_TABLE = "off-table"
    TIP = "tip"  # the cue touches the cue ball after the stroke's own impact
    JUMP = "jump"  # the cue ball passes over another, on a table that `reports_jumps`


@dataclass(frozen=True, slots=True)
class Event:
    """A ball meets another, a cushion, a pocket or the tip again, or leaves the table."""

    time: float
    """Seconds."""
    kind: EventKind
    ball: Ball
    """The ball that it happens to; of two balls, the one that runs into the other."""
    other: str | None = None
    """The name of the other ball, the cushion or the pocket.

    For the tip: the ball that it pushes the cue ball against, or None for a double hit.
    """
    at: Vec3 = ZERO
    """Where the centre of `ball` was."""
    speed: float = 0.0
    """How fast the two were closing, in m/s; for a pocket or a ball off the table, its speed."""


def ball_met_by(ball: Ball, collision: Event) -> Ball:
    """The other of the two balls in a collision, whichever of them ran into which."""
    return Ball(str(collision.other)) if collision.ball is ball else collision.ball

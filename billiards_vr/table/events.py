"""What happens on the table. The rules and the reports read the same list."""

from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.table.balls import Ball


class EventKind(StrEnum):
    BALL = "ball"
    CUSHION = "cushion"
    POCKET = "pocket"
    OFF_TABLE = "off-table"


@dataclass(frozen=True, slots=True)
class Event:
    """A ball meets another, a cushion or a pocket, or leaves the table."""

    time: float
    """Seconds."""
    kind: EventKind
    ball: Ball
    """The ball that it happens to; of two balls, the one that runs into the other."""
    other: str | None = None
    """The name of the other ball, the cushion or the pocket."""

"""What is marked on a cloth. Places are shares of the table's length and width, from its centre."""

from dataclasses import dataclass

from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Point

CENTRE_SPOT = (0.0, 0.0)
STARTING_SPOT = 0.1825
"""At carom: how many metres the breaker's ball is from the head spot."""


@dataclass(frozen=True, kw_only=True)
class Markings:
    head_string: float = -1 / 4
    """On a British table it is the baulk line."""
    d_radius: float = 0.0
    """Of the half circle behind the baulk line."""
    spots: tuple[tuple[Ball, Point], ...] = ()
    """The spot of each ball that has its own."""

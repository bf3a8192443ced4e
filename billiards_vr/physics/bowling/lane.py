"""A ten-pin lane, its pins and a delivery. The sizes are the USBC's.

The lane's frame has its origin at the middle of the foul line, x toward the pins and y to the left.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

from billiards_vr.model.space import Point

INCH = 0.0254

HEAD_PIN = 18.288
PIT = 19.156
"""Where the lane ends."""
KICKBACKS = 17.8
"""Where the walls beside the pins begin."""
BACKSTOP = 20.1
OILED = 12.2
HALF_WIDTH = 0.527
BOARD = 2 * HALF_WIDTH / 39
GUTTER_WIDTH, GUTTER_DEPTH = 0.235, 0.06
PIT_DEPTH = 0.3

BALL_RADIUS, BALL_MASS = 0.108, 6.8
PIN_HEIGHT, PIN_MASS = 15 * INCH, 1.58
PIN_BALANCE = 0.145
"""The height of a pin's centre of mass, which is where its pose is."""

PIN_PROFILE = tuple(
    (height * INCH, width * INCH / 2)
    for height, width in (
        *((0, 2.031), (0.75, 2.828), (2.25, 3.906), (3.375, 4.51), (4.5, 4.766), (5.875, 4.563)),
        *((7.25, 3.703), (8.625, 2.472), (9.375, 1.965), (10, 1.797), (10.875, 1.87)),
        *((11.75, 2.094), (12.625, 2.406), (13.5, 2.547)),
    )
)
"""Heights and radii. Above the last, the crown is round."""

StandingPins = Mapping[int, Point]
"""The pins that stand, by number, and where."""

_PLACES = [(row, seat) for row in range(4) for seat in range(row + 1)]
SPOTS: StandingPins = {
    number: (HEAD_PIN + row * 12 * INCH * math.sqrt(0.75), (row / 2 - seat) * 12 * INCH)
    for number, (row, seat) in enumerate(_PLACES, 1)
}

LIMITS = {
    "position": (-15 * BOARD, 15 * BOARD),
    "line": (-3.0, 3.0),
    "speed": (4.0, 11.0),
    "hook": (-1.0, 1.0),
}


@dataclass(frozen=True)
class Delivery:
    """How the ball leaves the hand. Left is positive."""

    position: float = 0.0
    """Metres from the middle of the foul line."""
    line: float = 0.0
    """Degrees."""
    speed: float = 8.0
    hook: float = 0.0
    """A share of the most side roll that a hand can give."""

    def changed(self, **values: float) -> "Delivery":
        """Each is kept within its limits."""
        return replace(
            self, **{k: min(LIMITS[k][1], max(LIMITS[k][0], v)) for k, v in values.items()}
        )

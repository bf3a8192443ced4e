"""What sets the levels apart: how true the stroke is, and how far and how hard they think."""

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import NamedTuple

from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.players import Level

_SOFTEST = 0.1  # m/s; however badly it is judged, the cue goes forward
_SQUIRT = 5.6  # degrees for each radius of side
_USUAL_SPEED = 1.5  # m/s


class Slip(NamedTuple):
    """How one stroke goes wrong, in standard deviations."""

    aim: float
    speed: float
    side: float
    top: float


def slips(rng: random.Random) -> Iterator[Slip]:
    while True:
        yield Slip(*(rng.gauss() for _ in Slip._fields))


@dataclass(frozen=True)
class StrokeError:
    """The standard deviations of a stroke's normal errors."""

    aim: float  # degrees
    speed: float  # m/s
    tip: float  # m, across and up alike
    strain: float = 0.0
    """The share by which all three grow for each m/s: most people are wilder when they hit hard."""

    def spread(self, radius: float) -> float:
        """Of the cue ball's direction at a usual speed, in radians. A stray tip squirts it."""
        degrees = math.hypot(self.aim, _SQUIRT * self.tip / radius)
        return math.radians(degrees) * (1 + self.strain * _USUAL_SPEED)

    def spoil(self, meant: StrikeMove, slip: Slip, radius: float) -> StrikeMove:
        """The stroke as it comes out, on a cue ball of that radius."""
        scale = 1 + self.strain * meant.speed
        tip = scale * self.tip / radius
        return replace(
            meant,
            aim=(meant.aim + slip.aim * scale * self.aim) % 360,
            speed=max(_SOFTEST, meant.speed + slip.speed * scale * self.speed),
            side=meant.side + slip.side * tip,
            top=meant.top + slip.top * tip,
        )


class Foresight(IntEnum):
    THE_POT = auto()
    THE_NEXT_SHOT = auto()
    THE_RACK = auto()
    """Also how each ball that is left lies, so that it opens clusters and clears trouble early."""
    THE_RUN_OUT = auto()
    """Also the room to play each ball from, so that it plays for the awkward ones."""


@dataclass(frozen=True, kw_only=True)
class Ability:
    error: StrokeError
    foresight: Foresight
    budget: int
    """The most simulations for one shot."""
    caution: float
    """It looks for a safety when its best pot has less chance than this."""
    nerves: float = 1.0
    """How many times as large its error is on the ball that would win the rack."""
    top: float
    """The most follow or draw that it uses, in ball radii."""
    side: float
    break_speed: float  # m/s
    plays_trick_shots: bool = True
    """Banks and combinations."""
    pace: tuple[float, float] = (0.0, 1.0)
    """The part that it uses of the speeds that would serve, from the softest, 0, to 1."""
    always_uses_side: bool = False
    flair: float = 0.0
    """What a bank that drops is worth to it, beyond the chance of winning the rack."""
    searches_deeply: bool = False
    """Whether it uses `DeepSearch`."""


ABILITIES = {
    Level.BEGINNER: Ability(
        error=StrokeError(aim=0.8, speed=0.15, tip=0.0018, strain=0.15),
        foresight=Foresight.THE_POT,
        budget=12,
        caution=0.0,
        nerves=2.0,
        top=0.1,
        side=0.0,
        break_speed=5.5,
        plays_trick_shots=False,
    ),
    Level.CASUAL: Ability(
        error=StrokeError(aim=0.36, speed=0.12, tip=0.001, strain=0.1),
        foresight=Foresight.THE_NEXT_SHOT,
        budget=50,
        caution=0.15,
        nerves=1.3,
        top=0.3,
        side=0.0,
        break_speed=6.5,
    ),
    Level.STRONG: Ability(
        error=StrokeError(aim=0.21, speed=0.09, tip=0.0007, strain=0.05),
        foresight=Foresight.THE_NEXT_SHOT,
        budget=180,
        caution=0.45,
        top=0.4,
        side=0.2,
        break_speed=7.5,
    ),
    Level.EXPERT: Ability(
        error=StrokeError(aim=0.125, speed=0.075, tip=0.0005),
        foresight=Foresight.THE_RACK,
        budget=700,
        caution=0.7,
        top=0.47,
        side=0.4,
        break_speed=8.0,
    ),
}

COACH = replace(ABILITIES[Level.EXPERT], error=ABILITIES[Level.STRONG].error)
"""It searches as the expert does, but allows for a strong player's stroke error."""

REVIEWER = replace(COACH, budget=200)
"""The coach on a smaller budget, since it has a whole match's shots to go over."""

"""How one person is seen by the others at one moment."""

from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.figures import Figure
from billiards_vr.model.space import UNTURNED, Rotation, Vec3


class CarriedBall(NamedTuple):
    ball: Ball
    at: Vec3
    turn: Rotation = UNTURNED
    """How it has turned since it was picked up."""


class Presence(NamedTuple):
    figure: Figure
    carried: tuple[CarriedBall, ...] = ()
    """At most one for each hand. A cue ball that is being slid into place is one too."""

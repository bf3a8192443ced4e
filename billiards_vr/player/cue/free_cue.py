"""A cue that follows the hands, and rides up over whatever is in its way."""

import math
from typing import NamedTuple

from billiards_vr.model.clearance import rise_to_clear
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import UP, Pose, Rotation, Vec3
from billiards_vr.model.stick import at_contact, lifted, slid, stroke_along
from billiards_vr.player.cue.surroundings import Surroundings

FARTHEST_ADDRESS = 0.6
"""From the tip to the cue ball."""

_ABOVE_THE_HAND = 0.55  # m of a cue that stands at rest


class Lie(NamedTuple):
    """How the cue lies, and how it stands to the cue ball."""

    pose: Pose
    strike: StrikeMove | None = None
    """The stroke that pushing it straight on would make, at 1 m/s."""
    gap: float = math.inf
    """From the tip to the cue ball. It is negative where the ball has stopped the tip."""
    is_touching: bool = False
    """Whether the table or a ball holds it up."""


def lay(cue: Pose, around: Surroundings) -> Lie:
    """The cue as near as it can come to a pose."""
    if lie := _at_the_cue_ball(cue, around):
        return lie
    rise = rise_to_clear(around.table, cue, around.centres(has_the_cue_ball=False))
    if rise and (lie := _at_the_cue_ball(_raised(cue, rise), around)):
        return lie._replace(is_touching=True)
    rise = rise_to_clear(around.table, cue, around.centres())
    return Lie(_raised(cue, rise), is_touching=rise > 0)


def stand(grip: Vec3, around: Surroundings) -> Lie:
    """The cue upright in one hand, which slides down it if the butt is on something."""
    cue = Pose(grip + UP * _ABOVE_THE_HAND, Rotation.facing(around.head.heading, math.pi / 2))
    return Lie(_raised(cue, rise_to_clear(around.table, cue, around.centres())))


def _raised(cue: Pose, rise: float) -> Pose:
    return Pose(cue.position + UP * rise, cue.rotation)


def _at_the_cue_ball(cue: Pose, around: Surroundings) -> Lie | None:
    """The cue, if it is lined up on the cue ball, with its butt raised clear of things."""
    if not (position := around.position):
        return None
    found = stroke_along(cue, position.cue_centre, 1.0)
    if not found or not -FARTHEST_ADDRESS < found[1] < FARTHEST_ADDRESS:
        return None
    wanted, gap = found
    strike = lifted(position.table, wanted, position.cue_ball, position.balls)
    pose = slid(at_contact(strike, position.cue_centre), -max(0.0, gap))
    return Lie(pose, strike, gap, strike.elevation > wanted.elevation or gap <= 0)

"""What a player should know before playing the stroke that they have lined up."""

import math
from typing import NamedTuple

from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.rulings import Foul
from billiards_vr.rules.pool import RefereedPool
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.snooker import Snooker
from billiards_vr.rules.still_table import StillTable


class FrozenBall(NamedTuple):
    ball: Ball
    is_on_the_cue_ball: bool
    """Else it is on a rail."""


class TouchingBall(NamedTuple):
    """One that the cue ball must be played away from."""

    ball: Ball
    is_played_into: bool
    counts_as_hit: bool


class TouchingCushion(NamedTuple):
    """At carom, the cue ball must be played away from it."""

    ball: Ball


Caution = Foul | FrozenBall | TouchingBall | TouchingCushion


def must_play_away(rules: Rules) -> bool:
    """Whether a ball that touches the cue ball must not be moved. At pool it may be."""
    return rules.has_referee and not isinstance(rules, RefereedPool)


def frozen_balls_that_matter(position: StillTable) -> list[Ball]:
    """Those that touch the cue ball, and those on a cushion where the rules care."""
    on_a_rail = position.frozen_to_a_rail
    if on_a_rail and isinstance(position.rules, Snooker):
        on_a_rail = []
    if on_a_rail and not position.table.holes:
        on_a_rail = [ball for ball in on_a_rail if ball is position.cue_ball]
    return [*position.frozen_to_the_cue_ball, *on_a_rail]


def touching_to_avoid(position: StillTable) -> list[Ball]:
    return position.frozen_to_the_cue_ball if must_play_away(position.rules) else []


def frozen_ball_in_play(position: StillTable, aim: float) -> Caution | None:
    """A caution about a ball that touches the cue ball, or a target that is on a rail."""
    if not (frozen := frozen_balls_that_matter(position)):
        return None
    heading, has_pockets = math.radians(aim), bool(position.table.holes)
    if touching := touching_to_avoid(position):
        ahead = (ball for ball in touching if is_ahead(position, ball, heading))
        pushed, on = next(ahead, None), [ball for ball in touching if ball in position.targets]
        is_sure = has_pockets and not position.calls.nominations  # or it depends on which is named
        return TouchingBall(pushed or (on or touching)[0], bool(pushed), bool(on) and is_sure)
    if touching := position.frozen_to_the_cue_ball:
        return FrozenBall(touching[0], is_on_the_cue_ball=True)
    if not has_pockets:
        return TouchingCushion(position.cue_ball)
    met = lines.first_met(position.table, position.cue_ball, heading, position.balls)
    return FrozenBall(met[0], is_on_the_cue_ball=False) if met and met[0] in frozen else None


def is_ahead(position: StillTable, ball: Ball, heading: float) -> bool:
    return math.cos(lines.bearing(position.cue_place, position.balls[ball]) - heading) > 0

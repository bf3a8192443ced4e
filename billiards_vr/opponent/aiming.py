"""Turns the way that a ball should go into a stroke, allowing for squirt, swerve and throw.

The physics' own laws are applied to two bare balls, which costs a tenth of a simulation.
"""

import math
from dataclasses import replace

from billiards_vr.model.balls import Ball, BallSpec
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.parameters import Parameters
from billiards_vr.model.space import UNTURNED, Point
from billiards_vr.model.stick import lifted
from billiards_vr.opponent.pot_lines import ahead
from billiards_vr.physics.body import Body
from billiards_vr.physics.cue import strike_ball
from billiards_vr.physics.impacts import ball_on_ball
from billiards_vr.rules.still_table import StillTable

_PASSES = 3  # each leaves about a tenth of the error
_NEAR_ENOUGH = 1e-4  # m
_MOST_STEPS = 20


def aim_along(stroke: StrikeMove, heading: float, position: StillTable) -> StrikeMove:
    """The aim is rounded as a desk player's is, and the cue raised over rails and balls."""
    aimed = replace(stroke, aim=round(math.degrees(heading) % 360, 3))
    return lifted(position.table, aimed, position.cue_ball, position.balls)


def aim_to_send(
    stroke: StrikeMove, ball: Ball, heading: float, position: StillTable, physics: Parameters
) -> StrikeMove | None:
    """The stroke, aimed so that a ball leaves along a heading. None if it is too soft."""
    start, place = position.cue_place, position.balls[ball]
    cue_spec, spec = position.table.balls[position.cue_ball], position.table.balls[ball]
    touching = cue_spec.radius + spec.radius
    centres = heading  # the line of the two balls' centres as they meet
    ghost = ahead(place, centres, -touching)
    stroke = aim_along(stroke, aim := bearing(start, ghost), position)
    for _ in range(_PASSES):
        cue_ball = _at_rest(cue_spec, start, physics)
        strike_ball(cue_ball, replace(stroke, aim=math.degrees(aim)), position.table.cue)
        if (course := _roll(cue_ball, math.dist(start, ghost))) is None:
            return None
        centres = heading - _throw(cue_ball, spec, centres, physics)
        ghost = ahead(place, centres, -touching)
        aim += math.remainder(bearing(start, ghost) - course, math.tau)
    aimed = aim_along(stroke, aim, position)
    if aimed.elevation > stroke.elevation and stroke.side:  # that much more swerve can miss a pot
        return aim_to_send(aimed, ball, heading, position, physics)
    return aimed


def _at_rest(spec: BallSpec, place: Point, physics: Parameters) -> Body:
    return Body(spec, 0, (*place, spec.radius), UNTURNED, physics)


def _roll(body: Body, distance: float) -> float | None:
    """Advance a struck ball until it has gone so far. Returns the bearing of where it then is."""
    body.vz = 0.0
    body.plan()
    time = _NEAR_ENOUGH
    for _ in range(_MOST_STEPS):
        x, y, _, vx, vy, _ = body.travel(time)
        if abs(left := distance - math.hypot(x, y)) < _NEAR_ENOUGH:
            body.advance(time)
            return math.atan2(y, x)
        if not (speed := math.hypot(vx, vy)):
            break
        time = max(time + left / speed, time / 2)
    return None


def _throw(cue_ball: Body, spec: BallSpec, centres: float, physics: Parameters) -> float:
    """How far to the left of the line of centres a ball is sent."""
    struck, x, y = _at_rest(spec, (0.0, 0.0), physics), math.cos(centres), math.sin(centres)
    if (approach := cue_ball.vx * x + cue_ball.vy * y) <= 0:
        return 0.0
    ball_on_ball(cue_ball, struck, (-x, -y, 0.0), approach, physics.ball_restitution)
    struck.vz = 0.0
    struck.plan()
    x, y, *_ = struck.travel(1.0)
    return math.remainder(math.atan2(y, x) - centres, math.tau)

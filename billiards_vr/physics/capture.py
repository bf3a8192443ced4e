"""Tells when a ball that is tipping into a pocket can no longer get out.

Rolling over the edge takes dozens of substeps, more than all the rest of a simple shot, and a
prediction has no use for them.
"""

from collections.abc import Iterable
from math import hypot, sqrt

from billiards_vr.model.dimensions import BALL_DIAMETER, BALL_RADIUS, HOLE_RADIUS
from billiards_vr.model.pockets import Pocket, pocket_near
from billiards_vr.physics.body import GRAVITY, Body

_TIPPING_RATE = sqrt(5 / 7 * GRAVITY / BALL_RADIUS)  # 1/s; a ball's lean over an edge grows so
_MARGIN = 0.006  # m; for what a jaw may do on the way down
_FASTEST = 1.5  # m/s; a faster ball may skim the hole or rattle out
_LONGEST_DROP = 0.4  # s


def captor(body: Body, bodies: Iterable[Body]) -> Pocket | None:
    """The pocket that a ball off the cloth is sure to drop into, if there is one.

    On the rim, as on a golf hole's, gravity tips the ball in and its speed round the hole holds it
    out. It is caught once it is well past the depth where they balance, with no other ball near.
    """
    if body.speed > _FASTEST or body.vz > 0 or body.z > BALL_RADIUS + 1e-4:
        return None
    if not (pocket := pocket_near((body.x, body.y))):
        return None
    x, y = pocket.centre[0] - body.x, pocket.centre[1] - body.y
    out = hypot(x, y) or 1e-9
    inward, round_it = (body.vx * x + body.vy * y) / out, (body.vx * y - body.vy * x) / out
    slip = hypot(body.vx - BALL_RADIUS * body.wy, body.vy + BALL_RADIUS * body.wx)
    depth = HOLE_RADIUS - out + (inward - slip / 2) / _TIPPING_RATE
    balance = round_it**2 / HOLE_RADIUS / _TIPPING_RATE**2
    if depth < 1.5 * balance + _MARGIN:
        return None
    return None if any(_may_reach(other, body) for other in bodies if other is not body) else pocket


def _may_reach(other: Body, body: Body) -> bool:
    reach = (other.speed + other.acceleration * _LONGEST_DROP / 2) * _LONGEST_DROP
    return hypot(other.x - body.x, other.y - body.y) < BALL_DIAMETER + HOLE_RADIUS + reach

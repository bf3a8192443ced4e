"""Tells when a ball that is tipping into a pocket can no longer get out.

Rolling over the edge takes dozens of substeps, more than all the rest of a simple shot, and a
prediction has no use for them.
"""

from collections.abc import Iterable
from math import hypot, sqrt

from billiards_vr.model.pockets import Pocket
from billiards_vr.model.table import TableSpec
from billiards_vr.physics.body import GRAVITY, Body

_MARGIN = 0.006  # m; for what a jaw may do on the way down
_FASTEST = 1.5  # m/s; a faster ball may skim the hole or rattle out
_LONGEST_DROP = 0.4  # s


def sure_pocket(table: TableSpec, body: Body, bodies: Iterable[Body]) -> Pocket | None:
    """The pocket that a ball off the cloth is sure to drop into, if there is one.

    On the rim, as on a golf hole's, gravity tips the ball in and its speed round the hole holds it
    out. It is caught once it is well past the depth where they balance, with no other ball near.
    """
    if body.speed > _FASTEST or body.vz > 0 or body.z > body.radius + 1e-4:
        return None
    if not (pocket := table.pocket_near((body.x, body.y))):
        return None
    hole_x, hole_y = table.holes[pocket]
    x, y = hole_x - body.x, hole_y - body.y
    tipping_rate = sqrt(5 / 7 * GRAVITY / body.radius)  # 1/s; a ball's lean over an edge grows so
    out = hypot(x, y) or 1e-9
    inward, round_it = (body.vx * x + body.vy * y) / out, (body.vx * y - body.vy * x) / out
    slip = hypot(body.vx - body.radius * body.wy, body.vy + body.radius * body.wx)
    depth = table.hole_radius - out + (inward - slip / 2) / tipping_rate
    balance = round_it**2 / table.hole_radius / tipping_rate**2
    if depth < 1.5 * balance + _MARGIN:
        return None
    room = table.balls.diameter + table.hole_radius
    is_crowded = any(_may_reach(other, body, room) for other in bodies if other is not body)
    return None if is_crowded else pocket


def _may_reach(other: Body, body: Body, room: float) -> bool:
    reach = (other.speed + other.acceleration * _LONGEST_DROP / 2) * _LONGEST_DROP
    return hypot(other.x - body.x, other.y - body.y) < room + reach

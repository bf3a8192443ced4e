"""The cue: one impact of the tip turns a stroke into the cue ball's velocity and spin.

The tip is as heavy as the whole cue along the shaft, and only as heavy as the shaft's last few
inches across it. Follow, draw, side and squirt all come from that one impulse. Swerve and massé are
the cloth's answer to a tilted spin, and a jump is the slate's answer to a downward impact.
"""

from functools import cache
from math import atan, cos, hypot, radians, sin, sqrt

from billiards_vr.model.cues import POOL_CUE, CueSpec
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.space import ZERO, Vec3
from billiards_vr.physics.body import SPIN_SLIP_PER_KICK, Body
from billiards_vr.physics.impacts import SLATE_RESTITUTION

_TIP_RESTITUTION = 0.73  # leather: 0.71 to 0.75
_GRIP = 0.6  # the friction of a chalked tip
_SKID = 0.2  # and, as an estimate, of one that has lost its hold
_FULL_JUMP = sin(radians(25))  # a steeper impact gets all of the slate's rebound


def _squirt(offset: float, mass: float, cue: CueSpec) -> float:
    """The tangent of the angle by which a gripping tip pushes a ball away from itself.

    The turning ball drags the shaft's end aside, and is pushed back as hard.
    """
    depth = sqrt(1 - offset**2)
    return (
        SPIN_SLIP_PER_KICK
        * offset
        * depth
        / (1 + mass / cue.end_mass + SPIN_SLIP_PER_KICK * depth**2)
    )


@cache
def miscue_offset(mass: float, cue: CueSpec = POOL_CUE) -> float:
    """How far from the centre of a ball the tip holds, in radii.

    There the impact, turned by its squirt, lies on the edge of the friction cone.
    """
    offset = 0.0
    for _ in range(20):
        offset = sin(atan(_GRIP) + atan(_squirt(offset, mass, cue)))
    return offset


def is_miscue(strike: StrikeMove, mass: float, cue: CueSpec = POOL_CUE) -> bool:
    return hypot(strike.side, strike.top) > miscue_offset(mass, cue)


def cue_axes(strike: StrikeMove) -> tuple[Vec3, Vec3]:
    """The way that the cue points, and how far its line passes from the ball's centre, in radii."""
    aim, elevation = radians(strike.aim), radians(strike.elevation)
    along = Vec3(cos(aim) * cos(elevation), sin(aim) * cos(elevation), -sin(elevation))
    right = Vec3(sin(aim), -cos(aim), 0.0)
    return along, right * strike.side + right.cross(along) * strike.top


def strike_ball(
    body: Body, strike: StrikeMove, cue: CueSpec = POOL_CUE, freedom: float = 1.0
) -> float:
    """Add a stroke to a ball's velocity and spin. It may leave the ball rising from the cloth.

    `freedom` is the share of a kick that the ball will keep, when it has others to drive before it.
    Returns the speed that the cue has left.
    """
    along, aside = cue_axes(strike)
    if (offset := hypot(strike.side, strike.top)) >= 1:
        return 0.0  # the tip passes the ball by
    closing = max(0.0, strike.speed - Vec3(body.vx, body.vy, body.vz).dot(along))
    kick = tip_on_ball(body, cue, along, aside, offset, closing, freedom)
    return strike.speed - kick * body.mass / cue.mass


def tip_on_ball(
    body: Body,
    cue: CueSpec,
    along: Vec3,
    aside: Vec3,
    offset: float,
    closing: float,
    freedom: float = 1.0,
) -> float:
    """One impact of the tip. `offset` is the length of `aside`. Returns the kick along the cue."""
    outward = aside * (1 / offset) if offset > 1e-12 else ZERO
    contact = aside - along * sqrt(1 - offset**2)
    law = _skid if offset > miscue_offset(body.mass, cue) else _grip
    forward, sideways = law(offset, body.mass, cue, freedom)
    kick = (along * forward - outward * sideways) * closing
    spin = contact.cross(kick) * body.spin_per_kick
    body.vx, body.vy, body.vz = body.vx + kick.x, body.vy + kick.y, body.vz + kick.z
    body.wx, body.wy, body.wz = body.wx + spin.x, body.wy + spin.y, body.wz + spin.z
    if body.on_cloth and body.vz < 0:
        body.vz = _rise(body, contact)
    return forward * closing


def _grip(offset: float, mass: float, cue: CueSpec, freedom: float) -> tuple[float, float]:
    """The kick along the cue and away from the tip, for each m/s of a tip that holds."""
    squirt, depth = _squirt(offset, mass, cue), sqrt(1 - offset**2)
    give = freedom + mass / cue.mass + SPIN_SLIP_PER_KICK * offset * (offset - depth * squirt)
    forward = (1 + _TIP_RESTITUTION) / give
    return forward, forward * squirt


def _skid(offset: float, mass: float, cue: CueSpec, freedom: float) -> tuple[float, float]:
    """The same for a tip that slides off. The shaft is flung aside, so the impact is weak."""
    depth = sqrt(1 - offset**2)
    forward, sideways = depth + _SKID * offset, offset - _SKID * depth
    give = freedom + mass / cue.mass * depth * forward + mass / cue.end_mass * offset * sideways
    push = (1 + _TIP_RESTITUTION) * depth / give
    return push * forward, push * sideways


def _rise(body: Body, contact: Vec3) -> float:
    """How fast a ball that the tip drives into the slate comes back up.

    As in Coriolis's analysis of the massé, the cloth's friction acts only after the impact.
    """
    # A glancing impact is given less than the slate's full rebound. The game lifts the cue over the
    # rails unasked, and a hard stroke must not hop off the table for that.
    steepness = min(1.0, -body.vz / hypot(body.vx, body.vy, body.vz) / _FULL_JUMP)
    rebound = -body.vz * SLATE_RESTITUTION * steepness
    if contact.z <= 0:
        return rebound
    # The ball cannot rise through the tip. So an upright cue makes a massé, and not a jump.
    escape = -(body.vx * contact.x + body.vy * contact.y) / contact.z
    return max(0.0, min(rebound, escape))

"""A ball on the cloth that meets a cushion, and is squeezed between its nose and the slate."""

from math import hypot, sqrt

from billiards_vr.physics.body import SLIP_PER_KICK, SPIN_SLIP_PER_KICK, Body
from billiards_vr.physics.impacts import Normal

_STAGES = 8  # about so many squeeze the cushion, and as many more let it spring back
_MOST_STAGES = 100
_LEAST_GAIN = 0.01  # of level speed, for an impulse of 1; at less, friction has jammed the ball


def ball_under_a_nose(
    body: Body, normal: Normal, restitution: float, friction: float, cloth_friction: float
) -> None:
    """After Mathavan, Jackson and Parkin (2010): the ball rubs on the nose and the cloth at once.

    The slate keeps it level, so all of the rebound is level too. The impulse is given in stages, as
    both slips turn on the way, and each friction stops with its slip. The restitution is energetic:
    the cushion gives back its square, as a share of the work that squeezed it.
    """
    nx, ny, nz = normal
    cos, sin, radius = hypot(nx, ny), -nz, body.radius  # of the nose's height above the centre
    nx, ny = nx / cos, ny / cos
    away, along = body.vx * nx + body.vy * ny, body.vy * nx - body.vx * ny
    # Its spins, as speeds of its surface: rolling away, rolling along, and side.
    roll_away = radius * (body.wy * nx - body.wx * ny)
    roll_along = -radius * (body.wx * nx + body.wy * ny)
    side, push = radius * body.wz, -away / (_STAGES * cos)
    # Work is counted as twice the impulse times the level speed.
    stored, gain, is_last = 0.0, cos, push <= 0.0
    for _ in range(_MOST_STAGES):
        if is_last:
            break
        before = away
        if before > 0.0 and (rest := (sqrt(before**2 + gain * stored) - before) / gain) <= push:
            push, is_last = rest, True

        slip_along, slip_up = along - side * cos + roll_along * sin, away * sin + roll_away
        slip, most = hypot(slip_along, slip_up), friction * push
        grip = most / slip if slip > SLIP_PER_KICK * most else 1 / SLIP_PER_KICK
        drag, lift = grip * slip_along, -grip * slip_up
        away += push * cos + lift * sin
        along -= drag
        roll_away += SPIN_SLIP_PER_KICK * lift
        roll_along -= SPIN_SLIP_PER_KICK * drag * sin
        side += SPIN_SLIP_PER_KICK * drag * cos

        if (most := cloth_friction * (push * sin - lift * cos)) > 0.0:
            slip_away, slip_along = away - roll_away, along - roll_along
            slip = hypot(slip_away, slip_along)
            grip = most / slip if slip > SLIP_PER_KICK * most else 1 / SLIP_PER_KICK
            away -= grip * slip_away
            along -= grip * slip_along
            roll_away += SPIN_SLIP_PER_KICK * grip * slip_away
            roll_along += SPIN_SLIP_PER_KICK * grip * slip_along

        if not is_last:
            if (gain := (away - before) / push) < _LEAST_GAIN:
                gain = _LEAST_GAIN
            squeezed = (before * before if before < 0.0 else 0.0) - (
                away * away if away < 0.0 else 0.0
            )
            released = squeezed + away * away - before * before
            stored += (restitution * restitution * squeezed - released) / gain
            is_last = away >= 0.0 >= stored
    if away < 0.0:  # only a scene's great frictions jam a ball
        away = 0.0
    body.vx, body.vy = away * nx - along * ny, away * ny + along * nx
    body.wx = (-roll_away * ny - roll_along * nx) / radius
    body.wy = (roll_away * nx - roll_along * ny) / radius
    body.wz = side / radius

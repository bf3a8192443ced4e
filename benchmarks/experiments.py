"""Repeats the experiments of measurements.toml on a simulator. Each returns its errors."""

import tomllib
from math import atan2, cos, degrees, dist, hypot, radians, sin, sqrt
from pathlib import Path

from benchmarks.filming import FRAME, Camera, Shot, Still
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_DIAMETER, BALL_RADIUS, HALF_LENGTH
from billiards_vr.model.moves import Launch, Strike
from billiards_vr.model.space import Vec3

MEASURED = tomllib.loads(Path(__file__).with_name("measurements.toml").read_text("utf-8"))

MPH = 0.44704
THROW_SPEEDS = {"slow": [1 * MPH], "any": [1 * MPH, 3 * MPH, 7 * MPH]}
"""The source names its speeds and gives no figures. These are what they are taken to mean."""

# The source says only that a rebound was fitted over up to 0.7 s. Here it is the mean velocity
# over that time or over this distance, whichever ends first.
_REBOUND_TIME, _REBOUND_DISTANCE = 0.7, 0.3
_RUN_UP = 1e-4  # m


def rms(errors: list[float]) -> float:
    return sqrt(sum(error**2 for error in errors) / len(errors))


def worst(errors: list[float]) -> float:
    return max(map(abs, errors))


def collisions(camera: Camera) -> tuple[list[float], list[float]]:
    """The relative errors of both balls' speeds, and the errors of the cue ball's angle."""
    speeds, angles = [], []
    for speed, cut, cue_speed, object_speed, cue_angle in MEASURED["collisions"]:
        centres = cut
        for _ in range(4):  # the cut was measured after throw, so find the line of centres for it
            stills = camera(_cut(centres, speed, roll=1.0), 300)
            cue, struck = _first_rolling(stills[Ball.CUE]), _first_rolling(stills[Ball.ONE])
            centres += cut - _heading(struck)
        speeds += [_speed(cue) / cue_speed - 1, _speed(struck) / object_speed - 1]
        angles.append(-_heading(cue) - cue_angle)
    return speeds, angles


def squirt(camera: Camera) -> list[float]:
    """In degrees. One cue stands for all three that were measured."""
    return [
        _heading(camera(Shot({Ball.CUE: (0.0, 0.0)}, Strike(0.0, 3.0, offset)), 1)[Ball.CUE][0])
        - measured
        for offset, measured in MEASURED["squirt"]
    ]


def throw(camera: Camera) -> list[float]:
    """In degrees."""
    return [
        cut - _heading(camera(_cut(cut, speed, roll=0.0), 2)[Ball.ONE][-1]) - measured
        for cut, pace, measured in MEASURED["throw"]
        for speed in THROW_SPEEDS[pace]
    ]


def snooker_cushion(camera: Camera) -> list[float]:
    """The relative errors of the speed just after the cushion."""
    return [
        _speed(_after_cushion(camera, before, 0.0, 1.0, 20)[0]) / after - 1
        for before, after in MEASURED["snooker_cushion"]
    ]


def square_cushion(camera: Camera) -> list[float]:
    """The relative errors of the rebound's speed."""
    return [
        _rebound(camera, speed, 0.0, roll)[0] / (speed * kept) - 1
        for speed, roll, kept in MEASURED["square_cushion"]
    ]


def slanting_cushion(camera: Camera) -> tuple[list[float], list[float]]:
    """The relative errors of the rebound's speed, and the errors of its angle.

    Spin was not measured, so it is that of the square shot nearest in speed.
    """
    speeds, angles = [], []
    for speed, angle_in, angle_out, kept in MEASURED["slanting_cushion"]:
        _, roll = min((abs(other - speed), roll) for other, roll, _ in MEASURED["square_cushion"])
        speed_out, angle = _rebound(camera, speed, angle_in, roll)
        speeds.append(speed_out / (speed * kept) - 1)
        angles.append(angle - angle_out)
    return speeds, angles


def _launch(speed: float, heading: float, roll: float) -> Launch:
    velocity = Vec3(cos(radians(heading)), sin(radians(heading))) * speed
    return Launch(velocity, Vec3(-velocity.y, velocity.x) * (roll / BALL_RADIUS))


def _cut(centres: float, speed: float, roll: float) -> Shot:
    """The cue ball goes along +x, and at once sends the 1 to its left."""
    one = BALL_DIAMETER * cos(radians(centres)), BALL_DIAMETER * sin(radians(centres))
    return Shot({Ball.CUE: (-_RUN_UP, 0.0), Ball.ONE: one}, _launch(speed, 0.0, roll))


def _after_cushion(
    camera: Camera, speed: float, angle: float, roll: float, frames: int
) -> list[Still]:
    place = (HALF_LENGTH - BALL_RADIUS - _RUN_UP, -0.4)
    stills = camera(Shot({Ball.CUE: place}, _launch(speed, angle, roll)), frames)[Ball.CUE]
    return stills[next(frame for frame, still in enumerate(stills) if still.vx < 0) :]


def _rebound(camera: Camera, speed: float, angle: float, roll: float) -> tuple[float, float]:
    """The mean speed away from the foot cushion, and its angle from the normal."""
    stills = _after_cushion(camera, speed, angle, roll, round(_REBOUND_TIME / FRAME))
    first = stills[0]
    frames = next(
        (n for n, still in enumerate(stills) if dist(still[:2], first[:2]) > _REBOUND_DISTANCE),
        len(stills) - 1,
    )
    away, along = first.x - stills[frames].x, stills[frames].y - first.y
    return hypot(away, along) / (frames * FRAME), degrees(atan2(along, away))


def _first_rolling(stills: list[Still]) -> Still:
    return next(
        still
        for still in stills
        if hypot(still.vx - BALL_RADIUS * still.wy, still.vy + BALL_RADIUS * still.wx) < 1e-6
    )


def _speed(still: Still) -> float:
    return hypot(still.vx, still.vy)


def _heading(still: Still) -> float:
    return degrees(atan2(still.vy, still.vx))

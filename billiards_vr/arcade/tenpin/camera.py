"""The camera that follows the ball, and the place on the lane that a pointer is over."""

import math
from functools import lru_cache

from billiards_vr.arcade.screen import SCREEN
from billiards_vr.model.space import Point, Pose, Rotation, Vec3
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.physics.bowling.lane import HEAD_PIN

NEAR = 3.2
"""A press on the lane within this of the foul line takes the ball, and does not set the line."""

# At the foul line, then at the pins
_EYES = Vec3(-7.0, 0.0, 0.72), Vec3(14.5, 0.0, 0.55)
_SPREADS = 0.135, 0.25
_HEAD_PIN_LEVELS = 0.005, -0.165  # of its foot on the screen, clear of four bowlers' sheets
_ARRIVAL = HEAD_PIN + 0.8  # the ball's place when the camera stops


def following(ball: Vec3) -> Viewpoint:
    return _on_its_way(min(1.0, max(0.0, ball.x / _ARRIVAL)))


@lru_cache(maxsize=1)  # it stands still while the pins fall
def _on_its_way(gone: float) -> Viewpoint:
    share = gone**3 * (4 - 3 * gone)
    spread, level = (a + (b - a) * share for a, b in (_SPREADS, _HEAD_PIN_LEVELS))
    eye = _EYES[0].toward(_EYES[1], gone)
    pitch = -math.atan2(eye.z, HEAD_PIN - eye.x) - math.atan(2 * level * spread)
    return Viewpoint(Pose(eye, Rotation.facing(0.0, pitch)), (spread, 2 * SCREEN.top * spread))


AIMING = following(Vec3())


def is_at_the_ball(place: Point) -> bool:
    return pointed_at(place)[0] < NEAR


def pointed_at(place: Point, farthest: float = HEAD_PIN) -> Point:
    """The place on the lane under a place on the screen, no farther than `farthest`."""
    (start, rotation), across = AIMING.eye, 2 * AIMING.spread[0]
    way = rotation.apply(Vec3(1.0, -place[0] * across, place[1] * across))
    to_the_boards = -start.z / way.z if way.z < 0 else math.inf
    return (start + way * min(to_the_boards, (farthest - start.x) / way.x)).plan

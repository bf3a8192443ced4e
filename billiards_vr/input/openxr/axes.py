"""From OpenXR's axes (x right, y up, z back) to the game's (x ahead, y left, z up)."""

import math

import xr

from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.view.cameras import Frustum


def vector(given: xr.Vector3f) -> Vec3:
    return Vec3(-given.z, -given.x, given.y)


def pose(given: xr.Posef) -> Pose:
    turn = given.orientation
    return Pose(vector(given.position), Rotation(-turn.z, -turn.x, turn.y, turn.w))


def frustum(given: xr.Fovf) -> Frustum:
    angles = given.angle_left, given.angle_right, given.angle_down, given.angle_up
    return Frustum(*map(math.tan, angles))

"""Finds a place for a panel in a headset: near the gaze, clear of the room, and hiding nothing."""

import math
from collections.abc import Iterator, Sequence

from billiards_vr.model.layout import Layout
from billiards_vr.model.panels import Box, Mount
from billiards_vr.model.sight import Sight, Subject
from billiards_vr.model.space import FORWARD, ZERO, Pose, Vec3

FARTHEST = 1.3
WIDTH = 0.8
"""Of a panel for each metre away, so that it always looks the same size."""

# A place is chosen with room to spare, so that a swaying head does not lose it.
_SPARE, _SPARE_DISTANCE = 0.035, 0.94  # m on each side, and a share
_COST_OF_NEARNESS = math.radians(16)  # half as far away is as bad as this far from the gaze
_NEAREST, _NEAREST_IN_A_CORNER = 0.3, 0.1
_RINGS = (*range(4, 48, 4), *range(52, 180, 12))  # degrees from the gaze
_MOST_SPOKES, _FEWEST_SPOKES = 20, 10  # within 50 degrees, and beyond
_STEEP, _STEEPEST, _WITHIN_A_GLANCE = math.radians(18), math.radians(70), math.radians(45)


def pitch_of(pose: Pose) -> float:
    return math.asin(max(-1.0, min(1.0, pose.forward.z)))


def straight_ahead(gaze: Pose, distance: float) -> Mount:
    return Mount(Pose(gaze.position + gaze.forward * distance, gaze.rotation), WIDTH * distance)


def is_clear(
    mount: Mount, box: Box, eye: Vec3, layout: Layout, subjects: Sequence[Subject]
) -> bool:
    sight = Sight(eye, mount.corners(box))
    return not (subjects and sight.hides(subjects)) and sight.room(layout) >= 1


def search(
    gaze: Pose, box: Box, layout: Layout, subjects: Sequence[Subject]
) -> Iterator[Mount | None]:
    """Tries one direction at a time, and yields the best place so far. The last is the answer.

    `gaze` is from the eyes toward where the panel would best be.
    """
    eye, roomy = gaze.position, box.grown(_SPARE / (WIDTH * FARTHEST))
    best, least, looks_down = None, math.inf, pitch_of(gaze) < -_STEEP
    for angle, way in _directions():
        if angle >= least:
            return
        toward = Pose.looking_at(eye + gaze.rotation.apply(way), eye)
        if angle and abs(pitch_of(toward)) > _STEEPEST:
            continue
        if looks_down and angle < _WITHIN_A_GLANCE:  # one level with the floor would slant
            toward = gaze.place(Pose.looking_at(way, ZERO))
        sight = Sight(eye, straight_ahead(toward, FARTHEST).corners(roomy))
        if not (subjects and sight.hides(subjects)):
            distance = FARTHEST * min(1.0, _SPARE_DISTANCE * sight.room(layout))
            cost = angle + _cost_of(distance)
            mount = straight_ahead(toward, distance)
            # A nearer panel is seen more differently by the two eyes.
            if cost < least and not _hides(mount, box, eye, subjects):
                best, least = mount, cost
        yield best


def _cost_of(distance: float) -> float:
    if distance < _NEAREST_IN_A_CORNER:
        return math.inf
    return _COST_OF_NEARNESS * (FARTHEST / distance - 1) + math.pi / 2 * (distance < _NEAREST)


def _hides(mount: Mount, box: Box, eye: Vec3, subjects: Sequence[Subject]) -> bool:
    roomy = box.grown(_SPARE / mount.width)
    return bool(subjects) and Sight(eye, mount.corners(roomy)).hides(subjects)


def _directions() -> Iterator[tuple[float, Vec3]]:
    """From the gaze outward, each with its angle from the gaze. Each ring starts at its top."""
    yield 0.0, FORWARD
    for ring in _RINGS:
        count = min(ring, _MOST_SPOKES) if ring < 50 else _FEWEST_SPOKES
        off = math.radians(ring)
        for spoke in sorted(range(1 - count // 2, 1 + count // 2), key=abs):
            left, up = math.sin(math.tau * spoke / count), math.cos(math.tau * spoke / count)
            yield off, Vec3(math.cos(off), left * math.sin(off), up * math.sin(off))

"""Which ball a hand is on, and where a ball goes that is carried by pointing."""

import math
from collections.abc import Iterator, Mapping
from itertools import repeat
from operator import itemgetter

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball, BallSet
from billiards_vr.model.frames import HandInput
from billiards_vr.model.layout import Layout
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.model.table import TableSpec

TOUCH_REACH = 0.09
POINT_REACH = 2.9

_CARRY_REACH = 3.6  # from the head rail to a foot pocket, on a pool table
_PAST_THE_CLOTH = 1.06  # and how much more that is than the table's length
_AIM_SLACK = math.radians(0.9)  # how far off a ball's edge a hand may point
_POCKET_AIM = 0.08
_RACK_REACH = 0.35


class BallCentres:
    """The balls, laid out for the searches that each hand makes in every frame."""

    def __init__(self, balls: Mapping[Ball, Pose]) -> None:
        self.balls = balls
        self.places = list(map(itemgetter(0), balls.values()))
        self.top = max(map(itemgetter(2), self.places), default=-math.inf)
        """The z of the highest centre."""

    def distances_from(self, place: Vec3) -> Iterator[float]:
        return map(math.dist, self.places, repeat(place))


def touched(hand: HandInput, centres: BallCentres) -> Ball | None:
    """The nearest ball to the hand's tip, of those that the tip or the palm is at."""
    if hand.palm is None:
        return None
    tip, palm = hand.pose.position, hand.palm.position
    if min(tip.z, palm.z) - centres.top >= TOUCH_REACH:
        return None
    near, farthest = {}, TOUCH_REACH + math.dist(tip, palm)
    if min(centres.distances_from(tip)) >= farthest:
        return None
    for ball, pose in centres.balls.items():
        if (away := math.dist(pose.position, tip)) < farthest and (
            away < TOUCH_REACH or math.dist(pose.position, palm) < TOUCH_REACH
        ):
            near[ball] = away
    return min(near, key=near.__getitem__) if near else None


def pointed_at(hand: Pose, specs: BallSet, centres: BallCentres) -> Ball | None:
    """The first ball on the hand's line, however far; else the one that it most nearly meets."""
    (x0, y0, z0), (ahead_x, ahead_y, ahead_z) = hand.position, hand.forward
    ranked, largest = [], specs.radius
    if z0 - centres.top >= largest and ahead_z >= _AIM_SLACK:  # it passes over them all
        return None
    # Most are too far to one side, which is quickly seen in plan.
    middle = x0 * ahead_y - y0 * ahead_x
    width = largest + _AIM_SLACK * max(centres.distances_from(hand.position), default=0.0)
    left, right = middle - width, middle + width
    for ball, (x, y, z) in zip(centres.balls, centres.places, strict=True):
        if not left < x * ahead_y - y * ahead_x < right:
            continue
        x, y, z = x - x0, y - y0, z - z0
        if (along := x * ahead_x + y * ahead_y + z * ahead_z) > 0:
            square, widest = x * x + y * y + z * z - along * along, largest + _AIM_SLACK * along
            if square < widest * widest:
                aside, radius = math.sqrt(max(0.0, square)), specs[ball].radius
                entry = along - math.sqrt(max(0.0, radius**2 - aside**2))
                ranked.append((max(0.0, aside - radius) / along, entry, ball))
    return min(ranked)[2] if ranked else None


def is_at_the_rack(hand: HandInput, layout: Layout, may_point: bool) -> bool:
    rack, (x, y, _) = layout.rack, hand.pose.position
    away = math.dist((x, y), rack.at)
    if hand.palm and away < _RACK_REACH:
        return True
    if not may_point or away > POINT_REACH:
        return False
    ahead_x, ahead_y, _ = hand.pose.forward
    is_toward = abs((rack.at[0] - x) * ahead_y - (rack.at[1] - y) * ahead_x) < rack.size[1]
    return is_toward and rack.distance_along(hand.pose) < POINT_REACH


def is_hidden(ball: Vec3, hand: Vec3, layout: Layout) -> bool:
    """Whether the table or the furniture is between a hand and a ball that is off the cloth."""
    table = layout.table
    if ball.z > -table.pocket_depth and polygons.contains(table.footprint, ball.plan):
        return False
    if ball.z < 0 < hand.z and polygons.contains(
        table.footprint, hand.toward(ball, hand.z / (hand.z - ball.z)).plan
    ):
        return True
    return layout.clear_distance(Pose.looking_at(ball, hand)) < math.dist(ball, hand)


def floating_place(hand: Pose, layout: Layout) -> Vec3:
    """Where a ball floats on the hand's line: just above the rails, short of furniture."""
    clear = layout.clear_distance(hand) - layout.table.balls.diameter
    distance = max(
        0.0,
        min(
            _distance_to_height(hand, layout.table.carry_height), _carry_reach(layout.table), clear
        ),
    )
    return hand.position + hand.forward * distance


def pocket_below(table: TableSpec, ball: Vec3) -> Pocket | None:
    """The pocket that a ball is over, or so nearly over that it is meant to go in."""
    pull = table.hole_radius + table.balls.radius
    return table.pocket_near(ball.plan, pull) if ball.z > 0 else None


def pocket_pointed_at(table: TableSpec, hand: Pose) -> Pocket | None:
    """The pocket whose hole the hand's line passes near.

    Passing near is enough, so a far pocket, seen at a slant, is as easy as a near one.
    """
    forward = hand.forward
    for pocket, hole in table.holes.items():
        offset = Vec3(*hole, table.rail_height / 2) - hand.position
        if (
            0 < offset.dot(forward) < _carry_reach(table)
            and offset.cross(forward).length < _POCKET_AIM
        ):
            return pocket
    return None


def ground_below(ball: Vec3, layout: Layout) -> Vec3:
    """Where a ball would land if it were let go."""
    table = layout.table
    tops = [(table.bed, 0.0)]
    if not polygons.contains(table.bed, ball.plan):
        tops = [
            (table.footprint, table.rail_height),
            *((f.footprint, f.top) for f in layout.furniture),
        ]
    under = (top for shape, top in tops if top < ball.z and polygons.contains(shape, ball.plan))
    return Vec3(ball.x, ball.y, max(under, default=table.floor))


def _carry_reach(table: TableSpec) -> float:
    return max(_CARRY_REACH, table.length + _PAST_THE_CLOTH)


def _distance_to_height(hand: Pose, z: float) -> float:
    drop, slope = hand.position.z - z, -hand.forward.z
    return drop / slope if drop > 0 and slope > 0 else math.inf

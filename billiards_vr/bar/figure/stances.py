"""Where to stand, and where to have the head and the hands, to play a stroke or reach a ball."""

import math
from collections.abc import Collection, Iterator
from typing import NamedTuple

from billiards_vr.model import hand_shapes, skeleton
from billiards_vr.model.easing import eased
from billiards_vr.model.hand_shapes import LEFT, RIGHT, HandPose
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.rails import backed_off, gap_to
from billiards_vr.model.skeleton import (
    ARM,
    EYES,
    HIPS,
    HIPS_FROM_A_RAIL,
    SHOULDER,
    SKULL,
    SPINE,
    STANCE_ANGLE,
)
from billiards_vr.model.space import Point, Pose, Rotation, Vec3
from billiards_vr.model.stick import CUE_LENGTH, at_contact
from billiards_vr.model.table import TableSpec

_LOWEST_EYES, _HIGHEST_EYES = 0.37, 0.74  # above the cloth
_WIDEST = math.radians(104)  # between the cue and the back
_TURNS = 17  # that are tried, up to that
_BRIDGES = 0.27, 0.23, 0.32, 0.19, 0.38, 0.44, 0.5, 0.56, 0.62  # from the tip, the likeliest first
_BRIDGES_ROOM = 0.1  # that the hand needs round its middle
_BETWEEN_THE_HANDS, _LONGEST_GRIP = 0.4, 1.3
_OVERHANGS = 0.1, 0.25, 0.4  # by which the hands go back along the cue, for a ball out of reach
_AT_THE_BUTT, _FULL_STRETCH = 1.41, 1.25 * ARM
_CUE_FROM_THE_BACK = 0.19
_POOL_HEIGHT = 0.76  # of the cloth; the back must pass over the rail of a higher table too
_TAKEN = 0.6  # a place so near a person is theirs
# Each counts as so many radians of turning.
_LEFT_HANDED, _PER_METRE_SHORT, _PER_METRE_WALKED = 0.55, 6.0, 0.06


class Lean(NamedTuple):
    place: Point
    """Of the hips."""
    heading: float
    head: Pose


class Address(NamedTuple):
    lean: Lean
    holder: int
    """The hand that holds the cue."""
    grip: float
    """How far that is from the tip."""
    bridge: HandPose


def address_for(
    table: TableSpec,
    strike: StrikeMove,
    cue_ball: Vec3,
    balls: Collection[Point],
    people: Collection[Point],
    start: Point,
) -> Address:
    """The stance for a stroke: from behind if that reaches, else from a side with either hand.

    The figure has no rest, so where a player would use one it holds the cue farther back.
    """
    cue, steep = at_contact(strike, cue_ball), eased((strike.elevation - 8) / 50)

    def cost(found: tuple[float, int, float, Lean]) -> float:
        awkwardness, *_, lean = found
        return awkwardness + _cost_of(lean, people, start)

    def address(found: tuple[float, int, float, Lean], overhang: float) -> Address:
        _, holder, angle, lean = found
        side_on = (angle - STANCE_ANGLE) / (_WIDEST - STANCE_ANGLE)
        grip = min(1.14 - 0.36 * min(1.0, 1.5 * side_on), 1.14 - 0.62 * steep) + overhang
        bridge = _bridge(table, cue, balls, lean, 1 - holder, overhang)
        to_the_bridge = math.dist(bridge.wrist.position, cue.position)
        grip = max(grip, to_the_bridge + _BETWEEN_THE_HANDS * (1 - steep))
        return Address(lean, holder, min(grip, _AT_THE_BUTT if overhang else _LONGEST_GRIP), bridge)

    def stretch(tried: Address) -> float:
        hands = tried.bridge.wrist.position, cue.position - cue.forward * tried.grip
        shoulders = (_shoulder(table, tried.lean, s) for s in (1 - tried.holder, tried.holder))
        return max(_FULL_STRETCH, *map(math.dist, shoulders, hands))

    def clears_the_back(lean: Lean) -> bool:
        hips, butt = Vec3(*lean.place, table.floor + HIPS.z), cue.forward * -1
        back = (hips.toward(lean.head.position, n / 5) - cue.position for n in range(5))
        return all(
            math.dist(at, butt * min(CUE_LENGTH, at.dot(butt))) > _CUE_FROM_THE_BACK for at in back
        )

    usual = address(min(_leans(table, cue, strike, 0.0), key=cost), 0.0)
    if stretch(usual) <= _FULL_STRETCH:
        return usual
    longer = (
        address(found, overhang)
        for overhang in _OVERHANGS
        for found in sorted(_leans(table, cue, strike, overhang), key=cost)
        if clears_the_back(found[-1])
    )
    return min((usual, *longer), key=stretch)  # of those that reach, the first


def lean_to_reach(table: TableSpec, ball: Point, people: Collection[Point], start: Point) -> Lean:
    """The stance for reaching a ball: from the nearest rail, or a handier one nearly as near."""
    x, y = (half + HIPS_FROM_A_RAIL for half in table.outer_half_size)
    places = [(x * out, ball[1]) for out in (1, -1)] + [(ball[0], y * out) for out in (1, -1)]
    farthest = max(0.85, min(math.dist(place, ball) for place in places) + 0.02)
    if math.dist(start, ball) < farthest and gap_to(table, start) >= 0.99 * HIPS_FROM_A_RAIL:
        places.append(start)
    leans = [_reaching(table, p, ball) for p in places if math.dist(p, ball) < farthest]
    return min(leans, key=lambda lean: _cost_of(lean, people, start))


def _reaching(table: TableSpec, place: Point, ball: Point) -> Lean:
    heading = math.atan2(ball[1] - place[1], ball[0] - place[0])
    farthest = 0.585 - 0.2 * max(0.0, table.height - _POOL_HEIGHT)
    ahead = max(0.34, min(farthest, math.dist(place, ball) - 0.26))
    height = table.floor + HIPS.z - 0.055 + math.sqrt(SPINE**2 - ahead**2)
    skull = Vec3(*place, height) + Rotation.facing(heading).apply(Vec3(ahead))
    rotation = Rotation.facing(heading, -0.75)
    return Lean(place, heading, Pose(skull + rotation.apply(EYES - SKULL), rotation))


def _cost_of(lean: Lean, people: Collection[Point], start: Point) -> float:
    spots = lean.place, lean.head.position.plan
    is_taken = any(math.dist(spot, person) < _TAKEN for spot in spots for person in people)
    return 1.0 * is_taken + _PER_METRE_WALKED * math.dist(start, lean.place)


def _leans(
    table: TableSpec, cue: Pose, strike: StrikeMove, overhang: float
) -> Iterator[tuple[float, int, float, Lean]]:
    """The possible stances: how awkward, which hand has the cue, the back's angle, the lean."""
    aim, steep = math.radians(strike.aim), eased((strike.elevation - 8) / 50)
    level, behind = Pose(Vec3(*cue.position.plan), Rotation.facing(aim)), 0.62 - 0.36 * steep
    behind, lowest = behind + overhang, _LOWEST_EYES + max(0.0, table.height - _POOL_HEIGHT)
    over_the_cue = cue.position.z + behind * math.tan(math.radians(strike.elevation)) + 0.23
    highest = max(lowest, min(_HIGHEST_EYES, over_the_cue))
    aside = 0.03 + 0.2 * eased((strike.elevation - 2) / 15)  # a raised butt must pass the chest
    for holder, hand in ((RIGHT, 1), (LEFT, -1)):
        for height in sorted({highest, max(lowest, highest - 0.2)}):
            eyes = level.place(Pose(Vec3(-behind, aside * hand, height))).position
            head = Pose.looking_at(level.position + level.forward * (0.7 - 0.5 * steep), eyes)
            angle, short, lean = _behind(table, head, aim, hand)
            awkwardness = angle + _PER_METRE_SHORT * short + 2 * (highest - height)
            yield awkwardness + _LEFT_HANDED * (holder == LEFT), holder, angle, lean


def _behind(table: TableSpec, head: Pose, aim: float, hand: int) -> tuple[float, float, Lean]:
    """Place the hips for a head. Returns the back's angle, the head's shortfall and the lean.

    The hips swing round the head until they are off the table. If they never are, the head moves
    with them toward the rail.
    """
    skull = head.position + head.rotation.apply(SKULL - EYES)
    reach = skeleton.stoop(table.floor + SKULL.z - skull.z)[1]
    tried = []
    for turn in range(_TURNS):
        angle = STANCE_ANGLE + (_WIDEST - STANCE_ANGLE) * turn / (_TURNS - 1)
        heading = aim - angle * hand
        hips = skull.x - reach * math.cos(heading), skull.y - reach * math.sin(heading)
        tried.append((max(0.0, HIPS_FROM_A_RAIL - gap_to(table, hips)), angle, heading, hips))
    short, angle, heading, hips = min(tried)
    place = backed_off(table, hips, HIPS_FROM_A_RAIL)
    moved = Pose(head.position + Vec3(*place) - Vec3(*hips), head.rotation)
    return angle, short, Lean(place, heading, moved)


def _shoulder(table: TableSpec, lean: Lean, side: int) -> Vec3:
    aside = Rotation.facing(lean.heading).apply(
        Vec3(0.0, SHOULDER.y if side == LEFT else -SHOULDER.y)
    )
    return lean.head.position.toward(Vec3(*lean.place, table.floor + HIPS.z), 0.38) + aside


def _bridge(
    table: TableSpec, cue: Pose, balls: Collection[Point], lean: Lean, side: int, overhang: float
) -> HandPose:
    """The bridge hand, at the first length where it is in reach, supported and clear of balls."""
    shoulder = _shoulder(table, lean, side)

    def at(length: float) -> tuple[float, HandPose]:
        rest = cue.position - cue.forward * (length + overhang)
        hand = hand_shapes.bridging(rest, cue.heading, table, side)
        middle = (hand.wrist.position + hand.wrist.forward * 0.085).plan
        nearest = min((math.dist(middle, ball) for ball in balls), default=math.inf)
        touch = max(0.0, _BRIDGES_ROOM + table.balls.radius - nearest)
        strain = max(0.0, math.dist(shoulder, hand.wrist.position) - 1.08 * ARM)
        return touch + 2 * strain + 0.3 * max(0.0, rest.z - hand_shapes.HIGHEST_BRIDGE), hand

    return min(map(at, _BRIDGES), key=lambda found: found[0])[1]

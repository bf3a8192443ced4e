"""What a player in a headset must be able to see, whatever is hung in front of them."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from billiards_vr.model.layout import FurnitureKind, Layout
from billiards_vr.model.sight import Subject
from billiards_vr.model.space import FORWARD, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.player.cue.cue import Cue
from billiards_vr.player.player import Player

_BRIDGE_HAND, _SHAFT, _HEAD = 0.08, 0.015, 0.12  # their radii
_TO_A_NAME_TAG = Vec3(z=0.3)  # from a face
_SHAFT_IN_VIEW = 0.4  # of a cue with no bridge
_DOWN_AT_THE_TABLE = 0.25  # the height of a tip, over the cloth
_STANDING_EYES = 0.6  # likewise
_AIM, _MOST_BEND = 0.07, 0.03  # kept clear on each side of the aim, and of the guide's lines
_RING = 1.5  # ball radii; a ball that glows has one


@lru_cache(maxsize=2)
def table_top(layout: Layout) -> Subject:
    """With every ball that can lie on it and every line of a shot, so no roll moves a sign."""
    radius = layout.table.balls.radius
    return Subject([Vec3(x, y, radius) for x, y in layout.table.footprint], _RING * radius)


@lru_cache(maxsize=2)
def _pockets(layout: Layout) -> list[Subject]:
    table = layout.table
    return [Subject((Vec3(*hole),), table.hole_radius) for hole in table.holes.values()]


@lru_cache(maxsize=2)
def _balls(poses: tuple[Pose, ...], radius: float) -> list[Subject]:
    return [Subject((pose.position,), radius) for pose in poses]


@lru_cache(maxsize=2)
def scoreboard(layout: Layout) -> Subject:
    board = layout.the(FurnitureKind.SCOREBOARD)
    depth, width, height = board.size
    face = ((-width / 2, 0.0), (width / 2, 0.0), (width / 2, height), (-width / 2, height))
    return Subject([board.pose.place(Pose(Vec3(depth / 2, y, z))).position for y, z in face])


def attended_screen(player: Player) -> list[Subject]:
    screen = player.screens.attended
    return [Subject(player.screens.mounts[screen.name].corners(screen.form.box))] if screen else []


@lru_cache(maxsize=2)
def heads(faces: tuple[Vec3, ...]) -> list[Subject]:
    return [Subject((face, face + _TO_A_NAME_TAG), _HEAD) for face in faces]


def the_play(player: Player) -> list[Subject]:
    """The balls, the pockets, and a cue that is down at the table with the lines of its shot.

    Bare cloth may be covered only while nothing rolls, and only for someone who stands over it:
    it fills their view, and a sign beyond it would be out of their sight.
    """
    is_still = player.link.state.match.is_at_rest and not player.replay
    is_down = player.cue.is_up and player.head.position.z < _STANDING_EYES
    if is_down or not is_still:
        return [*_the_table_and_loose_balls(player), *_cue(player.cue)]
    layout = player.walker.layout
    table = layout.table
    return [
        *_cue(player.cue),
        *_lines_of_the_shot(player.cue, table),
        *_balls(tuple(player.balls.values()), _RING * table.balls.radius),
        *_pockets(layout),
    ]


def _the_table_and_loose_balls(player: Player) -> Iterator[Subject]:
    table = player.walker.layout.table
    radius, (length, width) = table.balls.radius, table.outer_half_size
    yield table_top(player.walker.layout)
    for place, _ in player.balls.values():
        x, y, z = place
        if abs(z - radius) > (_RING - 1) * radius or abs(x) > length or abs(y) > width:
            yield Subject((place,), _RING * radius)


def _cue(cue: Cue) -> Iterator[Subject]:
    # A cue that is lifted to point at a sign must not chase it away.
    if cue.pose and (cue.address or cue.pose.position.z < _DOWN_AT_THE_TABLE):
        tip, bridge = cue.pose.position, cue.held.bridge
        yield Subject((tip, bridge or tip - cue.pose.forward * _SHAFT_IN_VIEW), _SHAFT)
        if bridge:
            yield Subject((bridge,), _BRIDGE_HAND)


def _lines_of_the_shot(cue: Cue, table: TableSpec) -> Iterator[Subject]:
    if cue.pose and cue.address:
        start = Vec3(*cue.pose.position.plan, table.balls.radius)
        way = Rotation.facing(math.radians(cue.address.aim)).apply(FORWARD)
        to_the_rail = min(
            (math.copysign(half, slope) - at) / slope
            for half, slope, at in zip(table.half_size, way.plan, start.plan, strict=True)
            if slope
        )
        yield Subject((start, start + way * to_the_rail), _AIM)
    for path in cue.guide.lines.paths.values() if cue.guide.lines else ():
        for piece in _straight_pieces(tuple(path)) if path else ():
            yield Subject(piece, table.balls.radius + _MOST_BEND)


@lru_cache(maxsize=8)
def _straight_pieces(path: tuple[Vec3, ...]) -> list[tuple[Vec3, Vec3]]:
    """Few lines, from which the path strays by no more than `_MOST_BEND`."""
    pieces, start, run = [], path[0], 0.0
    for before, place in pairwise(path):
        run += math.dist(before, place)
        # A path of that length between two points lies in an ellipse about them, this wide.
        if run**2 - math.dist(start, place) ** 2 > (2 * _MOST_BEND) ** 2:
            pieces.append((start, before))
            start, run = before, math.dist(before, place)
    return [*pieces, (start, path[-1])]

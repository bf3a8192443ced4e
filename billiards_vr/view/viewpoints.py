"""Where the camera stands."""

import math
from dataclasses import dataclass

from billiards_vr.game.game import Game
from billiards_vr.scene.layout import Kind
from billiards_vr.space import Pose, Rotation, Vec3
from billiards_vr.table.dimensions import OUTER_HALF_LENGTH, OUTER_HALF_WIDTH


@dataclass(frozen=True)
class Viewpoint:
    eye: Pose
    spread: tuple[float, float] = (0.56, 0.5)
    """Tangents of the half-angles, across and up, that are in view whatever the window's shape."""
    is_overhead: bool = False

    def tangents(self, size: tuple[int, int]) -> tuple[float, float]:
        """Of the half-angles, across and up, in a picture of that size."""
        width, height = size
        up = max(self.spread[1], self.spread[0] * height / width)
        return up * width / height, up


def spawn(game: Game) -> Viewpoint:
    return Viewpoint(game.head)


def table(game: Game) -> Viewpoint:
    return Viewpoint(Pose.looking_at(Vec3(-0.25, 0.0, -0.1), Vec3(-2.3, -0.9, 1.0)), (0.62, 0.36))


def overhead(game: Game) -> Viewpoint:
    """As the plots show the table: the foot rail on the right. From high up, so nothing leans."""
    height, margin = 8.0, 0.08
    eye = Pose(Vec3(0.0, 0.0, height), Rotation.facing(math.pi / 2, pitch=-math.pi / 2))
    spread = (OUTER_HALF_LENGTH + margin) / height, (OUTER_HALF_WIDTH + margin) / height
    return Viewpoint(eye, spread, is_overhead=True)


def scoreboard(game: Game) -> Viewpoint:
    board, distance, margin = game.layout.the(Kind.SCOREBOARD), 2.0, 0.1
    _, width, height = board.size
    eye = board.pose.place(Pose(Vec3(distance, 0.0, height / 2), Rotation.facing(math.pi)))
    return Viewpoint(eye, ((width / 2 + margin) / distance, (height / 2 + margin) / distance))


VIEWPOINTS = {view.__name__: view for view in (spawn, table, overhead, scoreboard)}

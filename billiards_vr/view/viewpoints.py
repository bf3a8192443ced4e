"""Where the camera stands for a screenshot."""

import math
from collections.abc import Callable

from billiards_vr.game.cue import camera
from billiards_vr.game.game import Game
from billiards_vr.game.screens import square_on
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.storage.layout import FurnitureKind
from billiards_vr.view.materials import SLATE_RECESS


def spawn(game: Game) -> Viewpoint:
    return game.viewpoint


def table(game: Game) -> Viewpoint:
    return Viewpoint(Pose.looking_at(Vec3(-1.2, 0.45, 0.06), Vec3(2.75, -1.3, 0.72)), (0.62, 0.37))


def overhead(game: Game) -> Viewpoint:
    return camera.overhead()


def scoreboard(game: Game) -> Viewpoint:
    thing, distance, margin = game.layout.the(FurnitureKind.SCOREBOARD), 2.0, 0.1
    depth, width, height = thing.size
    place = Vec3(depth / 2 - SLATE_RECESS + distance, 0.0, height / 2)
    eye = thing.pose.place(Pose(place, Rotation.facing(math.pi)))
    return Viewpoint(eye, ((width / 2 + margin) / distance, (height / 2 + margin) / distance))


VIEWPOINTS: dict[str, Callable[[Game], Viewpoint]] = {
    "spawn": spawn,
    "table": table,
    "overhead": overhead,
    "scoreboard": scoreboard,
    "bowling": lambda game: square_on(game.screens.mounts[game.screens.bowling]),
    "gofish": lambda game: square_on(game.screens.mounts[game.screens.go_fish]),
}

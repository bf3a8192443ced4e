"""Where the camera stands for a screenshot."""

import math
from collections.abc import Callable

from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.model.layout import FurnitureKind
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.player.cue import camera
from billiards_vr.player.screens import screen_mounts, square_on
from billiards_vr.ui.state import ClientState
from billiards_vr.view.materials import SLATE_RECESS


def spawn(state: ClientState) -> Viewpoint:
    return state.viewpoint


def table(state: ClientState) -> Viewpoint:
    return Viewpoint(Pose.looking_at(Vec3(-1.2, 0.45, 0.06), Vec3(2.75, -1.3, 0.72)), (0.62, 0.37))


def overhead(state: ClientState) -> Viewpoint:
    return camera.overhead(state.bar.match.table)


def scoreboard(state: ClientState) -> Viewpoint:
    thing, distance, margin = state.bar.layout.the(FurnitureKind.SCOREBOARD), 2.0, 0.1
    depth, width, height = thing.size
    place = Vec3(depth / 2 - SLATE_RECESS + distance, 0.0, height / 2)
    eye = thing.pose.place(Pose(place, Rotation.facing(math.pi)))
    return Viewpoint(eye, ((width / 2 + margin) / distance, (height / 2 + margin) / distance))


VIEWPOINTS: dict[str, Callable[[ClientState], Viewpoint]] = {
    "spawn": spawn,
    "table": table,
    "overhead": overhead,
    "scoreboard": scoreboard,
    "bowling": lambda state: square_on(screen_mounts(state.bar.layout)[BowlingScreen.name]),
    "gofish": lambda state: square_on(screen_mounts(state.bar.layout)[GoFishScreen.name]),
}

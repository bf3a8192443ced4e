"""Films a shot as a high-speed camera would, so that two simulators can be measured alike."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Launch, Strike
from billiards_vr.model.space import UNTURNED, Point
from billiards_vr.physics.world import World

FRAME = 0.001  # s


class Still(NamedTuple):
    """One ball in one frame."""

    x: float
    y: float
    vx: float
    vy: float
    wx: float
    wy: float


@dataclass(frozen=True)
class Shot:
    balls: dict[Ball, Point]
    move: Launch | Strike


Camera = Callable[[Shot, int], dict[Ball, list[Still]]]
"""Plays a shot for that many frames. The first is taken one frame's time after the move."""


def start(world: World, shot: Shot) -> None:
    world.set_out({ball: (place, UNTURNED) for ball, place in shot.balls.items()})
    if isinstance(shot.move, Strike):
        world.strike(shot.move)
    else:
        world.launch(Ball.CUE, shot.move.velocity, shot.move.spin)


def film(world: World, shot: Shot, frames: int) -> dict[Ball, list[Still]]:
    start(world, shot)
    began = world.time
    stills: dict[Ball, list[Still]] = {ball: [] for ball in shot.balls}
    for frame in range(1, frames + 1):
        while (left := began + frame * FRAME - world.time) > 1e-9:
            world.stride(left)
        for ball, body in world.bodies.items():
            stills[ball].append(Still(body.x, body.y, body.vx, body.vy, body.wx, body.wy))
    return stills

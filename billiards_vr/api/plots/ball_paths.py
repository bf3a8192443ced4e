"""Records the paths that balls take."""

import math
from dataclasses import dataclass

from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Point
from billiards_vr.physics.body import Body
from billiards_vr.physics.clock import TICK

_SPACING = 0.002  # a path needs no more points than this


@dataclass
class BallPath:
    """One ball's path, from being put in the world until it is sunk, lifted or moved by hand."""

    ball: Ball
    points: list[Point]
    is_in_play: bool = True
    has_fallen: bool = False
    """Whether it ended in a pocket or on the floor."""
    speed: float = 0.0
    """At its last point."""

    def leads_to(self, body: Body) -> bool:
        """False if the referee has set the ball down elsewhere, as in a rack or a replay."""
        gap = math.dist(self.points[-1], (body.x, body.y))
        return body.speed > 0 or gap < self.speed * TICK + _SPACING


class BallPaths:
    def __init__(self) -> None:
        self.all: list[BallPath] = []
        self._open: dict[Body, BallPath] = {}

    def watch(self, match: Match) -> None:
        bodies = match.world.bodies
        for body in [body for body in self._open if bodies.get(body.ball) is not body]:
            path = self._open.pop(body)
            path.points.append((body.x, body.y))
            path.is_in_play, path.has_fallen = False, body.z < 0
        for body in bodies.values():
            place = (body.x, body.y)
            if body in self._open and not self._open[body].leads_to(body):
                self._open.pop(body).is_in_play = False
            if body not in self._open:
                self._open[body] = BallPath(body.ball, [place, place])
                self.all.append(self._open[body])
            points, self._open[body].speed = self._open[body].points, body.speed
            if math.dist(points[-2], points[-1]) > _SPACING:
                points.append(place)
            else:
                points[-1] = place

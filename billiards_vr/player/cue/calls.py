"""The call for the next shot: read from the aim, unless the player has made one."""

import math
from dataclasses import replace

from billiards_vr.bar.link import Link
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Call, Declaration, Pot, Strike
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.rules.position import Position
from billiards_vr.rules.protocol import Calls

_POINTING_SLACK = 0.12


class CallChooser:
    def __init__(self, link: Link) -> None:
        self.pocket: Pocket | None = None
        self.ball: Ball | None = None
        self._declaration: Declaration | None = None
        self._link = link

    @property
    def allowed(self) -> Calls:
        """What this player may call now."""
        return Calls() if self._link.is_waiting else self._link.state.match.calls

    @property
    def wants_pots(self) -> bool:
        """Whether the rules want a ball and a pocket called now."""
        return bool(self.allowed.balls)

    def choose(self, choice: Ball | Pocket | Declaration | None) -> None:
        """None leaves it to the aim again, and so does choosing the same thing twice."""
        self._declaration = choice if isinstance(choice, Declaration) else None
        if isinstance(choice, Ball):
            self.ball = None if choice is self.ball else choice
        elif isinstance(choice, Pocket):
            self.pocket = None if choice is self.pocket else choice
        else:
            self.ball = self.pocket = None

    def adopt(self, strike: Strike, position: Position) -> None:
        """Make a stroke's call. If its aim says as much, the call goes on following the aim."""
        self.choose(strike.call if isinstance(strike.call, Declaration) else None)
        pot = strike.call if self.wants_pots else None
        if isinstance(pot, Pot) and self.call(strike.aim, position) != replace(
            pot, is_inferred=True
        ):
            self.ball, self.pocket = pot.ball, pot.pocket

    def call(self, aim: float | None, position: Position) -> Call | None:
        allowed, table, balls = self.allowed, position.table, position.balls
        if self._declaration and self._declaration is allowed.declaration:
            return self._declaration
        if not allowed.balls:
            return None
        chosen = [self.ball] if self.ball and self.ball in balls else []
        ball = pocket = None
        if aim is not None:
            heading, callable_balls = math.radians(aim), chosen or allowed.balls
            ball, pocket = lines.intention(table, position.cue_ball, heading, balls, callable_balls)
        if called := self.pocket:
            hole, targets = table.holes[called], chosen or position.targets
            ball = ball or min(targets, key=lambda b: math.dist(balls[b], hole), default=None)
            return Pot(ball, called) if ball else None
        return Pot(ball, pocket, is_inferred=True) if ball and pocket else None

    def pointed_at(self, line: Pose) -> Ball | Pocket | None:
        """The pocket, or the object ball, that a line passes nearest."""
        if not self.wants_pots:
            return None
        match, forward = self._link.state.match, line.forward
        table = match.table

        def miss(thing: Ball | Pocket) -> float:
            if isinstance(thing, Ball):
                place, radius = match.places[thing], table.balls[thing].radius
            else:
                place, radius = table.holes[thing], table.hole_radius
            offset = Vec3(*place, table.balls.radius) - line.position
            return offset.cross(forward).length - radius if offset.dot(forward) > 0 else math.inf

        things: list[Ball | Pocket] = [
            *table.holes,
            *(b for b in match.places if b in match.in_play),
        ]
        nearest = min(things, key=miss)
        return nearest if miss(nearest) < _POINTING_SLACK else None

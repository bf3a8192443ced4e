"""The call for the next shot: read from the aim, unless the player has made one."""

import math
from collections.abc import Mapping
from dataclasses import replace

from billiards_vr.game.seats import is_computers_turn
from billiards_vr.match.match import Match
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_RADIUS, HOLE_RADIUS
from billiards_vr.model.moves import Call, Declaration, Pot, Strike
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import Point, Pose, Vec3
from billiards_vr.model.turns import Turn
from billiards_vr.storage.scenes.scene import RuleSet

_POINTING_SLACK = 0.12


class Calling:
    def __init__(self, match: Match) -> None:
        self.pocket: Pocket | None = None
        self.ball: Ball | None = None
        self._declaration: Declaration | None = None
        self._match = match

    @property
    def wants_pots(self) -> bool:
        """Whether the rules want a ball and a pocket called now."""
        turn, is_eight_ball = self._turn, self._match.scene.rules is RuleSet.EIGHT_BALL
        return bool(is_eight_ball and turn and not (turn.is_break or turn.is_won))

    @property
    def declaration_on_offer(self) -> Declaration | None:
        if self.wants_pots:
            return Declaration.SAFETY
        return Declaration.PUSH_OUT if self._turn and self._turn.may_push_out else None

    @property
    def _turn(self) -> Turn | None:
        """Under a referee, when it is a person's."""
        game = self._match.refereeing
        return game.turn if game and not is_computers_turn(self._match) else None

    def choose(self, choice: Ball | Pocket | Declaration | None) -> None:
        """None leaves it to the aim again, and so does choosing the same thing twice."""
        self._declaration = choice if isinstance(choice, Declaration) else None
        if isinstance(choice, Ball):
            self.ball = None if choice is self.ball else choice
        elif isinstance(choice, Pocket):
            self.pocket = None if choice is self.pocket else choice
        else:
            self.ball = self.pocket = None

    def adopt(self, strike: Strike, balls: Mapping[Ball, Point]) -> None:
        """Make a stroke's call. If its aim says as much, the call goes on following the aim."""
        self.choose(strike.call if isinstance(strike.call, Declaration) else None)
        pot = strike.call if self.wants_pots else None
        if isinstance(pot, Pot) and self.call(strike.aim, balls) != replace(pot, is_inferred=True):
            self.ball, self.pocket = pot.ball, pot.pocket

    def call(self, aim: float | None, balls: Mapping[Ball, Point]) -> Call | None:
        if self._declaration and self._declaration is self.declaration_on_offer:
            return self._declaration
        if not self.wants_pots:
            return None
        targets = [self.ball] if self.ball in balls and self.ball else self._match.targets
        ball, pocket = (
            (None, None) if aim is None else lines.intention(math.radians(aim), balls, targets)
        )
        if called := self.pocket:
            nearest = min(targets, key=lambda b: math.dist(balls[b], called.centre), default=None)
            ball = ball or nearest
            return Pot(ball, called) if ball else None
        return Pot(ball, pocket, is_inferred=True) if ball and pocket else None

    def pointed_at(self, line: Pose) -> Ball | Pocket | None:
        """The pocket, or the numbered ball, that a line passes nearest."""
        if not self.wants_pots:
            return None
        balls, forward = self._match.world.places(), line.forward

        def miss(thing: Ball | Pocket) -> float:
            is_ball = isinstance(thing, Ball)
            place = balls[thing] if isinstance(thing, Ball) else thing.centre
            offset = Vec3(*place, BALL_RADIUS) - line.position
            aside = offset.cross(forward).length if offset.dot(forward) > 0 else math.inf
            return aside - (BALL_RADIUS if is_ball else HOLE_RADIUS)

        things: list[Ball | Pocket] = [*Pocket, *(ball for ball in balls if ball.number)]
        nearest = min(things, key=miss)
        return nearest if miss(nearest) < _POINTING_SLACK else None


def in_words(call: Call | None) -> str:
    if isinstance(call, Pot):
        return f"{call.ball.phrase} in the {call.pocket} pocket"
    return f"a {call.replace('-', ' ')}" if call else "any obvious pot"

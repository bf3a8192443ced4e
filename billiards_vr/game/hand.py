"""One hand: hovering, grabbing and letting go."""

import math
from collections.abc import Mapping

from billiards_vr.controls import HandInput
from billiards_vr.game import reach
from billiards_vr.game.carry import Carry
from billiards_vr.match.match import Match
from billiards_vr.scene.layout import Layout
from billiards_vr.space import Pose
from billiards_vr.table.balls import Ball
from billiards_vr.table.moves import Pick

# Two thresholds, so that a trigger held half way does not flutter.
_PULLED, _RELEASED = 0.6, 0.4


class Hand:
    def __init__(self, match: Match, layout: Layout) -> None:
        self.hover: Ball | None = None
        """The ball that the trigger would take."""
        self.is_too_far = False
        """Whether the hand points at a ball that is out of reach."""
        self.carry: Carry | None = None
        self._match = match
        self._layout = layout
        self._is_pulled = False

    def update(self, given: HandInput | None, balls: Mapping[Ball, Pose], seconds: float) -> None:
        """Follow one frame's input, posed in the room. `balls` are as the player sees them."""
        if self.carry and self.carry.ball not in self._match.held:  # a reset took it
            self.carry = None
        if given is None:
            self.hover, self.is_too_far = None, False
            self._let_go(may_throw=False)
            return

        was_pulled, glowing = self._is_pulled, self.hover
        self._is_pulled = given.trigger > (_RELEASED if was_pulled else _PULLED)
        if self.carry:
            self.carry.follow(given.pose, seconds)
            if not self._is_pulled:
                self._let_go(may_throw=True)
            return
        self._find_hover(given.pose, balls)
        # A rolling ball may have slipped from under the hand since the player saw it glow.
        if self._is_pulled and not was_pulled and (ball := self.hover or glowing) in balls:
            assert ball is not None
            self._grab(ball, given.pose, balls)

    def _find_hover(self, hand: Pose, balls: Mapping[Ball, Pose]) -> None:
        ball = reach.touched(hand, balls) or reach.pointed_at(hand, balls)
        distance = math.dist(balls[ball].position, hand.position) if ball else 0.0
        self.is_too_far = distance > reach.POINT_REACH
        self.hover = None if self.is_too_far else ball

    def _grab(self, ball: Ball, hand: Pose, balls: Mapping[Ball, Pose]) -> None:
        match = self._match
        match.finish_tick()
        if ball in match.world.bodies:
            match.play(Pick(ball))
        if ball in match.held:
            is_touched = reach.touched(hand, balls) is ball
            self.carry = Carry(ball, balls[ball].position, hand, is_touched, self._layout)
            self.hover = None

    def _let_go(self, may_throw: bool) -> None:
        if carry := self.carry:
            self.carry = None
            self._match.finish_tick()
            if carry.ball in self._match.held:
                self._match.play(carry.let_go(may_throw))

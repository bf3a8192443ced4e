"""One hand: hovering, grabbing and letting go."""

import math
from collections.abc import Mapping

from billiards_vr.bar.link import Link
from billiards_vr.bar.requests import Hold
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import HandInput, PoseState, Pulse
from billiards_vr.model.layout import Layout
from billiards_vr.model.moves import PickMove, PlaceMove
from billiards_vr.model.space import Pose, Vec3
from billiards_vr.player import reach
from billiards_vr.player.ball_in_hand import landing_place
from billiards_vr.player.carry import Carry
from billiards_vr.player.messages import Tell

# Two thresholds, so that a trigger held half way does not flutter.
_PULLED, _RELEASED = 0.6, 0.4
_AT_REST = 0.1  # of a grip or a stick, which does nothing short of 0.15
_LONGEST_ABSENCE = 2.0  # seconds for which a ball waits for a hand that has lost tracking


class Hand:
    def __init__(self, link: Link, tell: Tell) -> None:
        self.input: HandInput | None = None
        """This frame's input, posed in the room. None while the hand's place is unknown."""
        self.buttons: HandInput | None = None
        """This frame's input, even with no pose. None while the hand is absent."""
        self.is_tracked = False
        self.untracked_for = 0.0
        """Seconds for which its pose has been inferred or unknown."""
        self.tracked_for = math.inf
        """Seconds since it was last found again."""
        self.is_pulled = self.was_just_pulled = False
        self.is_idle = False
        """Whether it works no trigger, grip or stick, and has not just come or gone."""
        self.hover: Ball | None = None
        """The ball that the trigger would take."""
        self.is_touching = False
        """Whether it is at that ball, and not pointing at it."""
        self.is_too_far = False
        """Whether the hand points at a ball that is out of reach."""
        self.is_at_the_rack = False
        """Whether the trigger would take the cue from its rack, or put it back."""
        self.carry: Carry | None = None
        self.pulse: Pulse | None = None
        """What the hand feels in this frame."""
        self._link = link
        self._tell = tell
        self._absence: float | None = None

    def begin_frame(self, given: HandInput | None, seconds: float) -> None:
        was_pulled, before, self.pulse, self.buttons = self.is_pulled, self.buttons, None, given
        self.is_tracked = given is not None and given.pose_state is PoseState.TRACKED
        if self.is_tracked:
            self.untracked_for, self.tracked_for = 0.0, self.tracked_for + seconds
        else:
            self.untracked_for, self.tracked_for = self.untracked_for + seconds, 0.0
        if given:
            self.is_pulled = given.trigger > (_RELEASED if was_pulled else _PULLED)
            is_worked = self.is_pulled or max(given.grip, math.hypot(*given.stick)) > _AT_REST
            self.is_idle = before is not None and not is_worked
        else:
            self.is_idle = before is None and not self.is_pulled
        self.was_just_pulled = self.is_pulled and not was_pulled
        if self.carry and not self._holds(self.carry.ball):  # a new rack took it
            self.carry = None

    def begin_again(self) -> None:
        """Forget the last game's balls, which the new table may not have."""
        self.carry = self.hover = None

    def stand_at(self, spot: Pose) -> None:
        """Pose it in the room, once the player has moved for this frame."""
        given = self.buttons
        is_known = self.is_tracked or (given and given.pose_state is not PoseState.UNKNOWN)
        self.input = given.in_room(spot) if given and is_known else None

    def rest(self, seconds: float) -> None:
        """In place of `handle`, for a hand that is lost or busy. Its ball waits for a while."""
        self.hover, self.is_too_far, self.is_at_the_rack = None, False, False
        if self.carry:
            self.carry.forget_movement()
            self._absence = (self._absence or 0.0) + seconds
            if self._absence > _LONGEST_ABSENCE or (seconds and not self.is_pulled):
                self._let_go(None)

    def handle(
        self,
        given: HandInput,
        centres: reach.BallCentres,
        layout: Layout,
        seconds: float,
        may_point: bool,
    ) -> None:
        """Hover, grab, carry or let go. The balls are as the player sees them."""
        was_absent, self._absence = self._absence is not None, None
        if self.carry and was_absent and not self.is_pulled:
            self._let_go(None)
        elif self.carry:
            self.carry.follow(given, seconds)
            if self.is_pulled:
                self._link.submit(
                    Hold(self.carry.ball, self._shown_at(self.carry), self.carry.turn)
                )
            else:
                self._let_go(given)
        else:
            glowing, balls = self.hover, centres.balls
            self._find_hover(given, centres, layout, may_point)
            if self.hover and (refusal := self._link.would_refuse(PickMove(self.hover))):
                self.hover = None
                if self.was_just_pulled and may_point:
                    self._tell(refusal)
            was_at_the_rack = self.is_at_the_rack
            self.is_at_the_rack = not self.hover and reach.is_at_the_rack(given, layout, may_point)
            if (self.hover and self.hover is not glowing) or self.is_at_the_rack > was_at_the_rack:
                self.pulse = Pulse.HOVER
            # A rolling ball may have slipped from under the hand since the player saw it glow.
            if self.was_just_pulled and (ball := self.hover or glowing) and ball in balls:
                self._grab(ball, given, balls)

    def _shown_at(self, carry: Carry) -> Vec3:
        """A ball on a pointer slides round the others. One in the palm stays there."""
        at = carry.position
        return (
            at if self.is_touching else Vec3(*landing_place(self._link.state.match, at.plan), at.z)
        )

    def _holds(self, ball: Ball) -> bool:
        return self._link.state.holders.get(ball) == self._link.member

    def _find_hover(
        self, given: HandInput, centres: reach.BallCentres, layout: Layout, may_point: bool
    ) -> None:
        touched, balls = reach.touched(given, centres), centres.balls
        ball = touched or (
            reach.pointed_at(given.pose, layout.table.balls, centres) if may_point else None
        )
        if (
            ball
            and not touched
            and reach.is_hidden(balls[ball].position, given.pose.position, layout)
        ):
            ball = None
        distance = math.dist(balls[ball].position, given.pose.position) if ball else 0.0
        self.is_too_far = distance > reach.POINT_REACH
        self.hover = None if self.is_too_far else ball
        if ball:
            self.is_touching = touched is not None

    def _grab(self, ball: Ball, given: HandInput, balls: Mapping[Ball, Pose]) -> None:
        if self._link.submit(PickMove(ball)):
            return
        match = self._link.state.match
        may_sink = not match.rules.has_referee
        self.carry = Carry(
            ball, balls[ball].position, given, self.is_touching, match.layout, may_sink
        )
        self.hover, self.pulse = None, Pulse.GRAB
        self._link.submit(Hold(ball, self.carry.position))

    def _let_go(self, given: HandInput | None) -> None:
        """Release the ball. With no hand to say where, or where it may not lie, it goes back."""
        carry, self.carry, self._absence = self.carry, None, None
        if not (carry and self._holds(carry.ball)):
            return
        link = self._link
        if given:
            drop = carry.let_go(given)
            is_placed = link.state.match.rules.has_referee
            place = PlaceMove(landing_place(link.state.match, drop.at.plan))
            if refusal := link.submit(place if is_placed else drop):
                self._tell(refusal)
        if self._holds(carry.ball):
            link.submit(link.state.match.putting_back(carry.ball))
        self.hover, self.pulse = carry.ball, Pulse.RELEASE  # and no second pulse for hovering

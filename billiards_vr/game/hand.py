"""One hand: hovering, grabbing and letting go."""

import math
from collections.abc import Mapping

from billiards_vr.game import reach
from billiards_vr.game.carry import Carry
from billiards_vr.game.notices import News
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.match.match import Match
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import HandInput, PoseState, Pulse
from billiards_vr.model.moves import Drop, Pick, Place
from billiards_vr.model.space import Point, Pose
from billiards_vr.storage.layout import Layout

# Two thresholds, so that a trigger held half way does not flutter.
_PULLED, _RELEASED = 0.6, 0.4
_LONGEST_ABSENCE = 2.0  # seconds for which a ball waits for a hand that has lost tracking


def lifting_objection(match: Match, ball: Ball) -> str | None:
    """A referee's. A scene that moves the ball takes the first choice; a player is asked."""
    if not (game := match.refereeing):
        return None
    if is_computers_turn(match):
        return "wait for your turn"
    return game.objection(Pick(ball)) or ("answer the referee first" if game.turn.choices else None)


class Hand:
    def __init__(self, match: Match, layout: Layout, news: News) -> None:
        self.input: HandInput | None = None
        """This frame's, posed in the room. None while the hand's place is unknown."""
        self.buttons: HandInput | None = None
        """This frame's, whatever is known of its pose. None while the hand is absent."""
        self.untracked_for = 0.0
        """Seconds for which its pose has been inferred or unknown."""
        self.tracked_for = math.inf
        """Seconds since it was last found again."""
        self.is_pulled = self.was_just_pulled = False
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
        self._match = match
        self._layout = layout
        self._news = news
        self._absence: float | None = None

    @property
    def is_tracked(self) -> bool:
        return self.buttons is not None and self.buttons.pose_state is PoseState.TRACKED

    def begin_frame(self, given: HandInput | None, seconds: float) -> None:
        was_pulled, self.pulse, self.buttons = self.is_pulled, None, given
        if self.is_tracked:
            self.untracked_for, self.tracked_for = 0.0, self.tracked_for + seconds
        else:
            self.untracked_for, self.tracked_for = self.untracked_for + seconds, 0.0
        if given:
            self.is_pulled = given.trigger > (_RELEASED if was_pulled else _PULLED)
        self.was_just_pulled = self.is_pulled and not was_pulled
        if self.carry and self.carry.ball not in self._match.held:  # a reset took it
            self.carry = None

    def stand_at(self, spot: Pose) -> None:
        """Pose it in the room, once the player has moved for this frame."""
        given = self.buttons
        is_known = given and given.pose_state is not PoseState.UNKNOWN
        self.input = given.in_room(spot) if given and is_known else None

    def rest(self, seconds: float) -> None:
        """The hand is lost, or busy elsewhere. Its ball waits where it is, for a while."""
        self.hover, self.is_too_far, self.is_at_the_rack = None, False, False
        if self.carry:
            self.carry.forget_movement()
            self._absence = (self._absence or 0.0) + seconds
            if self._absence > _LONGEST_ABSENCE or (seconds and not self.is_pulled):
                self._let_go(None)

    def handle(
        self, given: HandInput, balls: Mapping[Ball, Pose], seconds: float, may_point: bool
    ) -> None:
        """Hover, grab, carry or let go. `balls` are as the player sees them."""
        was_absent, self._absence = self._absence is not None, None
        if self.carry and was_absent and not self.is_pulled:
            self._let_go(None)
        elif self.carry:
            self.carry.follow(given, seconds)
            if not self.is_pulled:
                self._let_go(given)
        else:
            glowing = self.hover
            self._find_hover(given, balls, may_point)
            if self.hover and (cause := lifting_objection(self._match, self.hover)):
                self.hover = None
                if self.was_just_pulled and may_point:
                    self._news.refuse(cause)
            was_at_the_rack = self.is_at_the_rack
            self.is_at_the_rack = not self.hover and reach.is_at_the_rack(
                given, self._layout, may_point
            )
            if (self.hover and self.hover is not glowing) or self.is_at_the_rack > was_at_the_rack:
                self.pulse = Pulse.HOVER
            # A rolling ball may have slipped from under the hand since the player saw it glow.
            if self.was_just_pulled and (ball := self.hover or glowing) and ball in balls:
                self._grab(ball, given, balls)

    def _find_hover(self, given: HandInput, balls: Mapping[Ball, Pose], may_point: bool) -> None:
        touched = reach.touched(given, balls)
        ball = touched or (reach.pointed_at(given.pose, balls) if may_point else None)
        if (
            ball
            and not touched
            and reach.is_hidden(balls[ball].position, given.pose.position, self._layout)
        ):
            ball = None
        distance = math.dist(balls[ball].position, given.pose.position) if ball else 0.0
        self.is_too_far = distance > reach.POINT_REACH
        self.hover = None if self.is_too_far else ball
        if ball:
            self.is_touching = touched is not None

    def _grab(self, ball: Ball, given: HandInput, balls: Mapping[Ball, Pose]) -> None:
        match = self._match
        match.finish_tick()
        if not match.objection(Pick(ball)):
            match.play(Pick(ball))
        if ball in match.held:
            self.carry = Carry(
                ball,
                balls[ball].position,
                given,
                self.is_touching,
                self._layout,
                may_sink=not match.refereeing,
            )
            self.hover, self.pulse = None, Pulse.GRAB

    def _let_go(self, given: HandInput | None) -> None:
        """With no hand to say where, the ball goes back to where it was picked up."""
        carry, self.carry, self._absence = self.carry, None, None
        self._match.finish_tick()
        if carry and (lifted := self._match.held.get(carry.ball)):
            drop = carry.let_go(given) if given else Drop(carry.ball, lifted.position)
            self._match.play(
                self._placing(drop.at.plan, lifted) if self._match.refereeing else drop
            )
            self.hover, self.pulse = carry.ball, Pulse.RELEASE  # and no second pulse for hovering

    def _placing(self, wanted: Point, lifted: Pose) -> Place:
        """A ball in hand is set on the cloth. Where it may not lie, it goes back."""
        match = self._match
        if not (cause := match.objection(Place(wanted))):
            return Place(wanted)
        self._news.refuse(cause)
        back = Place(lifted.position.plan)
        return Place(match.cue_place(match.world.places())) if match.objection(back) else back

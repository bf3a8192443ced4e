"""A ball in a hand: where it is, and how it leaves."""

import math

from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import HandInput, PoseState
from billiards_vr.model.layout import Layout
from billiards_vr.model.moves import MAX_SPEED, MAX_SPIN, DropMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.space import UNTURNED, ZERO, Pose, Vec3
from billiards_vr.player import reach
from billiards_vr.player.motion import HandMotion

_FASTEST_SWEEP = 9.0  # m/s; a pointer's far end can move at any speed
_SLOWEST_THROW = 0.1  # less is tremor, and the ball is set down
_FASTEST_DROP = 1.5  # a hand that passes over a pocket faster than this is throwing
_GLIDE_TIME = 0.045  # how quickly a ball glides up into the hand, or over a pocket
_LONGEST_GLIDE = 0.3
_STILL = 0.02  # a ball that has been carried no farther is not meant for a pocket


class Carry:
    """A touched ball keeps its place in the hand; one picked by pointing floats on that line."""

    def __init__(
        self,
        ball: Ball,
        start: Vec3,
        hand: HandInput,
        is_touched: bool,
        layout: Layout,
        may_sink: bool,
    ) -> None:
        self.ball = ball
        self.position = start
        self.turn = UNTURNED
        """How the wrist has turned since it took the ball."""
        self.pocket: Pocket | None = None
        """The pocket that the ball would drop in now."""
        self._layout, self._table = layout, layout.table
        self._may_sink = may_sink
        self._in_palm = hand.palm.inverse.place(Pose(start)) if hand.palm and is_touched else None
        self._start = start
        self._first_turn = hand.palm.rotation if hand.palm else None
        self._first_place: Vec3 | None = None  # where the hand first held the ball
        self._farthest = 0.0  # from there
        self._glide: Vec3 | None = None
        self._motion = HandMotion()
        self._before: tuple[Vec3, Pocket | None, float]  # `position`, `pocket` and `_farthest`
        self.follow(hand, 0.0)

    @property
    def is_touched(self) -> bool:
        return self._in_palm is not None

    @property
    def _has_moved(self) -> bool:
        return self._farthest > _STILL

    @property
    def _seeks_a_pocket(self) -> bool:
        return self._may_sink and self._has_moved

    def follow(self, hand: HandInput, seconds: float) -> None:
        self._before = self.position, self.pocket, self._farthest
        if self._first_turn and hand.palm:
            self.turn = hand.palm.rotation.after(self._first_turn.inverse)
        if self._in_palm and hand.palm:
            place = hand.palm.place(self._in_palm).position
            self._remember(place, seconds, hand)
            self.position, self.pocket = (
                self._layout.room.clamp(place),
                reach.pocket_below(self._table, place) if self._seeks_a_pocket else None,
            )
        else:
            self._float(hand, seconds)

    def forget_movement(self) -> None:
        self._motion.interrupt()

    def let_go(self, hand: HandInput) -> DropMove:
        """The move that drops or throws it. An inferred pose may drift, so it never throws."""
        if self._motion.has_just_jumped:
            self.position, self.pocket, self._farthest = self._before
        if not self._has_moved and not self._in_palm:  # only a click, so it goes back exactly
            return DropMove(self.ball, self._start)
        velocity, spin = self._motion.velocity.limited(_FASTEST_SWEEP), ZERO
        if self.pocket and not self._in_palm:
            return DropMove(
                self.ball, Vec3(*self._table.holes[self.pocket], self._table.carry_height)
            )
        if hand.pose_state is not PoseState.TRACKED:
            velocity = ZERO
        elif self._in_palm and hand.palm and hand.velocity and self._motion.is_measured_truly:
            # A flick of the wrist throws too, since the ball is not at the palm's centre.
            velocity = hand.velocity + hand.spin.cross(self.position - hand.palm.position)
            spin = hand.spin
        if self.pocket and math.hypot(*velocity.plan) < _FASTEST_DROP:
            return DropMove(self.ball, Vec3(*self._table.holes[self.pocket], self.position.z))
        if velocity.length < _SLOWEST_THROW:
            return DropMove(self.ball, self.position)
        return DropMove(
            self.ball, self.position, velocity.limited(MAX_SPEED), spin.limited(MAX_SPIN)
        )

    def _float(self, hand: HandInput, seconds: float) -> None:
        place = reach.floating_place(hand.pose, self._layout)
        self._remember(place, seconds, hand)
        # It rises straight up at first, and comes onto the line as it is carried off.
        assert self._first_place is not None
        aside = Vec3(*(self._start - self._first_place).plan).limited(_LONGEST_GLIDE)
        place += aside * max(0.0, 1 - self._farthest / _LONGEST_GLIDE)
        pocket = None
        if self._seeks_a_pocket:
            pocket = reach.pocket_pointed_at(self._table, hand.pose) or reach.pocket_below(
                self._table, place
            )
        if pocket:
            place = Vec3(*self._table.holes[pocket], self._table.carry_height)
        # The ball never lags the hand. Only the jumps, into the hand or to a pocket, are smoothed.
        if self._glide is None or pocket is not self.pocket:
            self._glide = (self.position - place).limited(_LONGEST_GLIDE)
        self._glide *= math.exp(-seconds / _GLIDE_TIME)
        self.position, self.pocket = self._layout.room.clamp(place + self._glide), pocket

    def _remember(self, place: Vec3, seconds: float, hand: HandInput) -> None:
        self._first_place = self._first_place or place
        self._farthest = max(self._farthest, math.dist(place, self._first_place))
        self._motion.add(place, seconds, hand)

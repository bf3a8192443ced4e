"""A ball in a hand: where it is, and how it leaves."""

import math
from collections import deque

from billiards_vr.game import reach
from billiards_vr.scene.layout import Layout
from billiards_vr.space import ZERO, Pose, Vec3
from billiards_vr.table.balls import Ball
from billiards_vr.table.moves import CARRY_HEIGHT, Drop
from billiards_vr.table.pockets import Pocket

_THROW_WINDOW = 0.08  # seconds of movement that make a throw's velocity
_FASTEST_THROW = 9.0  # m/s
_SLOWEST_THROW = 0.1  # less is tremor, and the ball is set down
_GLIDE_TIME = 0.045  # how quickly a ball glides up into the hand, or over a pocket
_LONGEST_GLIDE = 0.3


class Carry:
    """A touched ball keeps its place in the hand; one picked by pointing floats on that line."""

    def __init__(
        self, ball: Ball, start: Vec3, hand: Pose, is_touched: bool, layout: Layout
    ) -> None:
        self.ball = ball
        self.position = start
        self.pocket: Pocket | None = None
        """The pocket that the ball would drop in now."""
        self._layout = layout
        self._in_palm = hand.inverse.place(Pose(start)) if is_touched else None
        self._glide: Vec3 | None = None
        self._time = 0.0
        self._trail: deque[tuple[float, Vec3]] = deque()
        self.follow(hand, 0.0)

    def follow(self, hand: Pose, seconds: float) -> None:
        if self._in_palm:
            place = hand.place(self._in_palm).position
            pocket = reach.pocket_below(place)
        else:
            place = reach.floating_place(hand, self._layout)
            pocket = reach.pocket_pointed_at(hand) or reach.pocket_below(place)
        self._remember(place, seconds)

        if pocket and not self._in_palm:
            place = Vec3(*pocket.centre, CARRY_HEIGHT)
        # The ball never lags the hand. Only the jumps, into the hand or to a pocket, are smoothed.
        if self._glide is None or (pocket is not self.pocket and not self._in_palm):
            self._glide = (self.position - place).limited(_LONGEST_GLIDE)
        self._glide *= math.exp(-seconds / _GLIDE_TIME)
        self.position, self.pocket = self._layout.room.clamp(place + self._glide), pocket

    def let_go(self, may_throw: bool) -> Drop:
        if self.pocket:
            height = self.position.z if self._in_palm else CARRY_HEIGHT
            return Drop(self.ball, Vec3(*self.pocket.centre, height))
        return Drop(self.ball, self.position, self._velocity() if may_throw else ZERO)

    def _remember(self, place: Vec3, seconds: float) -> None:
        self._time += seconds
        self._trail.append((self._time, place))
        while len(self._trail) > 2 and self._time - self._trail[1][0] >= _THROW_WINDOW:
            self._trail.popleft()

    def _velocity(self) -> Vec3:
        (began, start), (ended, end) = self._trail[0], self._trail[-1]
        velocity = (end - start) * (1 / (ended - began)) if ended > began else ZERO
        return velocity.limited(_FASTEST_THROW) if velocity.length > _SLOWEST_THROW else ZERO

"""Shows the last shot again, to one player, who may wind it and follow a ball."""

import math
from collections.abc import Sequence

from billiards_vr.match.trajectory import Trajectory
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import InputFrame, PoseState
from billiards_vr.model.space import Vec3
from billiards_vr.player.hand import Hand

SLOW_MOTION = 0.2

_BEFORE, _AFTER = 0.6, 0.6  # seconds for which the first and last pictures stand
# The seconds that are wound, at full speed: for a second of a key, a pixel, and a metre of a hand.
_BY_A_KEY, _BY_A_PIXEL, _BY_A_METRE = 1.5, 0.005, 6.0
_FINE = 0.1
_TAP_SECONDS, _TAP_WINDING = 0.4, 0.1  # a press that is shorter, and winds less, stops the replay


class Replay:
    def __init__(self, trajectory: Trajectory, is_slow: bool, followed: Ball | None = None) -> None:
        self.is_slow = is_slow
        self.trajectory = trajectory
        self.is_paused = False
        self.followed = followed
        self.followed_place = trajectory.start.at
        """Where that ball is, or was last seen."""
        self._pace = SLOW_MOTION if is_slow else 1.0
        self._seconds = -_BEFORE
        self._grip: _Winding | None = None
        self._is_stopped = False
        self._show()

    @property
    def is_over(self) -> bool:
        return self._is_stopped or self._seconds > self.trajectory.seconds / self._pace + _AFTER

    @property
    def is_held(self) -> bool:
        """Whether a trigger or the mouse's button is winding it."""
        return self._grip is not None

    @property
    def time(self) -> float:
        """Seconds into the shot. It is negative before the stroke."""
        return self._seconds * self._pace

    def follow_the_next_ball(self) -> None:
        """Go through the balls that move, in the order that they start; then follow none."""
        start = self.trajectory.poses(0.0)
        struck = min(start, key=lambda b: math.dist(start[b].position, self.trajectory.start.at))
        met = (name for _, event in self.trajectory.events for name in (event.ball, event.other))
        order = [None, *dict.fromkeys((struck, *(Ball(name) for name in met if name in start)))]
        self.followed = order[(order.index(self.followed) + 1) % len(order)]
        self._show()

    def update(self, frame: InputFrame, hands: Sequence[Hand]) -> None:
        before, aim = self._seconds, frame.aim
        wound = aim.winding * _BY_A_KEY * frame.seconds
        self.is_paused |= bool(aim.winding)
        if grip := self._grip:
            wound += grip.follow(frame)
            if not hands[grip.side].is_pulled:
                self._grip, self._is_stopped = None, grip.is_a_tap
        elif pulled := [side for side, hand in enumerate(hands) if hand.was_just_pulled]:
            self._grip = _Winding(pulled[0], frame)
        if wound:
            seconds = max(0.0, before) + wound * (_FINE if aim.is_fine else 1.0)
            self._seconds = min(self.trajectory.seconds / self._pace, max(0.0, seconds))
        elif not (self.is_paused or self._grip):
            self._seconds += frame.seconds
        if self._seconds != before:
            self._show()

    def _show(self) -> None:
        self.poses = self.trajectory.poses(self.time)
        if self.followed:
            self.followed_place = self._last_seen(self.followed)

    def _last_seen(self, ball: Ball) -> Vec3:
        if pose := self.poses.get(ball):
            return pose.position
        places = (event.at for _, event in reversed(self.trajectory.events) if event.ball is ball)
        return next(places, self.followed_place)


class _Winding:
    """A press that drags the replay's time: to the right is later."""

    def __init__(self, side: int, frame: InputFrame) -> None:
        self.side = side
        self._right = frame.head.rotation.apply(Vec3(0.0, -1.0, 0.0))
        self._place = self._hand_place(frame)
        self._seconds = self._wound = self._farthest = 0.0

    @property
    def is_a_tap(self) -> bool:
        return self._seconds < _TAP_SECONDS and self._farthest < _TAP_WINDING

    def follow(self, frame: InputFrame) -> float:
        """Returns the seconds to wind."""
        before, self._place = self._place, self._hand_place(frame)
        wound = frame.aim.mouse[0] * _BY_A_PIXEL
        if before and self._place:
            wound += (self._place - before).dot(self._right) * _BY_A_METRE
        self._seconds, self._wound = self._seconds + frame.seconds, self._wound + wound
        self._farthest = max(self._farthest, abs(self._wound))
        return wound

    def _hand_place(self, frame: InputFrame) -> Vec3 | None:
        """Relative to the player's spot, so that a teleport winds nothing."""
        hand = (frame.left, frame.right)[self.side]
        is_seen = hand and hand.pose_state is PoseState.TRACKED
        return hand.palm.position if hand and hand.palm and is_seen else None

"""A modelled player with unsteady hands, who aims by the guide and plays one shot in a headset."""

import math
import random
from collections import deque
from collections.abc import Callable

from billiards_vr.model.frames import Command
from billiards_vr.model.lines import bearing
from billiards_vr.model.space import UP, ZERO, Pose, Rotation, Vec3
from billiards_vr.storage.settings.values import Aiming
from tests.support.wearer import LEFT, RIGHT, Wearer

STEP = 1 / 90
# Each is a standard deviation along every axis, in metres.
SWAY, TREMOR, NOISE = 0.002, 0.0002, 0.0002
JOG, JOG_SECONDS = 0.004, 0.08  # across the cue; the trigger trips half way through it
WRIST_SWAY = math.radians(0.5)
REACTION = 0.25  # seconds

_FIRST_ERROR = math.radians(0.5)  # of the line that they get down on
_CROOKED = math.radians(3)  # of the back hand's swing, against the cue
_GOOD_ENOUGH, _STEADY_FOR, _PATIENCE = 0.03, 0.3, 5.0  # degrees; seconds; seconds
# How fast they move the hand for each degree of error, in m/s. Near the line both close the same
# share of the error in a second, as a player who is used to that cue would.
_EAGERNESS, _GEARED_EAGERNESS, _FASTEST = 0.03, 0.2, 0.07
_DRAW, _BACKSWING, _PAUSE = 0.12, 0.6, 0.2  # m; seconds; seconds


def _waves(rng: random.Random, size: float, hertz: tuple[float, float]) -> Callable[[float], Vec3]:
    axes = [[(rng.uniform(*hertz), rng.random()) for _ in range(3)] for _ in range(3)]
    height = size * math.sqrt(2 / 3)
    return lambda time: Vec3(
        *(height * sum(math.sin(math.tau * (f * time + phase)) for f, phase in a) for a in axes)
    )


class UnsteadyPlayer:
    """`wanted` is the heading, in radians, on which the cue ball should reach the ball."""

    def __init__(self, wearer: Wearer, wanted: float, rng: random.Random) -> None:
        self._wearer, self._wanted, self._rng = wearer, wanted, rng
        self._cue = wearer.game.player.cue
        self._ball = wearer.ball("cue")
        self._shakes = [
            (_waves(rng, SWAY, (0.15, 0.6)), _waves(rng, TREMOR, (8, 12))) for _ in range(2)
        ]
        self._wrist = _waves(rng, WRIST_SWAY, (0.15, 0.6))
        self._trigger = RIGHT if LEFT in wearer.lost else LEFT
        self._seen: deque[float | None] = deque([None] * round(REACTION / STEP))
        self._time = 0.0
        self._jog = ZERO
        self._pointing = Rotation()
        self._hands = [ZERO, ZERO]

    def play(self, speed: float, tries_again: bool = False) -> None:
        """One who `tries_again` lets go of a locked line that the guide shows to be off."""
        self._get_down()
        if self._wearer.game.player.settings.aiming is Aiming.PLANTED_BRIDGE:
            self._pull(1.0)
            self._aim(_GEARED_EAGERNESS, self._time + _PATIENCE)
        else:
            gives_up = self._time + _PATIENCE
            self._aim(_EAGERNESS, self._time + 1.0 if tries_again else gives_up)
            self._pull(1.0)
            while tries_again and self._time < gives_up and not self._looks_right():
                self._pull(0.0)
                self._aim(_EAGERNESS, self._time + 1.0)
                self._pull(1.0)
        self._stroke(speed)

    def _get_down(self) -> None:
        wearer, rng = self._wearer, self._rng
        wearer.squeeze(RIGHT)
        wearer.frame(Command.GO_TO_CUE_BALL)
        is_seated = wearer.game.player.settings.seated
        slope = math.radians(rng.uniform(2, 6) if is_seated else rng.uniform(5, 11))
        self._pointing = Rotation.facing(self._wanted + rng.gauss(0, _FIRST_ERROR), -slope)
        way = Pose(rotation=self._pointing).forward
        reaches = (0.35, 0.85) if is_seated else (0.3, 1.2)  # a chair keeps the elbow forward
        self._hands = [self._ball - way * reach for reach in reaches]
        self._wait(1.0)

    def _aim(self, eagerness: float, until: float) -> None:
        left, steady = self._pointing.apply(Vec3(y=1.0)), 0.0
        while steady < _STEADY_FOR and self._time < until:
            error = self._seen[0] or 0.0
            steady = steady + STEP if self._seen[0] is not None and abs(error) < _GOOD_ENOUGH else 0
            pace = max(-_FASTEST, min(_FASTEST, eagerness * error))
            self._hands[RIGHT] += left * (pace * STEP)
            self._frame()

    def _looks_right(self) -> bool:
        self._wait(2 * REACTION)
        return abs(self._seen[0] or math.inf) < 2 * _GOOD_ENOUGH

    def _pull(self, trigger: float) -> None:
        """Letting go takes the pull's jog back."""
        angle, side = self._rng.uniform(0, math.tau), self._trigger
        across = self._pointing.apply(Vec3(0.0, math.cos(angle), math.sin(angle)))
        self._jog = jog = across * JOG if trigger else self._jog * -1.0
        frames = round(JOG_SECONDS / STEP)
        for frame in range(frames):
            self._hands[side] += jog * (1 / frames)
            if frame == frames // 2:
                self._wearer.hands[side] = self._wearer.hands[side]._replace(trigger=trigger)
            self._frame()

    def _stroke(self, speed: float) -> None:
        """A pendulum, which is fastest at the ball. It rises at both ends, and is not straight."""
        rng, start = self._rng, self._hands[RIGHT]
        way = self._pointing.apply(Vec3(1.0, rng.gauss(0, _CROOKED), rng.gauss(0, _CROOKED)))
        gap = math.dist(self._cue.pose.position, self._ball) - self._ball.z if self._cue.pose else 0
        swing = _DRAW + gap

        def push(ahead: float) -> None:
            self._hands[RIGHT] = start + way * ahead + UP * ahead**2
            self._frame()

        for frame in range(frames := round(_BACKSWING / STEP)):
            push(-_DRAW * math.sin(math.pi / 2 * (frame + 1) / frames) ** 2)
        self._wait(_PAUSE)
        for frame in range(round(math.pi * swing / speed / STEP)):
            push(gap - swing * math.cos((frame + 1) * STEP * speed / swing))
        self._wait(0.1)

    def _wait(self, seconds: float) -> None:
        for _ in range(round(seconds / STEP)):
            self._frame()

    def _frame(self) -> None:
        wearer, rng = self._wearer, self._rng
        self._time += STEP
        _, turn, tilt = self._wrist(self._time)
        pointing = self._pointing.after(Rotation.facing(turn, tilt))
        for side, (sway, tremor) in enumerate(self._shakes):
            noise = Vec3(*(rng.gauss(0, NOISE) for _ in range(3)))
            place = self._hands[side] + sway(self._time) + tremor(self._time) + noise
            pose = wearer.game.player.walker.spot.inverse.place(Pose(place, pointing))
            wearer.hands[side] = wearer.hands[side]._replace(pose=pose, palm=pose)
        wearer.frame(seconds=STEP)
        lines = wearer.game.state.cue.guide_lines
        self._seen.popleft()
        self._seen.append(self.error_of(lines.ghost) if lines and lines.ghost else None)

    def error_of(self, contact: Vec3) -> float:
        """Degrees to the left, of a cue ball that first meets something there."""
        off = bearing(self._ball.plan, contact.plan) - self._wanted
        return math.degrees(math.remainder(off, math.tau))

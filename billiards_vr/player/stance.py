"""Standing to a shot in a headset, with no real step: behind the cue ball, and round it."""

import math
from collections.abc import Mapping

from billiards_vr.bar.state import BarState
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.space import Point, Rotation, Vec3
from billiards_vr.player.walking import Walker

DISTANCE = 0.85
"""From the cue ball back to the head."""

ORBIT_STEP = 5.0  # degrees

_FARTHEST_ORBIT = 1.5  # m
_FASTEST_ORBIT = 45.0  # degrees a second
_STEP_SECONDS = 0.25


class Stance:
    def __init__(self, walker: Walker) -> None:
        self._walker = walker
        self._visited: tuple[Mapping[Ball, Point], int] | None = None  # the table, and the jump
        self._visits = 0
        self._next_step = 0.0  # seconds

    def take(self, state: BarState) -> None:
        """Stand behind the coach's shot, or else a target's. Asked again, go to the next one."""
        match, walker = state.match, self._walker
        table, cue_ball, balls = match.table, match.cue_ball, match.places
        cue = balls.get(cue_ball, table.head_spot)
        ranked = lines.targets_by_ease(table, cue_ball, {**balls, cue_ball: cue}, match.targets)
        headings = [lines.bearing(cue, balls[ball]) for ball in ranked]
        if ranked:
            headings[0] = lines.heading_to_hit(table, cue_ball, {**balls, cue_ball: cue}, ranked)
        if match.turn.is_lag:
            headings = [0.0]
        if advice := state.coach.advice:
            headings.insert(0, math.radians(advice.plan.strike.aim))
        self._visits = self._visits + 1 if self._visited == (balls, walker.jumps) else 0
        heading = (
            headings[self._visits % len(headings)]
            if headings
            else lines.bearing(walker.head.position.plan, cue)
        )
        walker.jump_over_the_table(
            (cue[0] - DISTANCE * math.cos(heading), cue[1] - DISTANCE * math.sin(heading)), heading
        )
        self._visited = balls, walker.jumps

    @property
    def is_stepping(self) -> bool:
        """Whether the stick was pushed, when it was last followed."""
        return bool(self._next_step)

    def is_near(self, cue_ball: Point) -> bool:
        return math.dist(self._walker.head.position.plan, cue_ball) < _FARTHEST_ORBIT

    def follow_the_stick(
        self, cue_ball: Point, left: float, seconds: float, is_smooth: bool
    ) -> None:
        """Call it in every frame, with 0 for a stick at rest. A small push turns finely."""
        self._next_step = self._next_step - seconds if left else 0.0
        if left and is_smooth:
            self._orbit(cue_ball, left * abs(left) * _FASTEST_ORBIT * seconds)
        elif left and self._next_step <= 0:
            self._next_step = _STEP_SECONDS
            self.step_round(cue_ball, math.copysign(ORBIT_STEP, left))

    def step_round(self, cue_ball: Point, degrees: float) -> None:
        """Step round the cue ball, to the player's left as they face it."""
        self._walker.jumps += self._orbit(cue_ball, degrees)

    def _orbit(self, cue_ball: Point, degrees: float) -> bool:
        head, centre, turn = self._walker.head, Vec3(*cue_ball), -math.radians(degrees)
        place = centre + Rotation.facing(turn).apply(head.position - centre)
        return self._walker.stand(place.plan, head.heading + turn)

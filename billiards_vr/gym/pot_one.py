"""One ball, one shot."""

import math
from typing import Any

import gymnasium
import numpy as np

from billiards_vr.api.position import Position
from billiards_vr.errors import SceneError
from billiards_vr.gym.table import Array, TableEnv, stroke
from billiards_vr.model.lines import bearing

_HARDEST = 4.0  # m/s
_OFF_THE_RAILS, _APART = 0.05, 0.15  # m


class PotOneEnv(TableEnv):
    """The reward is 1 for sinking the ball and keeping the cue ball up."""

    def __init__(self, *, table: str | None = None, render_mode: str | None = None) -> None:
        super().__init__(Position(rules="practice", table=table), 4, render_mode)
        self.observation_space = gymnasium.spaces.Box(-1.0, 1.0, (4,), np.float32)
        spec = self._state.table
        if not spec.pockets:
            raise SceneError(f"table: the {spec.name} table has no pockets")
        self._table, self._ball = table, spec.balls.object_balls[0].value
        self._is_set_up = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        reach = np.array(self._state.table.open_half_size) - _OFF_THE_RAILS
        cue = ball = np.zeros(2)
        while math.dist(cue, ball) < _APART:
            cue, ball = self.np_random.uniform(-reach, reach, (2, 2))
        balls = {"cue": cue.tolist(), self._ball: ball.tolist()}
        self.position = Position(rules="practice", table=self._table, balls=balls)
        self._is_set_up = True
        return self._observed(), {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        across, speed, side, top = self._numbers(action)
        if not self._is_set_up:
            raise gymnasium.error.ResetNeeded("the shot has been played; call reset")
        cue, ball = self.position.balls["cue"], self.position.balls[self._ball]
        off_centre = math.asin(across * self._state.table.balls.diameter / math.dist(cue, ball))
        aim = math.degrees(bearing(cue, ball) + off_centre)
        shot = self.position.play(stroke(aim, speed, side, top, _HARDEST))
        gone = [(e.ball, e.kind) for e in shot.events if e.kind in ("pocket", "off-table")]
        self.position, self._is_set_up = shot.after, False
        return self._observed(), float(gone == [(self._ball, "pocket")]), True, False, {}

    def _observed(self) -> Array:
        balls = self.position.balls
        cue, ball = balls["cue"], balls.get(self._ball, (0.0, 0.0))
        return np.array([*self._scaled(cue), *self._scaled(ball)], np.float32)

"""A rack against the computer or a bot. The agent is player 1, and breaks."""

from collections.abc import Callable
from typing import Any, ClassVar

import gymnasium
import numpy as np

from billiards_vr.api.bots import BotError, ask_for_a_move
from billiards_vr.api.computer import computer
from billiards_vr.api.moves import Choose, Place
from billiards_vr.api.position import Outcome, Position, start_of
from billiards_vr.gym.table import Array, TableEnv, stroke
from billiards_vr.model.in_hand import nearest_within
from billiards_vr.model.placing import nearest_free_place, onto_the_cloth
from billiards_vr.model.turns import InHand

_HARDEST = 8.0  # m/s
_LONGEST_VISIT = 200  # moves
_AREAS = InHand.KITCHEN, InHand.ANYWHERE


class _RackEnv(TableEnv):
    """The reward is 1 for winning the rack, and -1 for losing it."""

    _rules: ClassVar[str]

    def __init__(
        self,
        *,
        opponent: str | Callable[[Position], object] = "beginner",
        table: str | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__(Position(rules=self._rules, table=table), 6, render_mode)
        self._table = table
        self._opponent = opponent if callable(opponent) else computer(opponent)
        self.observation_space = gymnasium.spaces.Box(-1.0, 1.0, self._observed().shape, np.float32)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        rack = int(self.np_random.integers(2**32))
        self.position = Position(rules=self._rules, table=self._table, seed=rack)
        return self._observed(), {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        aim, speed, side, top, x, y = self._numbers(action)
        if self._state.turn.is_won:
            raise gymnasium.error.ResetNeeded("the rack is over; call reset")
        if self._state.turn.ball_in_hand:
            self.position = self.position.play(self._placing(x, y)).after
        shot = self.position.play(stroke(180 * aim, speed, side, top, _HARDEST))
        self.position = shot.after
        self._play_until_the_agent_shoots()
        turn = self._state.turn
        reward = (1.0 if turn.player == 1 else -1.0) if turn.is_won else 0.0
        assert shot.verdict is not None
        sunk = [e for e in shot.events if e.kind == "pocket" and e.ball != self._state.cue_ball]
        info = {"foul": shot.verdict.foul is not None, "sunk": len(sunk)}
        return self._observed(), reward, turn.is_won, False, info

    def _play_until_the_agent_shoots(self) -> None:
        """The agent takes the first of any choices."""
        for _ in range(_LONGEST_VISIT):
            turn, start = self._state.turn, start_of(self.position)
            if turn.is_won or (turn.player == 1 and not turn.choices):
                return
            if turn.player == 1:
                self.position = self.position.play(Choose(turn.choices[0])).after
            else:
                move = ask_for_a_move(self._opponent, "the opponent", start)
                self.position = Outcome(start, move, False, start.play(move, False)).after
        raise BotError(f"the opponent made {_LONGEST_VISIT} moves, and its visit has not ended")

    def _placing(self, x: float, y: float) -> Place:
        """Put the ball in hand at the nearest allowed place to the one that the action gives."""
        state = self._state
        table, cue_ball = state.table, state.cue_ball
        area, half_length = state.turn.ball_in_hand, table.half_size[0]
        wanted = nearest_within(
            table, area, onto_the_cloth(table, (x * half_length, y * half_length))
        )
        others = {ball: at for ball, at in state.places.items() if ball is not cue_ball}
        return Place(nearest_free_place(table, cue_ball, wanted, others, area))

    def _observed(self) -> Array:
        state, balls, targets = self._state, self.position.balls, self.position.targets
        numbers: list[float] = []
        for ball in state.table.balls.in_order(state.rules.balls(state.table)):
            numbers += (*self._scaled(balls.get(ball, (0.0, 0.0))), ball in balls, ball in targets)
        turn = state.turn
        numbers += (turn.is_break, *(turn.ball_in_hand is area for area in _AREAS))
        numbers += (fouls / 3 for fouls in turn.fouls)
        return np.array(numbers, np.float32)


class EightBallEnv(_RackEnv):
    _rules = "eight-ball"


class NineBallEnv(_RackEnv):
    _rules = "nine-ball"

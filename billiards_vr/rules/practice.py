"""Practice: anyone may move any ball at any time, and nobody wins or loses."""

import random
from collections.abc import Collection
from typing import ClassVar

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.moves import ChooseMove, Move
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Turn
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.racks import usual_rack


class Practice(Rules):
    name, title = "practice", "Practice"
    summary = "Arrange, shoot and undo"
    goal = "Arrange the balls, shoot, and undo."
    table, sides, turn_fields = NINE_FOOT, 0, ()
    game_ball: ClassVar[Ball | None] = None

    def suits(self, table: TableSpec) -> bool:
        return True

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        return usual_rack(table, rng)

    def first_turn(self, is_break: bool, has_cue_ball: bool) -> Turn:
        return Turn()

    def next_rack(self, turn: Turn) -> Turn:
        return Turn()

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        """Any may be hit, but a ball of no group, as the 8 is, is not aimed at until last."""
        cue_ball = self.cue_ball(table, turn)
        left = [ball for ball in table.balls if ball in balls and ball is not cue_ball]
        return [ball for ball in left if ball.group] or left

    def refusal(self, table: TableSpec, turn: Turn, move: Move) -> Refusal | None:
        return Refusal(Cause.NO_REFEREE, game=self.name) if isinstance(move, ChooseMove) else None

"""A still table and how its game stands: all that a player has to go on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice
from billiards_vr.model.placing import frozen_balls, frozen_cushions
from billiards_vr.model.rulings import Ruling
from billiards_vr.model.space import Point, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.protocol import Calls, Rules


@dataclass(frozen=True)
class StillTable:
    rules: Rules
    table: TableSpec
    turn: Turn
    balls: Mapping[Ball, Point]

    @cached_property
    def cue_ball(self) -> Ball:
        return self.rules.cue_ball(self.table, self.turn)

    @property
    def cue_place(self) -> Point:
        return self.balls[self.cue_ball]

    @cached_property
    def cue_centre(self) -> Vec3:
        return self.table.resting(self.cue_ball, self.cue_place)

    @property
    def cue_radius(self) -> float:
        return self.table.balls[self.cue_ball].radius

    @cached_property
    def targets(self) -> list[Ball]:
        """The balls that may be hit first."""
        return self.rules.targets(self.table, self.turn, self.balls)

    @cached_property
    def calls(self) -> Calls:
        return self.rules.calls(self.table, self.turn, self.balls)

    @property
    def direct_targets(self) -> list[Ball]:
        """The targets that may be shot at directly: from the kitchen, only those outside it."""
        if self.turn.ball_in_hand is not InHand.KITCHEN:
            return self.targets
        return [ball for ball in self.targets if not self.table.is_in_the_kitchen(self.balls[ball])]

    @cached_property
    def frozen_to_the_cue_ball(self) -> list[Ball]:
        return frozen_balls(self.table, self.cue_ball, self.balls)

    @cached_property
    def frozen_to_a_rail(self) -> list[Ball]:
        """Which of the cue ball and the targets touch a cushion. Only a referee needs to know."""
        balls = (self.cue_ball, *self.targets) if self.rules.has_referee else ()
        return [ball for ball in balls if frozen_cushions(self.table, ball, self.balls[ball])]

    def with_the_cue_ball_at(self, place: Point) -> "StillTable":
        return replace(self, balls={**self.balls, self.cue_ball: place})

    def answer(self, choice: Choice) -> Ruling:
        return self.rules.answer(self.table, self.turn, choice, self.balls)

    def after(self, ruling: Ruling, balls: Mapping[Ball, Point]) -> "StillTable":
        """The table once a ruling is carried out on these balls. A ball in hand may be absent."""
        if ruling.placed:
            balls = {**balls, **dict(ruling.placed)}
        for ball in ruling.spotted:
            others = {other: place for other, place in balls.items() if other is not ball}
            balls = others | {ball: self.rules.spot(self.table, ball, others)}
        return StillTable(self.rules, self.table, ruling.turn, balls)

"""A still table and whose turn it is: all that a player has to go on."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from billiards_vr.model.balls import Ball
from billiards_vr.model.placing import is_a_rack, is_in_the_kitchen, spot
from billiards_vr.model.space import Point
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.referee import Referee
from billiards_vr.rules.ruling import Ruling
from billiards_vr.storage.scenes.scene import RuleSet, Scene


@dataclass(frozen=True)
class Position:
    referee: Referee
    turn: Turn
    balls: Mapping[Ball, Point]

    @staticmethod
    def of(table: Scene) -> "Position":
        """A game with no referee is played as an open table of eight-ball."""
        assert table.balls is not None
        if table.rules.has_referee:
            return Position(Referee(table.rules), table.opening_turn(), table.balls)
        turn = Turn(is_break=is_a_rack(table.balls))
        return Position(Referee(RuleSet.EIGHT_BALL), turn, table.balls)

    @property
    def is_eight_ball(self) -> bool:
        return self.referee.rules is RuleSet.EIGHT_BALL

    @property
    def game_ball(self) -> Ball:
        return Ball.EIGHT if self.is_eight_ball else Ball.NINE

    @cached_property
    def targets(self) -> list[Ball]:
        """The balls that may be hit first."""
        return self.referee.targets(self.turn, self.balls)

    @property
    def direct_targets(self) -> list[Ball]:
        """Those that need no cushion first, as one does that shares the kitchen with the hand."""
        if self.turn.ball_in_hand is not InHand.KITCHEN:
            return self.targets
        return [ball for ball in self.targets if not is_in_the_kitchen(self.balls[ball])]

    def with_the_cue_ball_at(self, place: Point) -> "Position":
        return replace(self, balls={**self.balls, Ball.CUE: place})

    def after(self, ruling: Ruling, balls: Mapping[Ball, Point]) -> "Position":
        """Once a ruling on these balls is carried out. A ball in hand may be absent."""
        if ruling.spotted:
            others = {ball: place for ball, place in balls.items() if ball is not ruling.spotted}
            balls = others | {ruling.spotted: spot(others)}
        return Position(self.referee, ruling.turn, balls)

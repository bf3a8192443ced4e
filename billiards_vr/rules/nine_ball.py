"""Nine-ball, by the WPA's rules."""

import random
from collections.abc import Collection
from dataclasses import replace
from typing import ClassVar

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice, Declaration
from billiards_vr.model.rulings import Finding, Offence, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn, with_count
from billiards_vr.rules.fouls import always_a_foul, offence_in
from billiards_vr.rules.pool import RefereedPool
from billiards_vr.rules.protocol import Calls
from billiards_vr.rules.racks import racked
from billiards_vr.rules.refereed import what_was_sunk
from billiards_vr.rules.shot import Shot

FOULS_THAT_LOSE = 3
_BALLS_ON_THE_BREAK = 3


class NineBall(RefereedPool):
    name, title = "nine-ball", "Nine-ball"
    summary = "The lowest ball first"
    goal = "Hit the lowest ball first. Whoever sinks the 9 wins."
    turn_fields = ("may_push_out",)
    variations = (*RefereedPool.variations, "three_ball_break")
    game_ball: ClassVar[Ball] = Ball(9)

    def balls(self, table: TableSpec) -> list[Ball]:
        return [ball for ball in table.balls if ball.number <= self.game_ball.number]

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        """A diamond, with the 1 at the apex, and the 9 in the middle and on the foot spot."""
        rest = [Ball(number) for number in range(2, 9)]
        rng.shuffle(rest)
        order = [Ball(1), *rest[:3], self.game_ball, *rest[3:]]
        return racked(table, order, (1, 2, 3, 2, 1), rng, row_on_the_spot=2)

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        return table.balls.object_balls_in(balls)[:1]

    def calls(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> Calls:
        return Calls(declaration=Declaration.PUSH_OUT if turn.offers_a_push_out else None)

    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        is_push_out = turn.may_push_out and shot.call is Declaration.PUSH_OUT
        targets = self.targets(shot.table, turn, shot.before)
        offence = (
            always_a_foul(shot.cue_ball, shot.events)
            if is_push_out
            else offence_in(shot, turn, targets)
        )
        in_a_row = turn.fouls[turn.player - 1] + 1 if offence else 0
        now = replace(
            turn,
            is_break=False,
            ball_in_hand=None,
            may_push_out=turn.is_break and not offence,
            fouls=with_count(turn.fouls, turn.player, in_a_row),
        )
        if offence:
            ruling = _foul(now, offence, in_a_row)
        elif is_push_out:
            ruling = Ruling(with_the_option_to_pass(now), (Finding(Reason.PUSH_OUT),))
        elif turn.is_break and self._is_an_illegal_break(shot):
            ruling = Ruling(with_the_option_to_pass(now), (Finding(Reason.ILLEGAL_BREAK),))
        else:
            ruling = self.judge_a_legal_shot(now, shot, is_break=turn.is_break)
        is_gone = self.game_ball in shot.sunk or self.game_ball in shot.off_the_table
        if is_gone and not ruling.turn.is_won:
            spotted = (self.game_ball,)
            return replace(ruling.adding(Finding(Reason.SPOTTED, spotted)), spotted=spotted)
        return ruling

    def judge_a_legal_shot(self, turn: Turn, shot: Shot, is_break: bool) -> Ruling:
        if self.game_ball in shot.sunk:
            return Ruling(turn.won_by(turn.player), (Finding(Reason.SUNK, (self.game_ball,)),))
        return Ruling(turn if shot.sunk else turn.passed(), (what_was_sunk(shot),))

    def _is_an_illegal_break(self, shot: Shot) -> bool:
        if not self.options.three_ball_break:
            return False
        counted = (shot.sunk.keys() | shot.reached_the_kitchen) - {shot.cue_ball}
        return len(counted) < _BALLS_ON_THE_BREAK


def with_the_option_to_pass(turn: Turn) -> Turn:
    """The other side may shoot, or hand the shot back."""
    return replace(turn.passed(), choices=(Choice.PLAY_ON, Choice.PASS))


def _foul(turn: Turn, offence: Offence, in_a_row: int) -> Ruling:
    foul = Finding(Reason.FOUL)
    if in_a_row >= FOULS_THAT_LOSE:
        return Ruling(turn.won_by(turn.next_side), (foul, Finding(Reason.THIRD_FOUL)), offence)
    in_hand = replace(turn.passed(), ball_in_hand=InHand.ANYWHERE)
    ruling = Ruling(in_hand, (foul, Finding(Reason.BALL_IN_HAND)), offence)
    if in_a_row == FOULS_THAT_LOSE - 1:
        return ruling.adding(Finding(Reason.SECOND_FOUL, side=turn.player))
    return ruling

"""Cutthroat, for three players, after the BCA's rules."""

import random
from collections.abc import Collection
from dataclasses import replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice
from billiards_vr.model.rulings import Finding, Foul, Offence, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.fouls import is_a_weak_break, offence_in
from billiards_vr.rules.pool import RefereedPool
from billiards_vr.rules.racks import TRIANGLE, racked
from billiards_vr.rules.refereed import what_was_sunk
from billiards_vr.rules.shot import Shot

_EACH = 5


def owner_of(ball: Ball) -> int:
    """Side 1 has the 1 to the 5, and so on. The cue ball is side 0's."""
    return (ball.number + _EACH - 1) // _EACH


def sides_in(balls: Collection[Ball]) -> set[int]:
    return {owner_of(ball) for ball in balls if ball.number}


class Cutthroat(RefereedPool):
    name, title = "cutthroat", "Cutthroat"
    summary = "Three players; the last one in wins"
    goal = "You own 1 to 5, 6 to 10 or 11 to 15. Sink the others' balls: the last one in wins."
    sides, turn_fields, game_ball, has_a_lag = 3, (), None, False
    offers = (Choice.PLAY_ON, Choice.SPOT_BALL, Choice.RERACK)
    after_a_scratch = InHand.KITCHEN

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        """With the 1, the 6 and the 11 at its corners."""
        order = [ball for ball in table.balls.object_balls if ball.number % _EACH != 1]
        rng.shuffle(order)
        for index, number in ((0, 1), (10, 6), (14, 11)):
            order.insert(index, Ball(number))
        return racked(table, order, TRIANGLE, rng)

    def why_unplayable(self, turn: Turn, balls: Collection[Ball]) -> str | None:
        if turn.player not in (are_in := sides_in(balls)):
            last = turn.player * _EACH
            return (
                f"needs one of the {last - _EACH + 1} to the {last}, or player {turn.player} is out"
            )
        return None if len(are_in) > 1 else "needs a ball of another player's, or it is already won"

    def nearest_rival(self, turn: Turn, balls: Collection[Ball]) -> int:
        """The opponent with more balls left; or, if they are level, the next to play."""
        rivals = turn.next_side, turn.side_after(turn.next_side)
        return max(rivals, key=[owner_of(ball) for ball in balls].count)

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        left = table.balls.object_balls_in(balls)
        return [ball for ball in left if turn.is_break or owner_of(ball) != turn.player] or left

    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        offence = offence_in(shot, turn, self.targets(shot.table, turn, shot.before))
        now = replace(turn, is_break=False, ball_in_hand=None)
        spotted = _returning(turn, shot) if offence else ()
        were_in, are_in = sides_in(shot.before), sides_in((*shot.after, *spotted))
        findings = [Finding(Reason.FOUL) if offence else what_was_sunk(shot)]
        findings += [Finding(Reason.SPOTTED, spotted)] * bool(spotted)
        findings += (Finding(Reason.IS_OUT, side=side) for side in sorted(were_in - are_in))
        findings += (Finding(Reason.IS_BACK_IN, side=side) for side in sorted(are_in - were_in))
        if len(are_in) <= 1:
            winner = min(are_in, default=turn.player)  # a shot that clears the table wins
            findings.append(Finding(Reason.LAST_ONE_IN, side=winner))
            return Ruling(now.won_by(winner), tuple(findings), offence, spotted)
        if offence or not shot.sunk:
            now = now.passed()
        while now.player not in are_in:
            now = now.passed()
        ruling = Ruling(now, tuple(findings), offence, spotted)
        return _for_the_next_player(ruling, turn, shot, offence) if offence else ruling


def _for_the_next_player(ruling: Ruling, before: Turn, shot: Shot, offence: Offence) -> Ruling:
    turn = ruling.turn
    if before.is_break and is_a_weak_break(shot):
        turn = replace(turn, choices=(Choice.PLAY_ON, Choice.RERACK))
    if shot.cue_ball not in shot.after or offence.foul is Foul.KITCHEN:
        turn = replace(turn, ball_in_hand=InHand.KITCHEN)
        ruling = ruling.adding(Finding(Reason.BALL_IN_THE_KITCHEN))
    return replace(ruling, turn=turn)


def _returning(turn: Turn, shot: Shot) -> tuple[Ball, ...]:
    """What a foul spots: opponents' balls that it sank, any off the table, and one more each."""
    back = [ball for ball in shot.sunk if ball.number and owner_of(ball) != turn.player]
    back += (ball for ball in shot.off_the_table if ball.number)
    down = [ball for ball in shot.table.balls.object_balls if ball not in shot.before]
    for side in sides_in(down) - {turn.player}:
        back.append(next(ball for ball in down if owner_of(ball) == side))
    return tuple(shot.table.balls.in_order(back))

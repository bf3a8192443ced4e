"""Eight-ball, by the WPA's rules."""

import random
from collections.abc import Collection
from dataclasses import replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice, Declaration, Pot
from billiards_vr.model.rulings import Finding, Foul, Offence, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.fouls import is_a_weak_break, offence_in
from billiards_vr.rules.pool import RefereedPool, why_no_pot_counts
from billiards_vr.rules.protocol import Calls
from billiards_vr.rules.racks import full_rack
from billiards_vr.rules.refereed import what_was_sunk
from billiards_vr.rules.shot import Shot

_EIGHT = Ball(8)
_FOUL = Finding(Reason.FOUL)


class EightBall(RefereedPool):
    name, title = "eight-ball", "Eight-ball"
    summary = "Solids, stripes and a referee"
    goal = "Sink your group, then the 8 in a called pocket."
    turn_fields, game_ball = ("group",), _EIGHT
    variations = (
        *RefereedPool.variations,
        "eight_on_the_break_wins",
        "call_only_the_eight",
        "behind_the_line",
        "scratch_on_the_eight_loses",
    )

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        return full_rack(table, rng)

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        left = table.balls.object_balls_in(balls)
        if turn.is_break:
            return left
        if group := turn.group_of(turn.player):
            own = [ball for ball in left if ball.group is group]
            return own or ([_EIGHT] if _EIGHT in balls else left)
        # On an open table, the shooter may claim a group that is already down.
        has_both_groups = {ball.group for ball in left} >= set(table.balls.groups)
        return [ball for ball in left if ball.group or not has_both_groups]

    def calls(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> Calls:
        if turn.is_break or turn.is_won or turn.is_lag:
            return Calls()
        targets = self.targets(table, turn, balls)
        if self.options.call_only_the_eight:
            targets = [ball for ball in targets if ball is _EIGHT]
        return Calls(targets, Declaration.SAFETY)

    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        legal = _as_claimed(self.targets(shot.table, turn, shot.before), turn, shot)
        offence = offence_in(shot, turn, legal)
        now, options = replace(turn, is_break=False, ball_in_hand=None), self.options
        if _EIGHT in shot.sunk or _EIGHT in shot.off_the_table:
            if not turn.is_break:
                return _end_of_the_rack(now, shot, offence, was_on_the_eight=_EIGHT in legal)
            if options.eight_on_the_break_wins and (won := _won_on_the_break(now, shot, offence)):
                return won
            return _eight_on_the_break(now, shot, offence)
        if turn.is_break:
            return _break(now, shot, offence)
        if offence:
            return self._after_a_foul(now, shot, offence, is_on_the_eight=legal == [_EIGHT])
        are_all_counted = options.call_only_the_eight and shot.call is not Declaration.SAFETY
        made = [
            ball for ball in (shot.sunk if are_all_counted else shot.called_pots) if ball in legal
        ]
        if not made:
            return Ruling(now.passed(), _why_the_turn_ends(shot, legal))
        if now.group or not (group := made[0].group):
            return Ruling(now, (what_was_sunk(shot),))
        taken = replace(now, group=group if now.player == 1 else group.other)
        takes = Finding(Reason.TAKES_A_GROUP, side=now.player, group=group)
        return Ruling(taken, (what_was_sunk(shot), takes))

    def _after_a_foul(
        self, turn: Turn, shot: Shot, offence: Offence, is_on_the_eight: bool
    ) -> Ruling:
        if self.options.scratch_on_the_eight_loses and is_on_the_eight and _is_a_scratch(shot):
            finding = Finding(Reason.SCRATCHED_ON_IT, (_EIGHT,))
            return Ruling(turn.won_by(turn.next_side), (finding,), offence)
        area, reason = InHand.ANYWHERE, Reason.BALL_IN_HAND
        if self.options.behind_the_line:
            area, reason = InHand.KITCHEN, Reason.BALL_IN_THE_KITCHEN
        return Ruling(replace(turn.passed(), ball_in_hand=area), (_FOUL, Finding(reason)), offence)


def _is_a_scratch(shot: Shot) -> bool:
    """As bars count it: the cue ball is sunk, or off the table."""
    return shot.cue_ball not in shot.after


def _won_on_the_break(turn: Turn, shot: Shot, offence: Offence | None) -> Ruling | None:
    """As bars play it: sinking the 8 wins for the breaker, or with a scratch for the opponent."""
    if _EIGHT in shot.sunk and offence is None:
        return Ruling(turn.won_by(turn.player), (Finding(Reason.WON_ON_THE_BREAK, (_EIGHT,)),))
    if _EIGHT in shot.sunk and _is_a_scratch(shot):
        finding = Finding(Reason.SUNK_ON_A_FOUL, (_EIGHT,))
        return Ruling(turn.won_by(turn.next_side), (finding,), offence)
    return None


def _as_claimed(legal: list[Ball], turn: Turn, shot: Shot) -> list[Ball]:
    """With a group down on an open table, the shooter plays the 8 or the other group, not both."""
    if turn.is_break or _EIGHT not in legal or len(legal) == 1:
        return legal
    call = shot.call
    meant = [call.ball] if isinstance(call, Pot) and not call.is_inferred else shot.first_hit
    return [_EIGHT] if _EIGHT in meant else [ball for ball in legal if ball.group]


def _break(turn: Turn, shot: Shot, offence: Offence | None) -> Ruling:
    """Nothing on the break wins, loses or assigns groups."""
    if offence is None and shot.sunk:
        return Ruling(turn, (what_was_sunk(shot), Finding(Reason.OPEN_TABLE)))
    if offence is None:
        return Ruling(turn.passed(), (Finding(Reason.LEGAL_BREAK), Finding(Reason.OPEN_TABLE)))
    is_cue_ball_up = shot.cue_ball in shot.after
    choices = [Choice.PLAY_ON] if is_cue_ball_up else []
    if offence.foul is not Foul.BAD_BREAK:
        choices.append(Choice.BALL_IN_HAND)
    if is_a_weak_break(shot):
        choices += Choice.RERACK, Choice.RERACK_SAME
    turn = replace(
        turn.passed(),
        ball_in_hand=None if is_cue_ball_up else InHand.KITCHEN,
        choices=tuple(choices) if len(choices) > 1 else (),
    )
    ruling = Ruling(turn, (_FOUL,), offence)
    return ruling if turn.choices else ruling.adding(Finding(Reason.BALL_IN_THE_KITCHEN))


def _eight_on_the_break(turn: Turn, shot: Shot, offence: Offence | None) -> Ruling:
    """The 8 is spotted at once, since every other choice racks it."""
    choices, eight = (Choice.SPOT_EIGHT, Choice.RERACK), (_EIGHT,)
    if offence is None:
        finding = Finding(Reason.SUNK_ON_THE_BREAK, eight)
        return Ruling(replace(turn, choices=choices), (finding,), spotted=eight)
    if _EIGHT in shot.sunk:
        turn = replace(turn.passed(), ball_in_hand=InHand.KITCHEN, choices=choices)
        return Ruling(turn, (Finding(Reason.FOUL_AND_SUNK_ON_THE_BREAK, eight),), offence, eight)
    return replace(_break(turn, shot, offence), spotted=eight)


def _end_of_the_rack(
    turn: Turn, shot: Shot, offence: Offence | None, was_on_the_eight: bool
) -> Ruling:
    if _EIGHT in shot.off_the_table:
        reason = Reason.LEFT_THE_TABLE
    elif offence:
        reason = Reason.SUNK_ON_A_FOUL
    elif not was_on_the_eight:
        reason = Reason.SUNK_TOO_EARLY
    elif shot.call is Declaration.SAFETY:
        reason = Reason.SUNK_ON_A_SAFETY
    elif _EIGHT not in shot.called_pots:
        reason = Reason.SUNK_UNCALLED
    else:
        return Ruling(turn.won_by(turn.player), (Finding(Reason.SUNK_AS_CALLED, (_EIGHT,)),))
    return Ruling(turn.won_by(turn.next_side), (Finding(reason, (_EIGHT,)),), offence)


def _why_the_turn_ends(shot: Shot, legal: Collection[Ball]) -> tuple[Finding, ...]:
    if shot.call is Declaration.SAFETY:
        return (Finding(Reason.SAFETY),)
    if not shot.sunk:
        return (what_was_sunk(shot),)
    if not any(ball in legal for ball in shot.sunk):
        return what_was_sunk(shot), Finding(Reason.OPPONENTS_BALL)
    return what_was_sunk(shot), why_no_pot_counts(shot)

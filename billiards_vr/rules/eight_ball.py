"""Eight-ball, by the WPA's rules."""

from collections.abc import Collection
from dataclasses import replace

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.moves import Choice, Declaration, Pot
from billiards_vr.model.turns import InHand, Names, Turn
from billiards_vr.rules.fouls import Foul, Offence, is_a_weak_break, offence_in
from billiards_vr.rules.ruling import Ruling, passed, went_down, won_by
from billiards_vr.rules.shot import Shot


def targets(turn: Turn, balls: Collection[Ball]) -> list[Ball]:
    """The balls that may be hit first."""
    numbered = [ball for ball in Ball if ball in balls and ball.number]
    if turn.is_break:
        return numbered
    if group := turn.group_of(turn.player):
        own = [ball for ball in numbered if ball.group is group]
        return own or ([Ball.EIGHT] if Ball.EIGHT in balls else numbered)
    # On an open table, the shooter may claim a group that is already down.
    has_both_groups = {ball.group for ball in numbered} >= set(Group)
    return [ball for ball in numbered if ball.group or not has_both_groups]


def judge(turn: Turn, shot: Shot, names: Names) -> Ruling:
    legal = _as_claimed(targets(turn, shot.before), turn, shot)
    offence = offence_in(shot, turn, legal)
    now = replace(turn, is_break=False, ball_in_hand=None)
    if Ball.EIGHT in shot.sunk or Ball.EIGHT in shot.off_the_table:
        if turn.is_break:
            return _eight_on_the_break(now, shot, offence)
        return _end_of_the_rack(now, shot, offence, was_on_the_eight=Ball.EIGHT in legal)
    if turn.is_break:
        return _break(now, shot, offence)
    if offence:
        in_hand = replace(passed(now), ball_in_hand=InHand.ANYWHERE)
        return Ruling(in_hand, f"Foul: {offence.cause}. Ball in hand.", offence.foul)
    made = [ball for ball in shot.called_pots if ball in legal]
    if not made:
        return Ruling(passed(now), _why_the_turn_ends(shot, legal))
    if now.group or not (group := made[0].group):
        return Ruling(now, went_down(shot.sunk))
    taken = replace(now, group=group if now.player == 1 else group.other)
    return Ruling(taken, f"{went_down(shot.sunk)} {names[now.player - 1]} takes {group.value}.")


def _as_claimed(legal: list[Ball], turn: Turn, shot: Shot) -> list[Ball]:
    """With a group down on an open table, the shooter plays the 8 or the other group, not both."""
    if turn.is_break or Ball.EIGHT not in legal or len(legal) == 1:
        return legal
    call = shot.call
    meant = [call.ball] if isinstance(call, Pot) and not call.is_inferred else shot.first_hit
    return [Ball.EIGHT] if Ball.EIGHT in meant else [ball for ball in legal if ball.group]


def _break(turn: Turn, shot: Shot, offence: Offence | None) -> Ruling:
    """Nothing on the break wins, loses or assigns groups."""
    if offence is None and shot.sunk:
        return Ruling(turn, f"{went_down(shot.sunk)} The table is open.")
    if offence is None:
        return Ruling(passed(turn), "A legal break. The table is open.")
    is_cue_ball_up = Ball.CUE in shot.after
    choices = [Choice.PLAY_ON] if is_cue_ball_up else []
    if offence.foul is not Foul.BAD_BREAK:
        choices.append(Choice.BALL_IN_HAND)
    if is_a_weak_break(shot):
        choices += Choice.RERACK, Choice.RERACK_SAME
    turn = replace(
        passed(turn),
        ball_in_hand=None if is_cue_ball_up else InHand.KITCHEN,
        choices=tuple(choices) if len(choices) > 1 else (),
    )
    remedy = "" if turn.choices else " Ball in hand in the kitchen."
    return Ruling(turn, f"Foul: {offence.cause}.{remedy}", offence.foul)


def _eight_on_the_break(turn: Turn, shot: Shot, offence: Offence | None) -> Ruling:
    """The 8 is spotted at once, since every other choice racks it."""
    choices: tuple[Choice, ...] = (Choice.SPOT_EIGHT, Choice.RERACK)
    if offence is None:
        news = "The 8 went down on the break, which neither wins nor loses."
        return Ruling(replace(turn, choices=choices), news, spotted=Ball.EIGHT)
    if Ball.EIGHT in shot.sunk:
        turn = replace(passed(turn), ball_in_hand=InHand.KITCHEN, choices=choices)
        news = f"Foul: {offence.cause}, and the 8 went down on the break."
        return Ruling(turn, news, offence.foul, spotted=Ball.EIGHT)
    return replace(_break(turn, shot, offence), spotted=Ball.EIGHT)


def _end_of_the_rack(
    turn: Turn, shot: Shot, offence: Offence | None, was_on_the_eight: bool
) -> Ruling:
    if Ball.EIGHT in shot.off_the_table:
        news = "The 8 left the table."
    elif offence:
        news = f"The 8 went down on a foul: {offence.cause}."
    elif not was_on_the_eight:
        news = "The 8 went down too early."
    elif shot.call is Declaration.SAFETY:
        news = "The 8 went down on a safety."
    elif Ball.EIGHT not in shot.called_pots:
        news = "The 8 went down in a pocket that was not called."
    else:
        return Ruling(won_by(turn.player, turn), "The 8 went down as called.")
    return Ruling(won_by(turn.opponent, turn), news, offence.foul if offence else None)


def _why_the_turn_ends(shot: Shot, legal: Collection[Ball]) -> str:
    if shot.call is Declaration.SAFETY:
        return "A safety."
    if not shot.sunk:
        return went_down(())
    if not any(ball in legal for ball in shot.sunk):
        return f"{went_down(shot.sunk)} That only helps the other player."
    if isinstance(call := shot.call, Pot):
        return f"{went_down(shot.sunk)} The call was {call.ball.phrase}, {call.pocket}."
    return f"{went_down(shot.sunk)} That was neither called nor obvious."

"""Nine-ball, by the WPA's rules."""

from collections.abc import Collection
from dataclasses import replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice, Declaration
from billiards_vr.model.turns import InHand, Names, Turn
from billiards_vr.rules.fouls import Offence, lost_ball, offence_in
from billiards_vr.rules.ruling import Ruling, passed, went_down, won_by
from billiards_vr.rules.shot import Shot

FOULS_THAT_LOSE = 3


def targets(turn: Turn, balls: Collection[Ball]) -> list[Ball]:
    """The lowest ball."""
    return [ball for ball in Ball if ball in balls and ball.number][:1]


def judge(turn: Turn, shot: Shot, names: Names) -> Ruling:
    is_push_out = turn.may_push_out and shot.call is Declaration.PUSH_OUT
    offence = lost_ball(shot) if is_push_out else offence_in(shot, turn, targets(turn, shot.before))
    now = replace(
        turn,
        is_break=False,
        ball_in_hand=None,
        may_push_out=turn.is_break and not offence,
        fouls=_counted(turn, is_foul=offence is not None),
    )
    is_nine_gone = Ball.NINE in shot.sunk or Ball.NINE in shot.off_the_table
    if offence:
        ruling = _foul(now, offence, names[turn.player - 1])
    elif is_push_out:
        ruling = Ruling(replace(passed(now), choices=(Choice.PLAY_ON, Choice.PASS)), "A push out.")
    elif is_nine_gone:
        return Ruling(won_by(now.player, now), "The 9 went down.")
    else:
        return Ruling(now if shot.sunk else passed(now), went_down(shot.sunk))
    if is_nine_gone and not ruling.turn.is_won:
        return replace(ruling, news=f"{ruling.news} The 9 is spotted.", spotted=Ball.NINE)
    return ruling


def _counted(turn: Turn, is_foul: bool) -> tuple[int, int]:
    run = turn.fouls[turn.player - 1] + 1 if is_foul else 0
    return (run, turn.fouls[1]) if turn.player == 1 else (turn.fouls[0], run)


def _foul(turn: Turn, offence: Offence, name: str) -> Ruling:
    run, news = turn.fouls[turn.player - 1], f"Foul: {offence.cause}."
    if run >= FOULS_THAT_LOSE:
        return Ruling(won_by(turn.opponent, turn), f"{news} That is three in a row.", offence.foul)
    warning = f" {name} is on two fouls." if run == FOULS_THAT_LOSE - 1 else ""
    turn = replace(passed(turn), ball_in_hand=InHand.ANYWHERE)
    return Ruling(turn, f"{news} Ball in hand.{warning}", offence.foul)

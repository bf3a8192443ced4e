"""The fouls that the refereed pool games share."""

from collections.abc import Collection, Iterable, Sequence

from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.rulings import Foul, Offence
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.shot import Shot

ALWAYS_FOULS = (Foul.SCRATCH, Foul.OFF_TABLE, Foul.DOUBLE_HIT, Foul.PUSH)

_RAILS_ON_THE_BREAK = 4


def offence_in(shot: Shot, turn: Turn, targets: Collection[Ball]) -> Offence | None:
    """A shot's foul, if any. Of several, it is the most obvious."""
    return (
        always_a_foul(shot.cue_ball, shot.events)
        or bad_contact(shot, turn, targets)
        or _too_soft(shot, turn)
    )


def always_a_foul(cue_ball: Ball, events: Sequence[Event]) -> Offence | None:
    """A foul that counts even on a push out, and that can be told from the events alone."""
    if any(event.kind is EventKind.POCKET and event.ball is cue_ball for event in events):
        return Offence(Foul.SCRATCH)
    if lost := [event.ball for event in events if event.kind is EventKind.OFF_TABLE]:
        return Offence(Foul.OFF_TABLE, lost[0])
    return bad_stroke(events)


def bad_stroke(events: Iterable[Event]) -> Offence | None:
    for event in events:
        if event.kind is EventKind.TIP:
            return (
                Offence(Foul.PUSH, Ball(event.other)) if event.other else Offence(Foul.DOUBLE_HIT)
            )
    return None


def is_a_weak_break(shot: Shot) -> bool:
    sunk, railed = shot.sunk.keys() - {shot.cue_ball}, shot.railed - {shot.cue_ball}
    return not sunk and len(railed) < _RAILS_ON_THE_BREAK


def bad_contact(shot: Shot, turn: Turn, targets: Collection[Ball]) -> Offence | None:
    if not shot.first_hit:
        return Offence(Foul.NO_CONTACT)
    first = shot.first_hit[0]
    if (
        turn.ball_in_hand is InHand.KITCHEN
        and not shot.left_the_kitchen
        and all(shot.table.is_in_the_kitchen(shot.before[ball]) for ball in shot.first_hit)
    ):
        return Offence(Foul.KITCHEN, first)
    if not any(ball in targets for ball in shot.first_hit):
        return Offence(Foul.WRONG_BALL, first)
    return None


def _too_soft(shot: Shot, turn: Turn) -> Offence | None:
    if turn.is_break and is_a_weak_break(shot):
        return Offence(Foul.BAD_BREAK)
    if not (shot.sunk or shot.railed):
        return Offence(Foul.NO_RAIL)
    return None

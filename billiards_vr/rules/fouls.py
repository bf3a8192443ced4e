"""The fouls that eight-ball and nine-ball share."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.placing import is_in_the_kitchen
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.shot import Shot

_RAILS_ON_THE_BREAK = 4


class Foul(StrEnum):
    SCRATCH = "scratch"
    OFF_TABLE = "off-table"
    NO_CONTACT = "no-contact"
    KITCHEN = "kitchen"
    WRONG_BALL = "wrong-ball"
    NO_RAIL = "no-rail"
    BAD_BREAK = "bad-break"


class Offence(NamedTuple):
    foul: Foul
    cause: str
    """Worded to follow "Foul: "."""


def offence_in(shot: Shot, turn: Turn, targets: Collection[Ball]) -> Offence | None:
    """Of several fouls in one shot, the plainest to see."""
    return lost_ball(shot) or _bad_contact(shot, turn, targets) or _too_soft(shot, turn)


def lost_ball(shot: Shot) -> Offence | None:
    if Ball.CUE in shot.sunk:
        return Offence(Foul.SCRATCH, "the cue ball was sunk")
    if shot.off_the_table:
        return Offence(Foul.OFF_TABLE, f"{shot.off_the_table[0].phrase} left the table")
    return None


def is_a_weak_break(shot: Shot) -> bool:
    sunk, railed = shot.sunk.keys() - {Ball.CUE}, shot.railed - {Ball.CUE}
    return not sunk and len(railed) < _RAILS_ON_THE_BREAK


def _bad_contact(shot: Shot, turn: Turn, targets: Collection[Ball]) -> Offence | None:
    if not shot.first_hit:
        return Offence(Foul.NO_CONTACT, "no ball was hit")
    first = shot.first_hit[0].phrase
    if (
        turn.ball_in_hand is InHand.KITCHEN
        and not shot.crossed_the_string
        and all(is_in_the_kitchen(shot.before[ball]) for ball in shot.first_hit)
    ):
        return Offence(Foul.KITCHEN, f"{first} was hit before the cue ball left the kitchen")
    if not any(ball in targets for ball in shot.first_hit):
        return Offence(Foul.WRONG_BALL, f"{first} was hit first")
    return None


def _too_soft(shot: Shot, turn: Turn) -> Offence | None:
    if turn.is_break and is_a_weak_break(shot):
        return Offence(Foul.BAD_BREAK, "the break sent fewer than four balls to a rail")
    if not (shot.sunk or shot.railed):
        return Offence(Foul.NO_RAIL, "no ball reached a rail after the hit")
    return None

"""What follows a foul at snooker: ball in hand, the miss and its replay, and the free ball."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice
from billiards_vr.model.rulings import Finding, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, MissedStroke, Turn
from billiards_vr.rules.cue_ball_view import has_an_escape, views_of
from billiards_vr.rules.shot import Shot
from billiards_vr.rules.snooker_balls import balls_on, could_be_on, needs_snookers, reds_in, respot
from billiards_vr.rules.snooker_stroke import SnookerStroke

MOST_MISSES = 3
"""This many lose the frame if a full hit was possible. From a snooker, no more are called."""


def after_a_foul(before: Turn, shot: Shot, stroke: SnookerStroke, ruling: Ruling) -> Ruling:
    """Add the next player's options to a `ruling` that has the penalty and the respots."""
    table, balls = shot.table, dict(shot.after)
    for colour in ruling.spotted:
        balls[colour] = respot(table, colour, balls)
    if not stroke.has_hit_the_ball_on:
        ruling = _judging_the_miss(before, shot, ruling, balls)
    if (turn := ruling.turn).is_won:
        return ruling
    turn = replace(turn, choices=(Choice.PLAY_ON, Choice.PASS, *turn.choices))
    if shot.cue_ball not in balls:
        turn = replace(turn, ball_in_hand=InHand.D)
        ruling = ruling.adding(Finding(Reason.BALL_IN_THE_D))
    views = views_of(table, balls, balls_on(table, turn, balls), turn.ball_in_hand)
    if all(view.is_snookered for view in views):
        turn = replace(turn, has_a_free_shot=True)
        ruling = ruling.adding(Finding(Reason.FREE_BALL))
    return replace(ruling, turn=turn)


def replay(turn: Turn, missed: MissedStroke) -> Ruling:
    """Put the balls back, for the offender to try again. The penalty stands."""
    again = replace(
        without_offers(turn).passed(),
        ball_in_hand=missed.ball_in_hand,
        is_on_a_colour=missed.is_on_a_colour,
        has_a_free_shot=missed.has_a_free_shot,
        misses=turn.misses,
    )
    return Ruling(again, (Finding(Reason.REPLAYED, side=again.player),), placed=missed.balls)


def without_offers(turn: Turn) -> Turn:
    """Clear what the last foul left: the choices, the free ball and the miss."""
    return replace(turn, choices=(), has_a_free_shot=False, misses=0, missed=None)


def _judging_the_miss(
    before: Turn, shot: Shot, ruling: Ruling, balls: Mapping[Ball, Point]
) -> Ruling:
    """A referee judges how hard the striker tried. This one goes by the position and the score."""
    table, misses = shot.table, before.misses + 1
    places = tuple((ball, shot.before[ball]) for ball in table.balls.in_order(shot.before))
    missed = MissedStroke(
        places, before.ball_in_hand, before.is_on_a_colour, before.has_a_free_shot
    )
    on = tuple(could_be_on(table, before, shot.before))
    has_a_full_hit = _has_a_full_hit(table, missed, on)
    if has_a_full_hit and misses >= MOST_MISSES:
        lost = ruling.turn.won_by(ruling.turn.player)
        return replace(ruling.adding(Finding(Reason.THIRD_MISS)), turn=lost)
    is_close = not (needs_snookers(before, shot.before) or needs_snookers(ruling.turn, balls))
    if has_a_full_hit:
        is_a_miss = is_close or misses > 1
    else:
        is_a_miss = is_close and misses <= MOST_MISSES and has_an_escape(table, places, on)
    if not is_a_miss:
        return ruling
    is_warned = has_a_full_hit and misses == MOST_MISSES - 1
    called = Finding(Reason.SECOND_MISS if is_warned else Reason.MISS, side=before.player)
    turn = replace(ruling.turn, choices=(Choice.REPLAY,), misses=misses, missed=missed)
    return replace(ruling.adding(called), turn=turn)


@lru_cache(maxsize=8)  # a search asks it of one position again and again
def _has_a_full_hit(table: TableSpec, stroke: MissedStroke, on: tuple[Ball, ...]) -> bool:
    """Whether any ball that could be on could be hit full, from anywhere that the cue ball may go.

    It ignores the nomination and the place chosen in the D, so the answer is the same at every
    replay, and no frame is lost without a warning.
    """
    balls = dict(stroke.balls)
    kinds = [reds_in(on), *([ball] for ball in on if not ball.group)]
    views = (view for kind in kinds for view in views_of(table, balls, kind, stroke.ball_in_hand))
    return any(view.has_a_full_hit for view in views)

"""Snooker, by the WPBSA's rules, with fifteen reds or with six."""

import random
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import ClassVar

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.equipment import SNOOKER
from billiards_vr.model.in_hand import usual_place
from billiards_vr.model.moves import Choice
from billiards_vr.model.placing import is_clear
from billiards_vr.model.rulings import Finding, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn, added
from billiards_vr.rules.protocol import Calls
from billiards_vr.rules.racks import TRIANGLE, snooker_rack
from billiards_vr.rules.refereed import Refereed, is_a_nudge, what_was_sunk
from billiards_vr.rules.shot import Shot
from billiards_vr.rules.snooker_balls import (
    BLACK,
    colours_in,
    could_be_on,
    in_order_of_respotting,
    needs_snookers,
    reds_in,
    respot,
)
from billiards_vr.rules.snooker_foul import after_a_foul, replay, without_offers
from billiards_vr.rules.snooker_stroke import Penalty, SnookerStroke


class Snooker(Refereed):
    name, title = "snooker", "Snooker"
    summary = "Reds and colours, for points"
    goal = "Pot a red, then a colour, in turn; then the colours in order. Most points wins."
    table, game_ball, rack_word = SNOOKER, BLACK, "frame"
    turn_fields = ("points", "is_on_a_colour", "has_a_free_shot", "misses", "missed")
    offers = (Choice.PLAY_ON, Choice.PASS, Choice.REPLAY)
    breaks_from = after_a_scratch = InHand.D
    rows: ClassVar[int] = 5

    def balls(self, table: TableSpec) -> list[Ball]:
        spare = table.balls.of_group(Group.REDS)[sum(TRIANGLE[: self.rows]) :]
        return [ball for ball in table.balls if ball not in spare]

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        return snooker_rack(table, rng, self.rows)

    def spot(self, table: TableSpec, ball: Ball, others: Mapping[Ball, Point]) -> Point:
        return respot(table, ball, others)

    def why_unplayable(self, turn: Turn, balls: Collection[Ball]) -> str | None:
        return None if colours_in(balls) else "needs a colour on the table, such as the black"

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        return could_be_on(table, turn, balls)

    def calls(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> Calls:
        has_a_choice = (turn.is_on_a_colour or turn.has_a_free_shot) and not turn.is_won
        return Calls(nominations=self.targets(table, turn, balls) if has_a_choice else ())

    def allowed_choices(self, turn: Turn) -> list[Choice]:
        return [*super().allowed_choices(turn), Choice.CONCEDE_FRAME]

    def is_idle(self, turn: Turn, shot: Shot, ruling: Ruling) -> bool:
        return not ruling.offence and not shot.sunk and is_a_nudge(shot)

    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        stroke = SnookerStroke(turn, shot)
        ruling, returning = _scored(turn, shot, stroke), stroke.returning
        left = {*shot.after, *returning} - {shot.cue_ball}
        if not left or (left == {BLACK} and _is_decided_on_the_black(turn, shot, ruling)):
            return _end_of_the_frame(ruling, shot)
        ruling = _respotting(ruling, shot, returning)
        return after_a_foul(turn, shot, stroke, ruling) if stroke.penalty else ruling

    def answer(
        self, table: TableSpec, turn: Turn, choice: Choice, balls: Mapping[Ball, Point]
    ) -> Ruling:
        match choice:
            case Choice.PLAY_ON:
                return Ruling(replace(without_offers(turn), has_a_free_shot=turn.has_a_free_shot))
            case Choice.REPLAY if turn.missed:
                return replay(turn, turn.missed)
            case Choice.CONCEDE_FRAME:
                conceded = Finding(Reason.FRAME_CONCEDED, side=turn.player)
                return Ruling(without_offers(turn).won_by(turn.next_side), (conceded,))
        return super().answer(table, without_offers(turn), choice, balls)


class SixRed(Snooker):
    name, title = "six-red", "Six-red snooker"
    summary = "A shorter frame"
    rows = 3


def _scored(turn: Turn, shot: Shot, stroke: SnookerStroke) -> Ruling:
    """The stroke's points, for one side or the other, and who is next."""
    turn = replace(without_offers(turn), is_break=False, ball_in_hand=None, is_on_a_colour=False)
    if stroke.penalty:
        return _penalised(turn, stroke.penalty)
    if not (points := stroke.points):
        return Ruling(turn.ending_the_inning(), (what_was_sunk(shot),))
    turn = replace(turn.scoring(points), is_on_a_colour=bool(reds_in(stroke.on)))
    scores = Finding(Reason.SCORES, side=turn.player, number=points)
    return Ruling(turn, (what_was_sunk(shot), scores))


def _penalised(turn: Turn, penalty: Penalty) -> Ruling:
    turn = turn.ending_the_inning()
    turn = replace(turn, points=added(turn.points, turn.player, penalty.points))
    awarded = Finding(Reason.PENALTY, side=turn.player, number=penalty.points)
    return Ruling(turn, (Finding(Reason.FOUL), awarded), penalty.offence)


def _respotting(ruling: Ruling, shot: Shot, colours: Collection[Ball]) -> Ruling:
    if not colours:
        return ruling
    table, others = shot.table, shot.after
    if moved := tuple(c for c in colours if not is_clear(table, table.spots[c], others)):
        ruling = ruling.adding(Finding(Reason.OFF_ITS_SPOT, moved))
    return replace(ruling, spotted=in_order_of_respotting(table, colours, others))


def _is_decided_on_the_black(before: Turn, shot: Shot, ruling: Ruling) -> bool:
    """With only the black left, the frame ends on a foul, or when a visit leaves a lead over 7."""
    was_the_last = shot.before.keys() == {shot.cue_ball, BLACK} and not before.is_on_a_colour
    if was_the_last and ruling.offence:
        return True
    return ruling.turn.player != before.player and needs_snookers(ruling.turn, (BLACK,))


def _end_of_the_frame(ruling: Ruling, shot: Shot) -> Ruling:
    turn = ruling.turn
    if (most := max(turn.points)) > min(turn.points):
        won = turn.won_by(turn.points.index(most) + 1)
        return replace(ruling.adding(Finding(Reason.FRAME_OVER)), turn=won)
    # The lot is drawn from the frame itself, so that a saved game goes on in the same way.
    side = random.Random(repr((turn.points, turn.innings))).choice((1, 2))
    choices = Choice.PLAY_ON, Choice.PASS
    return replace(
        ruling.adding(Finding(Reason.BLACK_RESPOTTED, side=side)),
        turn=replace(turn, player=side, run=0, ball_in_hand=InHand.D, choices=choices),
        placed=((shot.cue_ball, usual_place(shot.table, InHand.D)),),  # it may be on the spot
        spotted=(BLACK,),
    )

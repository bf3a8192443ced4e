"""What every game with a referee shares: turns, ball in hand, choices and the stalemate."""

import math
from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import ClassVar

from billiards_vr.model.balls import Ball
from billiards_vr.model.in_hand import is_within
from billiards_vr.model.moves import (
    Choice,
    ChooseMove,
    Declaration,
    DropMove,
    LaunchMove,
    Move,
    PickMove,
    PlaceMove,
    StrikeMove,
)
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.rulings import Finding, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.lag import judge_lag
from billiards_vr.rules.protocol import Rules
from billiards_vr.rules.shot import Shot

_IDLE_TURNS = 3  # by each side bring a warning, and as many again a stalemate
_NUDGE = 2  # ball diameters; a shot that moves no ball farther than this was no try at a pot
_OUTSIDE = {
    InHand.KITCHEN: Cause.PAST_THE_STRING,
    InHand.BAULK: Cause.OUTSIDE_BAULK,
    InHand.D: Cause.OUTSIDE_THE_D,
}


class Refereed(Rules):
    """A game adds its rack, its targets and `judge`."""

    sides = 2
    variations: ClassVar[Collection[str]] = ("winner_breaks", "no_assists")
    breaks_from: ClassVar[InHand | None]
    after_a_scratch: ClassVar[InHand | None]

    @abstractmethod
    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        """Judge a shot by this game's own rules. `judge_shot` adds the lag and the stalemate."""

    def areas(self, turn: Turn) -> list[InHand]:
        areas = (InHand.KITCHEN,) if turn.is_lag else (self.breaks_from, self.after_a_scratch)
        return [area for area in dict.fromkeys(areas) if area]

    def turn_to_break(self, breaker: int, racks: tuple[int, ...] = ()) -> Turn:
        return Turn.of_a_break(breaker, racks or (0,) * self.sides, self.breaks_from)

    def racked_again(self, turn: Turn, breaker: int) -> Turn:
        """The turn after a re-rack."""
        return self.turn_to_break(breaker, turn.racks)

    def first_turn(self, is_break: bool, has_cue_ball: bool) -> Turn:
        turn, in_hand = self.turn_to_break(1), None if has_cue_ball else self.after_a_scratch
        return turn if is_break else replace(turn, is_break=False, ball_in_hand=in_hand)

    def next_rack(self, turn: Turn) -> Turn:
        breaker = turn.player if self.options.winner_breaks else turn.side_after(turn.breaker)
        return self.turn_to_break(breaker, turn.racks)

    def refusal(self, table: TableSpec, turn: Turn, move: Move) -> Refusal | None:
        if turn.is_won:
            return Refusal(Cause.RACK_OVER, game=self.name)
        match move:
            case DropMove():
                return Refusal(Cause.NO_DROPPING, game=self.name)
            case PickMove(ball) if ball is not self.cue_ball(table, turn):
                return Refusal(Cause.NO_PICKING, game=self.name)
            case PickMove() | PlaceMove() if not turn.ball_in_hand:
                return Refusal(Cause.NO_BALL_IN_HAND)
            case PlaceMove(at) if (area := turn.ball_in_hand) and not is_within(table, area, at):
                return Refusal(_OUTSIDE[area])
            case StrikeMove(call=Declaration.PUSH_OUT) | LaunchMove(call=Declaration.PUSH_OUT):
                return None if turn.offers_a_push_out else Refusal(Cause.NO_PUSH_OUT)
            case ChooseMove(choice) if choice not in self.allowed_choices(turn):
                return Refusal(Cause.NOT_ON_OFFER, choice=choice, offered=turn.choices)
        return None

    def allowed_choices(self, turn: Turn) -> list[Choice]:
        """The choices on offer, any that mean the same, and those that are always allowed."""
        allowed = [*turn.choices, Choice.CONCEDE, *[Choice.STALEMATE] * (not turn.is_lag)]
        if Choice.RERACK in turn.choices and turn.player == turn.breaker:
            allowed.append(Choice.RERACK_SAME)
        return allowed

    def judge_shot(self, turn: Turn, shot: Shot) -> Ruling:
        if turn.is_lag:
            return judge_lag(turn, shot, self)
        ruling = self.judge(turn, shot)
        if ruling.turn.is_won:
            return ruling
        is_idle = not ruling.is_rerack and self.is_idle(turn, shot, ruling)
        idle_turns = turn.idle_turns + 1 if is_idle else 0
        if idle_turns >= 2 * _IDLE_TURNS * self.sides:
            return replace(self.stalemate(ruling.turn), offence=ruling.offence)
        if idle_turns == _IDLE_TURNS * self.sides:
            ruling = ruling.adding(Finding(Reason.STALEMATE_NEAR))
        if idle_turns == ruling.turn.idle_turns:
            return ruling
        return replace(ruling, turn=replace(ruling.turn, idle_turns=idle_turns))

    def is_idle(self, turn: Turn, shot: Shot, ruling: Ruling) -> bool:
        """Whether the shooter made no try at winning, so far as the table shows."""
        if turn.is_break or shot.before.keys() - shot.after.keys() - {shot.cue_ball}:
            return False
        return bool(shot.call is Declaration.SAFETY or ruling.offence) or is_a_nudge(shot)

    def answer(
        self, table: TableSpec, turn: Turn, choice: Choice, balls: Mapping[Ball, Point]
    ) -> Ruling:
        turn = replace(turn, choices=())
        match choice:
            case Choice.PASS:
                return Ruling(turn.passed(), (Finding(Reason.PASSED, side=turn.player),))
            case Choice.RERACK | Choice.RERACK_SAME:
                breaker = turn.player if choice is Choice.RERACK else turn.breaker
                turn = self.racked_again(turn, breaker)
                return Ruling(turn, (Finding(Reason.RACKED_AGAIN),), is_rerack=True)
            case Choice.STALEMATE:
                return self.stalemate(turn)
            case Choice.CONCEDE:
                won = turn.won_by(self.nearest_rival(turn, balls))
                in_hand = None if turn.is_lag else turn.ball_in_hand  # a lag has its own area
                won = replace(won, is_lag=False, ball_in_hand=in_hand, is_conceded=True)
                return Ruling(won, (Finding(Reason.CONCEDED, side=turn.player),))
        return Ruling(replace(turn, may_push_out=False))

    def nearest_rival(self, turn: Turn, balls: Collection[Ball]) -> int:
        """The side that wins if the one at the table concedes."""
        return turn.next_side

    def stalemate(self, turn: Turn) -> Ruling:
        again = self.racked_again(turn, turn.breaker)
        return Ruling(again, (Finding(Reason.STALEMATE),), is_rerack=True)


def is_a_nudge(shot: Shot) -> bool:
    """Whether every object ball is still on the table, and near where it was."""
    reach = _NUDGE * shot.table.balls.diameter
    return all(
        ball in shot.after and math.dist(start, shot.after[ball]) < reach
        for ball, start in shot.before.items()
        if ball is not shot.cue_ball
    )


def what_was_sunk(shot: Shot) -> Finding:
    return Finding(Reason.SUNK, tuple(shot.sunk)) if shot.sunk else Finding(Reason.NOTHING_SUNK)

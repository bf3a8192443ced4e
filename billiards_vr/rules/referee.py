"""The referee of a match: one game's rules, and those that both games share. It keeps no state."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_DIAMETER
from billiards_vr.model.moves import Choice, Declaration
from billiards_vr.model.placing import is_in_the_kitchen
from billiards_vr.model.space import Point
from billiards_vr.model.turns import NAMELESS, InHand, Names, Turn
from billiards_vr.rules import eight_ball, nine_ball
from billiards_vr.rules.ruling import Ruling, passed
from billiards_vr.rules.shot import Shot
from billiards_vr.storage.scenes.scene import RuleSet

_IDLE_TURNS = 6  # three each bring a warning, and three more each a stalemate
_NUDGE = 2 * BALL_DIAMETER  # a shot that moves no ball farther than this was no try at a pot


class _Game(Protocol):
    """A module of one game's own rules."""

    def targets(self, turn: Turn, balls: Collection[Ball]) -> list[Ball]: ...

    def judge(self, turn: Turn, shot: Shot, names: Names) -> Ruling: ...


_GAMES: Mapping[RuleSet, _Game] = {RuleSet.EIGHT_BALL: eight_ball, RuleSet.NINE_BALL: nine_ball}


@dataclass(frozen=True)
class Referee:
    rules: RuleSet
    names: Names = NAMELESS
    race: int = 1

    def targets(self, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        """The balls that may be hit first."""
        return _GAMES[self.rules].targets(turn, balls)

    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        ruling = _GAMES[self.rules].judge(turn, shot, self.names)
        if ruling.turn.is_won:
            return ruling
        idle_turns = turn.idle_turns + 1 if _is_idle(turn, shot, ruling) else 0
        if idle_turns >= 2 * _IDLE_TURNS:
            return replace(_stalemate(turn), foul=ruling.foul)
        if idle_turns == _IDLE_TURNS:
            ruling = replace(ruling, news=f"{ruling.news} A stalemate in three more turns each.")
        after = self._offering_to_spot(replace(ruling.turn, idle_turns=idle_turns), shot.after)
        return replace(ruling, turn=after)

    def allowed_choices(self, turn: Turn) -> tuple[Choice, ...]:
        """Those on offer, those that come to the same, and a stalemate, at any time."""
        allowed = [*turn.choices, Choice.STALEMATE]
        if Choice.RERACK in turn.choices and turn.player == turn.breaker:
            allowed.append(Choice.RERACK_SAME)
        if turn.ball_in_hand:
            allowed.append(Choice.BALL_IN_HAND)
        return tuple(allowed)

    def answer(self, turn: Turn, choice: Choice, balls: Mapping[Ball, Point]) -> Ruling:
        """`choice` must be an allowed one."""
        turn = replace(turn, choices=())
        match choice:
            case Choice.PLAY_ON:
                return Ruling(turn)
            case Choice.PASS:
                return Ruling(passed(turn), f"{self._name(turn)} passes.")
            case Choice.BALL_IN_HAND if turn.ball_in_hand is InHand.ANYWHERE:
                return Ruling(turn, "Ball in hand.")
            case Choice.BALL_IN_HAND | Choice.SPOT_EIGHT:
                if choice is Choice.BALL_IN_HAND:
                    turn = replace(turn, ball_in_hand=InHand.KITCHEN)
                news = "Ball in hand in the kitchen." if turn.ball_in_hand else "The 8 is spotted."
                return Ruling(self._offering_to_spot(turn, balls), news)
            case Choice.SPOT_BALL:
                ball = max(self.targets(turn, balls), key=lambda b: balls[b][0], default=None)
                return Ruling(turn, f"The {ball} is spotted." if ball else "", spotted=ball)
            case Choice.RERACK | Choice.RERACK_SAME:
                breaker = turn.player if choice is Choice.RERACK else turn.breaker
                news = "The balls are racked again."
                return Ruling(Turn.of_a_break(breaker, turn.racks), news, is_rerack=True)
            case Choice.STALEMATE:
                return _stalemate(turn)

    def has_won_the_match(self, turn: Turn) -> bool:
        return max(turn.racks) >= self.race

    def next_rack(self, turn: Turn) -> Turn:
        """Breaks alternate, from one match into the next."""
        racks = (0, 0) if self.has_won_the_match(turn) else turn.racks
        return Turn.of_a_break(3 - turn.breaker, racks)

    def prompt(self, turn: Turn, balls: Collection[Ball]) -> str:
        """Who is to do what, with no full stop."""
        name = self._name(turn)
        if turn.is_won:
            is_last = self.race > 1 and self.has_won_the_match(turn)
            return f"{name} wins the {'match' if is_last else 'rack'}"
        if turn.choices:
            return f"{name} to choose"
        if turn.is_break:
            return f"{name} to break"
        if self.rules is RuleSet.NINE_BALL or turn.group:
            targets = self.targets(turn, balls)
            if len(targets) == 1:
                return f"{name} is on {targets[0].phrase}"
        group = turn.group_of(turn.player)
        return f"{name} is on {group.value}" if group else f"{name} to shoot"

    def _name(self, turn: Turn) -> str:
        return self.names[turn.player - 1]

    def _offering_to_spot(self, turn: Turn, balls: Mapping[Ball, Point]) -> Turn:
        """If every target lies in the kitchen, the one nearest the string may be spotted."""
        if turn.ball_in_hand is not InHand.KITCHEN or turn.choices:
            return turn
        targets = self.targets(turn, balls)
        if targets and all(is_in_the_kitchen(balls[ball]) for ball in targets):
            return replace(turn, choices=(Choice.PLAY_ON, Choice.SPOT_BALL))
        return turn


def _is_idle(turn: Turn, shot: Shot, ruling: Ruling) -> bool:
    """Whether the shooter made no try at winning, so far as the table shows."""
    if turn.is_break or shot.before.keys() - shot.after.keys() - {Ball.CUE}:
        return False
    moved = (math.dist(shot.before[b], at) for b, at in shot.after.items() if b is not Ball.CUE)
    return shot.call is Declaration.SAFETY or bool(ruling.foul) or max(moved, default=0) < _NUDGE


def _stalemate(turn: Turn) -> Ruling:
    news = "A stalemate. The rack is played again."
    return Ruling(Turn.of_a_break(turn.breaker, turn.racks), news, is_rerack=True)

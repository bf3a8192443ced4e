"""Stands at the table for the referee: keeps the turn, watches each shot, and asks the rules."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from billiards_vr.match.verdict import Verdict
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import HEAD_STRING
from billiards_vr.model.events import Event, EventKind
from billiards_vr.model.moves import (
    Call,
    Choice,
    Choose,
    Declaration,
    Drop,
    Launch,
    Move,
    Pick,
    Place,
    Strike,
)
from billiards_vr.model.space import Point
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.referee import Referee
from billiards_vr.rules.ruling import Ruling
from billiards_vr.rules.shot import Shot
from billiards_vr.storage.players import told_apart
from billiards_vr.storage.scenes.scene import Scene

_ON_THE_STRING = 1e-6


@dataclass
class _Watch:
    before: Mapping[Ball, Point]
    call: Call | None
    events: list[Event] = field(default_factory=list)
    has_crossed: bool = False
    has_hit: bool = False


class Refereeing:
    def __init__(self, scene: Scene) -> None:
        self.referee = Referee(scene.rules, told_apart(scene.players), scene.race)
        turn = scene.opening_turn()
        self.ruling = Ruling(
            turn, "Ball in hand." if turn.ball_in_hand and not turn.is_break else ""
        )
        """The last one. Each is a new object."""
        self._is_foul_fresh = False
        self._watch: _Watch | None = None

    @property
    def turn(self) -> Turn:
        return self.ruling.turn

    @property
    def is_watching(self) -> bool:
        """Whether a shot has yet to be judged."""
        return self._watch is not None

    def prompt(self, balls: Collection[Ball]) -> str:
        return self.referee.prompt(self.turn, balls)

    def verdict(self, balls: Collection[Ball]) -> Verdict:
        turn, group = self.turn, self.turn.group
        return Verdict(
            foul=self.ruling.foul if self._is_foul_fresh else None,
            next=None if turn.is_won else turn.player,
            ball_in_hand=turn.ball_in_hand,
            groups=group and (group.value, group.other.value),
            winner=turn.player if turn.is_won else None,
            message=f"{self.ruling.news} {self.prompt(balls)}".strip(),
            choices=turn.choices,
            racks=turn.racks,
        )

    def objection(self, move: Move) -> str | None:
        """Why the rules forbid a move now."""
        turn = self.turn
        if self._watch:
            return "the balls are still moving"
        if turn.is_won:
            return "the rack is over; wait for the next"
        match move:
            case Drop():
                return f"no ball may be dropped in {self.referee.rules}"
            case Pick(ball) if ball is not Ball.CUE:
                return f"in {self.referee.rules}, only a ball in hand may be picked up"
            case Pick() | Place() if not turn.ball_in_hand:
                return "the cue ball may be moved only with ball in hand"
            case Place(at) if turn.ball_in_hand is InHand.KITCHEN:
                is_behind = at[0] <= HEAD_STRING + _ON_THE_STRING
                return None if is_behind else "the cue ball must be behind the head string"
            case Strike(call=Declaration.PUSH_OUT) | Launch(call=Declaration.PUSH_OUT):
                why = "a push out is only for the shot after a clean break in nine-ball"
                return None if turn.may_push_out else why
            case Choose(choice) if choice not in self.referee.allowed_choices(turn):
                offer = " or ".join(turn.choices)
                return f"{choice} is not on offer; " + (f"choose {offer}" if offer else "play on")
        return None

    def forget_the_foul(self) -> None:
        self._is_foul_fresh = False

    def begin_shot(self, balls: Mapping[Ball, Point], call: Call | None) -> None:
        self._watch = _Watch(balls, call)

    def watch(self, events: list[Event], cue_x: float | None) -> None:
        """Call it after each substep of a shot, with that substep's events."""
        if not (watch := self._watch):
            return
        if not watch.has_hit and cue_x is not None:
            watch.has_crossed |= cue_x > HEAD_STRING + _ON_THE_STRING
            watch.has_hit = any(event.kind is EventKind.BALL for event in events)
        watch.events += events

    def judge(self, balls: Mapping[Ball, Point]) -> Ruling:
        watch, self._watch = self._watch, None
        assert watch is not None
        shot = Shot(watch.before, balls, watch.events, watch.call, watch.has_crossed)
        self.ruling, self._is_foul_fresh = self.referee.judge(self.turn, shot), True
        return self.ruling

    def answer(self, choice: Choice, balls: Mapping[Ball, Point]) -> Ruling:
        self.ruling = self.referee.answer(self.turn, choice, balls)
        return self.ruling

    def next_rack(self) -> None:
        self.ruling = Ruling(self.referee.next_rack(self.turn))

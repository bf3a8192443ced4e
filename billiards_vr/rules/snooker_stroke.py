"""One stroke at snooker: what it was played at, what it scores, and its highest foul."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Nomination, Pot
from billiards_vr.model.rulings import Foul, Offence
from billiards_vr.model.turns import Turn
from billiards_vr.rules.cue_ball_view import CueBallView
from billiards_vr.rules.fouls import bad_stroke
from billiards_vr.rules.shot import Shot
from billiards_vr.rules.snooker_balls import (
    BLACK,
    COLOURS,
    balls_on,
    colours_in,
    could_be_on,
    reds_in,
    value_of,
)

_LEAST_PENALTY = 4


class Penalty(NamedTuple):
    points: int
    offence: Offence


class SnookerStroke:
    def __init__(self, turn: Turn, shot: Shot) -> None:
        self._turn, self._shot = turn, shot
        self.on = balls_on(shot.table, turn, shot.before)
        """The balls on. After a red, that is just the nominated colour, or none."""
        self.free_ball: Ball | None = None
        if turn.is_on_a_colour:
            self.on = [colour] if (colour := self._nominated()) else []
        elif turn.has_a_free_shot and (chosen := self._nominated()) not in self.on:
            self.free_ball = chosen
        self.value = value_of(self.on[0] if self.on else BLACK)
        """The value of the ball on. A foul before a colour is nominated costs the most."""
        self.potted = [ball for ball in shot.sunk if ball is not shot.cue_ball]

    @property
    def has_hit_the_ball_on(self) -> bool:
        return self._wrong_contact is None

    @property
    def points(self) -> int:
        """The score, if there is no foul. A free ball and the colour on score once between them."""
        return len(self.potted) if reds_in(self.on) else self.value * bool(self.potted)

    @cached_property
    def penalty(self) -> Penalty | None:
        """The costliest foul. Of two that cost the same, it is the more obvious."""
        costs = (
            Penalty(max(_LEAST_PENALTY, self.value, self._worth(offence)), offence)
            for offence in self._offences()
        )
        return max(costs, key=lambda penalty: penalty.points, default=None)

    @property
    def returning(self) -> list[Ball]:
        """The colours that go back. One stays down only if it is fairly potted in its turn."""
        shot, is_in_order = self._shot, not (self.penalty or self._turn.is_on_a_colour)
        down = (ball for ball in COLOURS if ball in shot.before and ball not in shot.after)
        return [ball for ball in down if not (is_in_order and ball in self.on)]

    def _nominated(self) -> Ball | None:
        """The ball named. If none was, or it was only inferred from the aim, the one hit first."""
        shot, call = self._shot, self._shot.call
        named, is_binding = [], False
        if isinstance(call, Nomination | Pot):
            named, is_binding = [call.ball], not call.is_inferred or call.ball in shot.first_hit
        if self._turn.is_on_a_colour:
            plain = [*shot.first_hit, *shot.touching]
        else:  # a ball on that is touching has been hit already
            plain = [*(ball for ball in shot.touching if ball in self.on), *shot.first_hit]
        allowed = could_be_on(shot.table, self._turn, shot.before)
        in_order = (*named, *plain) if is_binding else (*plain, *named)
        return next((ball for ball in in_order if ball in allowed), None)

    @cached_property
    def _wrong_contact(self) -> Offence | None:
        shot, free_ball = self._shot, self.free_ball
        wanted = [free_ball] if free_ball else self.on
        if any(ball in wanted for ball in shot.touching):
            return None
        if not shot.first_hit:
            return Offence(Foul.NO_CONTACT)
        allowed = [*wanted, *self.on] if any(b in wanted for b in shot.first_hit) else []
        wrong = [ball for ball in shot.first_hit if ball not in allowed]
        return Offence(Foul.WRONG_BALL, max(wrong, key=value_of)) if wrong else None

    def _offences(self) -> Iterator[Offence]:
        shot = self._shot
        if shot.cue_ball in shot.sunk:
            yield Offence(Foul.SCRATCH)
        yield from (Offence(Foul.OFF_TABLE, ball) for ball in shot.off_the_table)
        yield from (Offence(Foul.PUSH, ball) for ball in shot.pushed)
        yield from filter(None, (bad_stroke(shot.events), self._wrong_contact))
        for ball in self.potted:
            if ball not in self.on and ball is not self.free_ball:
                yield Offence(Foul.WRONG_POT, ball)
        if jumped := shot.jumped:
            yield Offence(Foul.JUMP, jumped)
        if self._is_behind_the_free_ball:
            yield Offence(Foul.BEHIND_THE_FREE_BALL, self.free_ball)

    def _worth(self, offence: Offence) -> int:
        """The value of the ball concerned, where that counts. A free ball's is the ball on's."""
        if offence.foul is Foul.JUMP or not offence.ball or offence.ball is self.free_ball:
            return 0
        return value_of(offence.ball)

    @property
    def _is_behind_the_free_ball(self) -> bool:
        """It is allowed when only the pink and the black are left."""
        shot, free_ball = self._shot, self.free_ball
        if not free_ball or shot.sunk or shot.off_the_table:
            return False
        if not reds_in(shot.after) and len(colours_in(shot.after)) <= 2:
            return False
        view = CueBallView(shot.table, shot.after[shot.cue_ball], shot.after, self.on)
        return view.is_snookered_by(free_ball)

"""Three-cushion billiards, by the UMB's rules."""

import random
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.caroms import carom_of
from billiards_vr.model.equipment import CAROM
from billiards_vr.model.markings import CENTRE_SPOT
from billiards_vr.model.moves import Choice
from billiards_vr.model.placing import frozen_balls, is_clear
from billiards_vr.model.rulings import Finding, Foul, Offence, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import Places, Turn
from billiards_vr.rules.fouls import always_a_foul
from billiards_vr.rules.racks import carom_opening
from billiards_vr.rules.refereed import Refereed
from billiards_vr.rules.shot import Shot

_RED = Ball("red")


class ThreeCushion(Refereed):
    name, title = "three-cushion", "Three-cushion"
    summary = "Both balls, by three cushions"
    goal = "Hit both other balls with yours, and three cushions before the second, for a point."
    table, game_ball, rack_word, usual_points = CAROM, None, "game", 15
    turn_fields = ("points",)
    variations = (*Refereed.variations, "play_to")
    offers = (Choice.PLAY_ON, Choice.SPOT_FROZEN)
    breaks_from = after_a_scratch = None

    def cue_ball(self, table: TableSpec, turn: Turn) -> Ball:
        return table.balls.cue_balls[turn.player - 1]

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        return carom_opening(table, table.balls.cue_balls[0])

    def opening_position(
        self, table: TableSpec, turn: Turn, rng: random.Random
    ) -> dict[Ball, Point]:
        return carom_opening(table, self.cue_ball(table, turn))

    def why_unplayable(self, turn: Turn, balls: Collection[Ball]) -> str | None:
        absent = [ball for ball in self.table.balls if ball not in balls]
        return f"needs all three balls, and {absent[0].phrase} is missing" if absent else None

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        barred = table.balls.cue_balls if turn.is_break else (self.cue_ball(table, turn),)
        return [ball for ball in table.balls if ball in balls and ball not in barred]

    def allowed_choices(self, turn: Turn) -> list[Choice]:
        return [*turn.choices, Choice.CONCEDE]

    def is_idle(self, turn: Turn, shot: Shot, ruling: Ruling) -> bool:
        return False

    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        ruling = _scored(turn, shot)
        if turn.player == turn.breaker:
            ruling = self._after_the_starter(turn, ruling)
        else:
            ruling = self._after_the_follower(turn, ruling)
        return ruling if ruling.is_rerack else self._tidying_the_table(ruling, shot)

    def answer(
        self, table: TableSpec, turn: Turn, choice: Choice, balls: Mapping[Ball, Point]
    ) -> Ruling:
        if choice is not Choice.SPOT_FROZEN:
            return super().answer(table, turn, choice, balls)
        cue_ball = self.cue_ball(table, turn)
        lifted = (cue_ball, *frozen_balls(table, cue_ball, balls))
        left = {ball: place for ball, place in balls.items() if ball not in lifted}
        placed = self._spots(table, turn, lifted, left)
        return Ruling(replace(turn, choices=()), (Finding(Reason.SPOTTED, lifted),), placed=placed)

    def _after_the_starter(self, before: Turn, ruling: Ruling) -> Ruling:
        """Whoever began cannot win until the other side has had as many innings."""
        if self._is_a_shoot_out(before):
            is_done = ruling.turn.player != before.player
        else:
            is_done = ruling.turn.points[before.player - 1] >= self.points_to_win
        return _from_the_opening(before, ruling, Reason.LAST_INNING) if is_done else ruling

    def _after_the_follower(self, before: Turn, ruling: Ruling) -> Ruling:
        turn, side, starter = ruling.turn, before.player, before.next_side
        own, other = turn.points[side - 1], turn.points[starter - 1]
        has_missed = turn.player != side
        if max(own, other) < self.points_to_win:
            return ruling
        if own > other:
            reaches = Finding(Reason.REACHES_THE_TARGET, side=side, number=own)
            return replace(ruling.adding(reaches), turn=turn.won_by(side))
        if own < other and has_missed:
            stays_ahead = Finding(Reason.AHEAD_AT_THE_END, side=starter)
            return replace(ruling.adding(stays_ahead), turn=turn.won_by(starter))
        if own == other and (has_missed or not self._is_a_shoot_out(before)):
            return _from_the_opening(before, ruling, Reason.SHOOT_OUT)
        return ruling

    def _is_a_shoot_out(self, turn: Turn) -> bool:
        """After a tie, each side has one inning, which goes on until it misses."""
        return min(turn.points) >= self.points_to_win

    def _tidying_the_table(self, ruling: Ruling, shot: Shot) -> Ruling:
        """Spots a ball that left the table, and offers to spot those that are frozen."""
        table, turn, balls = shot.table, ruling.turn, shot.after
        if lost := tuple(ball for ball in table.balls if ball not in balls):
            placed = self._spots(table, turn, lost, balls)
            ruling = replace(ruling.adding(Finding(Reason.SPOTTED, lost)), placed=placed)
            balls = {**balls, **dict(placed)}
        if turn.is_won or not frozen_balls(table, self.cue_ball(table, turn), balls):
            return ruling
        return replace(ruling, turn=replace(turn, choices=(Choice.PLAY_ON, Choice.SPOT_FROZEN)))

    def _spots(
        self, table: TableSpec, turn: Turn, balls: Sequence[Ball], others: Mapping[Ball, Point]
    ) -> Places:
        """A ball whose spot is taken goes on the spot of the ball that has taken it."""
        own = dict.fromkeys(table.balls, CENTRE_SPOT)
        own |= {_RED: table.foot_spot, self.cue_ball(table, turn): table.head_spot}
        laid = dict(others)
        for ball in balls:
            blockers = [b for b, at in laid.items() if not is_clear(table, own[ball], {b: at})]
            spots = (own[each] for each in (*blockers, ball, *own))
            laid[ball] = next(spot for spot in spots if is_clear(table, spot, laid))
        return tuple((ball, laid[ball]) for ball in balls)


def _scored(turn: Turn, shot: Shot) -> Ruling:
    now = replace(turn, is_break=False)
    if offence := _offence(turn, shot):
        reason = Reason.INDIRECT_BREAK if offence.foul is Foul.BAD_BREAK else Reason.FOUL
        return Ruling(now.ending_the_inning(), (Finding(reason),), offence)
    if (carom := carom_of(shot.cue_ball, shot.events)).scores:
        return Ruling(now.scoring(1), (Finding(Reason.CAROM, number=carom.cushions),))
    reason = Reason.TOO_FEW_CUSHIONS if len(carom.balls) == 2 else Reason.NO_CAROM
    return Ruling(now.ending_the_inning(), (Finding(reason, carom.balls, number=carom.cushions),))


def _from_the_opening(before: Turn, ruling: Ruling, reason: Reason) -> Ruling:
    """The other side has an inning, whether or not this one has missed."""
    turn = ruling.turn.ending_the_inning() if ruling.turn.player == before.player else ruling.turn
    ruling = ruling.adding(Finding(reason, side=turn.player))
    return replace(ruling, turn=replace(turn, is_break=True), is_rerack=True)


def _offence(turn: Turn, shot: Shot) -> Offence | None:
    if offence := always_a_foul(shot.cue_ball, shot.events):
        return offence
    if pushed := shot.pushed:
        return Offence(Foul.PUSH, pushed[0])
    if shot.is_into_a_frozen_cushion:
        return Offence(Foul.FROZEN_CUSHION)
    return _bad_break(shot) if turn.is_break else None


def _bad_break(shot: Shot) -> Offence | None:
    """It must be played straight at the red."""
    if not shot.first_hit:
        return Offence(Foul.NO_CONTACT)
    if _RED not in shot.first_hit:
        return Offence(Foul.WRONG_BALL, shot.first_hit[0])
    return Offence(Foul.BAD_BREAK) if shot.is_cushion_first else None

"""Blackball, the British pub's game, by the WPA's rules."""

import random
from collections.abc import Collection, Mapping
from dataclasses import replace

from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.equipment import ENGLISH
from billiards_vr.model.events import EventKind
from billiards_vr.model.moves import Choice
from billiards_vr.model.rulings import Finding, Foul, Offence, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.cue_ball_view import CueBallView, has_an_escape
from billiards_vr.rules.fouls import always_a_foul, bad_contact
from billiards_vr.rules.racks import blackball_rack
from billiards_vr.rules.refereed import Refereed, what_was_sunk
from billiards_vr.rules.shot import Shot

_BLACK = Ball("black")
_OVER_THE_LINE = 2  # balls, on a break that pots none


class Blackball(Refereed):
    name, title = "blackball", "Blackball"
    summary = "Reds, yellows and the black"
    goal = "Pot all the reds or all the yellows, then the black. Nothing is called."
    table, game_ball, rack_word, has_a_lag = ENGLISH, _BLACK, "frame", True
    turn_fields = ("group", "has_a_free_shot")
    offers = (Choice.PLAY_ON, Choice.FROM_BAULK)
    breaks_from = after_a_scratch = InHand.BAULK

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        return blackball_rack(table, rng)

    def why_unplayable(self, turn: Turn, balls: Collection[Ball]) -> str | None:
        return None if _BLACK in balls else "needs the black on the table"

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        left = table.balls.object_balls_in(balls)
        return left if turn.is_break or turn.has_a_free_shot else _balls_on(turn, left)

    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        if _BLACK in shot.sunk and turn.is_break:
            again = Finding(Reason.SUNK_ON_THE_BREAK, (_BLACK,)), Finding(Reason.RACKED_AGAIN)
            return Ruling(self.racked_again(turn, turn.player), again, is_rerack=True)
        offence = self._offence(turn, shot)
        now = replace(turn, is_break=False, ball_in_hand=None, has_a_free_shot=False)
        findings: tuple[Finding, ...] = (what_was_sunk(shot),)
        if not offence and (own := _colour_claimed(turn, shot)):
            now = replace(now, group=own if now.player == 1 else own.other)
            findings += (Finding(Reason.TAKES_A_GROUP, side=now.player, group=own),)
        if _BLACK in shot.sunk:
            return _end_of_the_frame(now, shot, offence)
        if offence and not self._had_a_legal_shot(turn, shot):
            return self.stalemate(turn)
        if offence:
            return _foul(now, shot, offence)
        if turn.has_a_free_shot and not shot.sunk:
            return Ruling(now, (Finding(Reason.AFTER_THE_FREE_SHOT, side=now.player),))
        if turn.is_break and shot.sunk:
            findings += (Finding(Reason.OPEN_TABLE),)
        return Ruling(now if shot.sunk else now.passed(), findings)

    def answer(
        self, table: TableSpec, turn: Turn, choice: Choice, balls: Mapping[Ball, Point]
    ) -> Ruling:
        if choice is not Choice.FROM_BAULK:
            return super().answer(table, turn, choice, balls)
        in_hand = replace(turn, choices=(), ball_in_hand=InHand.BAULK)
        return Ruling(in_hand, (Finding(Reason.BALL_IN_BAULK),))

    def _offence(self, turn: Turn, shot: Shot) -> Offence | None:
        targets = self.targets(shot.table, turn, shot.before)
        if offence := always_a_foul(shot.cue_ball, shot.events):
            return offence
        if pushed := shot.pushed:
            return Offence(Foul.PUSH, pushed[0])
        if jumped := shot.jumped:
            return Offence(Foul.JUMP, jumped)
        is_touching = any(ball in targets for ball in shot.touching)
        if not is_touching and (offence := bad_contact(shot, turn, targets)):
            return offence
        if turn.is_break:
            return None if shot.sunk or _is_a_firm_break(shot) else Offence(Foul.BAD_BREAK)
        if shot.sunk:
            is_own = any(ball in targets for ball in shot.sunk)
            others = [ball for ball in shot.sunk if ball is not _BLACK]
            return Offence(Foul.WRONG_POT, others[0]) if others and not is_own else None
        if shot.railed or (is_touching and any(e.kind is EventKind.CUSHION for e in shot.events)):
            return None
        return None if _was_totally_snookered(shot, targets) else Offence(Foul.NO_RAIL)

    def _had_a_legal_shot(self, turn: Turn, shot: Shot) -> bool:
        """Whether a ball on could have been hit at all. If not, a foul is a stalemate."""
        targets = self.targets(shot.table, turn, shot.before)
        if turn.ball_in_hand or any(ball in targets for ball in shot.first_hit):
            return True
        return not _was_totally_snookered(shot, targets) or has_an_escape(
            shot.table, tuple(shot.before.items()), tuple(targets)
        )


def _was_totally_snookered(shot: Shot, targets: Collection[Ball]) -> bool:
    start = shot.before[shot.cue_ball]
    return CueBallView(shot.table, start, shot.before, targets).is_totally_snookered


def _balls_on(turn: Turn, balls: Collection[Ball]) -> list[Ball]:
    group = turn.group_of(turn.player)
    own = [ball for ball in balls if ball.group and group in (None, ball.group)]
    return own or [ball for ball in balls if ball is _BLACK]


def _colour_claimed(turn: Turn, shot: Shot) -> Group | None:
    """On an open table, potting just one colour claims it, but not on a break or a free shot."""
    if turn.group or turn.is_break or turn.has_a_free_shot:
        return None
    colours = {ball.group for ball in shot.sunk if ball.group}
    return colours.pop() if len(colours) == 1 else None


def _is_a_firm_break(shot: Shot) -> bool:
    past_the_centre = {ball for ball, (x, _) in shot.places_reached if x < 0}
    return len(past_the_centre - {shot.cue_ball}) >= _OVER_THE_LINE


def _foul(turn: Turn, shot: Shot, offence: Offence) -> Ruling:
    turn = replace(turn.passed(), has_a_free_shot=True)
    foul = Finding(Reason.SOFT_BREAK if offence.foul is Foul.BAD_BREAK else Reason.FOUL)
    findings = [foul, Finding(Reason.FREE_SHOT, side=turn.player)]
    if shot.cue_ball in shot.after:
        turn = replace(turn, choices=(Choice.PLAY_ON, Choice.FROM_BAULK))
    else:
        turn = replace(turn, ball_in_hand=InHand.BAULK)
        findings.append(Finding(Reason.BALL_IN_BAULK))
    lost, own = set(shot.off_the_table) - {shot.cue_ball}, turn.group_of(turn.player)
    spotted = tuple(sorted(lost, key=lambda b: (b is not _BLACK, b.group is not own, b)))
    if spotted:
        findings.append(Finding(Reason.SPOTTED, spotted))
    return Ruling(turn, tuple(findings), offence, spotted)


def _end_of_the_frame(turn: Turn, shot: Shot, offence: Offence | None) -> Ruling:
    """The black may drop in the same shot as the shooter's last ball."""
    if not offence and not _balls_on(turn, shot.after):
        return Ruling(turn.won_by(turn.player), (what_was_sunk(shot),))
    reason = Reason.SUNK_ON_A_FOUL if offence else Reason.SUNK_TOO_EARLY
    return Ruling(turn.won_by(turn.next_side), (Finding(reason, (_BLACK,)),), offence)

"""Straight pool, or 14.1, by the WPA's rules."""

import random
from collections.abc import Collection, Mapping
from dataclasses import replace

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball
from billiards_vr.model.markings import CENTRE_SPOT
from billiards_vr.model.moves import Choice, Declaration
from billiards_vr.model.placing import is_clear
from billiards_vr.model.polygons import Polygon
from billiards_vr.model.rulings import Finding, Foul, Offence, Reason, Ruling
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand, Turn, added, with_count
from billiards_vr.rules.fouls import offence_in
from billiards_vr.rules.pool import RefereedPool, why_no_pot_counts
from billiards_vr.rules.protocol import Calls
from billiards_vr.rules.racks import TRIANGLE, racked
from billiards_vr.rules.refereed import is_a_nudge, what_was_sunk
from billiards_vr.rules.shot import Shot

_FOUL, _BREAKING_FOUL, _THIRD_FOUL = 1, 2, 15  # points
_RAILS_ON_THE_BREAK = 2  # object balls
_WOOD = 0.01  # m; the triangle's outline is drawn round its outside


class StraightPool(RefereedPool):
    name, title = "straight-pool", "Straight pool"
    summary = "Any ball, called, for a point"
    goal = "Call any ball and pocket, for a point. With one left, fourteen are racked again."
    turn_fields, game_ball, rack_word, usual_points = ("points",), None, "game", 100
    variations = (*RefereedPool.variations, "play_to")
    takes_points_away = True
    offers = (Choice.PLAY_ON, Choice.SPOT_BALL, Choice.RERACK_SAME)
    after_a_scratch = InHand.KITCHEN

    def rack(self, table: TableSpec, rng: random.Random) -> dict[Ball, Point]:
        balls = table.balls.object_balls
        return racked(table, rng.sample(balls, len(balls)), TRIANGLE, rng)

    def racked_again(self, turn: Turn, breaker: int) -> Turn:
        """The score stands."""
        return replace(
            super().racked_again(turn, breaker),
            breaker=turn.breaker,
            points=turn.points,
            fouls=turn.fouls,
            best_runs=turn.best_runs,
            innings=turn.innings,
        )

    def why_unplayable(self, turn: Turn, balls: Collection[Ball]) -> str | None:
        if max(turn.points) >= self.points_to_win:
            return f"is already won, at {self.points_to_win} points; options.play_to changes that"
        return None if any(ball.number for ball in balls) else "needs a ball to call"

    def targets(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> list[Ball]:
        return table.balls.object_balls_in(balls)

    def calls(self, table: TableSpec, turn: Turn, balls: Collection[Ball]) -> Calls:
        if turn.is_won or turn.is_lag:
            return Calls()
        return Calls(table.balls.object_balls_in(balls), Declaration.SAFETY)

    def is_idle(self, turn: Turn, shot: Shot, ruling: Ruling) -> bool:
        return not turn.is_break and is_a_nudge(shot)

    def answer(
        self, table: TableSpec, turn: Turn, choice: Choice, balls: Mapping[Ball, Point]
    ) -> Ruling:
        if choice is not Choice.RERACK_SAME:
            return super().answer(table, turn, choice, balls)
        # After a third foul, the side that must break is not the one that began the game.
        again = self.racked_again(turn, turn.next_side)
        return Ruling(again, (Finding(Reason.RACKED_AGAIN),), is_rerack=True)

    def judge(self, turn: Turn, shot: Shot) -> Ruling:
        now = replace(turn, is_break=False, ball_in_hand=None)
        targets = shot.table.balls.object_balls_in(shot.before)
        offence = offence_in(shot, replace(turn, is_break=False), targets)
        gone = tuple(ball for ball in targets if ball not in shot.after)
        if turn.is_break and not shot.called_pots and not _is_a_fair_break(shot):
            return _spotting(_breaking_foul(now, shot), gone)
        if offence:
            return _spotting(self._foul(now, shot, offence), gone)
        now = replace(now, fouls=with_count(now.fouls, now.player, 0))
        if shot.called_pots:
            return self._scoring(now, shot, len(gone))
        return _spotting(_no_score(now, shot), gone)

    def _scoring(self, turn: Turn, shot: Shot, points: int) -> Ruling:
        side, turn = turn.player, turn.scoring(points)
        ruling = Ruling(
            turn, (what_was_sunk(shot), Finding(Reason.SCORES, side=side, number=points))
        )
        if turn.points[side - 1] >= self.points_to_win:
            reaches = Finding(Reason.REACHES_THE_TARGET, side=side, number=self.points_to_win)
            return replace(ruling.adding(reaches), turn=turn.won_by(side))
        return ruling if len(shot.after.keys() - {shot.cue_ball}) > 1 else _racking(ruling, shot)

    def _foul(self, turn: Turn, shot: Shot, offence: Offence) -> Ruling:
        side, in_a_row = turn.player, turn.fouls[turn.player - 1] + 1
        is_third = in_a_row == 3
        cost = _FOUL + _THIRD_FOUL * is_third
        turn = replace(
            turn.ending_the_inning(),
            points=added(turn.points, side, -cost),
            fouls=with_count(turn.fouls, side, 0 if is_third else in_a_row),
        )
        loses = Finding(Reason.LOSES_POINTS, side=side, number=cost)
        if is_third:
            findings = Finding(Reason.FOUL), Finding(Reason.THIRD_FOUL), loses
            again = Ruling(self.racked_again(turn, side), findings, offence, is_rerack=True)
            return again.adding(Finding(Reason.RACKED_AGAIN))
        ruling = Ruling(turn, (Finding(Reason.FOUL), loses), offence)
        if in_a_row == 2:
            ruling = ruling.adding(Finding(Reason.SECOND_FOUL, side=side))
        stays = shot.cue_ball in shot.after and offence.foul is not Foul.KITCHEN
        return ruling if stays else _in_the_kitchen(ruling)


def is_in_the_rack(table: TableSpec, place: Point) -> bool:
    """Whether a ball there overlaps the triangle's outline."""
    return polygons.distance(_rack_centres(table), place) < table.balls.diameter + _WOOD


def _rack_centres(table: TableSpec) -> Polygon:
    (x, y), side = table.foot_spot, 4 * table.balls.diameter
    back = x + side * 3**0.5 / 2
    return (x, y), (back, y - side / 2), (back, y + side / 2)


def _is_a_fair_break(shot: Shot) -> bool:
    """A ball that drops has reached a rail."""
    railed = shot.railed.union(shot.sunk) if shot.first_hit else set()
    return shot.cue_ball in railed and len(railed) > _RAILS_ON_THE_BREAK


def _no_score(turn: Turn, shot: Shot) -> Ruling:
    ruling = Ruling(turn.ending_the_inning(), (what_was_sunk(shot),))
    if shot.call is Declaration.SAFETY:
        return ruling.adding(Finding(Reason.SAFETY))
    return ruling.adding(why_no_pot_counts(shot)) if shot.sunk else ruling


def _breaking_foul(turn: Turn, shot: Shot) -> Ruling:
    """A breaking foul replaces any other in the shot, and does not count toward three in a row."""
    loses = Finding(Reason.LOSES_POINTS, side=turn.player, number=_BREAKING_FOUL)
    turn = replace(
        turn.ending_the_inning(),
        points=added(turn.points, turn.player, -_BREAKING_FOUL),
        choices=(Choice.PLAY_ON, Choice.RERACK_SAME),
    )
    ruling = Ruling(turn, (Finding(Reason.BREAKING_FOUL), loses), Offence(Foul.BAD_BREAK))
    return ruling if shot.cue_ball in shot.after else _in_the_kitchen(ruling)


def _in_the_kitchen(ruling: Ruling) -> Ruling:
    turn = replace(ruling.turn, ball_in_hand=InHand.KITCHEN)
    return replace(ruling.adding(Finding(Reason.BALL_IN_THE_KITCHEN)), turn=turn)


def _spotting(ruling: Ruling, balls: tuple[Ball, ...]) -> Ruling:
    if not balls or ruling.is_rerack:
        return ruling
    return replace(ruling.adding(Finding(Reason.SPOTTED, balls)), spotted=balls)


def _racking(ruling: Ruling, shot: Shot) -> Ruling:
    """Rack fourteen balls with the apex empty, and move any ball that is in their way."""
    table, turn, cue_ball, after = shot.table, ruling.turn, shot.cue_ball, shot.after
    last = next(iter(table.balls.object_balls_in(after)), None)
    is_cue_ball_in = is_in_the_rack(table, after[cue_ball])
    is_last_in = last is not None and is_in_the_rack(table, after[last])
    # Seeded by the score, so that a saved game, and a prediction, get the same rack.
    rng = random.Random(repr((turn.points, turn.innings)))
    down = [ball for ball in table.balls.object_balls if ball is not last]
    order = [*([last] if last else []), *rng.sample(down, len(down))]
    places = racked(table, order, TRIANGLE, rng)

    def out_of_the_way(ball: Ball, other: Ball) -> Ruling:
        is_free = is_clear(table, table.head_spot, {other: after[other]})
        places[ball] = table.head_spot if is_free else CENTRE_SPOT
        return ruling.adding(Finding(Reason.OUT_OF_THE_RACK, (ball,)))

    if last is None or (is_last_in and is_cue_ball_in):
        ruling = ruling.adding(Finding(Reason.FIFTEEN_RACKED))
        ruling = _in_the_kitchen(ruling) if is_cue_ball_in else ruling
        return replace(ruling, placed=tuple(places.items()))
    del places[last]
    ruling = ruling.adding(Finding(Reason.FOURTEEN_RACKED))
    if is_last_in:
        ruling = out_of_the_way(last, cue_ball)
    elif is_cue_ball_in and table.is_in_the_kitchen(after[last]):
        ruling = out_of_the_way(cue_ball, last)
    elif is_cue_ball_in:
        ruling = _in_the_kitchen(ruling)
    return replace(ruling, placed=tuple(places.items()))

"""How a match stands, in the figures that its game's players keep.

The board by the fireplace, the desktop's strip and a headset's news all show these.
"""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball
from billiards_vr.model.turns import Turn
from billiards_vr.rules.cutthroat import Cutthroat, owner_of
from billiards_vr.rules.snooker import Snooker
from billiards_vr.rules.snooker_balls import (
    balls_on,
    colours_in,
    points_remaining,
    reds_in,
    value_of,
)
from billiards_vr.rules.straight_pool import StraightPool
from billiards_vr.rules.three_cushion import ThreeCushion
from billiards_vr.ui.rulings import balls_as_judged, own_balls
from billiards_vr.ui.vocabulary import counted, listed, signed

BETWEEN_NOTES = " \u00b7 "

_LEAST_PENALTY = 4
_FOULS = ("", "On one foul", "On two fouls")


class SideScore(NamedTuple):
    notes: tuple[str, ...] = ()
    balls: tuple[Ball | None, ...] = ()
    """Those that are the side's own, with None for each that is down."""
    points: int | None = None
    """In a game that is played for them."""
    is_out: bool = False


class MatchScore(NamedTuple):
    sides: tuple[SideScore, ...]
    shared: tuple[Ball, ...] | None = None
    """The balls that are left, in a game where they are nobody's. One red stands for all."""
    reds: int = 0
    """How many reds are left."""
    on: tuple[Ball, ...] = ()
    """Of those that are shown, the ones that the shooter must hit first."""
    notes: tuple[str, ...] = ()
    """About the whole game."""


def score_of(match: MatchState) -> MatchScore:
    """Of a game with a referee."""
    if isinstance(match.rules, Snooker):
        return _snooker(match)
    if isinstance(match.rules, StraightPool):
        return _straight_pool(match)
    if isinstance(match.rules, ThreeCushion):
        return _three_cushion(match)
    return _cutthroat(match) if isinstance(match.rules, Cutthroat) else _by_the_rack(match)


def score_in_words(match: MatchState) -> str:
    """For a player who has no strip. It is empty unless the game is played for points."""
    if not match.rules.is_for_points or match.turn.is_lag:
        return ""
    score = score_of(match)
    needs = (
        f"{name} {note.lower()}."
        for name, side in zip(match.scene.names, score.sides, strict=True)
        for note in side.notes
        if note.startswith("Needs")
    )
    way = ", with " if isinstance(match.rules, Snooker) else ", "
    left = "".join(way + note.lower() for note in score.notes[:1])
    return " ".join((f"{_standing(match.scene.names, match.turn.points)}{left}.", *needs))


def _standing(names: Sequence[str], points: Sequence[int]) -> str:
    most, least = max(points), min(points)
    if most == least:
        return f"Level at {signed(most)}"
    if least < 0:
        return listed(
            [f"{name} has {signed(own)}" for name, own in zip(names, points, strict=True)]
        )
    return f"{names[points.index(most)]} leads by {most} to {least}"


def _snookers_needed(match: MatchState, side: int) -> int:
    """How many fouls the other side must make for this one to be able to draw level."""
    turn, balls = match.turn, balls_as_judged(match)
    if side != turn.player:
        turn = replace(turn, is_on_a_colour=False, has_a_free_shot=False)
    short = max(turn.points) - turn.points[side - 1] - points_remaining(turn, balls)
    least = min(map(value_of, (*reds_in(balls), *colours_in(balls))), default=0)
    return max(0, math.ceil(short / max(_LEAST_PENALTY, least)))


def _average(turn: Turn, side: int) -> float:
    """Points an inning. One that is under way counts once it has scored."""
    return turn.points[side - 1] / max(1, _innings_played(turn, side))


def _innings_played(turn: Turn, side: int) -> int:
    return turn.innings[side - 1] + (side == turn.player and turn.run > 0)


def _by_the_rack(match: MatchState) -> MatchScore:
    turn, rules, left, balls = match.turn, match.rules, match.in_play, match.table.balls

    def side(number: int) -> SideScore:
        group = turn.group_of(number)
        own = [*_or_none_if_down(balls.of_group(group) if group else (), left)]
        if own and not any(own) and rules.game_ball in left:
            own[len(own) // 2] = rules.game_ball
        return SideScore(_fouls(turn, number), tuple(own))

    shared = None if rules.has_groups else tuple(balls.in_order(left))
    return MatchScore((side(1), side(2)), shared, on=_only_target(match))


def _cutthroat(match: MatchState) -> MatchScore:
    def side(number: int) -> SideScore:
        own = [ball for ball in match.table.balls if owner_of(ball) == number]
        is_out = not any(_or_none_if_down(own, balls_as_judged(match)))
        note = "Out" if is_out else f"Balls {own_balls(match, number)}"
        return SideScore((note,), _or_none_if_down(own, match.in_play), is_out=is_out)

    return MatchScore(tuple(side(number + 1) for number in range(match.rules.sides)))


def _snooker(match: MatchState) -> MatchScore:
    turn, judged = match.turn, balls_as_judged(match)
    reds = reds_in(match.table.balls.in_order(match.in_play))
    shown = (*reds[:1], *colours_in(judged))

    def side(number: int) -> SideScore:
        own = turn.points[number - 1]
        lead = own - turn.points[turn.side_after(number) - 1]
        gap = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" * bool(lead)
        if needed := _snookers_needed(match, number):
            gap = f"Needs {counted(needed, 'snooker')}"
        elif number != turn.player:
            gap = ""
        return SideScore(_notes(turn, number, "Break", gap * (not turn.is_won)), points=own)

    if turn.is_won:
        return MatchScore((side(1), side(2)), shown, len(reds))
    on = tuple(ball for ball in balls_on(match.table, turn, judged) if ball in shown)
    remaining = f"{points_remaining(turn, judged)} remaining"
    return MatchScore((side(1), side(2)), shown, len(reds), on, (remaining,))


def _straight_pool(match: MatchState) -> MatchScore:
    turn = match.turn
    sides = (
        SideScore(
            _notes(turn, side, "Run", *_fouls(turn, side)),
            points=turn.points[side - 1],
        )
        for side in (1, 2)
    )
    left = tuple(match.table.balls.in_order(match.in_play))
    return MatchScore(tuple(sides), left, notes=_target_and_inning(match))


def _three_cushion(match: MatchState) -> MatchScore:
    turn = match.turn

    def side(number: int) -> SideScore:
        mean = f"Average {_average(turn, number):.3f}" * bool(_innings_played(turn, number))
        own = match.rules.cue_ball(match.table, replace(turn, player=number))
        return SideScore(_notes(turn, number, "Run", mean), (own,), turn.points[number - 1])

    return MatchScore((side(1), side(2)), notes=_target_and_inning(match))


def _target_and_inning(match: MatchState) -> tuple[str, ...]:
    turn = match.turn
    inning = turn.innings[turn.player - 1] + 1
    if turn.is_won:
        inning = max(_innings_played(turn, side) for side in (1, 2))
    return f"Playing to {match.rules.points_to_win}", f"Inning {max(1, inning)}"


def _notes(turn: Turn, side: int, run: str, *others: str) -> tuple[str, ...]:
    """The run that is under way, and the others. With nothing to say, the side's best run."""
    is_up = side == turn.player and not turn.is_won
    if notes := tuple(filter(None, (f"{run} {turn.run}" * bool(is_up and turn.run), *others))):
        return notes
    best = turn.best_runs[side - 1]
    return (f"Best {run.lower()} {best}",) if best > 1 and not is_up else ()


def _fouls(turn: Turn, side: int) -> tuple[str, ...]:
    return (_FOULS[turn.fouls[side - 1]],) if turn.fouls[side - 1] and not turn.is_won else ()


def _only_target(match: MatchState) -> tuple[Ball, ...]:
    return tuple(match.targets) if len(match.targets) == 1 and not match.turn.is_won else ()


def _or_none_if_down(own: Collection[Ball], left: Collection[Ball]) -> tuple[Ball | None, ...]:
    return tuple(ball if ball in left else None for ball in own)

"""What the score strip shows, over the desktop's picture of a match."""

from functools import lru_cache
from typing import NamedTuple

from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball
from billiards_vr.rules.snooker import Snooker
from billiards_vr.ui.commentary import is_a_touching_ball
from billiards_vr.ui.match_score import BETWEEN_NOTES, SideScore, score_of
from billiards_vr.ui.rulings import ball_on
from billiards_vr.ui.vocabulary import counted, is_british


class StripSide(NamedTuple):
    name: str
    racks: int
    is_up: bool
    caption: str
    """Under the name."""
    balls: tuple[Ball | None, ...]
    """Their own, with None for each that is down; then the 8. There are none on an open table."""
    points: int | None = None


class Strip(NamedTuple):
    sides: tuple[StripSide, ...]
    title: str
    """The race, or else the game."""
    shared: tuple[Ball, ...] | None
    """The balls that are left, in a game where they are nobody's."""
    on: tuple[Ball, ...]
    """Those that are ringed, since the shooter must hit one."""
    notes: tuple[str, ...] = ()
    reds: int = 0
    """How many reds are left. `shared` has one red for them all."""


@lru_cache(maxsize=1)  # it is asked for in every frame
def strip_for(match: MatchState, is_thinking: bool) -> Strip:
    """Of a game with a referee."""
    rules, race, score = match.rules, match.scene.race, score_of(match)
    title = f"Race to {race}" if race > 1 else rules.title
    if race > 1 and rules.is_for_points:
        title = f"{racks_in_words(match)}\nFirst to {race}"
    return Strip(
        tuple(_side(match, n, side, is_thinking) for n, side in enumerate(score.sides, 1)),
        title,
        score.shared,
        score.on,
        score.notes,
        score.reds,
    )


def racks_in_words(match: MatchState) -> str:
    """As in "Frames 2-1"."""
    return f"{match.rules.rack_word.capitalize()}s " + "\u2013".join(map(str, match.turn.racks))


def _side(match: MatchState, number: int, side: SideScore, is_thinking: bool) -> StripSide:
    is_up, racks = match.turn.player == number, match.turn.racks[number - 1]
    remarks = [_doing(match, is_thinking)] * is_up + [*side.notes]
    if match.rules.sides > 2:  # there is no room for their racks, and their balls say the rest
        remarks = remarks[: is_up or side.is_out] + [counted(racks, "rack")] * (
            match.scene.race > 1
        )
    name = match.scene.names[number - 1]
    return StripSide(name, racks, is_up, BETWEEN_NOTES.join(remarks), side.balls, side.points)


def _doing(match: MatchState, is_thinking: bool) -> str:
    turn, is_snooker = match.turn, isinstance(match.rules, Snooker)
    is_pool = bool(match.table.holes) and not is_british(match.table)
    if turn.is_won:
        return "Winner"
    if is_thinking:
        return "Thinking"
    if turn.choices:
        return "To choose"
    if match.is_judging:
        return "Shooting" if is_pool else "Playing"
    if turn.is_break:
        return "To break"
    if turn.has_a_free_shot:
        return "Free ball" if is_snooker else "Free shot"
    if turn.ball_in_hand:
        return "Ball in hand"
    if is_a_touching_ball(match):
        return "Touching ball"
    if is_snooker:
        return f"On {ball_on(match)}"
    return "To shoot" if is_pool else "To play"

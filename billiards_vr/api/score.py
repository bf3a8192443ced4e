"""How a game stands, as a report gives it. These values are public."""

from dataclasses import dataclass
from enum import StrEnum

from billiards_vr.api.rounding import rounded
from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Group
from billiards_vr.model.moves import Choice
from billiards_vr.model.rulings import Foul
from billiards_vr.model.turns import InHand
from billiards_vr.rules.snooker import Snooker
from billiards_vr.rules.snooker_balls import balls_on, points_remaining
from billiards_vr.ui.rulings import reason_for_the_result, result_in_words, verdict_in_words


class Result(StrEnum):
    SOLID_WIN = "solid win"
    STRIPE_WIN = "stripe win"
    GAME_OVER = "game over"
    PLAYER_ONE_WIN = "player 1 win"
    PLAYER_TWO_WIN = "player 2 win"
    PLAYER_THREE_WIN = "player 3 win"


@dataclass(frozen=True, kw_only=True)
class Scoreboard:
    """The state of the game, as the board by the fireplace shows it."""

    solids: int
    """How many are still to be sunk, without the 8. It is 0 on a table that is not for pool."""
    stripes: int
    result: Result | None
    reason: str | None
    """Why the game ended, as a sentence."""
    countdown: float | None
    """Seconds until the reset."""


@dataclass(frozen=True, kw_only=True)
class SnookerFrame:
    """How a frame stands for the player who is next."""

    on: str
    """Either "red"; "colour", after a red; or the name of the colour that is due."""
    remaining: int
    """The most points that the player could still score, if the opponent makes no foul."""
    misses: int
    """How many misses have been called in a row, from one position."""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """How a game with a referee stands after a move. Players are numbered from 1."""

    foul: Foul | None
    """The foul in this move, if it was a shot."""
    next: int | None
    """Who is to shoot or to choose. None once the rack is won."""
    ball_in_hand: InHand | None
    groups: tuple[str, str] | None
    """Player 1's, then player 2's. None on an open table, and in a game with no groups."""
    winner: int | None
    """Who has won the rack, or None while it goes on."""
    message: str
    choices: tuple[Choice, ...]
    """What the next player may choose. The first is taken if they go on without choosing."""
    racks: tuple[int, ...]
    """How many each player has won."""
    points: tuple[int, ...] = (0, 0)
    """Each player's score in this rack, in a game that is played for points."""
    run: int = 0
    """The points of this visit to the table: at snooker, the break."""
    innings: tuple[int, ...] = (0, 0)
    """The visits that each player has finished, in a game that is played for points."""
    free_shot: bool = False
    """Whether the next player has snooker's free ball, or blackball's free shot."""
    snooker: SnookerFrame | None = None
    """None in other games, and once the frame is won."""


def scoreboard_of(match: MatchState) -> Scoreboard:
    is_won = match.turn.is_won
    return Scoreboard(
        solids=match.left(Group.SOLIDS),
        stripes=match.left(Group.STRIPES),
        result=Result(result_in_words(match)) if is_won else None,
        reason=reason_for_the_result(match) if is_won else None,
        countdown=match.countdown and rounded(match.countdown),
    )


def verdict_of(match: MatchState, is_new: bool = True) -> Verdict | None:
    """A foul is given only if the ruling `is_new`, and not left over from an earlier move."""
    if not match.rules.has_referee:
        return None
    turn, group = match.turn, match.turn.group
    return Verdict(
        foul=match.ruling.foul if is_new else None,
        next=None if turn.is_won else turn.player,
        ball_in_hand=turn.ball_in_hand,
        groups=group and (group.value, group.other.value),
        winner=turn.player if turn.is_won else None,
        message=verdict_in_words(match),
        choices=turn.choices,
        racks=turn.racks,
        points=turn.points,
        run=turn.run,
        innings=turn.innings,
        free_shot=turn.has_a_free_shot,
        snooker=_frame_of(match) if isinstance(match.rules, Snooker) and not turn.is_won else None,
    )


def _frame_of(match: MatchState) -> SnookerFrame:
    turn, balls = match.turn, match.shot_from.balls if match.shot_from else match.in_play
    on = "colour" if turn.is_on_a_colour else balls_on(match.table, turn, balls)[0].noun
    return SnookerFrame(on=on, remaining=points_remaining(turn, balls), misses=turn.misses)

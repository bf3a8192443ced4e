"""The game's news in words, for the scoreboard and for a player whose back is to it."""

import math

from billiards_vr.match.match import Match
from billiards_vr.match.scoreboard import Scoreboard
from billiards_vr.model.balls import Ball
from billiards_vr.model.events import Event, EventKind

BRIEFLY, A_WHILE, AT_LENGTH = 3.5, 7.0, 12.0  # seconds


class News:
    """One line at a time. It fades."""

    def __init__(self) -> None:
        self.line = ""
        self._seconds_left = 0.0

    def tell(self, line: str, seconds: float = BRIEFLY) -> None:
        self.line, self._seconds_left = line, seconds

    def refuse(self, cause: str) -> None:
        self.tell(f"{cause[:1].upper()}{cause[1:]}.")

    def age(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.line = ""


def notice_for(event: Event, board: Scoreboard) -> str | None:
    """For a game with no referee."""
    ball = event.ball.phrase.capitalize()
    if event.kind is EventKind.OFF_TABLE:
        return f"{ball} left the table. It will be put back."
    if event.kind is not EventKind.POCKET:
        return None
    if event.ball is Ball.CUE:
        return f"{ball} comes back when the table is still."
    return f"{ball} is down. Solids {board.solids}, stripes {board.stripes}."


def result_lines(match: Match) -> tuple[str, ...]:
    """The result, its reason and the countdown; nothing while the game goes on."""
    if not match.standing.result:
        return ()
    board, game = match.scoreboard, match.refereeing
    assert board.result is not None
    assert board.reason is not None
    result = game.prompt(match.standing.balls) if game else board.result.capitalize()
    return result, board.reason, f"New rack in {math.ceil(board.countdown or 0)}"

"""The game's news in words, for the scoreboard and for a player whose back is to it."""

import math

from billiards_vr.match.scoreboard import Scoreboard
from billiards_vr.table.balls import Ball
from billiards_vr.table.events import Event, EventKind


def notice_for(event: Event, board: Scoreboard) -> str | None:
    ball = event.ball.phrase.capitalize()
    if event.kind is EventKind.OFF_TABLE:
        return f"{ball} left the table. It will be put back."
    if event.kind is not EventKind.POCKET:
        return None
    if event.ball is Ball.CUE:
        return f"{ball} comes back when the table is still."
    return f"{ball} is down. Solids {board.solids}, stripes {board.stripes}."


def result_lines(board: Scoreboard) -> tuple[str, ...]:
    """The result, its reason and the countdown; nothing while the game goes on."""
    if board.result is None or board.reason is None or board.countdown is None:
        return ()
    return board.result.capitalize(), board.reason, f"New rack in {math.ceil(board.countdown)}"

"""What a referee decides."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from billiards_vr.model.balls import Ball
from billiards_vr.model.turns import Turn
from billiards_vr.rules.fouls import Foul


@dataclass(frozen=True)
class Ruling:
    turn: Turn
    news: str = ""
    """What has just happened, in whole sentences."""
    foul: Foul | None = None
    spotted: Ball | None = None
    is_rerack: bool = False


def passed(turn: Turn) -> Turn:
    return replace(turn, player=turn.opponent)


def won_by(player: int, turn: Turn) -> Turn:
    first, second = turn.racks
    racks = (first + 1, second) if player == 1 else (first, second + 1)
    return replace(turn, player=player, racks=racks, is_won=True)


def went_down(balls: Iterable[Ball]) -> str:
    """As in "The 3, 5 and 11 went down." """
    names = [ball.value for ball in balls]
    if not names:
        return "Nothing went down."
    listed = f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else names[0]
    return f"The {listed} went down."

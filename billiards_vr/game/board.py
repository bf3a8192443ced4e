"""What the board by the fireplace shows."""

from collections.abc import Collection
from dataclasses import dataclass

from billiards_vr.game.host import Host
from billiards_vr.game.notices import result_lines
from billiards_vr.match.refereeing import Refereeing
from billiards_vr.model.balls import Ball, Group
from billiards_vr.storage.scenes.scene import RuleSet

_DURING_PLAY = {
    RuleSet.HOUSE: ("House rules", "Sink all the solids or all the stripes,", "then sink the 8"),
    RuleSet.PRACTICE: ("Practice", "Nobody wins and nobody loses", ""),
}
_FOULS = ("", "One foul", "On two fouls")


@dataclass(frozen=True)
class Side:
    name: str
    racks: int
    is_up: bool
    group: Group | None
    note: str


@dataclass(frozen=True)
class Board:
    balls: Collection[Ball]
    lines: tuple[str, ...]
    """A heading, and two more."""
    sides: tuple[Side, ...] = ()
    """The players, under a referee."""
    race: int = 1


def board_for(host: Host) -> Board:
    match = host.match
    balls, result = match.standing.balls, result_lines(match)
    if game := match.refereeing:
        lines = game.prompt(balls), game.ruling.news, result[-1] if result else ""
        return Board(balls, lines, (_side(game, 1), _side(game, 2)), game.referee.race)
    if host.tutor:
        words = host.tutor.drill.goal.split()
        halves = " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])
        return Board(balls, (host.tutor.drill.title, *halves))
    return Board(balls, result or _DURING_PLAY[match.scene.rules])


def _side(game: Refereeing, player: int) -> Side:
    turn, group = game.turn, game.turn.group_of(player)
    if game.referee.rules is RuleSet.EIGHT_BALL:
        note = group.value.capitalize() if group else "Open table"
    else:
        note = "" if turn.is_won else _FOULS[turn.fouls[player - 1]]
    name = game.referee.names[player - 1]
    return Side(name, turn.racks[player - 1], turn.player == player, group, note)

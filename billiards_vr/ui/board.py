"""What the board by the fireplace shows."""

from collections.abc import Collection
from dataclasses import dataclass

from billiards_vr.bar.state import BarState
from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball, Group
from billiards_vr.ui.rulings import prompt, result_lines, ruling_in_words

_DURING_PLAY = {
    "house": ("Sink all the solids or all the stripes,", "then sink the 8"),
    "practice": ("Nobody wins and nobody loses", ""),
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


def board_for(state: BarState) -> Board:
    match = state.match
    balls, result, rules = match.in_play, result_lines(match), match.rules
    if rules.has_referee:
        verdict = ruling_in_words(match.ruling, match.scene.names)
        sides = tuple(_side(match, number) for number in range(1, rules.sides + 1))
        return Board(
            balls, (prompt(match), verdict, result[-1] if result else ""), sides, match.scene.race
        )
    if state.drill:
        drill = state.drill.drill
        words = drill.goal.split()
        halves = " ".join(words[: len(words) // 2]), " ".join(words[len(words) // 2 :])
        return Board(balls, (drill.title, *halves))
    return Board(balls, result or (rules.title, *_DURING_PLAY.get(rules.name, (rules.summary, ""))))


def _side(match: MatchState, number: int) -> Side:
    turn, group = match.turn, match.turn.group_of(number)
    if match.rules.has_groups:
        note = group.value.capitalize() if group else "Open table"
    elif "points" in match.rules.saves:
        note = f"Points: {turn.points[number - 1]}"
    else:
        note = "" if turn.is_won else _FOULS[turn.fouls[number - 1]]
    name = match.scene.names[number - 1]
    return Side(name, turn.racks[number - 1], turn.player == number, group, note)

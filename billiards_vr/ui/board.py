"""What the board by the fireplace shows."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from billiards_vr.bar.state import BarState
from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.expectations import Expectation
from billiards_vr.model.layout import FurnitureKind, Layout
from billiards_vr.model.space import Point, Pose, Vec3
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.ui.commentary import what_happened, what_is_next
from billiards_vr.ui.match_score import BETWEEN_NOTES, MatchScore, SideScore, score_of
from billiards_vr.ui.rulings import result_lines
from billiards_vr.ui.strip import racks_in_words
from billiards_vr.ui.tips import tip_for
from billiards_vr.ui.vocabulary import counted

_DURING_PLAY = {
    "house": ("Sink all the solids or all the stripes,", "then sink the 8"),
    "practice": ("Nobody wins and nobody loses", ""),
}


@dataclass(frozen=True)
class Side:
    name: str
    racks: int
    is_up: bool
    group: Group | None
    note: str
    points: int | None = None
    balls: tuple[Ball | None, ...] = ()
    """At carom and cutthroat: their own, with None for each that is down."""


@dataclass(frozen=True)
class DrillDiagram:
    places: Mapping[Ball, Point]
    """As the balls are set up."""
    goal: Expectation


@dataclass(frozen=True)
class Board:
    balls: Collection[Ball]
    lines: tuple[str, ...]
    """A heading, and two more."""
    sides: tuple[Side, ...] = ()
    """The players, under a referee."""
    race: int = 1
    drill: DrillDiagram | None = None
    score: MatchScore | None = None
    """Only in a game that is played for points."""
    racks: str = ""
    """In a race of such games, the frames or games that each side has won."""


def board_for(state: BarState) -> Board:
    match = state.match
    balls, result, rules = match.in_play, result_lines(match), match.rules
    if rules.has_referee:
        verdict = " ".join(what_happened(match)) or tip_for(match)
        score, race = score_of(match), match.scene.race
        sides = tuple(_side(match, n, side) for n, side in enumerate(score.sides, 1))
        lines = what_is_next(match), verdict, result[-1] if result else ""
        if not rules.is_for_points:
            return Board(balls, lines, sides, race)
        racks = f"{racks_in_words(match)}, first to {race}" * (race > 1)
        return Board(balls, lines, sides, race, score=score, racks=racks)
    if state.drill:
        drill = state.drill.drill
        diagram = DrillDiagram(match.scene.balls or {}, drill.expectation)
        return Board(balls, (drill.title, drill.goal, ""), drill=diagram)
    return Board(balls, result or (rules.title, *_DURING_PLAY.get(rules.name, (rules.summary, ""))))


def is_in_view(layout: Layout, view: Viewpoint) -> bool:
    """Whether a window of any shape shows the whole board."""
    board = layout.the(FurnitureKind.SCOREBOARD)
    depth, width, height = board.size
    middle = board.pose.place(Pose(Vec3(depth / 2, 0.0, height / 2)))
    x, y, z = view.eye.inverse.place(middle).position
    across, up = view.spread
    return abs(y) + width / 2 < across * x and abs(z) + height / 2 < up * x


def _side(match: MatchState, number: int, score: SideScore) -> Side:
    turn, group = match.turn, match.turn.group_of(number)
    name, racks, is_up = (
        match.scene.names[number - 1],
        turn.racks[number - 1],
        turn.player == number,
    )
    if score.points is not None or match.rules.sides > 2:
        won = [counted(racks, "rack")] * (score.points is None and match.scene.race > 1)
        note = BETWEEN_NOTES.join((*score.notes, *won))
        return Side(name, racks, is_up, group, note, score.points, score.balls)
    if match.rules.has_groups:
        note = group.value.capitalize() if group else "Open table"
        note += f"{BETWEEN_NOTES}Free shot" * (is_up and turn.has_a_free_shot and not turn.is_won)
    else:
        note = BETWEEN_NOTES.join(score.notes)
    return Side(name, racks, is_up, group, note)

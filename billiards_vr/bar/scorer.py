"""Keeps a match's figures, and makes its result for the record. Side 1 is the record's owner."""

from billiards_vr.bar.members import computers_sides
from billiards_vr.match.match import Match
from billiards_vr.match.shots import ShotRecord
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.options import ClothSpeed
from billiards_vr.model.players import Computer
from billiards_vr.model.turns import Turn
from billiards_vr.storage.record.rating import RATINGS
from billiards_vr.storage.record.results import (
    Assist,
    GameResult,
    Participant,
    ResultKind,
    Role,
    Standing,
    new_id,
    now,
)
from billiards_vr.storage.record.sheet import MatchSheet, SideFigures
from billiards_vr.storage.saves import SavedGame
from billiards_vr.storage.scenes.scene import Scene


class Scorer:
    """One is made for each game that begins, or is resumed from a `saved` one."""

    def __init__(self, match: Match, saved: SavedGame | None) -> None:
        self._match = match
        self.sheet = _first_sheet(match.scene, saved)
        """None in a game with no referee. It is the same object until something changes."""
        self._counted: ShotRecord | None = None
        self._ruling_number, self._is_over = match.state.ruling_number, match.state.is_over

    def note_assist(self, assist: Assist) -> None:
        if self.sheet and assist not in self.sheet.assists:
            self.sheet = self.sheet.assisted_by(assist)
        # To take back the winning shot is to go on with the same match.
        self._is_over &= assist is not Assist.UNDO

    def note_script(self) -> None:
        if self.sheet:
            self.sheet = self.sheet._replace(is_scripted=True)

    def update(self) -> None:
        """Count the shots since the last call."""
        if not self.sheet or (state := self._match.state).ruling_number == self._ruling_number:
            return
        if self._is_over and not state.is_over:  # the countdown has racked for another match
            self.sheet = _blank_sheet(state.scene, new_id())
        self._ruling_number, self._is_over = state.ruling_number, state.is_over
        shots = self._match.shots
        first = next((n + 1 for n, shot in enumerate(shots) if shot is self._counted), None)
        if first is None and self._counted:  # it has been taken back
            first = len(shots)
        for shot in list(shots)[first:]:
            self.sheet = _including(self.sheet, shot)
        self._counted = shots[-1] if shots else None

    def result(self) -> GameResult | None:
        """The result of a match that is over. None if a scene made some of its moves."""
        if not self.sheet or self.sheet.is_scripted:
            return None
        scene, turn = self._match.scene, self._match.state.turn
        players = tuple(
            _participant(scene, turn, side, figures)
            for side, figures in enumerate(self.sheet.sides, 1)
        )
        options = {key: value for key, value in vars(scene.rules.options).items() if value}
        return GameResult(
            self.sheet.id,
            now(),
            ResultKind.MATCH,
            scene.rules.name,
            players,
            self.sheet.assists,
            ending="conceded" if turn.is_conceded else "played",
            details={"table": scene.table.name, "race": scene.race, "options": options},
        )


def _first_sheet(scene: Scene, saved: SavedGame | None) -> MatchSheet | None:
    if not scene.rules.has_referee:
        return None
    if saved and saved.sheet and len(saved.sheet.sides) == scene.rules.sides:
        return saved.sheet
    if saved:  # its name is the one thing that two windows would agree on
        return _blank_sheet(scene, ascii(saved.name)[1:-1]).assisted_by(Assist.UNKNOWN)
    sheet = _blank_sheet(scene, new_id())._replace(is_scripted=bool(scene.moves))
    turn = scene.opening_turn()
    is_from_the_start = scene.balls is None and (turn.is_break or turn.is_lag) and not turn.is_won
    has_a_lead = any((*turn.racks, *turn.points, *turn.fouls))
    return sheet if is_from_the_start and not has_a_lead else sheet.assisted_by(Assist.SET_UP)


def _blank_sheet(scene: Scene, game_id: str) -> MatchSheet:
    sheet = MatchSheet(game_id, (SideFigures(),) * scene.rules.sides)
    cloths = [cloth.physics_on(scene.table) for cloth in ClothSpeed]
    is_usual = scene.physics in cloths and scene.table in TABLES.values()
    return sheet if is_usual else sheet.assisted_by(Assist.SET_UP)


def _including(sheet: MatchSheet, shot: ShotRecord) -> MatchSheet:
    if shot.position.turn.is_lag:
        return sheet
    sides = list(sheet.sides)
    if shot.position.turn.is_break:  # a run ends with its rack
        sides = [side._replace(run=0) for side in sides]
    before, turn = sides[shot.side - 1], shot.position.turn
    if shot.position.rules.is_for_points:
        points = max(0, shot.ruling.turn.points[shot.side - 1] - turn.points[shot.side - 1])
        run, innings = turn.run + points if points else 0, int(not turn.run)
    else:
        run, points, innings = before.run + 1 if shot.is_a_pot else 0, 0, 0
    sides[shot.side - 1] = SideFigures(
        shots=before.shots + 1,
        pots=before.pots + bool(run),
        fouls=before.fouls + bool(shot.ruling.foul),
        run=run,
        best_run=max(before.best_run, run),
        points=before.points + points,
        innings=before.innings + innings,
    )
    return sheet._replace(sides=tuple(sides))


def _participant(scene: Scene, end: Turn, side: int, figures: SideFigures) -> Participant:
    player = _seated(scene, side)._replace(
        standing=Standing.WON if side == end.player else Standing.LOST,
        score=end.racks[side - 1],
        shots=figures.shots,
        pots=figures.pots,
        fouls=figures.fouls,
        best_run=figures.best_run,
    )
    if not scene.rules.is_for_points:
        return player
    details = {"innings": figures.innings, "final_points": end.points[side - 1]}
    return player._replace(points=figures.points, details=details)


def _seated(scene: Scene, side: int) -> Participant:
    """A side, for the record. The computer's rating holds only for racks between two."""
    name, level = scene.names[side - 1], scene.opponent
    if side not in computers_sides(scene):
        return Participant(side, name, Role.YOU if side == 1 else Role.PERSON)
    if not isinstance(level, Computer):
        return Participant(side, name, Role.BOT)
    is_rated = scene.rules.sides == 2 and not scene.rules.is_for_points
    return Participant(side, name, Role.COMPUTER, level.value, RATINGS[level] if is_rated else None)

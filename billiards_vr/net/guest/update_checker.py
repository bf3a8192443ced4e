"""Checks a room's updates against its game and its guests, which earlier updates may have set."""

from collections.abc import Iterator

from billiards_vr.bar.limits import bad_value
from billiards_vr.bar.members import Member
from billiards_vr.net.checks import has_only_its_balls, suits_the_game
from billiards_vr.net.join_errors import not_understood
from billiards_vr.net.messages import TableChange, Update
from billiards_vr.storage.scenes.scene import Scene


class UpdateChecker:
    def __init__(self) -> None:
        self._scene = Scene()
        self._seats = 0
        self._people: tuple[Member, ...] = ()

    def check(self, update: Update, member: Member) -> None:
        """Call it for each update that `member` is sent. Raises UserError if it does not fit."""
        for name, is_valid in self._parts(update):
            if not is_valid:
                raise not_understood(f"{name} is of another game")
        self._people = update.view.seating.people if update.view else self._people
        if member not in self._people:
            raise not_understood("its list of guests leaves you out")

    def _parts(self, update: Update) -> Iterator[tuple[str, bool]]:
        for change in update.table:
            self._scene = change.scene or self._scene
            yield from _parts_of(change, self._scene)
        table = self._scene.table
        if view := update.view:
            self._seats = len(view.seating.sides)
            yield "a ball", has_only_its_balls(table, (view.holders, view.call, view.drill))
        yield "the seating", self._seats == self._scene.rules.sides
        if update.coach:
            yield "the advice", has_only_its_balls(table, update.coach)


def _parts_of(change: TableChange, scene: Scene) -> Iterator[tuple[str, bool]]:
    if referee := change.referee:
        yield "a name", len(referee.players) <= len(scene.names)
        yield "a ruling", suits_the_game(referee.ruling, scene)
    if balls := change.balls:
        parts = (*balls.loose, *balls.held, *balls.in_play, balls.shot)
        yield "a ball", has_only_its_balls(scene.table, parts)
    if change.move:
        yield "a move", not bad_value(change.move, scene.table)

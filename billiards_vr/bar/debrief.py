"""What follows a match: its figures, the coach's review of it, and the next one."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import replace
from typing import TypeVar

from billiards_vr.bar.last_match import LastMatch, ReviewedShot
from billiards_vr.bar.members import computers_sides
from billiards_vr.match.match import Match
from billiards_vr.match.shots import ShotRecord
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.players import for_sides
from billiards_vr.model.turns import Turn
from billiards_vr.opponent.planner_process import PlannerProcess, PlanningError
from billiards_vr.opponent.review import ShotReview, costliest
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.record.sheet import MatchSheet
from billiards_vr.storage.scenes.scene import Scene, name_of

_Value = TypeVar("_Value")


class Debrief:
    """A finished match. The coach reviews one shot at a time, so a new game never waits long."""

    def __init__(self, match: Match, sheet: MatchSheet, planner: PlannerProcess) -> None:
        self._scene, self._planner = match.scene, planner
        computers = computers_sides(match.scene)
        peoples = (shot for shot in match.shots.of_the_match if shot.side not in computers)
        self._shots = {n: shot for n, shot in enumerate(peoples, 1) if _is_to_review(shot)}
        self._reviews: dict[int, ShotReview] = {}
        self._search: Future[ShotReview] | None = None
        self.state = LastMatch(
            match.state, sheet.sides, sheet.is_scripted, bool(sheet.assists), len(self._shots)
        )

    def review(self) -> None:
        """Begin the review, or go on from where it stopped."""
        if not self._search and len(self._reviews) < len(self._shots):
            shot = self._shots[self._next_number]
            assert isinstance(shot.stroke, StrikeMove)
            self._search = self._planner.review(self._scene_of(shot), shot.stroke)
            self.state = self.state._replace(trouble="")

    @property
    def is_reviewing(self) -> bool:
        return self._search is not None

    def update(self) -> None:
        if not ((search := self._search) and search.done()):
            return
        self._search = None
        try:
            self._reviews[self._next_number] = search.result()
        except PlanningError as error:
            self.state = self.state._replace(trouble=str(error))
            return
        self.state = self.state._replace(gone_over=len(self._reviews))
        self.review()
        if not self._search:
            worst = (
                ReviewedShot(n, self._shots[n].player, self._reviews[n])
                for n in costliest(self._reviews.items())
            )
            self.state = self.state._replace(costliest=tuple(worst))

    def stop(self) -> None:
        if self._search:
            self._search.cancel()
        self._search = None

    def rematch(self, is_a_step_up: bool, seed: int) -> Scene:
        """The same match with the next side to break; or a step up, against the next opponent."""
        scene, opening = self._scene, self._scene.opening_turn()
        turn = scene.rules.turn_to_break(opening.side_after(opening.breaker))
        turn = Turn.of_a_lag() if opening.is_lag else turn
        scene = replace(scene, seed=seed, balls=None, moves=(), turn=turn, cue_spawn=None)
        if not (is_a_step_up and (level := self.state.next_opponent)):
            return scene
        own, names = computers_sides(scene), for_sides(scene.players, scene.rules.sides)
        names = tuple(name_of(level) if n in own else name for n, name in enumerate(names, 1))
        return replace(scene, opponent=level, players=names)

    def practice_for(self, number: int) -> tuple[Scene, ShotReview]:
        """A reviewed shot as a practice table, with any ball in hand placed as the coach would.

        Practice has one cue ball, so a shot of the yellow's at carom becomes the white's.
        """
        position, review = self._shots[number].position, self._reviews[number]
        if place := review.advice.plan.place:
            position = position.with_the_cue_ball_at(place)
        practice, table = GAMES["practice"], self._scene.table
        pair = position.cue_ball, practice.cue_ball(table, Turn())
        advice = replace(review.advice, paths=_swapped(review.advice.paths, *pair))
        balls = _swapped(position.balls, *pair)
        return (
            Scene(rules=practice, table=table, balls=balls, physics=self._scene.physics),
            replace(review, paths=_swapped(review.paths, *pair), advice=advice),
        )

    @property
    def _next_number(self) -> int:
        return min(self._shots.keys() - self._reviews.keys())

    def _scene_of(self, shot: ShotRecord) -> Scene:
        balls, turn = dict(shot.position.balls), shot.position.turn
        return replace(self._scene, balls=balls, turn=turn, moves=(), opponent=None)


def _is_to_review(shot: ShotRecord) -> bool:
    turn = shot.position.turn
    return isinstance(shot.stroke, StrikeMove) and not (turn.is_break or turn.is_lag)


def _swapped(by_ball: Mapping[Ball, _Value], one: Ball, other: Ball) -> dict[Ball, _Value]:
    return {{one: other, other: one}.get(ball, ball): value for ball, value in by_ball.items()}

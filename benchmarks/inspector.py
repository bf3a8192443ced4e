"""What must hold of the table and its files, whatever the player does."""

import math
from collections.abc import Iterator

from benchmarks.soak import misplaced_balls
from billiards_vr.api.simulation import run_scene
from billiards_vr.errors import SceneError
from billiards_vr.ui.client import Game
from billiards_vr.game.seats import is_computers_turn
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import InputFrame
from billiards_vr.physics.engine import pybullet
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.writing import scene_text

_PATIENCE = 60.0  # seconds of play
_REPEAT_EVERY = 25  # still tables


class Inspector:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._revision = game.match.revision
        self._waited = 0.0
        self._scenery = self._count_scenery()

    def faults(self, frame: InputFrame) -> Iterator[str]:
        """After the game has taken that frame."""
        game, match = self._game, self._game.match
        yield from self._lost_balls()
        is_waiting = not match.world.at_rest or is_computers_turn(match)
        if match.revision != self._revision and match.world.at_rest:
            self._revision, is_waiting = match.revision, False
            yield from self._of_a_still_table()
        if not is_waiting or match.held:
            self._waited = 0.0
        elif not (frame.is_paused or game.menu.page or game.host.replay):
            self._waited += frame.seconds
        if self._waited > _PATIENCE:
            yield f"the table has not come to rest, or the computer to play, in {_PATIENCE:.0f} s"

    def _count_scenery(self) -> int:
        world = self._game.match.world
        return int(pybullet.getNumBodies(world._engine.client)) - len(world.bodies)

    def _lost_balls(self) -> Iterator[str]:
        game, match = self._game, self._game.match
        found = [*match.world.bodies, *match.held, *match.world.strays]
        is_cue_due = match.world.at_rest or Ball.CUE in found  # a sunk one waits for the rest
        if sorted(found) != (due := sorted([*match.standing.balls, *[Ball.CUE] * is_cue_due])):
            yield f"the balls are {' '.join(sorted(found))}, and should be {' '.join(due)}"
        for ball in match.held.keys() - {hand.carry.ball for hand in game.hands if hand.carry}:
            yield f"{ball.phrase} hangs in the air, in nobody's hand"
        for ball, (place, _) in game.balls.items():
            if not game.layout.room.contains(place):
                yield f"{ball.phrase} is outside the room, at {place}"

    def _of_a_still_table(self) -> Iterator[str]:
        match = self._game.match
        yield from misplaced_balls(match)
        if extra := self._count_scenery() - self._scenery:
            yield f"the table's world has {extra} bodies that are neither scenery nor balls"
        try:
            if (left := match.unfinished()) and parse_scene(
                scene_text(left), "save"
            ).balls != left.balls:
                yield "its save opens as another table"
            if match.revision % _REPEAT_EVERY == 0 and not match.standing.result:
                yield from self._of_the_record()
        except SceneError as error:
            yield str(error)

    def _of_the_record(self) -> Iterator[str]:
        match = self._game.match
        for last in run_scene(parse_scene(scene_text(match.history.scene), "export")).moves[-1:]:
            balls = {ball.value: pose.position for ball, pose in match.poses().items()}
            if last.balls.keys() != balls.keys() or any(
                math.dist(last.balls[name], place) > 1e-5 for name, place in balls.items()
            ):
                yield "its export plays out another way"

"""The same drill elsewhere on the table, and from another distance."""

import math
import random
import re
from dataclasses import replace

from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.placing import obstruction
from billiards_vr.model.space import Point
from billiards_vr.storage.scenes.scene import Scene

Flip = tuple[int, int]
"""What x and y are multiplied by."""

_HALF_TURNS: tuple[Flip, ...] = ((1, 1), (-1, -1))
_MIRRORS: tuple[Flip, ...] = (*_HALF_TURNS, (1, -1), (-1, 1))
_SHIFT = 0.2  # of the way from the cue ball to the nearest ball
_RAISED = 10.0  # degrees; a jump or a massé is made for its distance


def mirrors_of(scene: Scene) -> tuple[Flip, ...]:
    """The flips that keep a drill's goal true.

    A goal that says left or right allows only a half turn. A table's spots must stay at their end.
    """
    assert scene.drill is not None
    mirrors = _HALF_TURNS if re.search(r"\b(left|right)\b", scene.drill.goal) else _MIRRORS
    has_ends = bool(scene.table.spots) or _is_from_the_head_string(scene)
    return tuple(mirror for mirror in mirrors if mirror[0] > 0 or not has_ends)


def _is_from_the_head_string(scene: Scene) -> bool:
    """Whether the cue ball starts there, as in carom's break, which needs that spot."""
    place = (scene.balls or {}).get(scene.table.balls.cue_balls[0])
    return place is not None and math.isclose(place[0], scene.table.head_string)


def mirrored(scene: Scene, mirror: Flip) -> Scene:
    """The drill flipped, with its goal and the stroke that makes it."""
    drill, stroke, holes = scene.drill, scene.moves[0].move, scene.table.holes
    along, across = mirror
    assert drill is not None
    assert isinstance(stroke, StrikeMove)
    if mirror == (1, 1):
        return scene

    def moved(place: Point) -> Point:
        return along * place[0], across * place[1]

    aim = stroke.aim if along > 0 else 180 - stroke.aim
    stroke = replace(
        stroke, aim=round(across * aim % 360, 6), side=along * across * stroke.side + 0.0
    )
    wanted = drill.expectation
    sunk = wanted.sunk and {
        ball: next(other for other, hole in holes.items() if hole == moved(holes[pocket]))
        for ball, pocket in wanted.sunk.items()
    }
    near = {ball: moved(place) for ball, place in wanted.near.items()}
    return replace(
        scene,
        balls={ball: moved(place) for ball, place in (scene.balls or {}).items()},
        moves=(replace(scene.moves[0], move=stroke),),
        drill=replace(drill, expectation=replace(wanted, sunk=sunk, near=near)),
    )


def shifted(scene: Scene, share: float) -> Scene:
    """The drill with the cue ball moved along the stroke's line. `share` is from -1 to 1."""
    stroke, cue_ball = scene.moves[0].move, scene.table.balls.cue_balls[0]
    others = dict(scene.balls or {})
    assert isinstance(stroke, StrikeMove)
    start, aim = others.pop(cue_ball), math.radians(stroke.aim)
    way = share * _SHIFT * min(math.dist(start, place) for place in others.values())
    place = round(start[0] + way * math.cos(aim), 4), round(start[1] + way * math.sin(aim), 4)
    is_fixed = stroke.elevation > _RAISED or _is_from_the_head_string(scene)
    if is_fixed or obstruction(scene.table, cue_ball, place, others):
        return scene
    return replace(scene, balls={cue_ball: place, **others})


class DrillLayouts:
    def __init__(self, scene: Scene, seed: int) -> None:
        self.shown = self.tried = scene
        """The layout for the demonstration, and the layout that the player is given."""
        self._scene, self._rng = scene, random.Random(seed)
        self._mirror: Flip = (1, 1)

    def vary(self) -> None:
        self._mirror = self._rng.choice([m for m in mirrors_of(self._scene) if m != self._mirror])
        self.shown = mirrored(self._scene, self._mirror)
        self.tried = shifted(self.shown, self._rng.uniform(-1, 1))

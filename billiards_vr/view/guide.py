"""Draws the aim guide, the coach's shot, and the head string while it matters."""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath

from billiards_vr.game.cue.guide import Sketch
from billiards_vr.game.game import Game
from billiards_vr.model.balls import Ball
from billiards_vr.model.dimensions import BALL_RADIUS, HALF_WIDTH, HEAD_STRING
from billiards_vr.model.space import ZERO, Vec3
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import Mesh, colour, geom_node, quads, sphere
from billiards_vr.view.palette import ADVISED, CHALK, GOLD
from billiards_vr.view.shaders import shader

_DROP = BALL_RADIUS - 0.0012  # a path is drawn where the ball's underside goes
_DOT = ((0.0, -0.004), (0.003, -0.003), (0.004, 0.0), (0.003, 0.003), (0.0, 0.004))


class _Ink(NamedTuple):
    cue_ball: str
    others: str
    half_width: float


_AIMING = _Ink(CHALK, GOLD, half_width=0.0022)


class GuideView:
    def __init__(self, root: NodePath) -> None:
        node = root.attach_new_node("guide")
        node.set_shader(shader("guide"))
        Layer.MARKS.blend(node)
        self._advice = _SketchView(node, _Ink(ADVISED, ADVISED, half_width=0.004))
        self._aim = _SketchView(node, _AIMING)
        string = [Vec3(HEAD_STRING, y, BALL_RADIUS) for y in (-HALF_WIDTH, HALF_WIDTH)]
        self._string = _ribbons(node, {Ball.CUE: string}, _AIMING)
        dot = Mesh()
        dot.lathe(ZERO, _DOT, ADVISED, sides=12)
        self._tip = dot.attach(root, "advised tip", shader("flat"))

    def show(self, game: Game) -> None:
        is_placing = game.match.is_hand_confined and Ball.CUE in game.glowing
        self._string.show() if is_placing else self._string.hide()
        self._aim.show(game.cue.guide.sketch)
        coach = None if game.host.replay else game.host.coach
        self._advice.show(coach.sketch if coach else None)
        if coach and coach.tip:
            self._tip.show()
            self._tip.set_pos(*coach.tip)
        else:
            self._tip.hide()


class _SketchView:
    def __init__(self, parent: NodePath, ink: _Ink) -> None:
        self._ink = ink
        self._lines = parent.attach_new_node("lines")
        self._lines.set_two_sided(True)
        self._ghost = sphere().copy_to(parent)
        self._ghost.set_shader(shader("guide", "GHOST"))
        self._ghost.set_scale(BALL_RADIUS)
        self._ghost.hide()
        Layer.GHOST_BALL.take(self._ghost)
        self._shown: Sketch | None = None

    def show(self, sketch: Sketch | None) -> None:
        if sketch is self._shown:
            return
        self._shown = sketch
        self._lines.node().remove_all_children()
        if sketch and sketch.paths:
            _ribbons(self._lines, sketch.paths, self._ink)
        if sketch and sketch.ghost:
            self._ghost.show()
            self._ghost.set_pos(*sketch.ghost)
        else:
            self._ghost.hide()


def _ribbons(parent: NodePath, paths: Mapping[Ball, Sequence[Vec3]], ink: _Ink) -> NodePath:
    """A flat strip for each straight piece, all in one mesh."""
    counts = [len(path) for path in paths.values()]
    points = np.fromiter(chain.from_iterable(chain(*paths.values())), np.float32).reshape(-1, 3)
    points[:, 2] -= _DROP
    paints = [colour(ink.cue_ball if ball is Ball.CUE else ink.others) for ball in paths]
    starts = np.delete(np.arange(len(points)), np.cumsum(counts) - 1)
    start, end = points[starts], points[starts + 1]
    aside = (end - start)[:, (1, 0, 2)] * (-1.0, 1.0, 0.0)
    aside *= ink.half_width / (np.hypot(aside[:, 0], aside[:, 1])[:, None] + 1e-9)
    corners = np.zeros((len(starts), 4, 10), np.float32)
    corners[:, :, :3] = np.stack((start - aside, end - aside, end + aside, start + aside), 1)
    corners[:, :, 6:] = np.repeat(paints, counts, 0)[starts, None]
    return parent.attach_new_node(geom_node("ribbons", corners.reshape(-1, 10), quads(len(starts))))

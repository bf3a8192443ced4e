"""Draws the aim guide, the coach's shot, and the bounds of a ball in hand while they matter."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from panda3d.core import NodePath

from billiards_vr.model.balls import Ball, BallSet
from billiards_vr.model.space import ZERO, Point, Vec3
from billiards_vr.model.stick import tip_on_the_ball
from billiards_vr.model.table import TableSpec
from billiards_vr.model.turns import InHand
from billiards_vr.opponent.plans import Advice
from billiards_vr.player.cue.guide import GuideLines
from billiards_vr.ui.state import ClientState
from billiards_vr.ui.vocabulary import is_british
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import Mesh, colour, geom_node, quads, set_visible, sphere
from billiards_vr.view.palette import ADVISED, ALLOWED, CHALK, GOLD, REFUSED
from billiards_vr.view.shaders import shader

_ABOVE_THE_CLOTH = 0.0012  # a path is drawn where the ball's underside goes
_CHALK_MARK, _MISCUE = "#1c5cd0", "#ff8a00"  # neither is like the cue ball's own red spots
_DOT = ((0.0, -0.004), (0.003, -0.003), (0.004, 0.0), (0.003, 0.003), (0.0, 0.004))


class _Ink(NamedTuple):
    cue_ball: str
    others: str
    half_width: float


_AIMING = _Ink(CHALK, GOLD, half_width=0.0022)
_WRONG_BALL = _Ink(REFUSED, REFUSED, half_width=0.0036)  # red is faint on green, so it is wider
_SCRATCH = _WRONG_BALL._replace(others=GOLD)
_ADVICE = _Ink(ADVISED, ADVISED, half_width=0.004)
_PLAYED = _Ink("#ff8a00", "#ff8a00", half_width=0.004)
_BOUNDS = _Ink(ALLOWED, ALLOWED, half_width=0.004)
_ALWAYS_SHOWN = InHand.D, InHand.BAULK  # since a newcomer will not know where they are
_ARC_PIECES = 40
_SIDES = np.array((1, 1, -1, -1), np.float32)  # of a strip's corners: the right ones, and the left
_GLASS = "#f7f7f7"


class GuideView:
    def __init__(self, root: NodePath, table: TableSpec) -> None:
        balls, node = table.balls, root.attach_new_node("guide")
        node.set_shader(shader("guide"))
        Layer.MARKS.blend(node)
        self._advice, self._played, self._aim = (_LinesView(node, balls) for _ in range(3))
        cue_ball, ink = balls.cue_balls[0], _BOUNDS if is_british(table) else _AIMING
        bounds = [table.resting(cue_ball, place) for place in _bounds_in_hand(table)]
        self._in_hand_bounds = _ribbons(node, balls, {cue_ball: bounds}, cue_ball, ink)
        self._tip = _dot(root, ADVISED, 1.0)
        self._dots = _dot(root, _CHALK_MARK, 0.8), _dot(root, _MISCUE, 1.3)
        self._dot_shown: object = ()
        self._shown: object = None

    def show(self, state: ClientState) -> None:
        match, advice = state.bar.match, None if state.replay else state.bar.coach.advice
        cue_ball, (wrong_ball, scratch) = match.cue_ball, state.cue.fouls
        area = match.turn.ball_in_hand
        is_placing = state.cue.has_a_hand_on_the_ball and area is InHand.KITCHEN
        if area in _ALWAYS_SHOWN:
            is_placing = not (match.is_judging or state.replay or match.turn.is_won)
        ink = _WRONG_BALL if wrong_ball else _SCRATCH if scratch else _AIMING
        self._aim.show(state.cue.guide_lines, cue_ball, ink)
        self._show_the_dot(state.cue.dot, state.cue.would_miscue)
        if (is_placing, advice) == self._shown:
            return
        self._shown = is_placing, advice
        set_visible(self._in_hand_bounds, is_placing)
        self._advice.show(advice, cue_ball, _ADVICE)
        played = state.bar.coach.played if advice else None
        self._played.show(GuideLines(played, None) if played else None, cue_ball, _PLAYED)
        if advice:
            self._tip.show()
            self._tip.set_pos(*tip_on_the_ball(advice.plan.strike, advice.paths[cue_ball][0]))
        else:
            self._tip.hide()

    def _show_the_dot(self, place: Vec3 | None, would_miscue: bool) -> None:
        dot = self._dots[would_miscue] if place else None
        if dot is not self._dot_shown:
            self._dot_shown = dot
            for each in self._dots:
                set_visible(each, each is dot)
        if dot is not None and place:
            dot.set_pos(*place)


def _bounds_in_hand(table: TableSpec) -> list[Point]:
    """The D, on a table that has one; else the head string, or the baulk line."""
    x, radius = table.head_string, table.d_radius
    if not radius:
        return [(x, y * table.half_size[1]) for y in (-1, 1)]
    turns = (math.pi * piece / _ARC_PIECES for piece in (*range(_ARC_PIECES + 1), 0))
    return [(x - radius * math.sin(turn), radius * math.cos(turn)) for turn in turns]


def _dot(root: NodePath, paint: str, size: float) -> NodePath:
    mesh = Mesh()
    mesh.lathe(ZERO, _DOT, paint, sides=12)
    dot = mesh.attach(root, "tip's dot", shader("flat"))
    dot.set_scale(size)
    return dot


class _LinesView:
    def __init__(self, parent: NodePath, balls: BallSet) -> None:
        self._balls, self._ink = balls, _AIMING
        self._lines = parent.attach_new_node("lines")
        self._lines.set_two_sided(True)
        self._ghost = sphere().copy_to(parent)
        self._ghost.set_shader(shader("guide", "GHOST"))
        self._ghost.set_shader_input("paint", colour(_GLASS))
        self._ghost.hide()
        Layer.GHOST_BALL.take(self._ghost)
        self._shown: GuideLines | Advice | None = None

    def show(self, lines: GuideLines | Advice | None, cue_ball: Ball, ink: _Ink) -> None:
        if lines is self._shown and ink is self._ink:
            return
        if ink is not self._ink:
            self._ink = ink
            self._ghost.set_shader_input("paint", colour(REFUSED if ink is _WRONG_BALL else _GLASS))
        self._shown = lines
        self._lines.node().remove_all_children()
        if lines and lines.paths:
            _ribbons(self._lines, self._balls, lines.paths, cue_ball, self._ink)
        if lines and lines.ghost:
            self._ghost.show()
            self._ghost.set_pos(*lines.ghost)
            self._ghost.set_scale(self._balls[cue_ball].radius)
        else:
            self._ghost.hide()


def _ribbons(
    parent: NodePath,
    balls: BallSet,
    paths: Mapping[Ball, Sequence[Vec3]],
    cue_ball: Ball,
    ink: _Ink,
) -> NodePath:
    """A flat strip for each straight piece, all in one mesh."""
    paths = {ball: path for ball, path in paths.items() if len(path) > 1}
    count, done = sum(len(path) - 1 for path in paths.values()), 0
    corners = np.zeros((count, 4, 10), np.float32)
    for ball, path in paths.items():
        points = np.fromiter(chain.from_iterable(path), np.float32).reshape(-1, 1, 3)
        points[:, :, 2] -= balls[ball].radius - _ABOVE_THE_CLOTH
        own, done = corners[done : done + len(path) - 1], done + len(path) - 1
        own[:, ::3, :3], own[:, 1:3, :3] = points[:-1], points[1:]
        own[:, :, 6:] = colour(ink.cue_ball if ball is cue_ball else ink.others)
    x, y = (corners[:, 1:2, axis] - corners[:, :1, axis] for axis in (0, 1))
    to_the_right = _SIDES * ink.half_width / (np.hypot(x, y) + 1e-9)
    corners[:, :, 0] += y * to_the_right
    corners[:, :, 1] -= x * to_the_right
    return parent.attach_new_node(geom_node("ribbons", corners.reshape(-1, 10), quads(count)))

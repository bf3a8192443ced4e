"""The face of the board by the fireplace."""

import math
from collections.abc import Sequence

from panda3d.core import NodePath

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball, BallSet
from billiards_vr.model.layout import Furniture
from billiards_vr.model.space import Point, Pose, Rotation, Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.ui.board import Board
from billiards_vr.view.ball_icons import BallIcons
from billiards_vr.view.drill_board import DrillBoard
from billiards_vr.view.layers import Layer
from billiards_vr.view.lettering import Label, flat_shapes
from billiards_vr.view.match_board import ICON_PITCH, ICON_RADIUS, WIDEST_LINE, MatchBoard
from billiards_vr.view.materials import SLATE_RECESS
from billiards_vr.view.mesh import set_pose, set_visible
from billiards_vr.view.palette import CHALK, FAINT_CHALK, GOLD, SLATE
from billiards_vr.view.shaders import shader

# The face is laid out from its centre, and scaled to the board that the layout gives.
_WIDTH, _HEIGHT = 2.0, 1.2
_VEIL = 0.8  # how much of a dimmed board's writing is hidden
_COLUMNS = -0.48, 0.48
_ICON_HEIGHT, _LONE_RADIUS = 0.125, 0.14


class ScoreboardView:
    def __init__(self, root: NodePath, board: Furniture, table: TableSpec) -> None:
        self._shown: Board | None = None
        face = root.attach_new_node("scoreboard")
        middle = Vec3(board.size[0] / 2 - SLATE_RECESS, 0.0, board.size[2] / 2)
        # Lettering is read from its own -y; furniture faces +x.
        facing_out = Pose(middle, Rotation.facing(math.pi / 2))
        set_pose(face, board.pose.place(facing_out))
        face.set_scale(board.size[1] / _WIDTH, 1.0, board.size[2] / _HEIGHT)
        back = polygons.rectangle(-_WIDTH / 2, -_HEIGHT / 2, _WIDTH / 2, _HEIGHT / 2)
        flat_shapes(face, [(back, SLATE)]).set_shader(shader("slate"))

        marks = face.attach_new_node("marks")
        marks.set_y(-0.003)
        self._counts, self._match = _Counts(marks, table.balls), MatchBoard(marks, table.balls)
        self._drill = DrillBoard(marks, table)
        self._veil = flat_shapes(face, [(back, SLATE)], _VEIL)
        self._veil.set_y(-0.012)
        Layer.GLASS.blend(self._veil)
        self._veil.hide()
        self._is_dim = False

    def dim(self, is_dim: bool) -> None:
        """While the desktop's strip and news say the same, and may lie across it."""
        if is_dim != self._is_dim:
            self._is_dim = is_dim
            set_visible(self._veil, is_dim)

    def show(self, board: Board) -> None:
        if board is not self._shown and board != self._shown:
            self._shown = board
            self._counts.show(board)
            self._match.show(board)
            self._drill.show(board)


class _Counts:
    """For a game with no referee: how many of each kind of ball are left."""

    def __init__(self, parent: NodePath, balls: BallSet) -> None:
        self._node = node = parent.attach_new_node("counts")
        self._kinds = _kinds_of(balls)
        self._places: dict[Ball, Point] = {}
        self._radius = ICON_RADIUS
        if not self._kinds:
            self._radius = _LONE_RADIUS
            self._places = _in_a_row(list(balls), (0.0, 0.3), 3 * _LONE_RADIUS)
        elif (count := sum(map(len, self._kinds.values()))) * ICON_PITCH > _WIDTH - 0.2:
            self._radius = ICON_RADIUS * (pitch := (_WIDTH - 0.2) / count) / ICON_PITCH
            self._places = _in_a_row(balls.object_balls, (0.0, _ICON_HEIGHT), pitch)
        else:
            for x, kind in zip(_COLUMNS, self._kinds.values(), strict=True):
                self._places |= _in_a_row(kind, (x, _ICON_HEIGHT), ICON_PITCH)
        line_and_dots = [
            polygons.rectangle(-0.9, 0.022, 0.9, 0.032),
            *(polygons.circle(place, 0.014, 12) for place in self._places.values()),
        ]
        flat_shapes(node, [(shape, FAINT_CHALK) for shape in line_and_dots])
        self._icons = BallIcons(node, balls)
        self._counts = [Label(node, CHALK, (x - 0.29, 0.26), 0.32) for x in _COLUMNS]
        self._names = [Label(node, GOLD, (x + 0.12, 0.28), 0.18) for x in _COLUMNS]
        self._lines = (
            Label(node, GOLD, (0.0, -0.16), 0.2),
            Label(node, CHALK, (0.0, -0.325), 0.135),
            Label(node, CHALK, (0.0, -0.48), 0.135),
        )

    def show(self, board: Board) -> None:
        if board.sides or board.drill:
            self._node.hide()
            return
        self._node.show()
        for column, (name, kind) in enumerate(self._kinds.items()):
            count = sum(ball in board.balls for ball in kind)
            self._counts[column].write(str(count), 0.3)
            self._names[column].write(name.removesuffix("s") if count == 1 else name, 0.53)
        shown = {b: at for b, at in self._places.items() if b in board.balls or not self._kinds}
        self._icons.show(shown, self._radius)
        for label, words in zip(self._lines, board.lines, strict=True):
            label.write(words, WIDEST_LINE)


def _kinds_of(balls: BallSet) -> dict[str, list[Ball]]:
    """The two that are counted. At carom there are none, since no ball goes down."""
    kinds = {group.value: balls.of_group(group) for group in balls.groups}
    if len(kinds) == 1:
        kinds["colours"] = [ball for ball in balls.object_balls if not ball.group]
    return kinds


def _in_a_row(balls: Sequence[Ball], middle: Point, pitch: float) -> dict[Ball, Point]:
    x, y = middle
    return {ball: (x + (seat - (len(balls) - 1) / 2) * pitch, y) for seat, ball in enumerate(balls)}

"""The face of the board by the fireplace."""

import math
from collections.abc import Collection

from panda3d.core import NodePath

from billiards_vr.game.notices import result_lines
from billiards_vr.match.scoreboard import Scoreboard
from billiards_vr.scene.layout import Furniture
from billiards_vr.scene.scenes import RuleSet
from billiards_vr.space import Point, Pose, Rotation, Vec3
from billiards_vr.table import polygons
from billiards_vr.table.balls import Ball, Group, balls_of
from billiards_vr.view.lettering import CHALK, GOLD, SLATE, Label, flat_shapes
from billiards_vr.view.mesh import set_pose

# The face is laid out from its centre, and scaled to the board that the layout gives.
_WIDTH, _HEIGHT = 2.0, 1.2
_COLUMNS = {Group.SOLIDS: -0.48, Group.STRIPES: 0.48}
_ICON_RADIUS, _ICON_PITCH, _ICON_HEIGHT = 0.053, 0.12, 0.125
_WIDEST_LINE = 1.74
_DURING_PLAY = {
    RuleSet.HOUSE: ("House rules", "Sink all the solids or all the stripes,", "then sink the 8"),
    RuleSet.PRACTICE: ("Practice", "Nobody wins and nobody loses", ""),
}


class ScoreboardView:
    def __init__(self, root: NodePath, board: Furniture, rules: RuleSet) -> None:
        self._during_play = _DURING_PLAY[rules]
        self._shown: tuple[Scoreboard, Collection[Ball]] | None = None
        face = root.attach_new_node("scoreboard")
        # Lettering is read from its own -y; furniture faces +x.
        facing_out = Pose(Vec3(0.0, 0.0, board.size[2] / 2), Rotation.facing(math.pi / 2))
        set_pose(face, board.pose.place(facing_out))
        face.set_scale(board.size[1] / _WIDTH, 1.0, board.size[2] / _HEIGHT)
        back = polygons.rectangle(-_WIDTH / 2, -_HEIGHT / 2, _WIDTH / 2, _HEIGHT / 2)
        flat_shapes(face, [(back, SLATE)])

        marks = face.attach_new_node("marks")
        marks.set_y(-0.003)
        rules_and_sockets = [
            polygons.rectangle(-0.9, 0.022, 0.9, 0.032),
            *(polygons.circle(_icon_place(ball), 0.014, 12) for ball in Ball if ball.group),
        ]
        flat_shapes(marks, [(shape, "#4c5858") for shape in rules_and_sockets])
        self._icons = {ball: _icon(marks, ball) for ball in Ball if ball.group}
        self._counts = {g: Label(marks, CHALK, (x - 0.29, 0.26), 0.32) for g, x in _COLUMNS.items()}
        self._names = {g: Label(marks, GOLD, (x + 0.12, 0.28), 0.18) for g, x in _COLUMNS.items()}
        self._lines = (
            Label(marks, GOLD, (0.0, -0.16), 0.2),
            Label(marks, CHALK, (0.0, -0.325), 0.135),
            Label(marks, CHALK, (0.0, -0.48), 0.135),
        )

    def show(self, board: Scoreboard, balls: Collection[Ball]) -> None:
        if (board, balls) == self._shown:
            return
        self._shown = board, balls
        for group, count in ((Group.SOLIDS, board.solids), (Group.STRIPES, board.stripes)):
            self._counts[group].write(str(count))
            self._names[group].write(group.value.removesuffix("s") if count == 1 else group.value)
        for ball, icon in self._icons.items():
            icon.show() if ball in balls else icon.hide()
        for label, words in zip(self._lines, result_lines(board) or self._during_play, strict=True):
            label.write(words, _WIDEST_LINE)


def _icon_place(ball: Ball) -> Point:
    assert ball.group is not None
    return _COLUMNS[ball.group] + (balls_of(ball.group).index(ball) - 3) * _ICON_PITCH, _ICON_HEIGHT


def _icon(parent: NodePath, ball: Ball) -> NodePath:
    x, z = _icon_place(ball)
    disc = polygons.circle((0.0, 0.0), _ICON_RADIUS, 32)
    is_stripe = ball.group is Group.STRIPES
    painted = [p for p in disc if not is_stripe or abs(p[1]) < 0.65 * _ICON_RADIUS]
    icon = parent.attach_new_node(f"icon {ball}")
    icon.set_pos(x, -0.002, z)
    if is_stripe:
        flat_shapes(icon, [(disc, CHALK)])
    flat_shapes(icon, [(painted, ball.colour)]).set_y(-0.002)
    return icon

"""The board by the fireplace during a match: the sides above, and the referee's words below.

It is laid out from its centre, on a face that is 2 wide and 1.2 high.
"""

from collections.abc import Mapping, Sequence

from panda3d.core import NodePath

from billiards_vr.model import polygons
from billiards_vr.model.balls import Ball, BallSet
from billiards_vr.ui.board import Board, Side
from billiards_vr.ui.match_score import BETWEEN_NOTES
from billiards_vr.view.ball_icons import BallIcons
from billiards_vr.view.lettering import Label, flat_shapes
from billiards_vr.view.mesh import set_visible
from billiards_vr.view.palette import CHALK, FAINT_CHALK, GOLD

ICON_RADIUS, ICON_PITCH, WIDEST_LINE = 0.053, 0.12, 1.74

_ICON_HEIGHT = 0.115
_THIRDS, _THIRDS_PITCH = (-0.63, 0.0, 0.63), 0.115
_POINTS_AT, _POINTS_NAMES_AT = 0.2, 0.645
_SNOOKER_BALLS_AT, _SNOOKER_PITCH, _REMAINING_AT = -0.27, 0.14, 0.58


class MatchBoard:
    def __init__(self, parent: NodePath, balls: BallSet) -> None:
        self._balls = balls
        self._node = node = parent.attach_new_node("match")
        flat_shapes(node, [(polygons.rectangle(-0.9, 0.02, 0.9, 0.028), FAINT_CHALK)])
        self._icons = BallIcons(node, balls)
        self._prompt = Label(node, GOLD, (0.0, -0.12), 0.15)
        self._verdict = Label(node, CHALK, (0.0, -0.26))
        self._countdown = Label(node, GOLD, (0.0, -0.5), 0.1)
        self._sides: _TwoSides | _ThreeSides | _Points = _TwoSides(node, balls)

    def show(self, board: Board) -> None:
        if not board.sides:
            self._node.hide()
            return
        self._node.show()
        kind = _Points if board.score else _TwoSides if len(board.sides) == 2 else _ThreeSides
        if not isinstance(self._sides, kind):
            self._sides.node.remove_node()
            self._sides = kind(self._node, self._balls)
        xs = self._sides.show(board)
        self._icons.show({ball: (x, _ICON_HEIGHT) for ball, x in xs.items()}, ICON_RADIUS)
        prompt, verdict, countdown = board.lines
        self._prompt.write(prompt, WIDEST_LINE)
        self._countdown.write(countdown)
        tallest = 0.22 if countdown else 0.35
        self._verdict.fit(verdict.replace(". ", ".\n", 1), 0.115, WIDEST_LINE, tallest)


class _TwoSides:
    """The racks between the names. Like the other two, `show` returns the x of each ball."""

    def __init__(self, parent: NodePath, balls: BallSet) -> None:
        self._balls = balls
        self.node = node = parent.attach_new_node("sides")
        self._columns = _Column(node, -0.57, 0.68), _Column(node, 0.57, 0.68)
        self._racks = Label(node, CHALK, (0.0, 0.36), 0.19)
        self._race = Label(node, GOLD, (0.0, 0.235), 0.075)

    def show(self, board: Board) -> dict[Ball, float]:
        """Each group is under its player, with the 8 between; else all are in one row."""
        for column, side in zip(self._columns, board.sides, strict=True):
            column.show(side)
        self._racks.write("\u2013".join(str(side.racks) for side in board.sides), 0.4)
        self._race.write(f"Race to {board.race}" if board.race > 1 else "")
        left = self._balls.in_order(board.balls)
        xs = _in_a_row(left, 0.0)
        for outward, side in zip((-1, 1), board.sides, strict=True):
            if side.group:
                own = [ball for ball in left if ball.group is side.group]
                xs |= _in_a_row(own, outward * 4.2 * ICON_PITCH)
                xs |= {ball: 0.0 for ball in left if not ball.group}
        return xs


class _ThreeSides:
    def __init__(self, parent: NodePath, balls: BallSet) -> None:
        self.node = node = parent.attach_new_node("sides")
        self._columns = [_Column(node, x, 0.56) for x in _THIRDS]
        each = len(balls.object_balls) // len(_THIRDS)
        seats = (
            x + (seat - (each - 1) / 2) * _THIRDS_PITCH for x in _THIRDS for seat in range(each)
        )
        flat_shapes(
            node, [(polygons.circle((x, _ICON_HEIGHT), 0.014, 12), FAINT_CHALK) for x in seats]
        )

    def show(self, board: Board) -> dict[Ball, float]:
        xs: dict[Ball, float] = {}
        for x, column, side in zip(_THIRDS, self._columns, board.sides, strict=True):
            column.show(side)
            xs |= _in_a_row(side.balls, x, _THIRDS_PITCH)
        return xs


class _Points:
    """The two scores between the names; and under them the balls, and the game's own figures."""

    def __init__(self, parent: NodePath, balls: BallSet) -> None:
        self._balls = balls
        self.node = node = parent.attach_new_node("sides")
        ways = -1, 1
        self._columns = [_Column(node, way * _POINTS_NAMES_AT, 0.52) for way in ways]
        self._points = [Label(node, CHALK, (way * _POINTS_AT, 0.345), 0.25) for way in ways]
        flat_shapes(node, [(polygons.rectangle(-0.004, 0.33, 0.004, 0.52), FAINT_CHALK)])
        self._under = Label(node, GOLD, (0.0, 0.23), 0.075)
        self._middle = Label(node, CHALK, (0.0, 0.085), 0.105)
        self._right = Label(node, CHALK, (_REMAINING_AT, 0.08), 0.12)
        self._reds = Label(node, CHALK, (0.0, 0.075), 0.13)
        self._rings = node.attach_new_node("rings")

    def show(self, board: Board) -> dict[Ball, float]:
        assert board.score
        _, shared, reds, on, notes = board.score
        xs: dict[Ball, float] = {}
        for way, column, label, side in zip(
            (-1, 1), self._columns, self._points, board.sides, strict=True
        ):
            column.show(side)
            label.write(str(side.points), 0.29)
            xs |= _in_a_row(side.balls, way * _POINTS_NAMES_AT)
        is_a_long_row = shared is not None and Ball(1) in self._balls
        self._under.write(
            BETWEEN_NOTES.join(filter(None, (*notes[: 2 * is_a_long_row], board.racks))), 0.7
        )
        self._middle.write(BETWEEN_NOTES.join(notes) if shared is None else "", 1.0)
        self._right.write(notes[0] if len(notes) == 1 else "", 0.62)
        if shared and is_a_long_row:
            xs |= _in_a_row(shared, 0.0)
        elif shared:
            xs |= _in_a_row(shared, _SNOOKER_BALLS_AT, _SNOOKER_PITCH)
        self._reds.write(str(reds or ""))
        self._reds.node.set_x(min(xs.values(), default=0.0) - 0.15)
        self._ring(xs, on)
        return xs

    def _ring(self, xs: Mapping[Ball, float], on: Sequence[Ball]) -> None:
        """The black has a thin one of chalk in any case, or it is lost on the slate."""
        self._rings.remove_node()
        rings = {Ball("black"): (0.005, CHALK)} | dict.fromkeys(on, (0.015, GOLD))
        discs = [
            (polygons.circle((xs[ball], _ICON_HEIGHT), ICON_RADIUS + width, 32), paint)
            for ball, (width, paint) in rings.items()
            if ball in xs
        ]
        self._rings = flat_shapes(self.node, discs) if discs else self.node.attach_new_node("rings")


class _Column:
    def __init__(self, parent: NodePath, x: float, width: float) -> None:
        self._width = width
        self._name = Label(parent, CHALK, (x, 0.38), 0.15)
        self._note = Label(parent, GOLD, (x, 0.225), 0.09)
        half = width / 2 - 0.01
        self._turn = flat_shapes(
            parent, [(polygons.rectangle(x - half, 0.32, x + half, 0.336), GOLD)]
        )

    def show(self, side: Side) -> None:
        self._name.write(side.name, self._width)
        self._note.write(side.note, self._width)
        set_visible(self._turn, side.is_up)


def _in_a_row(
    balls: Sequence[Ball | None], middle: float, pitch: float = ICON_PITCH
) -> dict[Ball, float]:
    start = middle - (len(balls) - 1) / 2 * pitch
    return {ball: start + seat * pitch for seat, ball in enumerate(balls) if ball}

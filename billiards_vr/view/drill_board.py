"""The board by the fireplace during a drill: its name, a plan of the table, and what it asks."""

from panda3d.core import NodePath

from billiards_vr.model import polygons
from billiards_vr.model.cloth_marks import cloth_marks
from billiards_vr.model.polygons import Polygon
from billiards_vr.model.space import Point
from billiards_vr.model.table import TableSpec
from billiards_vr.ui.board import Board, DrillDiagram
from billiards_vr.view.ball_icons import BallIcons
from billiards_vr.view.layers import Layer
from billiards_vr.view.lettering import Label, flat_shapes
from billiards_vr.view.palette import ALLOWED, BAIZE, BORDER, CHALK, GOLD, WELL

# In the measures of the board's face, which is 2 wide and 1.2 high.
_PLAN_MIDDLE, _PLAN_LENGTH = (0.0, 0.035), 0.96
_RAIL, _POCKET, _BALL, _LINE = 0.03, 0.026, 0.024, 0.009
_PLAIN_BALL, _MARK = 0.018, 0.004  # a ball with no number to read can be nearer its true size
_MARKED = "#6fb592"
_WIDEST_LINE, _GOAL_SIZE, _GOAL_HEIGHT = 1.78, 0.095, 0.24
_SIDES = 24


class DrillBoard:
    """The plan is as the table looks from overhead, with the foot rail on the right."""

    def __init__(self, parent: NodePath, table: TableSpec) -> None:
        self._table, self._scale = table, _PLAN_LENGTH / (2 * table.half_size[0])
        self._ball = _BALL if table.balls.object_balls[0].number else _PLAIN_BALL
        self._node = node = parent.attach_new_node("drill")
        self._title = Label(node, GOLD, (0.0, 0.405), 0.15)
        self._goal = Label(node, CHALK, (0.0, -0.375))
        self._plan = self._shapes([(polygons.rectangle(0, 0, 1, 1), BAIZE)])  # for the warm-up
        self._icons = BallIcons(node, table.balls)
        Layer.BALL_EDGES.blend(self._icons.node)
        self._shown: DrillDiagram | None = None

    def show(self, board: Board) -> None:
        if not (diagram := board.drill):
            self._node.hide()
            return
        self._node.show()
        title, goal, _ = board.lines
        self._title.write(title, _WIDEST_LINE)
        self._goal.fit(goal, _GOAL_SIZE, _WIDEST_LINE, _GOAL_HEIGHT)
        if diagram != self._shown:
            self._shown = diagram
            self._draw_the_plan(diagram)
            others = diagram.places.keys() - self._table.balls.cue_balls[:1]
            self._icons.show({b: self._on_the_plan(diagram.places[b]) for b in others}, self._ball)

    def _draw_the_plan(self, diagram: DrillDiagram) -> None:
        """Its rings are those on the table: blue at a pocket, and white where a ball must stop."""
        table, goal = self._table, diagram.goal
        (x, y), (u, v) = table.half_size, self._on_the_plan((0.0, 0.0))
        x, y = x * self._scale, y * self._scale
        shapes = [
            (polygons.rectangle(u - x - rail, v - y - rail, u + x + rail, v + y + rail), paint)
            for rail, paint in ((_RAIL, BORDER), (0.0, BAIZE))
        ]
        marks = cloth_marks(table, _MARK / self._scale)
        shapes += ((tuple(map(self._on_the_plan, mark)), _MARKED) for mark in marks)

        def disc(place: Point, radius: float, paint: str) -> None:
            shapes.append((polygons.circle(self._on_the_plan(place), radius, _SIDES), paint))

        for place in goal.near.values():
            radius = max(goal.within * self._scale, self._ball + _LINE)
            disc(place, radius, CHALK)
            disc(place, radius - _LINE, BAIZE)
        for pocket, hole in table.holes.items():
            if pocket in (goal.sunk or {}).values():
                disc(hole, _POCKET + 2 * _LINE, ALLOWED)
            disc(hole, _POCKET, WELL)
        for ball in diagram.places.keys() & table.balls.cue_balls[:1]:
            disc(diagram.places[ball], self._ball, CHALK)
        self._plan.remove_node()
        self._plan = self._shapes(shapes)

    def _shapes(self, shapes: list[tuple[Polygon, str]]) -> NodePath:
        node = flat_shapes(self._node, shapes)
        Layer.MARKS.blend(node)  # so that each lies on the one before
        return node

    def _on_the_plan(self, place: Point) -> Point:
        return _PLAN_MIDDLE[0] + place[0] * self._scale, _PLAN_MIDDLE[1] + place[1] * self._scale

"""The player's gloves, and everybody else's figures."""

from panda3d.core import NodePath, OmniBoundingVolume

from billiards_vr.model.layout import FurnitureKind, Layout
from billiards_vr.model.space import UP, Pose
from billiards_vr.model.table import TableSpec
from billiards_vr.ui.figures import rows
from billiards_vr.ui.figures.face import AnimatedFace
from billiards_vr.ui.people import DrawnFigure, PeopleState
from billiards_vr.view.crowd import CrowdView
from billiards_vr.view.fabrics import GLOVES
from billiards_vr.view.figure import FigureView
from billiards_vr.view.materials import HEARTH
from billiards_vr.view.mesh import colour, set_visible
from billiards_vr.view.palette import ALLOWED
from billiards_vr.view.shadows import RodShadows
from billiards_vr.view.skin import Skin

_SHADING = 0.15  # a hand that is farther from the table casts no shadow on it


class PeopleView:
    def __init__(self, root: NodePath, layout: Layout) -> None:
        self._node = node = root.attach_new_node("people")
        self._table = layout.table
        self._shaded = [half + _SHADING for half in layout.table.outer_half_size]
        fire = layout.the(FurnitureKind.FIREPLACE).pose.place(Pose(UP * (HEARTH + 0.3)))
        node.set_shader_inputs(fire_place=fire.position, signal=colour(ALLOWED)[:3])
        self._gloves = Skin(node, GLOVES)
        self._gloves.node.node().set_bounds(OmniBoundingVolume())
        self._shadows = RodShadows(node, layout.table, on_the_table=2)
        self._bones, self._rod_ends = self._gloves.bones.data, self._shadows.ends.data
        self._figures: list[_SolvedFigure] = []
        self._crowd: CrowdView | None = None
        self._shown: PeopleState | None = None
        self._gloves_show: object = None
        self._curls: list[object] = [None, None]

    def show(self, people: PeopleState, time: float) -> None:
        hands, locked_hand, figures, crowd = people
        if people is not self._shown:
            shown, self._shown = self._shown, people
            if not shown or hands != shown.hands or locked_hand != shown.locked_hand:
                self._show_gloves(people)
            if figures or self._figures:
                self._choose_figures(figures)
        if crowd:  # it is built only now, so that playing alone pays nothing for it
            self._crowd = self._crowd or CrowdView(self._node, self._table)
            self._crowd.show(crowd)
        elif self._crowd:
            self._crowd.node.remove_node()
            self._crowd = None
        if figures:
            for solved, figure in zip(self._figures, figures, strict=True):
                solved.show(figure, time)

    def _show_gloves(self, people: PeopleState) -> None:
        gloves, (length, width) = self._gloves, self._shaded
        ends: list[float] = []
        for side, hand in enumerate(people.hands):
            rows.write_wrist(self._bones, side, hand)
            if hand is None:
                continue
            ((x, y, _), _), curls, _ = hand
            if curls is not self._curls[side]:
                self._curls[side] = curls
                rows.write_fingers(gloves.bones, side, curls)
            if abs(x) < length and abs(y) < width:
                ends += rows.rod_of_a_hand(hand)
        if ends:
            rows.write_rows(self._rod_ends, 0, ends + [0.0] * (16 - len(ends)))
        if (show := (any(people.hands), bool(ends), people.locked_hand)) != self._gloves_show:
            self._gloves_show = show
            gloves.set_appearance(lit=people.locked_hand)
            set_visible(gloves.node, show[0])
            set_visible(self._shadows.node, show[1])

    def _choose_figures(self, figures: tuple[DrawnFigure, ...]) -> None:
        if [figure.look for figure in figures] == [solved.view.look for solved in self._figures]:
            return
        for solved in self._figures:
            solved.view.node.remove_node()
        self._figures = [_SolvedFigure(self._node, figure, self._table) for figure in figures]


class _SolvedFigure:
    """One whose body is worked out in this process."""

    def __init__(self, parent: NodePath, figure: DrawnFigure, table: TableSpec) -> None:
        self.view, self._rows = FigureView(parent, figure.look), rows.at_rest()
        self._rod_ends = RodShadows(self.view.node, table, rows.HIGH_RODS, rows.LOW_RODS).ends
        self._face = AnimatedFace(figure.mood, blinks_at=0.37 * len(figure.look))
        self._physique: object = None
        self._opacity = 0.0

    def show(self, figure: DrawnFigure, time: float) -> None:
        if figure.opacity != self._opacity:
            self._opacity = figure.opacity
            self.view.set_appearance(figure.opacity)
        if not figure.opacity:
            return
        has_changed = self._face.follow(self._rows, figure.mood, time)
        if figure.physique is not self._physique:
            self._physique, has_changed = figure.physique, True
            rows.write_body(self._rows, figure.physique)
            self.view.set_bounds(self._rows[rows.HIPS].tolist())
        if has_changed:
            self.view.bones[:], self._rod_ends[:] = self._rows[rows.SKIN], self._rows[rows.RODS]

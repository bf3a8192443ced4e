"""The others in a room that is online: their figures, their cues and their names."""

import numpy as np
from panda3d.core import NodePath, OmniBoundingVolume

from billiards_vr.model.table import TableSpec
from billiards_vr.ui.figures.keyframes import MOST_FIGURES
from billiards_vr.ui.figures.others import DrawnCrowd, DrawnGuest
from billiards_vr.ui.figures.rows import CUE_TURN, HEAD, HIGH_RODS, HIPS, LOW_RODS, RODS, ROWS, SKIN
from billiards_vr.view.cue_models import draw_a_cue
from billiards_vr.view.figure import FigureView
from billiards_vr.view.layers import OVERHEAD
from billiards_vr.view.name_tag import NameTag, TagPlates
from billiards_vr.view.shaders import NOTHING, define, shader_array, shader_rows
from billiards_vr.view.shadows import RodShadows

_AWAY = 0.35  # the opacity of someone whose link has dropped


class CrowdView:
    """A frame blends the figures' rows for the shaders, and does no more until a guest changes."""

    def __init__(self, parent: NodePath, table: TableSpec) -> None:
        self.node = parent.attach_new_node("crowd")
        self._rows = shader_rows(self.node, "crowd_rows", 3 * MOST_FIGURES).reshape(-1, 3, 4)
        self._shown = shader_array(self.node, "crowd_shown", MOST_FIGURES)
        self._cues = draw_a_cue(self.node, table, "crowd_cue", define("MOST_FIGURES", MOST_FIGURES))
        self._cues.node().set_bounds(OmniBoundingVolume())
        self._cues.node().set_final(True)
        self._cues.set_instance_count(MOST_FIGURES)
        shadows = RodShadows(self.node, table, HIGH_RODS, LOW_RODS, MOST_FIGURES)
        shadows.node.hide(OVERHEAD)
        self._rod_ends = shadows.ends.reshape(MOST_FIGURES, -1, 4)
        self._plates = TagPlates(self.node)
        self._views: dict[int, _GuestView] = {}  # by their members' numbers
        self._seen: list[tuple[int, FigureView]] = []  # each after the index of its rows
        self._latest = np.zeros((MOST_FIGURES, ROWS, 4), np.float32)
        self._copies: list[tuple[np.ndarray, np.ndarray]] = []  # each to where, and from where
        self._blended = self._latest[:0]  # the guests' part of it
        self._share = np.zeros((), np.float32)  # NumPy would convert a float in every frame
        self._crowd: DrawnCrowd | None = None

    def show(self, crowd: DrawnCrowd) -> None:
        before, self._crowd = self._crowd, crowd
        if crowd is before:
            return
        guests, span, self._share[()] = crowd
        if is_new := not before or guests is not before.guests:
            self._show_the_guests(guests)
        span.rows_at(self._share, out=self._blended)
        for target, source in self._copies:
            target[...] = source
        if is_new or (before and span is not before.span):  # nobody walks out of them meanwhile
            hips = self._blended[:, HIPS].tolist()
            for index, figure in self._seen:
                figure.set_bounds(hips[index])

    def _show_the_guests(self, guests: tuple[DrawnGuest | None, ...]) -> None:
        old, self._views, self._seen = self._views, {}, []
        for index in range(MOST_FIGURES):
            if not (guest := guests[index] if index < len(guests) else None):
                self._shown[index] = NOTHING
                continue
            view = old.get(guest.number)
            if view and view.figure.look is guest.look:
                del old[guest.number]
            else:
                view = _GuestView(self.node, guest, self._plates)
            self._views[guest.number] = view
            if view.shown != (index, guest):
                view.show(index, guest)
                has_a_cue = guest.opacity > 0.5 and not guest.is_away
                self._shown[index] = (guest.opacity, has_a_cue, guest.shows_a_stroke, 0.0)
            if guest.opacity:
                self._seen.append((index, view.figure))
        for view in old.values():
            view.figure.node.remove_node()
        self._list_the_copies(len(guests))

    def _list_the_copies(self, count: int) -> None:
        """Once, since slicing takes longer than copying. Only those who are seen cast shadows."""
        self._blended = rows = self._latest[:count]
        seen = self._seen
        self._copies = [(self._rows[:count], rows[:, CUE_TURN : HEAD + 1])]
        self._copies += [(figure.bones, rows[index, SKIN]) for index, figure in seen]
        self._rod_ends[:] = 0.0
        if len(seen) == count:
            self._copies.append((self._rod_ends[:count], rows[:, RODS]))
        else:
            self._copies += [(self._rod_ends[index], rows[index, RODS]) for index, _ in seen]


class _GuestView:
    def __init__(self, parent: NodePath, guest: DrawnGuest, plates: TagPlates) -> None:
        self.figure = FigureView(parent, guest.look)
        self.shown: tuple[int, DrawnGuest] | None = None
        self._tag = NameTag(self.figure.node, plates)

    def show(self, index: int, guest: DrawnGuest) -> None:
        self.shown = index, guest
        self.figure.set_appearance(
            guest.opacity * (_AWAY if guest.is_away else 1.0), guest.is_talking
        )
        self._tag.show(index, guest)

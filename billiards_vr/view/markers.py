"""The rings that mark places."""

import math
from collections.abc import Sequence

from panda3d.core import NodePath

from billiards_vr.model import polygons
from billiards_vr.model.space import UP, ZERO, Pose, Rotation, Vec3
from billiards_vr.player.markers import Marker, MarkerKind
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import Mesh
from billiards_vr.view.palette import ADVISED, ALLOWED, GOLD, REFUSED
from billiards_vr.view.shaders import shader

_EACH = 6  # of each tone
_TONES = {
    MarkerKind.PLAIN: "#ffffff",
    MarkerKind.REFUSED: REFUSED,
    MarkerKind.CALLED: ALLOWED,
    MarkerKind.ADVISED: ADVISED,
    MarkerKind.FROZEN: GOLD,
    MarkerKind.FOUL: REFUSED,
}
_BAR = 0.07  # half the width of a cross's, in the ring's radii


class MarkersView:
    def __init__(self, root: NodePath) -> None:
        node = root.attach_new_node("markers")
        Layer.MARKS.take(node)
        self._rings = {kind: _rings(node, kind) for kind in MarkerKind}
        self._shown: Sequence[Marker] | None = None

    def show(self, markers: Sequence[Marker]) -> None:
        if markers == self._shown:
            return
        self._shown = markers
        for kind, rings in self._rings.items():
            wanted = [marker for marker in markers if marker.kind is kind]
            for ring, marker in zip(rings, wanted, strict=False):
                ring.show()
                ring.set_pos(*marker.centre + UP * 0.001)
                ring.set_scale(marker.radius)
            for ring in rings[len(wanted) :]:
                ring.hide()


def _rings(parent: NodePath, kind: MarkerKind) -> list[NodePath]:
    """The rings of one kind. A foul's is crossed out, so that colour is not its only sign."""
    mesh, paint = Mesh(), _TONES[kind]
    mesh.lathe(ZERO, ((1.0, 0.0), (0.84, 0.0)), paint, sides=48)
    for turn in (1, -1) if kind is MarkerKind.FOUL else ():
        mesh.origin = Pose(rotation=Rotation.facing(turn * math.pi / 4))
        mesh.polygon([Vec3(*at) for at in polygons.rectangle(-0.9, -_BAR, 0.9, _BAR)], paint)
    first = mesh.attach(parent, "marker", shader("flat"))
    return [first, *(first.copy_to(parent) for _ in range(_EACH - 1))]

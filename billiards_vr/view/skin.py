"""A modelled mesh that bones bend on the graphics card: a figure, or the player's gloves."""

import zlib
from zipfile import BadZipFile

import numpy as np
from panda3d.core import (
    BoundingSphere,
    Geom,
    GeomNode,
    NodePath,
)

from billiards_vr.errors import UserError
from billiards_vr.model.skeleton import BONES, SideBone
from billiards_vr.model.space import Vec3
from billiards_vr.resources import resource
from billiards_vr.ui.figures import rows
from billiards_vr.view.fabrics import CORNER, PEOPLE_FILE, WEAVE_UNIT, Fabric
from billiards_vr.view.mesh import packed_format, triangles_geom
from billiards_vr.view.shaders import define, shader, shader_array, shader_rows

_HANDS = {None: -1, 0: SideBone.HAND.of(0), 1: SideBone.HAND.of(1)}


def _geom(name: str) -> Geom:
    path = resource(PEOPLE_FILE)
    try:
        with path.open("rb") as file, np.load(file) as meshes:
            corners, triangles = meshes[f"{name} corners"], meshes[f"{name} triangles"]
    except (OSError, KeyError, ValueError, EOFError, BadZipFile, zlib.error):
        raise UserError(f"{path}: it is missing or damaged; install the game again") from None
    return triangles_geom(packed_format(CORNER), corners, triangles)


class Skin:
    """It is one draw call. `name` is that of its mesh."""

    def __init__(self, parent: NodePath, name: str) -> None:
        self._mesh = GeomNode(name)
        self._mesh.add_geom(_geom(name))
        self._mesh.set_final(True)
        self.node = parent.attach_new_node(self._mesh)
        sizes = define("BONES", BONES), define("MOUTH", rows.MOUTH)
        fabrics = (define(fabric.name, fabric.value) for fabric in Fabric)
        self.node.set_shader(shader("person", *sizes, define("WEAVE_UNIT", WEAVE_UNIT), *fabrics))
        self.bones = shader_rows(self.node, "bones", rows.SKIN.stop)
        """A figure's first rows. What is written here is drawn."""
        self.bones[:] = rows.at_rest()[rows.SKIN]
        shader_rows(self.node, "pivots", BONES)[:, :3] = rows.PIVOTS
        self._appearance = shader_array(self.node, "appearance", 1)
        self._talking_phase = 0.37 * len(name)  # seconds, so that two mouths do not move as one
        self.set_appearance()

    def set_appearance(
        self, opacity: float = 1.0, is_talking: bool = False, lit: int | None = None
    ) -> None:
        """`lit` is the side whose hand glows."""
        self._appearance[0] = (float(is_talking), self._talking_phase, opacity, _HANDS[lit])

    def set_bounds(self, centre: Vec3, radius: float) -> None:
        self._mesh.set_bounds(BoundingSphere(centre, radius))

"""The balls, their glow and shadows, and the marker below a carried one."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np
from panda3d.core import (
    NodePath,
    PNMImage,
    PNMTextMaker,
    PTA_LVecBase4f,
    SamplerState,
    Texture,
    TransparencyAttrib,
)

from billiards_vr.game.game import Marker
from billiards_vr.space import UP, Pose, Vec3
from billiards_vr.table.balls import Ball, Group
from billiards_vr.table.dimensions import BALL_RADIUS
from billiards_vr.view.lettering import FONT_FILE
from billiards_vr.view.mesh import Mesh, colour, geom_node, set_pose
from billiards_vr.view.shaders import shader

_CELL = 128  # pixels a side, of each number in a sheet of four by four
_HANDS = 2
_HALO = 1.9  # in ball radii


class BallsView:
    def __init__(self, root: NodePath) -> None:
        rack = root.attach_new_node("balls")
        rack.set_shader(shader("ball"))
        rack.set_shader_input("numbers", _number_sheet())
        sphere = _sphere()
        self._nodes = {ball: _ball_node(rack, sphere, ball) for ball in Ball}
        self._shown: dict[Ball, Pose] = {}
        self._glowing: Collection[Ball] = ()
        self._halos = [_halo(root, sphere) for _ in range(_HANDS)]
        self._markers = [_marker(root) for _ in range(_HANDS)]
        self._shadows = PTA_LVecBase4f.empty_array(len(Ball))
        root.set_shader_input("balls", self._shadows)

    def show(
        self, poses: Mapping[Ball, Pose], glowing: Collection[Ball], markers: Sequence[Marker]
    ) -> None:
        for index, (ball, node) in enumerate(self._nodes.items()):
            pose, shown = poses.get(ball), self._shown.get(ball)
            if pose is None and shown:
                node.hide()
                self._shadows[index] = (0.0, 0.0, 0.0, 0.0)
            elif pose and pose != shown:
                if shown is None:
                    node.show()
                set_pose(node, pose)
                self._shadows[index] = (*pose.position, BALL_RADIUS)
        self._shown = dict(poses)

        for ball in set(glowing).symmetric_difference(self._glowing):
            self._nodes[ball].set_shader_input("glow", float(ball in glowing))
        self._glowing = glowing
        lit = [(poses[ball].position, BALL_RADIUS * _HALO) for ball in glowing if ball in poses]
        _arrange(self._halos, lit)
        _arrange(self._markers, [(marker.centre + UP * 0.001, marker.radius) for marker in markers])


def _arrange(nodes: Sequence[NodePath], places: Sequence[tuple[Vec3, float]]) -> None:
    for node, (centre, radius) in zip(nodes, places, strict=False):
        node.show()
        node.set_pos(*centre)
        node.set_scale(radius)
    for node in nodes[len(places) :]:
        node.hide()


def _ball_node(parent: NodePath, sphere: NodePath, ball: Ball) -> NodePath:
    node = sphere.copy_to(parent)
    node.name = f"ball {ball}"
    node.set_scale(BALL_RADIUS)
    node.set_shader_inputs(
        paint=colour(ball.colour),
        number=float(ball.number),
        striped=float(ball.group is Group.STRIPES),
        glow=0.0,
    )
    node.hide()
    return node


def _halo(root: NodePath, sphere: NodePath) -> NodePath:
    node = sphere.copy_to(root)
    node.set_shader(shader("halo", f"HALO {_HALO}"))
    node.set_transparency(TransparencyAttrib.M_alpha)
    node.set_depth_write(False)
    return node


def _marker(root: NodePath) -> NodePath:
    mesh = Mesh()
    mesh.lathe(Vec3(), ((1.0, 0.0), (0.8, 0.0)), "#ffffff", sides=40)
    return mesh.attach(root, "marker", shader("surface", "GLOWING"))


def _sphere(rings: int = 24, sides: int = 48) -> NodePath:
    """Of radius 1."""
    tilt, turn = np.meshgrid(
        np.linspace(0, np.pi, rings + 1), np.linspace(0, 2 * np.pi, sides + 1), indexing="ij"
    )
    points = np.stack([np.sin(tilt) * np.cos(turn), np.sin(tilt) * np.sin(turn), np.cos(tilt)], -1)
    points = points.reshape(-1, 3)
    first = (np.arange(rings)[:, None] * (sides + 1) + np.arange(sides)).reshape(-1, 1)
    triangles = first + np.array([0, sides + 1, sides + 2, 0, sides + 2, 1])
    corners = np.hstack([points, points, np.ones((len(points), 4))])
    return NodePath(geom_node("sphere", corners, triangles))


def _number_sheet() -> Texture:
    """White numbers on black. The 6 and the 9 are underlined, to tell them apart."""
    sheet = PNMImage(4 * _CELL, 4 * _CELL, 1)
    writer = PNMTextMaker(FONT_FILE, 0)
    writer.set_pixel_size(_CELL * 0.68)
    writer.set_align(PNMTextMaker.A_center)
    writer.set_fg((1, 1, 1, 1))
    for number in range(1, 16):
        x, y = int((number % 4 + 0.5) * _CELL), int((number // 4 + 0.73) * _CELL)
        writer.generate_into(str(number), sheet, x, y)
        if number in (6, 9):
            writer.generate_into("_", sheet, x, y)
    texture = Texture("numbers")
    texture.load(sheet)
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture

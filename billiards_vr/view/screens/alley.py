"""The bowling alley: five lanes, their pins, the ball and the aim's line of dots."""

import math
from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from panda3d.core import AntialiasAttrib, Camera, NodePath, OmniBoundingVolume, PerspectiveLens

from billiards_vr.arcade.tenpin.picture import AlleyPicture
from billiards_vr.model import polygons
from billiards_vr.model.space import UNTURNED, Pose, Vec3
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.physics.bowling import lane
from billiards_vr.physics.bowling.hook import track
from billiards_vr.physics.bowling.lane import (
    BACKSTOP,
    GUTTER_WIDTH,
    HALF_WIDTH,
    KICKBACKS,
    PIT,
    Delivery,
)
from billiards_vr.physics.bowling.world import standing_poses
from billiards_vr.ui.figures.rows import write_rows
from billiards_vr.view.display import Display
from billiards_vr.view.layers import Layer
from billiards_vr.view.mesh import Mesh, colour, set_pose, sphere, turned
from billiards_vr.view.panel import FACING_THE_READER
from billiards_vr.view.room import surface
from billiards_vr.view.shaders import define, shader, shader_array, shader_rows

_LANES = (0, -1, 1, -2, 2)  # the player's is first
_OUTSIDE = HALF_WIDTH + GUTTER_WIDTH
_PITCH = 2 * _OUTSIDE + 0.16
_APPROACH = -4.0
_MURAL_X, _MURAL_FOOT, _MURAL_WIDTH = 17.6, 0.6, 8.6
_PINS, _GUIDE_POINTS = len(lane.SPOTS), 20
_BALL_PAINTS = ("#1c5ce0", "#d02430", "#18a058", "#9838d8")
_GONE = (0.0, 0.0, -9.0, 0.0)

_SIZES = (
    define("PITCH", _PITCH),
    define("MURAL", (_MURAL_X, _MURAL_FOOT, _MURAL_WIDTH)),
    *(define(name, getattr(lane, name)) for name in ("BOARD", "HEAD_PIN", "PIT", "PIN_BALANCE")),
)


class AlleyView:
    def __init__(self, bar: NodePath, window: Display) -> None:
        scene = NodePath("alley")
        scene.set_antialias(AntialiasAttrib.M_multisample)
        scene.set_shader_input(bar.get_shader_input("speckle"))
        window.upload(mural := surface("mural", window))
        scene.set_shader_input("mural", mural)
        self._lens = PerspectiveLens()
        self._lens.set_near_far(1.0, 40.0)
        self.camera: NodePath | None = scene.attach_new_node(Camera("alley", self._lens))
        self._eye = self.camera
        # The ball, then the pins
        self._places = shader_rows(scene, "places", 1 + _PINS * len(_LANES)).data
        self._turns = shader_rows(scene, "turns", 1 + _PINS * len(_LANES)).data
        self._guide = shader_array(scene, "guide", _GUIDE_POINTS)
        self._paint = shader_array(scene, "paint", 1)
        self._guided: Delivery | None = None
        self._viewpoint: Viewpoint | None = None
        self._look: tuple[int, bool] | None = None
        rack = standing_poses(lane.SPOTS).values()
        self._put([None, *(Pose(at + Vec3(y=n * _PITCH)) for n in _LANES for at, _ in rack)])
        _fittings().attach(scene, "fittings", shader("alley", *_SIZES))
        Layer.MARKS.blend(boards := _boards().attach(scene, "boards", shader("boards", *_SIZES)))
        boards.set_depth_write(True)
        _add_the_ball_and_pins(scene)

    def show(self, picture: AlleyPicture) -> None:
        if picture.camera is not self._viewpoint and picture.camera != self._viewpoint:
            self._look_from(picture.camera)
        self._put((picture.ball, *picture.pins, *[None] * (_PINS - len(picture.pins))))
        if (look := (picture.bowler, picture.guide is not None)) != self._look:
            self._look = look
            self._paint[0] = (*colour(_BALL_PAINTS[picture.bowler])[:3], float(look[1]))
        if picture.guide and picture.guide != self._guided:
            self._guided = picture.guide
            for metres in range(_GUIDE_POINTS):
                self._guide[metres] = (track(picture.guide, metres), 0.0, 0.0, 0.0)

    def _look_from(self, viewpoint: Viewpoint) -> None:
        self._viewpoint, (across, up) = viewpoint, viewpoint.spread
        set_pose(self._eye, viewpoint.eye.place(FACING_THE_READER))
        self._lens.set_film_size(2 * across, 2 * up)
        self._lens.set_focal_length(1.0)

    def _put(self, poses: Iterable[Pose | None]) -> None:
        """The ball's, and then those of the first so many pins."""
        places: list[float] = []
        turns: list[float] = []
        for pose in poses:
            places += (*pose.position, 1.0) if pose else _GONE
            turns += pose.rotation if pose else UNTURNED
        write_rows(self._places, 0, places)
        write_rows(self._turns, 0, turns)


def _add_the_ball_and_pins(scene: NodePath) -> None:
    """Each is drawn twice, the second time as its reflection, under the boards."""
    crown = lane.PIN_PROFILE[-1][1]
    dome = (
        (lane.PIN_HEIGHT + crown * (math.sin(a) - 1), crown * math.cos(a))
        for a in (0.3, 0.7, 1.1, math.pi / 2)
    )
    heights, radii = np.transpose([(0.0, 0.0), (0.0, 0.024), *lane.PIN_PROFILE[1:], *dome])
    shapes = {
        "PIN": (turned(radii, heights - lane.PIN_BALANCE, 16), _PINS * len(_LANES)),
        "BALL": (sphere(lane.BALL_RADIUS), 1),
    }
    for name, (shape, count) in shapes.items():
        node = shape.copy_to(scene)
        node.node().set_bounds(OmniBoundingVolume())  # the shader places it
        node.node().set_final(True)
        node.set_instance_count(2 * count)
        node.set_shader(shader("skittle", name, *_SIZES))


def _boards() -> Mesh:
    mesh = Mesh()
    for middle in (n * _PITCH for n in _LANES):
        _floor(mesh, (0.0, PIT), (middle - HALF_WIDTH, middle + HALF_WIDTH), 0.0, "#ffffff")
    _floor(mesh, (_APPROACH, 0.0), (-_MURAL_WIDTH / 2, _MURAL_WIDTH / 2), 0.0, "#ffffff")
    return mesh


def _fittings() -> Mesh:
    mesh, half = Mesh(), _MURAL_WIDTH / 2
    curve = [
        (t, -lane.GUTTER_DEPTH * math.sqrt(1 - t * t)) for t in np.cos(np.linspace(np.pi, 0, 9))
    ]
    for middle in (n * _PITCH for n in _LANES):
        for side in (-1, 1):
            centre = middle + side * (HALF_WIDTH + GUTTER_WIDTH / 2)
            for a, b in pairwise(curve):
                ends = ((0.0, a), (PIT, a), (PIT, b), (0.0, b))
                corners = [Vec3(x, centre + t * GUTTER_WIDTH / 2, z) for x, (t, z) in ends]
                normals = [Vec3(0.0, -0.8 * t, 1 - 0.4 * t * t) for _, (t, _) in ends]
                mesh.polygon(corners, "#4c5468", normals)
            wall = (middle + side * _OUTSIDE, middle + side * _PITCH / 2)
            mesh.box((0.0, KICKBACKS), wall, (-0.06, 0.03), "#30364c")
            mesh.box((KICKBACKS, BACKSTOP), wall, (-0.4, _MURAL_FOOT + 0.2), "#34406c")
        _floor(
            mesh,
            (0.0, KICKBACKS),
            (middle + _PITCH / 2 - 0.008, middle + _PITCH / 2 + 0.008),
            0.033,
            "#ffffff",
        )
    mesh.box((BACKSTOP, BACKSTOP + 0.1), (-half, half), (-1.0, 1.0), "#181c30")
    mesh.box(
        (_MURAL_X, _MURAL_X + 0.01), (-half, half), (_MURAL_FOOT, _MURAL_FOOT + half / 2), "#181c30"
    )
    return mesh


def _floor(
    mesh: Mesh, x: tuple[float, float], y: tuple[float, float], z: float, paint: str
) -> None:
    mesh.polygon([Vec3(*place, z) for place in polygons.rectangle(x[0], y[0], x[1], y[1])], paint)

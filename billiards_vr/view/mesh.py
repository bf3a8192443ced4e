"""Builds coloured geometry from polygons, boxes and turned shapes."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
from panda3d.core import (
    Geom,
    GeomNode,
    GeomTriangles,
    GeomVertexArrayFormat,
    GeomVertexData,
    GeomVertexFormat,
    NodePath,
    OmniBoundingVolume,
    Shader,
)

from billiards_vr.model import polygons
from billiards_vr.model.space import ZERO, Pose, Rotation, Vec3

Colour = tuple[float, float, float, float]

_COLUMNS: tuple[tuple[str, int, Any], ...] = (
    ("vertex", 3, Geom.C_point),
    ("normal", 3, Geom.C_normal),
    ("color", 4, Geom.C_color),
    ("texcoord", 2, Geom.C_texcoord),
)
_NUMBERS: dict[str, Any] = {
    "<f4": Geom.NT_float32,
    "<i2": Geom.NT_int16,
    "<u2": Geom.NT_uint16,
    "|u1": Geom.NT_uint8,
}


@cache
def colour(code: str, alpha: float = 1.0) -> Colour:
    """From sRGB, written "#rrggbb"."""
    red, green, blue = (part / 255 for part in bytes.fromhex(code[1:]))
    return red, green, blue, alpha


def set_pose(node: NodePath, pose: tuple[Vec3, Rotation]) -> None:
    (x, y, z), (i, j, k, w) = pose
    turn: Any = w, i, j, k  # Panda3D reads a tuple sooner than Python can build a quaternion
    node.set_pos_quat((x, y, z), turn)


def set_visible(node: NodePath, is_visible: bool) -> None:
    node.show() if is_visible else node.hide()


class Mesh:
    """Triangles that are drawn in one call. Shapes are added relative to `origin`."""

    def __init__(self) -> None:
        self.origin = Pose()
        self._corners: list[tuple[float, ...]] = []
        self._triangles: list[int] = []

    def polygon(self, corners: Sequence[Vec3], paint: str, normals: Sequence[Vec3] = ()) -> None:
        """A convex face, anticlockwise from outside; flat unless each corner is given a normal."""
        if not normals:
            normal = ZERO
            for a, b in pairwise(corners[1:]):
                normal += (a - corners[0]).cross(b - corners[0])
            normals = [normal * (1 / (normal.length or 1.0))] * len(corners)
        first, (position, rotation), rgba = len(self._corners), self.origin, colour(paint)
        for corner, normal in zip(corners, normals, strict=True):
            self._corners.append(
                (*position + rotation.apply(corner), *rotation.apply(normal), *rgba)
            )
        for index in range(first + 2, len(self._corners)):
            self._triangles += (first, index - 1, index)

    def loft(self, rings: Sequence[Sequence[Vec3]], paint: str) -> None:
        """A closed solid through rings that are anticlockwise and listed from the bottom up."""
        self.polygon(rings[0][::-1], paint)
        self.polygon(rings[-1], paint)
        for low, high in pairwise(rings):
            for index in range(len(low)):
                self.polygon((low[index - 1], low[index], high[index], high[index - 1]), paint)

    def box(
        self, x: tuple[float, float], y: tuple[float, float], z: tuple[float, float], paint: str
    ) -> None:
        outline = polygons.rectangle(min(x), min(y), max(x), max(y))
        self.loft([[Vec3(*place, height) for place in outline] for height in sorted(z)], paint)

    def lathe(
        self, base: Vec3, profile: Sequence[tuple[float, float]], paint: str, sides: int = 16
    ) -> None:
        """A shape turned about the vertical, from radii and heights that run up its outside."""
        spokes = polygons.circle((0.0, 0.0), 1.0, sides)
        (position, rotation), rgba = self.origin, colour(paint)
        rings = [
            [position + rotation.apply(base + Vec3(x * radius, y * radius, z)) for x, y in spokes]
            for radius, z in profile
        ]
        for ((r0, z0), (r1, z1)), (low, high) in zip(
            pairwise(profile), pairwise(rings), strict=True
        ):
            slant = math.hypot(r1 - r0, z1 - z0)
            outward, upward = (z1 - z0) / slant, (r0 - r1) / slant
            normals = [rotation.apply(Vec3(x * outward, y * outward, upward)) for x, y in spokes]
            first = len(self._corners)
            for ring in (low, high):
                self._corners += [(*c, *n, *rgba) for c, n in zip(ring, normals, strict=True)]
            for a, b in pairwise((*range(first, first + sides), first)):
                self._triangles += (a, b, b + sides, a, b + sides, a + sides)

    def attach(self, parent: NodePath, name: str, shader: Shader) -> NodePath:
        corners = np.array(self._corners, np.float32)
        node = parent.attach_new_node(geom_node(name, corners, np.array(self._triangles)))
        node.set_shader(shader)
        return node


@cache
def _corner_format(width: int) -> GeomVertexFormat:
    columns = GeomVertexArrayFormat()
    for name, size, contents in _COLUMNS:
        if columns.total_bytes < 4 * width:
            columns.add_column(name, size, Geom.NT_float32, contents)
    return GeomVertexFormat.register_format(columns)


@cache
def packed_format(corner: np.dtype) -> GeomVertexFormat:
    """For corners of that type. A shader reads whole numbers as they are, with no scaling."""
    columns = GeomVertexArrayFormat()
    for name in corner.names or ():
        contents: Any = Geom.C_point if name == "vertex" else Geom.C_other
        columns.add_column(name, corner[name].shape[0], _NUMBERS[corner[name].base.str], contents)
    return GeomVertexFormat.register_format(columns)


def geom_node(name: str, corners: np.ndarray, triangles: np.ndarray) -> GeomNode:
    """From rows that hold the first few of `_COLUMNS`, and the rows' numbers in threes."""
    node, columns = GeomNode(name), _corner_format(corners.shape[1])
    node.add_geom(triangles_geom(columns, corners.astype(np.float32), triangles))
    return node


def triangles_geom(columns: GeomVertexFormat, corners: np.ndarray, triangles: np.ndarray) -> Geom:
    data = GeomVertexData("corners", columns, Geom.UH_static)
    data.modify_array_handle(0).set_data(corners.tobytes())
    faces = GeomTriangles(Geom.UH_static)
    is_small = len(corners) < 2**16
    faces.set_index_type(Geom.NT_uint16 if is_small else Geom.NT_uint32)
    numbers = triangles.astype(np.uint16 if is_small else np.uint32)
    faces.modify_vertices().modify_handle().set_data(numbers.tobytes())
    geom = Geom(data)
    geom.add_primitive(faces)
    return geom


def sprites(
    parent: NodePath, name: str, rows: Sequence[Sequence[float]], shader: Shader
) -> NodePath:
    """A square for each row of ten numbers. The shader places it, so it is never culled."""
    square = np.tile(((-1, -1), (1, -1), (1, 1), (-1, 1)), (len(rows), 1))
    corners = np.hstack((np.repeat(rows, 4, axis=0), square))
    node = geom_node(name, corners, quads(len(rows)))
    node.set_bounds(OmniBoundingVolume())
    node.set_final(True)
    path = parent.attach_new_node(node)
    path.set_shader(shader)
    return path


@lru_cache(maxsize=64)
def quads(count: int) -> np.ndarray:
    """The triangles of so many four-sided faces, whose corners are listed face by face."""
    triangles: np.ndarray = 4 * np.arange(count)[:, None] + (0, 1, 2, 0, 2, 3)
    triangles.flags.writeable = False
    return triangles


def turned(radii: np.ndarray, heights: np.ndarray, sides: int) -> NodePath:
    """A smooth white shape, from a profile that runs up its outside."""
    outward, upward = np.gradient(heights), -np.gradient(radii)
    turn = np.linspace(0, 2 * np.pi, sides + 1)

    def spun(across: np.ndarray, up: np.ndarray) -> np.ndarray:
        parts = (
            np.outer(across, np.cos(turn)),
            np.outer(across, np.sin(turn)),
            np.outer(up, turn**0),
        )
        return np.stack(parts, -1).reshape(-1, 3)

    first = (np.arange(len(radii) - 1)[:, None] * (sides + 1) + np.arange(sides)).reshape(-1, 1)
    triangles = first + np.array([0, 1, sides + 2, 0, sides + 2, sides + 1])
    length = np.hypot(outward, upward)
    points, normals = spun(radii, heights), spun(outward / length, upward / length)
    corners = np.hstack([points, normals, np.ones((len(points), 4))])
    return NodePath(geom_node("turned", corners, triangles))


def sphere(radius: float = 1.0, rings: int = 24) -> NodePath:
    tilt = np.linspace(0, np.pi, rings + 1)
    return turned(radius * np.sin(tilt), -radius * np.cos(tilt), 2 * rings)

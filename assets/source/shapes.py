"""The modeller's kit. Every shape is made of patches that can be laid flat, for the lightmap."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

import bpy  # noqa: F401  (it makes mathutils importable)
import numpy as np
from mathutils.geometry import tessellate_polygon
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
Span = tuple[float, float]
Profile = Sequence[tuple[float, float]]

_CREASE = math.radians(50)  # a profile that turns by more has a sharp edge there


@dataclass(frozen=True)
class MeshPatch:
    points: Array
    normals: Array
    flat: Array
    """Each point's place when the patch is laid flat, in metres from a corner."""
    triangles: Array


@dataclass(frozen=True)
class Shape:
    patches: tuple[MeshPatch, ...] = ()

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.patches + other.patches)

    def at(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Shape":
        shift = np.array((x, y, z))
        return Shape(tuple(replace(p, points=p.points + shift) for p in self.patches))

    def turned(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Shape":
        """By degrees about each axis, in that order."""
        matrix = np.eye(3)
        for axis, angle in enumerate(np.radians((x, y, z))):
            turn, (a, b) = np.eye(3), ((axis + 1) % 3, (axis + 2) % 3)
            turn[a, a] = turn[b, b] = np.cos(angle)
            turn[b, a], turn[a, b] = np.sin(angle), -np.sin(angle)
            matrix = turn @ matrix
        return self._mapped(matrix)

    def scaled(self, x: float = 1.0, y: float = 1.0, z: float = 1.0) -> "Shape":
        """A negative factor mirrors it."""
        return self._mapped(np.diag((x, y, z)))

    def upright(self) -> "Shape":
        """What was drawn in plan now hangs on a wall, and faces +x."""
        return self._mapped(np.roll(np.eye(3), 1, axis=0))

    def inside_out(self) -> "Shape":
        return Shape(
            tuple(
                replace(p, normals=-p.normals, triangles=p.triangles[:, ::-1]) for p in self.patches
            )
        )

    def _mapped(self, matrix: Array) -> "Shape":
        winding, inverse = int(np.sign(np.linalg.det(matrix))), np.linalg.inv(matrix)
        return Shape(
            tuple(
                MeshPatch(
                    p.points @ matrix.T,
                    unit(p.normals @ inverse),
                    p.flat,
                    p.triangles[:, ::winding],
                )
                for p in self.patches
            )
        )


def join(shapes: Iterable[Shape]) -> Shape:
    return sum(shapes, Shape())


def triangles_of(patches: Sequence[MeshPatch]) -> Array:
    """Numbered for their points, listed one patch after another."""
    firsts = np.cumsum([0, *(len(patch.points) for patch in patches[:-1])])
    return np.concatenate([p.triangles + first for p, first in zip(patches, firsts, strict=True)])


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-30))


def about(length: float, middle: float = 0.0) -> Span:
    return middle - length / 2, middle + length / 2


def arc(
    centre: Sequence[float], radius: float, start: float, end: float, steps: int
) -> list[tuple[float, float]]:
    """The angles are in degrees."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def sheet(rows: ArrayLike, normals: Array | None = None, is_closed: bool = False) -> Shape:
    """A smooth surface through a grid, seen with its first index to the right and its second up.

    A row that is given twice makes a crease.
    """
    grid = np.ascontiguousarray(rows, float)
    numbers = np.arange(grid[..., 0].size).reshape(grid.shape[:2])
    quads = np.stack((numbers[:-1, :-1], numbers[1:, :-1], numbers[1:, 1:], numbers[:-1, 1:]), -1)
    triangles = quads[..., (0, 1, 2, 0, 2, 3)].reshape(-1, 3)
    points = grid.reshape(-1, 3)
    a, b, c = points[triangles.T]
    faces = np.cross(b - a, c - a)
    if normals is None:
        normals = np.zeros_like(grid)
        for corner in quads.reshape(-1, 4).T:
            np.add.at(normals.reshape(-1, 3), corner, faces[::2] + faces[1::2])
        if is_closed:
            normals[0] = normals[-1] = normals[0] + normals[-1]
    runs = [
        np.append(0, np.linalg.norm(np.diff(grid, axis=axis), axis=2).mean(1 - axis).cumsum())
        for axis in (0, 1)
    ]
    flat = np.stack(np.meshgrid(*runs, indexing="ij"), -1).reshape(-1, 2)
    has_area = np.linalg.norm(faces, axis=1) > 1e-12
    return Shape((MeshPatch(points, unit(normals.reshape(-1, 3)), flat, triangles[has_area]),))


def card(x: Span, y: Span) -> Shape:
    """A rectangle in plan, facing up."""
    return sheet([[(a, b, 0.0) for b in y] for a in x])


def plate(outline: Profile, *holes: Profile) -> Shape:
    """Any outline in plan, facing up."""
    loops = [[(x, y, 0.0) for x, y in loop] for loop in (outline, *holes)]
    points, triangles = np.concatenate(loops), np.array(tessellate_polygon(loops))
    a, b, c = points[triangles.T]
    is_down = np.cross(b - a, c - a)[:, 2] < 0
    triangles[is_down] = triangles[is_down, ::-1]
    normals = np.tile((0.0, 0.0, 1.0), (len(points), 1))
    return Shape((MeshPatch(points, normals, (points - points.min(0))[:, :2], triangles),))


def box(x: Span, y: Span, z: Span, bevel: float = 0.0, steps: int = 1, omit: str = "") -> Shape:
    """With its edges rounded in `steps` a side. `omit` names unseen faces, as in "-x -z"."""
    low, high = np.sort((x, y, z)).T
    skirt = bevel * (1 - np.tan(np.linspace(np.pi / 4, 0, steps + 1))) if bevel else np.zeros(1)
    stops = [np.append(a + skirt, b - skirt[::-1]) for a, b in zip(low, high, strict=True)]
    faces = []
    for axis, letter in enumerate("xyz"):
        for sign, level in (("-", low[axis]), ("+", high[axis])):
            if sign + letter in omit:
                continue
            across, up = ((axis + 1) % 3, (axis + 2) % 3)[:: 1 if sign == "+" else -1]
            grid = np.full((len(skirt) * 2, len(skirt) * 2, 3), level)
            grid[..., across], grid[..., up] = np.meshgrid(stops[across], stops[up], indexing="ij")
            core = np.clip(grid, low + bevel, high - bevel)
            outward = unit(grid - core)
            faces.append(sheet(core + bevel * outward, outward) if bevel else sheet(grid))
    return join(faces)


def lathe(profile: Profile, sides: int = 16, sweep: Span = (0, 360)) -> Shape:
    """Turned about the vertical, from radii and heights that run up its outside."""
    # At a true point, half of each face would have no area, and so no baked light.
    section = [(max(r, 5e-5), z) for r, z in _creased(profile)]
    rows = [[(r * x, r * y, z) for r, z in section] for x, y in arc((0, 0), 1, *sweep, sides)]
    return sheet(rows, is_closed=sweep == (0, 360))


def ball(radius: float, sides: int = 10) -> Shape:
    return lathe(arc((0, 0), radius, -90, 90, sides // 2 + 1), sides)


def ring(radius: float, thickness: float, sides: int = 24) -> Shape:
    return lathe(arc((radius, 0), thickness / 2, -180, 180, 8), sides)


def tube(path: ArrayLike, radius: float, sides: int = 8) -> Shape:
    points = np.asarray(path, float)
    tangents = unit(np.gradient(points, axis=0))
    side, rings = np.array((0.31, 0.57, 0.76)), []  # any way that no tube starts along
    for point, tangent in zip(points, tangents, strict=True):
        side = unit(side - tangent * (side @ tangent))
        spokes = np.array(arc((0, 0), radius, 0, 360, sides)) @ (side, np.cross(tangent, side))
        rings.append(point + spokes)
    return sheet(np.swapaxes(rings, 0, 1), is_closed=True)


def moulding(profile: Profile, path: Profile) -> Shape:
    """A profile of offsets to the right and heights, run along a path in plan.

    It is mitred, and in pieces, at sharp corners. A path that ends at its start is closed.
    """
    points = np.asarray(path, float)
    rights = unit(np.diff(points, axis=0)) @ ((0, -1), (1, 0))
    first, last = (rights[-1], rights[0]) if np.allclose(path[0], path[-1]) else rights[[0, -1]]
    before, after = np.vstack((first, rights)), np.vstack((rights, last))
    straightness = (before * after).sum(1)
    mitres = (before + after) / (1 + straightness[:, None])
    rows = [
        [(*(point + mitre * offset), z) for offset, z in _creased(profile)]
        for point, mitre in zip(points, mitres, strict=True)
    ]
    cuts = sorted({0, len(points) - 1, *np.flatnonzero(straightness < math.cos(_CREASE))})
    return join(sheet(rows[start : end + 1]) for start, end in pairwise(cuts))


def rectangle(x: Span, y: Span) -> Profile:
    """A closed path, anticlockwise."""
    return [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1]), (x[0], y[0])]


def _creased(profile: Profile) -> Profile:
    ways = unit(np.diff(profile, axis=0))
    is_sharp = (ways[:-1] * ways[1:]).sum(1) < math.cos(_CREASE)
    return list(np.repeat(profile, (1, *(1 + is_sharp), 1), axis=0))

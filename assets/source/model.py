"""The bar as it is built up: patches with their looks, and lights."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto

import numpy as np

from billiards_vr.model.space import Pose, Vec3
from billiards_vr.view.materials import Material
from billiards_vr.view.mesh import colour
from shapes import Array, MeshPatch, Shape

Stain = Callable[[Array, Array], Array]
"""From places on a flattened patch, in metres, to what multiplies its light."""
Cover = Callable[[Array, Array], Array]
"""From places on a flattened patch, in metres, to whether something else stands on them."""

# Metres across and up, of the textures that repeat. The others fit their patch.
_TILES = {
    Material.CLOTH: (0.25, 0.25),
    Material.LEATHER: (0.4, 0.4),
    Material.WOOD: (1.5, 0.42),
    Material.EMBERS: (0.4, 0.4),
    Material.STONE: (0.7, 0.7),
    Material.PLANKS: (4.4, 2.2),
    Material.BRICK: (1.8, 1.8),
    Material.WALLPAPER: (0.34, 0.5),
    Material.PLASTER: (1.6, 1.6),
}
_COURSED = (Material.PLANKS, Material.BRICK, Material.WALLPAPER, Material.CLOTH)
_SEED = 8


def rgb(code: str) -> Array:
    return np.array(colour(code)[:3])


class Category(Enum):
    """What a piece belongs to."""

    ROOM = auto()
    CEILING = auto()
    TABLE = auto()
    TABLE_LAMP = auto()
    FLOOR = auto()

    @property
    def is_overhead(self) -> bool:
        return self in (Category.CEILING, Category.TABLE_LAMP)

    @property
    def goes_with_the_table(self) -> bool:
        """Whether it is in each table's art. The floor is, for the shadow that falls on it."""
        return self in (Category.TABLE, Category.TABLE_LAMP, Category.FLOOR)


@dataclass(frozen=True)
class Appearance:
    material: Material
    tint: str = "#ffffff"
    shine: float = 0.0
    """How glossy it is, from 0 to 1; or how bright, if it gives light."""
    crop: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)
    """Left, bottom, width and height of the part of a fitted texture that it shows."""

    def tinted(self, tint: str) -> "Appearance":
        return replace(self, tint=tint)


@dataclass(frozen=True, eq=False)
class Piece:
    patch: MeshPatch
    look: Appearance
    colours: Array
    uv: Array
    detail: float
    """Its share of the lightmap, for its size."""
    stain: Stain | None
    cover: Cover | None
    category: Category

    @property
    def takes_light(self) -> bool:
        return self.look.material.finish.takes_light


@dataclass(frozen=True)
class Light:
    place: Vec3
    watts: float
    colour: str
    radius: float = 0.03
    aim: Vec3 | None = None
    cone: float = 0.0
    """A spotlight's whole angle, in degrees."""
    panel: tuple[float, float] | None = None
    """A flat light's width, which is level, and its height."""
    is_fire: bool = False


@dataclass(frozen=True)
class Model:
    """Things are added relative to `origin`. Every model made from this one shares its lists."""

    origin: Pose = field(default_factory=Pose)
    category: Category = Category.ROOM
    pieces: list[Piece] = field(default_factory=list)
    lights: list[Light] = field(default_factory=list)
    glares: list[tuple[float, ...]] = field(default_factory=list)
    rng: np.random.Generator = field(default_factory=lambda: np.random.default_rng(_SEED))

    def placed(self, pose: Pose) -> "Model":
        return replace(self, origin=self.origin.place(pose))

    def at(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> "Model":
        return self.placed(Pose(Vec3(x, y, z)))

    def within(self, category: Category) -> "Model":
        return replace(self, category=category)

    def seeded(self, start: int) -> "Model":
        """With random numbers of its own, which no other part of the model can shift."""
        return replace(self, rng=np.random.Generator(np.random.PCG64(_SEED).advance(start)))

    def add(
        self,
        shape: Shape,
        look: Appearance,
        detail: float = 1.0,
        shade: Callable[[Array], Array] | float = 1.0,
        stain: Stain | None = None,
        cover: Cover | None = None,
    ) -> None:
        """`shade` multiplies the tint, and may depend on the shape's own points."""
        placed = shape.turned(z=np.degrees(self.origin.heading)).at(*self.origin.position)
        for own, patch in zip(shape.patches, placed.patches, strict=True):
            colours = np.tile((*rgb(look.tint), look.shine), (len(patch.points), 1))
            colours[:, :3] *= (
                shade(own.points).reshape(len(colours), -1) if callable(shade) else shade
            )
            uv = self._texture_places(patch, look)
            self.pieces.append(Piece(patch, look, colours, uv, detail, stain, cover, self.category))

    def light(self, light: Light) -> None:
        aim = light.aim and self.origin.rotation.apply(light.aim)
        self.lights.append(replace(light, place=self._in_the_room(light.place), aim=aim))

    def glare(self, place: Vec3, radius: float, colour: str) -> None:
        """The haze around a bright light."""
        self.glares.append((*self._in_the_room(place), radius, *rgb(colour)))

    def _in_the_room(self, place: Vec3) -> Vec3:
        return self.origin.place(Pose(place)).position

    def _texture_places(self, patch: MeshPatch, look: Appearance) -> Array:
        extent = patch.flat.max(0)
        if look.material not in _TILES:
            return np.asarray(patch.flat / extent * look.crop[2:] + look.crop[:2])
        if look.material in _COURSED:  # these run on from one patch to the next
            facing = np.abs(patch.normals).sum(0).argmax()
            return np.asarray(np.delete(patch.points, facing, axis=1) / _TILES[look.material])
        along_the_grain = patch.flat[:, np.argsort(-extent)]
        return np.asarray(along_the_grain / _TILES[look.material] + self.rng.random(2))

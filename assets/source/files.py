"""Writes textures, light and meshes in the forms that the game loads."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from panda3d.core import Texture
from PIL import Image

from billiards_vr.panda_paths import panda_path
from billiards_vr.view.materials import BRIGHTEST, OVERHEAD_SUFFIX
from charts import Charts
from model import Piece
from shapes import Array, triangles_of


def save_texture(picture: Image.Image, path: Path) -> None:
    """As a graphics card holds it, with its mipmaps: an eighth of the memory, and no decoding."""
    texture = _texture_of(picture, path.stem)
    texture.generate_ram_mipmap_images()
    packing: Any = Texture.CM_dxt5 if picture.mode == "RGBA" else Texture.CM_dxt1
    if not (texture.compress_ram_image(packing) and texture.write(panda_path(path))):
        raise SystemExit(f"{path} could not be made")


def save_light(light: Array, path: Path) -> None:
    """With no loss. Panda3D reads this in under a third of the time that a PNG takes it."""
    levels = np.cbrt(np.clip(light / BRIGHTEST, 0, 1)) * 255
    picture = Image.fromarray(np.round(levels[::-1]).astype(np.uint8))
    if not _texture_of(picture, path.name).write(panda_path(path)):
        raise SystemExit(f"{path} could not be made")


def _texture_of(picture: Image.Image, name: str) -> Texture:
    texture, has_alpha = Texture(name), picture.mode == "RGBA"
    channels = Texture.F_rgba if has_alpha else Texture.F_rgb
    texture.setup_2d_texture(*picture.size, Texture.T_unsigned_byte, channels)
    texture.set_ram_image(picture.tobytes("raw", "BGRA" if has_alpha else "BGR", 0, -1))
    return texture


def save_meshes(
    pieces: list[Piece], glares: list[tuple[float, ...]], charts: Charts, floor: float, path: Path
) -> None:
    """Heights are stored from the floor, which the game puts where the table has it."""
    batches: dict[str, list[Piece]] = defaultdict(list)
    for piece in pieces:
        batches[piece.look.material + OVERHEAD_SUFFIX * piece.category.is_overhead].append(piece)

    def corners(piece: Piece) -> Array:
        light_uv = charts.uv(piece) if piece in charts else 0 * piece.uv
        points = piece.patch.points - (0, 0, floor)
        return np.hstack((points, piece.patch.normals, piece.colours, piece.uv, light_uv))

    arrays: dict[str, Any] = {}
    if glares:
        rows = [(x, y, z - floor, *rest) for x, y, z, *rest in glares]
        arrays["glares"] = np.array(rows, np.float32)
    for name, batch in batches.items():
        arrays[f"{name} corners"] = np.concatenate([corners(p) for p in batch]).astype(np.float32)
        arrays[f"{name} triangles"] = triangles_of([p.patch for p in batch]).astype(np.uint32)
    np.savez_compressed(path, **arrays)

# /// script
# requires-python = "==3.11.*"
# dependencies = ["billiards-vr", "bpy>=4.5,<4.6", "pillow>=10.1,<14"]
#
# [tool.uv.sources]
# billiards-vr = { path = "../..", editable = true }
# ///
"""Rebuilds the sounds, the textures, the room and its light: `uv run assets/source/build.py`."""

import argparse
import time
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import Texture
from PIL import Image

import sounds
from billiards_vr.panda_paths import panda_path
from billiards_vr.resources import resource
from billiards_vr.storage.layout import bar_layout
from billiards_vr.view.materials import BRIGHTEST, OVERHEAD_SUFFIX, ROOM_FOLDER
from charts import Charts
from model import Model, Piece
from paint import PAINTERS, SCREEN_PAINTERS
from pub import build_pub
from shapes import Array, triangles_of
from studio import Studio


class Effort(NamedTuple):
    texels_per_metre: float
    samples: int
    probe_side: int


_FINAL, _DRAFT = Effort(62, 72, 256), Effort(26, 20, 96)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draft", action="store_true", help="bake roughly, to judge a change")
    parser.add_argument("--no-bake", action="store_true", help="stop after the textures")
    options = parser.parse_args()
    effort = _DRAFT if options.draft else _FINAL
    folder, start = resource(ROOM_FOLDER), time.monotonic()
    folder.mkdir(exist_ok=True)

    def report(step: str) -> None:
        print(f"{time.monotonic() - start:5.0f} s  {step}", flush=True)

    sounds.build(resource("assets/sounds"))
    textures = {material: paint() for material, paint in PAINTERS.items()}
    for material, picture in textures.items():
        if material.is_stored:
            _save_texture(picture, folder / f"{material}.txo")
    for name, paint in SCREEN_PAINTERS.items():
        _save_texture(paint(), folder / f"{name}.txo")
    report("Made the sounds and the textures")
    if options.no_bake:
        return

    model = build_pub(bar_layout())
    lit = [piece for piece in model.pieces if piece.look.material.finish.takes_light]
    charts = Charts(lit, effort.texels_per_metre)
    triangles = sum(len(piece.patch.triangles) for piece in model.pieces)
    report(f"Modelled {triangles:,} triangles, for a lightmap of {charts.size}")

    studio = Studio(model, lit, charts, textures)
    lamplight = studio.bake(effort.samples, is_fire=False)
    firelight = studio.bake(effort.samples // 3, is_fire=True)
    for light in (lamplight, firelight):
        charts.even_out(light)
        charts.stain(light)
    report("Baked the light")
    probe = studio.probe(effort.probe_side, effort.samples // 3)

    # These three must agree, so none is written until all are ready.
    _save_light(np.dstack((lamplight, firelight[..., 0])), folder / "light.txo.pz")
    _save_light(probe, folder / "probe.txo.pz")
    _save_meshes(
        model, {id(piece): charts.uv(i) for i, piece in enumerate(lit)}, folder / "meshes.npz"
    )
    report(f"Wrote {folder}")


def _save_texture(picture: Image.Image, path: Path) -> None:
    """As a graphics card holds it, with its mipmaps: an eighth of the memory, and no decoding."""
    texture = _texture_of(picture, path.stem)
    texture.generate_ram_mipmap_images()
    packing: Any = Texture.CM_dxt5 if picture.mode == "RGBA" else Texture.CM_dxt1
    if not (texture.compress_ram_image(packing) and texture.write(panda_path(path))):
        raise SystemExit(f"{path} could not be made")


def _save_light(light: Array, path: Path) -> None:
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


def _save_meshes(model: Model, light_uvs: dict[int, Array], path: Path) -> None:
    batches: dict[str, list[Piece]] = defaultdict(list)
    for piece in model.pieces:
        is_overhead = piece.group in ("ceiling", "lamp")
        batches[piece.look.material + OVERHEAD_SUFFIX * is_overhead].append(piece)
    arrays: dict[str, Any] = {"glares": np.array(model.glares, np.float32)}
    for name, pieces in batches.items():
        rows = [
            np.hstack(
                (p.patch.points, p.patch.normals, p.colours, p.uv, light_uvs.get(id(p), 0 * p.uv))
            )
            for p in pieces
        ]
        arrays[f"{name} corners"] = np.concatenate(rows).astype(np.float32)
        arrays[f"{name} triangles"] = triangles_of([p.patch for p in pieces]).astype(np.uint32)
    np.savez_compressed(path, **arrays)


if __name__ == "__main__":
    main()

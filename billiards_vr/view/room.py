"""Loads the room and the table, which are modelled and lit beforehand by `assets/source`."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from panda3d.core import NodePath, SamplerState, Texture

from billiards_vr.errors import UserError
from billiards_vr.model.layout import FurnitureKind, Layout
from billiards_vr.panda_paths import panda_path
from billiards_vr.quiet import muted_stderr
from billiards_vr.resources import resource
from billiards_vr.view.display import Display
from billiards_vr.view.layers import OVERHEAD, Layer
from billiards_vr.view.materials import OVERHEAD_SUFFIX, ROOM_FOLDER, SHADE_RADIUS, Finish, Material
from billiards_vr.view.mesh import geom_node, sprites
from billiards_vr.view.shaders import shader

_SHINING = (Finish.NAP, Finish.GLOSS, Finish.METAL, Finish.BOTTLE, Finish.CLEAR)
_LEFT_MATT = (Finish.NAP, Finish.GLOSS)  # at low quality and on the ceiling: they cost most


def draw_room(root: NodePath, layout: Layout, display: Display) -> None:
    lamp, lightmap, probe = layout.the(FurnitureKind.LAMP), _lightmap(), _probe()
    surfaces = {m: surface(m, display) for m in Material if m.is_stored}
    display.upload(lightmap, probe, *surfaces.values())
    root.set_shader_inputs(
        lamp_place=(*lamp.pose.position, lamp.size[1] / 2 - SHADE_RADIUS),
        room_low=layout.room.low,
        room_high=layout.room.high,
        lightmap=lightmap,
        probe=probe,
    )
    meshes = _meshes()
    for order, material in enumerate(Material):
        node = root.attach_new_node(material)
        node.set_bin("background", order)
        if material in surfaces:
            node.set_shader_input("surface", surfaces[material])
        for name in (material.value, material + OVERHEAD_SUFFIX):
            if f"{name} corners" in meshes:
                batch = geom_node(name, meshes[f"{name} corners"], meshes[f"{name} triangles"])
                part = node.attach_new_node(batch)
                if is_overhead := name.endswith(OVERHEAD_SUFFIX):
                    part.hide(OVERHEAD)
                _dress(part, material, is_fine=display.is_fine and not is_overhead)
    _draw_glares(root, meshes["glares"])


def _dress(node: NodePath, material: Material, is_fine: bool) -> None:
    finish = material.finish
    if finish in _LEFT_MATT and not is_fine:
        finish = Finish.MATT
    options = {"SHINES": finish in _SHINING, "TEXTURED": material.has_texture}
    node.set_shader(shader("room", finish, *(name for name, is_on in options.items() if is_on)))
    if finish is Finish.CLEAR:
        Layer.GLASS.blend(node)
    elif finish is Finish.NEON:
        Layer.FLAMES.add_as_light(node)


def surface(name: str, display: Display) -> Texture:
    texture, sampler = _texture(f"{name}.txo"), SamplerState()
    sampler.minfilter = sampler.FT_linear_mipmap_nearest
    if display.is_fine:
        sampler.minfilter = sampler.FT_linear_mipmap_linear
    if display.is_software:  # in place of anisotropic filtering
        sampler.lod_bias = -0.8
    texture.default_sampler = sampler
    return texture


def _draw_glares(root: NodePath, glares: np.ndarray) -> None:
    rows = [(x, y, z, radius, 0, 0, *rgb, 1) for x, y, z, radius, *rgb in glares]
    node = sprites(root, "glares", rows, shader("glare"))
    Layer.GLARES.add_as_light(node)
    node.hide(OVERHEAD)


def _meshes() -> dict[str, np.ndarray]:
    try:
        with _file("meshes.npz").open("rb") as file:
            return dict(np.load(file))
    except (OSError, ValueError, EOFError, BadZipFile):
        raise _damaged("meshes.npz") from None


def _lightmap() -> Texture:
    texture = _texture("light.txo.pz")
    texture.minfilter = SamplerState.FT_linear  # mipmaps would mix one chart with the next
    texture.anisotropic_degree = 1
    return texture


def _probe() -> Texture:
    strip = _texture("probe.txo.pz")
    texture = Texture("probe")
    texture.setup_cube_map(strip.get_x_size(), Texture.T_unsigned_byte, Texture.F_rgb)
    texture.set_ram_image(strip.get_ram_image())
    texture.keep_ram_image = False
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture


def _texture(name: str) -> Texture:
    texture = Texture(name)
    with muted_stderr():
        if not texture.read(panda_path(_file(name))):
            raise _damaged(name)
    return texture


def _damaged(name: str) -> UserError:
    return UserError(f"{_file(name)}: it is missing or damaged; install the game again")


def _file(name: str) -> Path:
    return resource(f"{ROOM_FOLDER}/{name}")

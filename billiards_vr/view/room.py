"""Loads the room and one table, which `assets/source` has modelled and lit, and joins them."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from panda3d.core import GeomNode, NodePath, SamplerState, StringStream, Texture

from billiards_vr.errors import UserError
from billiards_vr.model.layout import FurnitureKind, Layout, Room
from billiards_vr.model.space import Vec3
from billiards_vr.model.table import TableSpec
from billiards_vr.panda_paths import panda_path
from billiards_vr.quiet import muted_stderr
from billiards_vr.resources import resource
from billiards_vr.view.display import Display
from billiards_vr.view.layers import OVERHEAD, Layer
from billiards_vr.view.materials import (
    LIGHTMAP_WIDTH,
    OVERHEAD_SUFFIX,
    PROBE_HEIGHT,
    ROOM_FOLDER,
    SHADE_RADIUS,
    Finish,
    Material,
)
from billiards_vr.view.mesh import packed_format, sprites, triangles_geom
from billiards_vr.view.shaders import define, shader, shader_rows
from billiards_vr.view.table import art_folder, table_inputs
from billiards_vr.view.table_looks import look_of

_SHINING = (Finish.NAP, Finish.GLOSS, Finish.METAL, Finish.BOTTLE, Finish.CLEAR)
_LEFT_MATT = (Finish.NAP, Finish.GLOSS)  # at low quality and on the ceiling: they cost most
_LINE_WIDTH = 0.003
_PLACE, _LIGHT_V = slice(3), 13  # columns of a mesh's corners, as they are stored
_CORNER = np.dtype(  # as they are drawn, in two thirds of the memory
    [
        ("vertex", "<f4", 3),
        ("pattern_uv", "<f4", 2),
        ("bearing", "<i2", 4),  # the normal, and a sixteenth of the shine
        ("light_uv", "<u2", 2),
        ("colour", "u1", 4),  # sRGB; the fourth is unused
    ]
)


class _Art(NamedTuple):
    """The room's, or a table's."""

    meshes: dict[str, np.ndarray]
    light: Texture
    origin: Vec3
    """What its places are measured from, which is on the floor."""


def draw_room(root: NodePath, layout: Layout, display: Display) -> None:
    """The table shares the room's lightmap and batches, so it adds no draw call."""
    lightmap, batches, glares = _load(art_folder(layout.table), layout.room)
    lamp, look, probe = layout.the(FurnitureKind.LAMP), look_of(layout.table), _probe()
    surfaces = {m: surface(m, display) for m in Material if m.is_stored}
    display.upload(lightmap, probe, *surfaces.values())
    root.set_shader_inputs(
        lamp_place=(*lamp.pose.position, lamp.size[1] / 2 - SHADE_RADIUS),
        lamp_mouth=(*look.lamp_mouth, look.lights_each_way),
        lamp_power=look.lamp_power,
        probe_place=(*layout.room.origin, layout.room.floor + PROBE_HEIGHT),
        room_low=layout.room.low,
        room_high=layout.room.high,
        lightmap=lightmap,
        probe=probe,
        **table_inputs(layout.table),
    )
    for order, material in enumerate(Material):
        node = root.attach_new_node(material)
        node.set_bin("background", order)
        if material in surfaces:
            node.set_shader_input("surface", surfaces[material])
        defines = _mark(node, layout.table) if material is Material.CLOTH else []
        for name in (material.value, material + OVERHEAD_SUFFIX):
            if name in batches:
                part = node.attach_new_node(batches[name])
                if is_overhead := name.endswith(OVERHEAD_SUFFIX):
                    part.hide(OVERHEAD)
                _dress(part, material, defines, is_fine=display.is_fine and not is_overhead)
    _draw_glares(root, glares)


def _mark(cloth: NodePath, table: TableSpec) -> list[str]:
    """Gives chalk_lines.glsl its inputs, and returns its defines. Pool's spots are in its art."""
    look = look_of(table)
    if not (spots := (*table.spots.values(), *look.spots)):
        return []
    shader_rows(cloth, "spots", len(spots))[:, :2] = spots
    half_width = _LINE_WIDTH / 2 if look.has_a_baulk_line else 0.0
    cloth.set_shader_input("baulk", (table.head_string, table.d_radius, half_width))
    return [define("SPOTS", len(spots))]


def _dress(node: NodePath, material: Material, defines: list[str], is_fine: bool) -> None:
    finish = material.finish
    if finish in _LEFT_MATT and not is_fine:
        finish = Finish.MATT
    options = {"SHINES": finish in _SHINING, "TEXTURED": material.has_texture}
    options["DYED"] = material is Material.CLOTH
    chosen = (name for name, is_on in options.items() if is_on)
    node.set_shader(shader("room", finish, *chosen, *defines))
    if finish is Finish.CLEAR:
        Layer.GLASS.blend(node)
    elif finish is Finish.NEON:
        Layer.FLAMES.add_as_light(node)


def surface(name: str, display: Display) -> Texture:
    texture, sampler = _texture(_file(f"{name}.txo")), SamplerState()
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


def _load(table_folder: Path, room: Room) -> tuple[Texture, dict[str, GeomNode], np.ndarray]:
    """The lightmap, the batches by name, and the glares."""
    finders = table_folder.joinpath, _file  # the table hides more, so it is drawn first
    with ThreadPoolExecutor(max_workers=1) as thread:  # both kinds are compressed
        meshes = thread.map(_meshes, [find("meshes.npz") for find in finders])
        lights = [_inflated_texture(find("light.txo.pz")) for find in finders]
        arts = list(map(_Art, meshes, lights, (Vec3(z=room.floor), Vec3(*room.origin, room.floor))))
    glares = arts[-1].meshes["glares"]
    glares[:, _PLACE] += np.array(arts[-1].origin, np.float32)
    return _stacked([art.light for art in arts]), _batches(arts), glares


def _stacked(lights: list[Texture]) -> Texture:
    """One lightmap, with the first of these at the bottom."""
    texture, height = Texture("lightmap"), sum(light.get_y_size() for light in lights)
    texture.setup_2d_texture(LIGHTMAP_WIDTH, height, Texture.T_unsigned_byte, Texture.F_rgba)
    images: list[Any] = [texture.modify_ram_image(), *(light.get_ram_image() for light in lights)]
    whole, *parts = (np.frombuffer(image, np.uint8) for image in images)
    np.concatenate(parts, out=whole)
    texture.keep_ram_image = False
    texture.minfilter = SamplerState.FT_linear  # mipmaps would mix one chart with the next
    texture.anisotropic_degree = 1
    return texture


def _batches(arts: Sequence[_Art]) -> dict[str, GeomNode]:
    """Those of one name are joined, and their light is looked up in the stacked lightmap."""
    corners: dict[str, list[np.ndarray]] = defaultdict(list)
    triangles: dict[str, list[np.ndarray]] = defaultdict(list)
    below, height = 0, sum(art.light.get_y_size() for art in arts)
    for meshes, light, origin in arts:
        for name in (key.removesuffix(" corners") for key in meshes if key.endswith(" corners")):
            rows = meshes[f"{name} corners"]
            rows[:, _PLACE] += np.array(origin, np.float32)
            rows[:, _LIGHT_V] = (below + rows[:, _LIGHT_V] * light.get_y_size()) / height
            triangles[name].append(meshes[f"{name} triangles"] + sum(map(len, corners[name])))
            corners[name].append(rows)
        below += light.get_y_size()
    return {
        name: _batch(name, np.concatenate(corners[name]), np.concatenate(triangles[name]))
        for name in corners
    }


def _batch(name: str, rows: np.ndarray, triangles: np.ndarray) -> GeomNode:
    """Each whole number is a share of the most that its type holds, which room.vert undoes."""
    place, normal, colour, shine, pattern_uv, light_uv = np.hsplit(rows, (3, 6, 9, 10, 12))
    corners = np.zeros(len(rows), _CORNER)
    corners["vertex"], corners["pattern_uv"] = place, pattern_uv
    corners["bearing"] = np.rint(np.hstack((normal, shine / 16)) * 32767)
    corners["light_uv"] = np.rint(light_uv * 65535)
    corners["colour"][:, :3] = np.rint(np.minimum(colour, 1) * 255)
    node = GeomNode(name)
    node.add_geom(triangles_geom(packed_format(_CORNER), corners, triangles))
    return node


def _meshes(path: Path) -> dict[str, np.ndarray]:
    try:
        with path.open("rb") as file:
            return dict(np.load(file))
    except (OSError, ValueError, EOFError, BadZipFile):
        raise _damaged(path) from None


def _probe() -> Texture:
    strip = _inflated_texture(_file("probe.txo.pz"))
    texture = Texture("probe")
    texture.setup_cube_map(strip.get_x_size(), Texture.T_unsigned_byte, Texture.F_rgb)
    texture.set_ram_image(strip.get_ram_image())
    texture.keep_ram_image = False
    texture.minfilter = SamplerState.FT_linear_mipmap_linear
    return texture


def _texture(path: Path) -> Texture:
    texture = Texture(path.name)
    with muted_stderr():
        if not texture.read(panda_path(path)):
            raise _damaged(path)
    return texture


def _inflated_texture(path: Path) -> Texture:
    """Panda3D can inflate one itself, but takes twice as long."""
    try:
        stream = StringStream(zlib.decompress(path.read_bytes()))
    except (OSError, zlib.error):
        raise _damaged(path) from None
    if not (texture := Texture.make_from_txo(stream)):
        raise _damaged(path)
    return texture


def _damaged(path: Path) -> UserError:
    return UserError(f"{path}: it is missing or damaged; install the game again")


def _file(name: str) -> Path:
    return resource(f"{ROOM_FOLDER}/{name}")

"""Sets the model up in Blender, where Cycles bakes its light and its reflections."""

import math
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix, Vector
from PIL.Image import Image

from billiards_vr.view.materials import FIRELIGHT, PROBE_HEIGHT, Finish, Material
from charts import Charts
from model import Category, Light, Model, Piece, rgb
from shapes import Array, triangles_of

# Where each face of an OpenGL cube map looks, and which way its last row lies
_FACES = (
    ((1, 0, 0), (0, -1, 0)), ((-1, 0, 0), (0, -1, 0)), ((0, 1, 0), (0, 0, 1)),
    ((0, -1, 0), (0, 0, -1)), ((0, 0, 1), (0, -1, 0)), ((0, 0, -1), (0, -1, 0)),
)  # fmt: skip
_SHADE_PASSES = (0.42, 0.3, 0.17, 1.0)  # of a bulb's light, through a lampshade


class Baker:
    """Lights the pieces that have charts. Arrays that come from it have their bottom row first."""

    def __init__(self, model: Model, charts: Charts, textures: dict[Material, Image]) -> None:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        self._scene = scene = bpy.context.scene
        scene.render.engine = "CYCLES"
        scene.cycles.max_bounces = scene.cycles.diffuse_bounces = 3
        scene.cycles.sample_clamp_indirect = 3.0
        scene.cycles.use_denoising = False
        self._model, self._charts, self._textures = model, charts, textures
        self._lamps = [(light, _lamp(light)) for light in model.lights]

        # One object is baked in one pass. It bounces light in its textures' mean colours.
        means = {m: np.asarray(picture).mean((0, 1)) / 255 for m, picture in textures.items()}
        means[Material.EMBERS] = np.full(3, 0.15)
        means[Material.CLOTH] = np.array((1.5, 0.75, 0.85))  # true, it turns the ceiling green

        def matt(pieces: list[Piece], uvs: list[Array]) -> Any:
            colours = [p.colours[:, :3] * means.get(p.look.material, 1.0) for p in pieces]
            thing = _object(pieces, colours, uvs)
            thing.data.materials.append(_material("ShaderNodeBsdfDiffuse"))
            return thing

        self._lit = matt(charts.pieces, [charts.uv(piece) for piece in charts.pieces])
        others = [p for p in model.pieces if p.takes_light and p not in charts]
        self._others = matt(others, [piece.uv for piece in others])
        shades = [p for p in model.pieces if p.look.material is Material.LAMP and p.look.shine < 3]
        self._shades = _object(shades, [p.colours[:, :3] for p in shades], [p.uv for p in shades])
        self._shades.data.materials.append(_material("ShaderNodeBsdfTransparent", _SHADE_PASSES))

    def bake(self, samples: int, is_fire: bool) -> Array:
        """The light of the fire, or of everything else, on a white surface."""
        for source, lamp in self._lamps:
            lamp.hide_render = source.is_fire != is_fire
        light = self._bake(samples, type="DIFFUSE", pass_filter={"DIRECT", "INDIRECT"})
        normals = self._bake(1, type="NORMAL", normal_space="OBJECT")
        spread, is_lit = self._charts.spread, (light.sum(-1) > 0) & ~self._charts.covered()
        return _denoised(spread(light, is_lit), spread(2 * normals - 1, normals.sum(-1) > 0))

    def probe(self, floor: float, side: int, samples: int) -> Array:
        """The room as six faces, one above another. The game adds the table and its lamp."""
        self._lit.hide_render = self._others.hide_render = True
        self._shades.visible_camera = False
        for light, lamp in self._lamps:
            lamp.hide_render, lamp.visible_camera = False, False
            if light.is_fire:
                lamp.data.color = FIRELIGHT
        batches = defaultdict(list)
        for piece in self._model.pieces:
            if piece.look.material.finish is not Finish.CLEAR:
                is_unseen = piece.category in (Category.TABLE, Category.TABLE_LAMP)
                batches[piece.look.material, is_unseen].append(piece)
        for (material, is_unseen), pieces in batches.items():
            self._dress(material, pieces).visible_camera = not is_unseen

        scene, lens = self._scene, bpy.data.cameras.new("probe")
        lens.angle = math.pi / 2
        scene.camera = _link(lens)
        scene.render.resolution_x = scene.render.resolution_y = side
        scene.cycles.samples, scene.cycles.use_denoising = samples, True
        faces, place = [], Matrix.Translation((0, 0, floor + PROBE_HEIGHT))
        for ahead, up in _FACES:
            axes = Matrix((Vector(ahead).cross(Vector(up)), up, -Vector(ahead))).transposed()
            scene.camera.matrix_world = place @ axes.to_4x4()
            faces.append(_rendered(scene))
        return np.concatenate(faces)

    def _dress(self, material: Material, pieces: list[Piece]) -> Any:
        glows = not material.finish.takes_light or material is Material.EMBERS
        colours = [p.colours[:, :3] * (np.sqrt(p.colours[:, 3:]) if glows else 1) for p in pieces]
        if material is Material.EMBERS:
            colours = [colour * (2.6, 1.3, 0.4) for colour in colours]
        thing = _object(pieces, colours, [piece.uv for piece in pieces])
        texture = None if material is Material.EMBERS else self._textures.get(material)
        kind = "ShaderNodeEmission" if glows else "ShaderNodeBsdfDiffuse"
        thing.data.materials.append(_material(kind, texture=texture))
        thing.visible_shadow = thing.visible_diffuse = not glows
        return thing

    def _bake(self, samples: int, **options: object) -> Array:
        image = bpy.data.images.new("bake", *self._charts.size, float_buffer=True, is_data=True)
        nodes = self._lit.active_material.node_tree.nodes
        nodes.active = nodes.new("ShaderNodeTexImage")
        nodes.active.image = image
        self._scene.cycles.samples = samples
        self._lit.select_set(True)
        bpy.context.view_layer.objects.active = self._lit
        bpy.ops.object.bake(margin=0, **options)
        return _pixels(image)[..., :3]


def _link(data: Any) -> Any:
    thing = bpy.data.objects.new(data.name, data)
    bpy.context.scene.collection.objects.link(thing)
    return thing


def _object(pieces: list[Piece], colours: list[Array], uvs: list[Array]) -> Any:
    patches = [piece.patch for piece in pieces]
    triangles = triangles_of(patches)
    mesh = bpy.data.meshes.new("pieces")
    mesh.from_pydata(
        np.concatenate([p.points for p in patches]), [], triangles.tolist(), shade_flat=False
    )
    mesh.normals_split_custom_set_from_vertices(np.concatenate([p.normals for p in patches]))
    mesh.uv_layers.new().uv.foreach_set("vector", np.concatenate(uvs)[triangles].ravel())
    linear = np.concatenate(colours) ** 2  # as the shaders have it
    tints = mesh.attributes.new("tint", "FLOAT_VECTOR", "POINT")
    tints.data.foreach_set("vector", linear.ravel())
    return _link(mesh)


def _material(
    kind: str, colour: tuple[float, ...] | None = None, texture: Image | None = None
) -> Any:
    """Of one colour; or of its mesh's tint, times a texture."""
    material = bpy.data.materials.new(kind)
    material.use_nodes = True
    material.cycles.emission_sampling = "NONE"
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    surface = nodes.new(kind)
    link(surface.outputs[0], nodes["Material Output"].inputs["Surface"])
    if colour:
        surface.inputs["Color"].default_value = colour
        return material
    tint = nodes.new("ShaderNodeAttribute")
    tint.attribute_name, paint = "tint", tint.outputs["Vector"]
    if texture:
        picture, product = nodes.new("ShaderNodeTexImage"), nodes.new("ShaderNodeVectorMath")
        picture.image = _image((np.asarray(texture)[::-1] / 255) ** 2)
        product.operation = "MULTIPLY"
        link(picture.outputs["Color"], product.inputs[0])
        link(paint, product.inputs[1])
        paint = product.outputs[0]
    link(paint, surface.inputs["Color"])
    return material


def _lamp(light: Light) -> Any:
    data = bpy.data.lights.new(
        "light", "AREA" if light.panel else "SPOT" if light.cone else "POINT"
    )
    data.energy, data.color = light.watts, rgb(light.colour) ** 2
    if light.panel:
        data.shape, (data.size, data.size_y) = "RECTANGLE", light.panel
    else:
        data.shadow_soft_size = light.radius
    if light.cone:
        data.spot_size, data.spot_blend = math.radians(light.cone), 0.45
    lamp = _link(data)
    lamp.location = light.place
    if light.aim:
        lamp.rotation_euler = Vector(light.aim).to_track_quat("-Z", "Y").to_euler()
    return lamp


def _image(colours: Array) -> Any:
    image = bpy.data.images.new("image", *colours.shape[1::-1], float_buffer=True, is_data=True)
    opaque = np.dstack((colours, np.ones(colours.shape[:2])))
    image.pixels.foreach_set(opaque.astype(np.float32).ravel())
    return image


def _pixels(image: Any) -> Array:
    pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    return pixels


def _rendered(scene: Any) -> Array:
    scene.render.image_settings.file_format = "OPEN_EXR"
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder, "picture.exr"))
        bpy.ops.render.render(write_still=True, scene=scene.name)
        return _pixels(bpy.data.images.load(scene.render.filepath))[..., :3]


def _denoised(light: Array, normals: Array) -> Array:
    """By the compositor's Denoise node. The normals show it where one chart ends."""
    scene = bpy.data.scenes.new("denoise")
    scene.use_nodes = True
    scene.render.resolution_y, scene.render.resolution_x = light.shape[:2]
    nodes, link = scene.node_tree.nodes, scene.node_tree.links.new
    nodes.remove(nodes["Render Layers"])
    denoise = nodes.new("CompositorNodeDenoise")
    denoise.prefilter = "NONE"
    for name, texels in (
        ("Image", light),
        ("Normal", normals),
        ("Albedo", np.full_like(light, 0.8)),
    ):
        source = nodes.new("CompositorNodeImage")
        source.image = _image(texels)
        link(source.outputs["Image"], denoise.inputs[name])
    link(denoise.outputs["Image"], nodes["Composite"].inputs["Image"])
    return _rendered(scene)

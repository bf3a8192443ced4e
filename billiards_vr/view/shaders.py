"""Loads the shaders. They are GLSL 150, the newest that macOS's core profile is sure to have."""

import random
import re
from functools import cache
from typing import Any

import numpy as np
from panda3d.core import (
    NodePath,
    PTA_LVecBase4f,
    SamplerState,
    Shader,
    Texture,
    UnalignedLVecBase4f,
)

from billiards_vr.resources import resource
from billiards_vr.view.materials import BRIGHTEST, MOST_BALLS

_CONSTANTS = {
    "BRIGHTEST": BRIGHTEST,
    "MOST_BALLS": MOST_BALLS,
}
_SPECKLES = 64

NOTHING = (0.0, 0.0, 0.0, 0.0)


@cache
def shader(name: str, *defines: str) -> Shader:
    """The vertex stage is the one of the same name, or else place.vert."""
    constants = (define(*item) for item in _CONSTANTS.items())
    header = "".join(["#version 150\n", *(f"#define {d}\n" for d in (*constants, *defines))])
    has_own = resource(f"assets/shaders/{name}.vert").exists()
    vertex = _source(f"{name}.vert" if has_own else "place.vert")
    return Shader.make(Shader.SL_GLSL, header + vertex, header + _source(f"{name}.frag"))


def define(name: str, value: float | tuple[float, ...]) -> str:
    return f"{name} vec{len(value)}{value}" if isinstance(value, tuple) else f"{name} ({value})"


def shader_array(node: NodePath, name: str, length: int) -> PTA_LVecBase4f:
    """An input that can be written every frame, at no cost to the scene graph."""
    array = PTA_LVecBase4f([UnalignedLVecBase4f(0.0)] * length)  # an empty one comes uninitialised
    node.set_shader_input(name, array)
    return array


def shader_rows(node: NodePath, name: str, length: int) -> np.ndarray:
    """A `shader_array`, seen as rows of four numbers."""
    memory: Any = shader_array(node, name, length)
    return np.frombuffer(memory, np.float32).reshape(length, 4)


def numbers_of(array: Any) -> "memoryview[float]":
    """A shader array as flat floats. Panda3D's own assignment takes several times as long."""
    return memoryview(array).cast("B").cast("f")


def speckle() -> Texture:
    """The random texture that noise.glsl reads."""
    texture = Texture("speckle")
    texture.setup_2d_texture(_SPECKLES, _SPECKLES, Texture.T_unsigned_byte, Texture.F_red)
    texture.set_ram_image(random.Random(1).randbytes(_SPECKLES**2))
    texture.minfilter = SamplerState.FT_linear
    return texture


@cache
def _source(name: str) -> str:
    text = resource(f"assets/shaders/{name}").read_text(encoding="utf-8")
    return re.sub(r'#include "(.+)"', lambda found: _source(found[1]), text)

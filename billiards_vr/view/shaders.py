"""Loads the shaders. They are GLSL 150, the newest that macOS's core profile is sure to have."""

from functools import cache

from panda3d.core import Shader

from billiards_vr.resources import resource


@cache
def shader(fragment: str, *defines: str) -> Shader:
    """One vertex stage serves all. Each fragment stage follows the lighting that they share."""
    header = "".join(["#version 150\n", *(f"#define {name}\n" for name in defines)])
    return Shader.make(
        Shader.SL_GLSL,
        header + _source("place.vert"),
        header + _source("lighting.glsl") + _source(f"{fragment}.frag"),
    )


def _source(name: str) -> str:
    return resource(f"assets/shaders/{name}").read_text(encoding="utf-8")

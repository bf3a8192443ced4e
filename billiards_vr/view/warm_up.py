"""Compiles every shader and uploads every texture before play, so that no frame stalls."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from panda3d.core import Camera, NodePath, OmniBoundingVolume, TextNode

from billiards_vr.view.display import Display

_NOWHERE = (0.0, 1000.0, 0.0)  # and looking away


@contextmanager
def warm_up_shaders(display: Display, *scenes: NodePath) -> Iterator[None]:
    """A frame drawn within this also draws all of the scenes, hidden parts too, out of sight."""
    copies = NodePath("warm-up")
    for scene in scenes:
        scene.copy_to(copies)
    for node in copies.find_all_matches("**"):
        node.show()
        if isinstance(label := node.node(), TextNode):
            label.text = "8"
    copies.node().set_bounds(OmniBoundingVolume())
    copies.node().set_final(True)
    region = display.output.make_display_region()
    region.camera = copies.attach_new_node(Camera("warm-up"))
    region.camera.set_pos(*_NOWHERE)
    try:
        yield
    finally:
        display.output.remove_display_region(region)


def release_the_shader_compiler(window: Display) -> None:
    """Mesa's holds 6 MB. It is only a hint: the driver loads it again for the next shader."""
    if sys.platform == "linux" and window.output.gsg.has_extension("GL_ARB_ES2_compatibility"):
        find = ctypes.CDLL("libGL.so.1").glXGetProcAddressARB
        find.restype = ctypes.CFUNCTYPE(None)
        find(b"glReleaseShaderCompiler")()

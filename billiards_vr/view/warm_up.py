"""Has the driver compile every shader and take every texture at once, and not in mid-game."""

from collections.abc import Iterator
from contextlib import contextmanager

from panda3d.core import Camera, NodePath, OmniBoundingVolume, TextNode

from billiards_vr.view.display import Display

_NOWHERE = (0.0, 1000.0, 0.0)  # and looking away


@contextmanager
def warm_up_shaders(display: Display, *scenes: NodePath) -> Iterator[None]:
    """A frame drawn within this also draws all of the scenes, hidden parts too, out of sight."""
    stage = NodePath("warm_up_shaders")
    for scene in scenes:
        scene.copy_to(stage)
    for node in stage.find_all_matches("**"):
        node.show()
        if isinstance(label := node.node(), TextNode):
            label.text = "8"
    stage.node().set_bounds(OmniBoundingVolume())
    stage.node().set_final(True)
    region = display.output.make_display_region()
    region.camera = stage.attach_new_node(Camera("warm_up_shaders"))
    region.camera.set_pos(*_NOWHERE)
    try:
        yield
    finally:
        display.output.remove_display_region(region)

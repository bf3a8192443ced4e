"""The ways of looking at the scene: on a screen, through two eyes, and the mirror of an eye."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from panda3d.core import Camera, CardMaker, NodePath, OrthographicLens, PandaNode, PerspectiveLens

from billiards_vr.model.space import Pose, Rotation
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.view.display import Display
from billiards_vr.view.layers import OVERHEAD
from billiards_vr.view.mesh import set_pose
from billiards_vr.view.shaders import shader

_LOOK_ALONG_X = Rotation.facing(-math.pi / 2)  # Panda3D's cameras look along +y
_EVERYTHING = PandaNode.get_all_camera_mask()
_NEAR, _FAR = 0.04, 30.0


class Frustum(NamedTuple):
    """Tangents of the angles from straight ahead to each edge. Left and down are negative."""

    left: float
    right: float
    down: float
    up: float


class Eye:
    """A camera that fills a display. Until it is told where to look, it is far from the bar."""

    def __init__(self, display: Display, root: NodePath) -> None:
        self.display = display
        self._lens = PerspectiveLens()
        self._lens.set_near_far(_NEAR, _FAR)
        self._frustum: Frustum | None = None
        self._camera = Camera("eye", self._lens)
        self._socket = root.attach_new_node("socket")
        self._socket.set_z(2 * _FAR)
        self.node = self._socket.attach_new_node(self._camera)
        set_pose(self.node, Pose(rotation=_LOOK_ALONG_X))
        self._region = display.output.make_display_region()
        self._region.camera = self.node

    def look(self, pose: Pose, frustum: Frustum) -> None:
        set_pose(self._socket, pose)
        if frustum == self._frustum:
            return
        self._frustum = frustum
        self._lens.set_film_size(frustum.right - frustum.left, frustum.up - frustum.down)
        self._lens.set_focal_length(1.0)
        self._lens.set_film_offset(
            (frustum.right + frustum.left) / 2, (frustum.up + frustum.down) / 2
        )

    def take(self, viewpoint: Viewpoint) -> None:
        across, up = viewpoint.tangents(self.display.size)
        self.look(viewpoint.eye, Frustum(-across, across, -up, up))
        self._camera.camera_mask = OVERHEAD if viewpoint.is_overhead else _EVERYTHING

    def close(self) -> None:
        self.display.output.remove_display_region(self._region)
        self._socket.remove_node()


class Mirror:
    """Shows a buffer's picture in the window."""

    def __init__(self, window: Display, buffer: Display) -> None:
        self._window = window
        self.scene = scene = NodePath("mirror")
        maker = CardMaker("mirror")
        maker.set_frame(-1, 1, -1, 1)
        card = scene.attach_new_node(maker.generate())
        card.set_shader(shader("picture"))
        card.set_shader_input("picture", buffer.texture)
        self._lens = OrthographicLens()
        self._lens.set_near_far(-1, 1)
        self._lens.set_film_size(2, 2)
        self.region = window.output.make_display_region()
        self.region.camera = scene.attach_new_node(Camera("mirror", self._lens))
        self._fitted: tuple[tuple[int, int], Frustum] | None = None

    def fit(self, seen: Frustum) -> None:
        """Fill the window from the middle of the picture, which is never stretched."""
        width, height = size = self._window.size
        if (size, seen) == self._fitted:
            return
        self._fitted = size, seen
        shape = width / height * (seen.up - seen.down) / (seen.right - seen.left)
        self._lens.set_film_size(2 * min(1.0, shape), 2 * min(1.0, 1 / shape))

    def close(self) -> None:
        self._window.output.remove_display_region(self.region)


class WindowEye:
    """The desktop's eye. A window's multisampling is fixed, so another quality uses a buffer."""

    def __init__(self, window: Display, root: NodePath) -> None:
        self._window, self._root = window, root
        self._open()

    @property
    def display(self) -> Display:
        return self._eye.display

    def take(self, viewpoint: Viewpoint) -> None:
        if self._mirror and self.display.size != self._window.size:
            self.close()
            self._open()
        self._eye.take(viewpoint)

    def close(self) -> None:
        self._eye.close()
        if self._mirror:
            self._mirror.close()
            self.display.close()

    def _open(self) -> None:
        window = self._window
        is_direct = window.is_multisampled == window.is_fine
        self._eye = Eye(window if is_direct else window.add_buffer(window.size), self._root)
        self._mirror = None if is_direct else Mirror(window, self.display)


class Stereo:
    """Two eyes that draw on textures. The window shows the left one's, at no further cost."""

    def __init__(self, window: Display, root: NodePath, sizes: Sequence[tuple[int, int]]) -> None:
        self._spot, self._spot_node = Pose(), root.attach_new_node("spot")
        self.eyes = [Eye(window.add_buffer(size), self._spot_node) for size in sizes]
        self.mirror = Mirror(window, self.eyes[0].display)
        self.rest()

    def stand_at(self, spot: Pose) -> None:
        """Move the spot that the eyes' poses are relative to."""
        if spot is not self._spot:
            self._spot = spot
            set_pose(self._spot_node, spot)

    def look(self, views: Sequence[tuple[Pose, Frustum]]) -> None:
        for eye, (pose, frustum) in zip(self.eyes, views, strict=True):
            eye.look(pose, frustum)
        self.mirror.fit(views[0][1])
        if not self._is_active:
            self._set_active(True)

    def rest(self) -> None:
        """Draw nothing, until the eyes are next told where to look."""
        self._set_active(False)

    def close(self) -> None:
        self.mirror.close()
        for eye in self.eyes:
            eye.close()
            eye.display.close()
        self._spot_node.remove_node()

    def _set_active(self, is_active: bool) -> None:
        self._is_active = self.mirror.region.active = is_active
        for eye in self.eyes:
            eye.display.output.active = is_active

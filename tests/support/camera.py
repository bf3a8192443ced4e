"""Takes pictures of one game from anywhere."""

import numpy as np
from panda3d.core import LPoint2f, LPoint3f

from billiards_vr.model.space import Pose, Vec3
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Eye
from billiards_vr.view.viewpoints import VIEWPOINTS
from tests.support import pictures


class GameCamera:
    def __init__(self, display, game):
        self.game, self.view = game, BarView(game.state, display)
        self.eye = Eye(display, self.view.root)
        self.changes = {}
        """To the game's state, as it is shown."""

    def update(self):
        self.view.show(self.game.state._replace(**self.changes))

    def look(self, name):
        return self._picture(VIEWPOINTS[name](self.game.state))

    def look_at(self, target, standing, spread):
        """`spread` is the tangent of half the angle that is in view."""
        return self._picture(
            Viewpoint(Pose.looking_at(Vec3(*target), Vec3(*standing)), (spread, spread))
        )

    def colour_at(self, picture, place):
        on_film, node = LPoint2f(), self.eye.node
        in_camera = node.get_relative_point(self.view.root, LPoint3f(*place))
        assert node.node().get_lens().project(in_camera, on_film)
        x, y = (on_film.x + 1) * picture.width / 2, (1 - on_film.y) * picture.height / 2
        return picture.getpixel((int(x), int(y)))

    def _picture(self, viewpoint):
        self.update()
        self.eye.take(viewpoint)
        return pictures.snapshot(self.eye.display)


def channels(picture):
    return np.moveaxis(np.asarray(picture, int), 2, 0)

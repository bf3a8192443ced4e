"""The whole picture: the room, the table, the balls and the scoreboard, seen from one camera."""

import math

from panda3d.core import AntialiasAttrib, Camera, NodePath, PerspectiveLens, PTA_float

from billiards_vr.game.game import Game
from billiards_vr.scene.layout import Kind
from billiards_vr.space import Pose, Rotation
from billiards_vr.view.balls import BallsView
from billiards_vr.view.display import Display
from billiards_vr.view.mesh import set_pose
from billiards_vr.view.room import RoomView
from billiards_vr.view.scoreboard import ScoreboardView
from billiards_vr.view.table import draw_table
from billiards_vr.view.viewpoints import Viewpoint

_LOOK_ALONG_X = Pose(rotation=Rotation.facing(-math.pi / 2))  # Panda3D's cameras look along +y


class BarView:
    def __init__(self, display: Display, game: Game) -> None:
        self._display = display
        self._game = game
        self.root = root = NodePath("bar")
        root.set_antialias(AntialiasAttrib.M_multisample)
        self._time = PTA_float.empty_array(1)
        root.set_shader_input("time", self._time)
        self._room = RoomView(root, game.layout)
        draw_table(root)
        self._balls = BallsView(root)
        board = game.layout.the(Kind.SCOREBOARD)
        self.scoreboard = ScoreboardView(root, board, game.match.scene.rules)

        self._lens = PerspectiveLens()
        self._lens.set_near_far(0.08, 30.0)
        self.camera = root.attach_new_node(Camera("eye", self._lens))
        display.output.set_clear_color((0.0, 0.0, 0.0, 1.0))
        display.output.make_display_region().camera = self.camera

    def show(self, viewpoint: Viewpoint) -> None:
        """Bring the scene up to date with the game, ready to be drawn."""
        game = self._game
        self._time[0] = game.time % 3600  # a float loses the fire's flicker in larger numbers
        self._balls.show(game.balls, game.glowing, game.markers)
        self.scoreboard.show(game.match.scoreboard, game.match.standing.balls)
        self._room.overhead.hide() if viewpoint.is_overhead else self._room.overhead.show()
        set_pose(self.camera, viewpoint.eye.place(_LOOK_ALONG_X))

        width, height = self._display.size
        across, up = viewpoint.spread
        up = max(up, across * height / width)
        self._lens.set_film_size(2 * up * width / height, 2 * up)
        self._lens.set_focal_length(1.0)

"""The whole scene: room, table, balls, cue, scoreboard, menu and hands."""

from panda3d.core import AntialiasAttrib, NodePath

from billiards_vr.game.board import board_for
from billiards_vr.game.game import Game
from billiards_vr.storage.layout import FurnitureKind
from billiards_vr.view.balls import BallsView
from billiards_vr.view.cue import CueView
from billiards_vr.view.display import Display
from billiards_vr.view.fire import FireView
from billiards_vr.view.guide import GuideView
from billiards_vr.view.headset import HeadsetView
from billiards_vr.view.markers import MarkersView
from billiards_vr.view.panel import PanelView
from billiards_vr.view.room import draw_room
from billiards_vr.view.scoreboard import ScoreboardView
from billiards_vr.view.screens.wall import ScreensView
from billiards_vr.view.shaders import speckle
from billiards_vr.view.shadows import draw_shadows


class BarView:
    def __init__(self, game: Game, display: Display) -> None:
        self._game = game
        self.root = root = NodePath("bar")
        root.set_antialias(AntialiasAttrib.M_multisample)
        root.set_shader_inputs(speckle=speckle(), opacity=1.0)
        draw_room(root, game.layout, display)
        draw_shadows(root)
        self._fire = FireView(root, game.layout.the(FurnitureKind.FIREPLACE))
        self._balls = BallsView(root, display.is_fine)
        self._markers = MarkersView(root)
        board = game.layout.the(FurnitureKind.SCOREBOARD)
        self._scoreboard = ScoreboardView(root, board)
        self._cue = CueView(root, game.layout.the(FurnitureKind.CUE_RACK))
        self._guide = GuideView(root)
        self.screens = ScreensView(root, game.screens, display)
        self._menu = PanelView(root)
        self._headset = HeadsetView(root)

    def close(self) -> None:
        self.screens.close()

    def update(self) -> None:
        """Bring the scene up to date with the game, ready to be drawn."""
        game, menu = self._game, self._game.menu
        self._fire.show(game.time)
        self._balls.show(game.balls, game.glowing)
        self._markers.show(game.markers)
        self._scoreboard.show(board_for(game.host))
        self._cue.show(game)
        self._guide.show(game)
        self.screens.show()
        self._menu.show(menu.panel, menu.mount if menu.panel else None, menu.pointing.lit)
        self._headset.show(game)

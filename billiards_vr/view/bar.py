"""The whole scene: room, table, balls, cue, scoreboard, menu and people."""

from panda3d.core import AntialiasAttrib, NodePath

from billiards_vr.model.layout import FurnitureKind
from billiards_vr.ui.state import ClientState
from billiards_vr.view.balls import BallsView
from billiards_vr.view.cloth import ClothView
from billiards_vr.view.cue import CueView
from billiards_vr.view.display import Display
from billiards_vr.view.fire import FireView
from billiards_vr.view.guide import GuideView
from billiards_vr.view.headset import HeadsetView
from billiards_vr.view.ladder import LadderView
from billiards_vr.view.markers import MarkersView
from billiards_vr.view.panel import PanelView
from billiards_vr.view.people import PeopleView
from billiards_vr.view.room import draw_room
from billiards_vr.view.scoreboard import ScoreboardView
from billiards_vr.view.screens.wall import ScreensView
from billiards_vr.view.shaders import speckle
from billiards_vr.view.shadows import draw_shadows


class BarView:
    """It is built for one table, and is shown only states that have that table.

    `has_flicker` is whether the fire's light on the room wavers, which changes most of the pixels.
    """

    def __init__(self, state: ClientState, display: Display, has_flicker: bool = True) -> None:
        self.layout = layout = state.bar.layout
        table = layout.table
        self.root = root = NodePath("bar")
        root.set_antialias(AntialiasAttrib.M_multisample)
        root.set_shader_inputs(speckle=speckle(), opacity=1.0)
        draw_room(root, layout, display)
        draw_shadows(root, table)
        self._cloth = ClothView(root, table, state.settings.cloth_colour)
        self._fire = FireView(root, layout.the(FurnitureKind.FIREPLACE), has_flicker)
        self._balls = BallsView(root, table.balls, display.is_fine)
        self._markers = MarkersView(root)
        self._scoreboard = ScoreboardView(root, layout.the(FurnitureKind.SCOREBOARD), table)
        self._ladder = LadderView(root, layout)
        self._cue = CueView(root, layout)
        self._people = PeopleView(root, layout)
        self._guide = GuideView(root, table)
        self.screens = ScreensView(root, state.bar.screens, display)
        self._menu = PanelView(root)
        self._headset = HeadsetView(root, layout)
        self._furniture_shows: object = None
        self._cue_shows: object = None
        self._screens_show: object = None

    def close(self) -> None:
        self.screens.close()

    def show(self, state: ClientState) -> None:
        """Bring the scene up to date, ready to be drawn."""
        self._fire.show(state.time)
        self._balls.show(state.balls, state.glowing)
        self._people.show(state.people, state.time)
        self._headset.show(state)
        # In most frames these have not changed, and asking each view takes longer than comparing.
        furniture = state.settings, state.markers, state.board, state.ladder, state.menu
        if furniture != self._furniture_shows:
            self._furniture_shows = furniture
            self._cloth.show(state.settings.cloth_colour)
            self._markers.show(state.markers)
            self._scoreboard.show(state.board)
            self._ladder.show(state.ladder)
            self._menu.show(state.menu)
        bar, match = state.bar, state.bar.match
        game = match.scene, match.ruling, match.shot_from, state.replay is None
        cues = state.cue, bar.computer, state.people.figures, bar.coach, game
        if cues != self._cue_shows:
            self._cue_shows = cues
            self._cue.show(state)
            self._guide.show(state)
            is_repeated = bool(state.board.sides or state.board.drill)
            self._scoreboard.dim(state.cue.is_at_the_desk and is_repeated)
        if (screens := (bar.screens, state.screen, state.lit_on_the_screen)) != self._screens_show:
            self._screens_show = screens
            self.screens.show(state)

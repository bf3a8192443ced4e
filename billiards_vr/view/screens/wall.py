"""Keeps each screen's texture up to date."""

from collections.abc import Sequence
from typing import Any, Protocol

from panda3d.core import Camera, NodePath, OrthographicLens, SamplerState

from billiards_vr.arcade.screen import SCREEN
from billiards_vr.bar.state import ScreenState
from billiards_vr.model.panels import Widget
from billiards_vr.ui.state import ClientState
from billiards_vr.view.display import Display
from billiards_vr.view.materials import Material
from billiards_vr.view.screens.alley import AlleyView
from billiards_vr.view.screens.cards import CardsView
from billiards_vr.view.widgets import WidgetsView

# A screen is drawn large only while it is played, since a software renderer's memory is ours.
_AT_REST, _IN_SOFTWARE, _PLAYED = (640, 360), (1280, 720), (1920, 1080)
_BEFORE_THE_EYES = -10
_OVER_THE_PICTURE = 100


class _Backdrop(Protocol):
    camera: NodePath | None
    """Of a scene in depth. A flat one lies in the form's own plane."""

    def show(self, picture: Any) -> None: ...


class ScreenView:
    def __init__(
        self,
        screen: ScreenState,
        glass: NodePath,
        form: NodePath,
        backdrop: _Backdrop,
        window: Display,
    ) -> None:
        self.redraws = 0
        self._glass, self._backdrop, self._window = glass, backdrop, window
        lens = OrthographicLens()
        lens.set_film_size(2 * SCREEN.right, 2 * SCREEN.top)
        lens.set_near_far(-1, 1)
        self._camera = form.attach_new_node(Camera("form", lens))
        self._widgets = WidgetsView(form, _OVER_THE_PICTURE)
        self._is_large = bool(screen.attendants)
        self._shown: object = None
        self.display = self._open()
        self._picture: object = None

    def show(self, screen: ScreenState, lit: Sequence[Widget | None]) -> None:
        if (screen, lit) == self._shown:
            return
        self._shown = screen, lit
        is_stale = self._widgets.show(screen.form, lit)
        if (picture := screen.picture) != self._picture:
            self._picture, is_stale = picture, True
            self._backdrop.show(picture)
        if bool(screen.attendants) != self._is_large:
            self._is_large, is_stale = not self._is_large, True
            self.close()
            self.display = self._open()
        if is_stale:
            self.redraws += 1
            self.display.output.set_one_shot(True)

    def close(self) -> None:
        self.display.close()

    def _open(self) -> Display:
        is_software = self._window.is_software
        size = _IN_SOFTWARE if is_software else _PLAYED
        # Flat things smooth their own edges.
        is_deep = self._backdrop.camera is not None
        is_fine = self._window.is_fine and is_deep and (self._is_large or not is_software)
        display = self._window.add_buffer(size if self._is_large else _AT_REST, is_fine, is_deep)
        # If the lane were the first thing ever drawn, Mesa would compile its shaders again later.
        display.output.sort = _BEFORE_THE_EYES + is_deep
        for order, camera in enumerate(filter(None, (self._backdrop.camera, self._camera))):
            region = display.output.make_display_region()
            region.camera, region.sort = camera, order
        assert display.texture is not None
        display.texture.minfilter = SamplerState.FT_linear_mipmap_linear
        display.texture.wrap_u = display.texture.wrap_v = SamplerState.WM_clamp
        self._glass.set_shader_input("surface", display.texture)
        return display


class ScreensView:
    def __init__(self, root: NodePath, screens: Sequence[ScreenState], window: Display) -> None:
        bowling, go_fish = screens
        lane_form, felt = _flat_scene(), _flat_scene()
        alley, cards = AlleyView(root, window), CardsView(root, felt, window)
        self.bowling = ScreenView(bowling, root.find(Material.BOWLING), lane_form, alley, window)
        self.go_fish = ScreenView(go_fish, root.find(Material.GO_FISH), felt, cards, window)

    def close(self) -> None:
        self.bowling.close()
        self.go_fish.close()

    def show(self, state: ClientState) -> None:
        for view, screen in zip((self.bowling, self.go_fish), state.bar.screens, strict=True):
            view.show(screen, state.lit_on_the_screen if screen.name == state.screen else ())


def _flat_scene() -> NodePath:
    scene = NodePath("form")
    scene.set_depth_test(False)
    scene.set_depth_write(False)
    return scene

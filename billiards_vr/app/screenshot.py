"""One picture, drawn offscreen."""

from dataclasses import replace
from pathlib import Path

from billiards_vr.app.frame import alone_in_a_bar
from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.screen import ScreenButton
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.bar.bar import Bar
from billiards_vr.bar.link import Link
from billiards_vr.bar.requests import Pause, Press, StepUp
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.refusals import as_a_scene_error
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Eye
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.table import check_can_draw
from billiards_vr.view.viewpoints import VIEWPOINTS

_SCREENS = {"bowling": BowlingScreen.name, "gofish": GoFishScreen.name}


def screenshot(scene: Scene, view_name: str, size: tuple[int, int], path: Path) -> None:
    check_can_draw(scene.table)
    with alone_in_a_bar(replace(scene, drill=None), Settings()) as (bar, client):
        with as_a_scene_error():
            bar.finish_scene()
        if view_name in _SCREENS:
            _start_a_game(bar, client.player.link, _SCREENS[view_name])
        state = client.state()
        with open_offscreen(size) as display:
            view = BarView(state, display)
            view.show(state)
            Eye(display, view.root).take(VIEWPOINTS[view_name](state))
            display.save(path)


def _start_a_game(bar: Bar, link: Link, name: str) -> None:
    """Leave the screen as a player finds it after pressing Start."""
    link.submit(Pause(table=True))
    link.submit(StepUp(name))
    [screen] = (screen for screen in link.state.screens if screen.name == name)
    [start] = (widget for widget in screen.form.widgets if widget.action is ScreenButton.START)
    link.submit(Press(start.action, start.box.centre))
    while not (bar.screens.bowling.is_still and bar.screens.go_fish.is_still):
        bar.advance(1.0)

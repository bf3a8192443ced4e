"""One picture, drawn offscreen."""

from dataclasses import replace
from pathlib import Path

from billiards_vr.arcade.screen import Ask
from billiards_vr.game.game import Game
from billiards_vr.match.match import Match
from billiards_vr.storage.layout import bar_layout
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.settings.values import Settings
from billiards_vr.view.bar import BarView
from billiards_vr.view.cameras import Eye
from billiards_vr.view.display import open_offscreen
from billiards_vr.view.viewpoints import VIEWPOINTS


def screenshot(scene: Scene, view_name: str, size: tuple[int, int], path: Path) -> None:
    layout = bar_layout()
    with Match(replace(scene, drill=None), layout) as match:
        game = Game(match, layout, Settings())
        game.finish_scene()
        screens = {"bowling": game.screens.bowling, "gofish": game.screens.go_fish}
        if screen := screens.get(view_name):  # as a player finds it after pressing Start
            screen.attend(True)
            screen.press(Ask.START)
            while not screen.is_still:
                screen.advance(1.0)
        with open_offscreen(size) as display:
            view = BarView(game, display)
            view.update()
            Eye(display, view.root).take(VIEWPOINTS[view_name](game))
            display.save(path)

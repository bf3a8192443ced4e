"""Wires the parts together, and runs the frame loop."""

import time
from pathlib import Path

from billiards_vr.game.game import Game
from billiards_vr.input.desktop import Desktop
from billiards_vr.input.hints import hud_text
from billiards_vr.match.match import Match
from billiards_vr.scene.layout import bar_layout
from billiards_vr.scene.scenes import Scene
from billiards_vr.view.bar import BarView
from billiards_vr.view.display import open_offscreen, open_window
from billiards_vr.view.hud import Hud
from billiards_vr.view.viewpoints import VIEWPOINTS, Viewpoint

_WINDOW_SIZE = (1280, 720)
_SHORTEST_FRAME = 1 / 250  # where the driver does not wait for the monitor
_LONGEST_FRAME = 2.0  # the game does not race to catch up after the machine has slept


def play(scene: Scene) -> None:
    layout = bar_layout()
    with open_window(_WINDOW_SIZE) as display, Match(scene, layout) as match:
        game = Game(match, layout)
        view, hud, desktop = BarView(display, game), Hud(display.output), Desktop(display.window)
        last_frame = None
        while not desktop.wants_to_quit:
            view.show(Viewpoint(game.head))
            hud.show(hud_text(desktop, game), display.size)
            display.draw()
            # Time starts after the first frame, which compiles the shaders.
            last_frame = last_frame or time.perf_counter()
            time.sleep(max(0.0, last_frame + _SHORTEST_FRAME - time.perf_counter()))
            now = time.perf_counter()
            game.update(desktop.poll(min(now - last_frame, _LONGEST_FRAME)))
            last_frame = now


def screenshot(scene: Scene, view_name: str, size: tuple[int, int], path: Path) -> None:
    layout = bar_layout()
    with Match(scene, layout) as match:
        game = Game(match, layout)
        game.finish_scene()
        with open_offscreen(size) as display:
            BarView(display, game).show(VIEWPOINTS[view_name](game))
            display.save(path)

"""The frame loop for mouse and keyboard."""

import time

from billiards_vr.app.garbage import no_collection
from billiards_vr.app.stage import Stage
from billiards_vr.input.desktop import Desktop
from billiards_vr.input.hints import hud_text
from billiards_vr.view.cameras import Eye
from billiards_vr.view.rehearsal import rehearsal

_SHORTEST_FRAME = 1 / 250  # where the driver does not wait for the monitor


def play_at_the_desk(stage: Stage) -> None:
    game, window = stage.game, stage.window
    desktop, eye = Desktop(window.window), Eye(window, stage.view.root)

    @no_collection()
    def frame(seconds: float) -> None:
        stage.update(desktop.poll(seconds, game))
        stage.play_sounds()
        eye.take(game.viewpoint)
        stage.hud.show(hud_text(game), window.size)
        window.draw()

    with rehearsal(window, stage.view.root, stage.hud.root):
        frame(0.0)
    last_frame = time.perf_counter()
    while stage.is_open:
        time.sleep(max(0.0, last_frame + _SHORTEST_FRAME - time.perf_counter()))
        now = time.perf_counter()
        frame(now - last_frame)
        last_frame = now

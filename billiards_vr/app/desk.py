"""The frame loop for mouse and keyboard."""

import time
from collections.abc import Callable
from contextlib import closing

from billiards_vr.app.application import Application
from billiards_vr.app.governor import QualityGovernor
from billiards_vr.garbage import (
    LARGE_IN_PLAY,
    give_back_free_pages,
    give_back_large_blocks,
    no_collection,
)
from billiards_vr.input.desktop import Desktop
from billiards_vr.input.keys import has_focus, keyboard_letters
from billiards_vr.ui.hud import hud_text
from billiards_vr.view.cameras import WindowEye
from billiards_vr.view.warm_up import release_the_shader_compiler, warm_up_shaders

_SHORTEST_FRAME = 1 / 250  # where the driver does not wait for the monitor
_MONITOR_PERIOD = 1 / 60  # a faster monitor is no reason to spoil the picture


def play_at_the_desk(app: Application, has_moved_away: Callable[[], bool] = lambda: False) -> None:
    """Until the player quits, or the question that is asked after each frame says so."""
    with closing(DeskLoop(app)) as loop:
        while app.is_open:
            loop.frame()
            if has_moved_away():
                return


class DeskLoop:
    def __init__(self, app: Application) -> None:
        self._app = app
        self._desktop = Desktop(app.window.window, app.held_keys)
        app.client.player.keyboard_letters = keyboard_letters(app.window.window)
        self._governor = QualityGovernor(
            app.state.settings, app.window.is_software, is_headset=False
        )
        self._last_frame = 0.0
        self._set_up()

    def close(self) -> None:
        self._eye.close()
        self._desktop.close()

    def frame(self) -> None:
        if self._governor.quality != self._quality or self._app.has_a_new_table:
            self._eye.close()
            self._set_up()
        time.sleep(max(0.0, self._last_frame + _SHORTEST_FRAME - time.perf_counter()))
        before, self._last_frame = self._last_frame, time.perf_counter()
        self._play(seconds := self._last_frame - before)
        # A driver may hold back the frames of a window that is behind another.
        is_counted = has_focus(self._app.window.window)
        self._app.adapt_quality(self._governor, seconds if is_counted else 0.0, _MONITOR_PERIOD)

    @no_collection()
    def _play(self, seconds: float) -> None:
        app = self._app
        app.update(self._desktop.poll(seconds, app.state))
        app.play_sounds()
        self._eye.take(app.state.viewpoint)
        app.hud.show(hud_text(app.client), app.window.size)
        app.window.draw()

    def _set_up(self) -> None:
        """Shaders warm up in a frame of their own, or Mesa's software renderer keeps 14 MB more."""
        app, self._quality = self._app, self._governor.quality
        app.prepare_the_view(self._quality.is_fine)
        self._eye = WindowEye(app.window, app.view.root)
        give_back_large_blocks(LARGE_IN_PLAY)
        with (
            warm_up_shaders(self._eye.display, app.view.root),
            warm_up_shaders(app.window, app.hud.root),
        ):
            app.view.show(app.state)
            if self._last_frame:  # at launch that frame is blank, but in play it would flash
                self._eye.take(app.state.viewpoint)
            app.window.draw()
        self._play(0.0)
        app.window.flip()
        release_the_shader_compiler(app.window)
        give_back_free_pages()
        app.finish_loading()
        self._last_frame = time.perf_counter()

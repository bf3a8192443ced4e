"""The frame loop for a headset."""

import time

from billiards_vr.app.application import Application
from billiards_vr.app.governor import QualityGovernor
from billiards_vr.garbage import no_collection
from billiards_vr.input.keys import was_escape_pressed
from billiards_vr.input.openxr.session import Session
from billiards_vr.ui.hud import HudText
from billiards_vr.view.cameras import Stereo
from billiards_vr.view.warm_up import warm_up_shaders

_IDLE_SECONDS = 0.02
_LEAVE = "Esc: play in this window instead"
_WHILE_WORN, _UNTIL_WORN = HudText(_LEAVE), HudText(_LEAVE, "Put the headset on")


class HeadsetLoop:
    """Any method but `close` raises NoHeadsetError if OpenXR fails."""

    def __init__(self, app: Application, session: Session) -> None:
        self._app = app
        self._session = session
        self._governor = QualityGovernor(
            app.state.settings, app.window.is_software, is_headset=True
        )
        self._had_focus = self._has_moved_the_sound = False
        self._seconds = 0.0  # the last frame's
        self._set_up(self._resize())
        session.context.wait_for_monitor(False)

    def close(self) -> None:
        self._stereo.close()
        self._session.context.wait_for_monitor(True)
        if self._app.is_open:
            self._app.speakers.follow_the_default(may_be_early=True)

    def run(self) -> None:
        """Until the player quits, asks for the window, or has been shown the desktop."""
        app = self._app
        while app.is_open and not was_escape_pressed(app.window.window, app.held_keys):
            self.frame()
            if self._session.is_stalled and self._session.has_focus:
                return

    def frame(self) -> None:
        app, session = self._app, self._session
        if self._governor.quality != self._quality or self._app.has_a_new_table:
            sizes = self._resize()  # first, since it may fail
            self._stereo.close()
            self._set_up(sizes)
        session.read_events()
        if session.has_focus and not self._had_focus:
            self._move_the_sound()
        self._had_focus = session.has_focus
        if session.begin_frame():
            with no_collection():
                is_seen = self.think()
                app.window.draw()
                eyes = self._stereo.eyes if is_seen else ()
                session.end_frame([eye.display.texture_name() for eye in eyes])
            app.play_sounds()
            if is_seen and session.has_focus:
                app.adapt_quality(self._governor, self._seconds, session.period)
        else:
            app.client.menu.asks_to_quit |= session.is_over
            self._show_nothing()
            app.window.draw()
            time.sleep(_IDLE_SECONDS)

    def think(self) -> bool:
        """All of a frame but its drawing. Returns whether the eyes are to be drawn."""
        app, session = self._app, self._session
        if frame := session.read():
            self._seconds = frame.seconds
            app.update(frame)
            for side, hand in enumerate(app.client.player.hands):
                if hand.pulse:
                    session.buzz(side, hand.pulse)
        if session.eyes:
            self._stereo.stand_at(app.state.spot)
            self._stereo.look(session.eyes)
            app.hud.show(_WHILE_WORN, app.window.size)
        else:
            self._show_nothing()
        return bool(session.eyes)

    def _move_the_sound(self) -> None:
        """A runtime that names no device makes the headset's the default."""
        if device := self._session.headset.runtime.speakers():
            self._app.speakers.move_to(device)
        else:
            self._app.speakers.follow_the_default(may_be_early=not self._has_moved_the_sound)
        self._has_moved_the_sound = True

    def _show_nothing(self) -> None:
        self._stereo.rest()
        self._app.hud.show(_UNTIL_WORN, self._app.window.size)

    def _resize(self) -> list[tuple[int, int]]:
        sizes = self._session.headset.eye_sizes(self._governor.quality.scale)
        self._session.resize(sizes)
        return sizes

    def _set_up(self, sizes: list[tuple[int, int]]) -> None:
        app, self._quality = self._app, self._governor.quality
        app.prepare_the_view(self._quality.is_fine)
        window, root = app.window, app.view.root
        self._stereo = stereo = Stereo(window, root, sizes)
        left = stereo.eyes[0].display
        with (
            warm_up_shaders(left, root),
            warm_up_shaders(window, app.hud.root, stereo.mirror.scene),
        ):
            left.output.active = True
            window.draw()
        stereo.rest()
        app.finish_loading()

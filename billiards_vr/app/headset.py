"""The frame loop for a headset."""

import time
from contextlib import closing

from panda3d.core import ButtonEvent

from billiards_vr.app.garbage import no_collection
from billiards_vr.app.stage import Stage
from billiards_vr.input.keys import button_events
from billiards_vr.input.openxr.graphics import make_current
from billiards_vr.input.openxr.runtime import Runtime
from billiards_vr.input.openxr.session import Session
from billiards_vr.view.cameras import Stereo
from billiards_vr.view.hud import HudText
from billiards_vr.view.rehearsal import rehearsal

_IDLE_SECONDS = 0.02
_LEAVE = "Esc: play in this window instead"


def play_in_the_headset(stage: Stage, runtime: Runtime) -> None:
    """Until the player quits or asks for the window. Raises NoHeadsetError if OpenXR fails."""
    make_current(stage.window)
    with (
        closing(Session(runtime)) as session,
        closing(HeadsetLoop(stage, runtime, session)) as loop,
    ):
        while stage.is_open and (ButtonEvent.T_down, "escape") not in button_events(
            stage.window.window
        ):
            loop.frame()


class HeadsetLoop:
    def __init__(self, stage: Stage, runtime: Runtime, session: Session) -> None:
        self._stage = stage
        self._runtime = runtime
        self._session = session
        self._scale = stage.game.settings.render_scale
        self._stereo = self._make_eyes()

    def close(self) -> None:
        self._stereo.close()

    def frame(self) -> None:
        stage, session = self._stage, self._session
        if stage.game.settings.render_scale != self._scale:
            self._scale = stage.game.settings.render_scale
            old, self._stereo = self._stereo, self._make_eyes()
            old.close()
        session.read_events()
        if session.begin_frame():
            with no_collection():
                is_seen = self.think()
                stage.window.draw()
                eyes = self._stereo.eyes if is_seen else ()
                session.end_frame([eye.display.texture_name() for eye in eyes])
            stage.play_sounds()
        else:
            stage.game.wants_to_quit |= session.is_over
            self._show_nothing()
            stage.window.draw()
            time.sleep(_IDLE_SECONDS)

    def think(self) -> bool:
        """All of a frame but its drawing. Returns whether the eyes are to be drawn."""
        stage, session, game = self._stage, self._session, self._stage.game
        if frame := session.read():
            stage.update(frame)
            for side, hand in enumerate(game.hands):
                if hand.pulse:
                    session.buzz(side, hand.pulse)
        if session.eyes:
            self._stereo.look([(game.walker.spot.place(eye), seen) for eye, seen in session.eyes])
            stage.hud.show(HudText(_LEAVE), stage.window.size)
        else:
            self._show_nothing()
        return bool(session.eyes)

    def _show_nothing(self) -> None:
        self._stereo.rest()
        self._stage.hud.show(HudText(_LEAVE, "Put the headset on"), self._stage.window.size)

    def _make_eyes(self) -> Stereo:
        sizes = self._runtime.eye_sizes(self._scale)
        self._session.resize(sizes)
        window, root = self._stage.window, self._stage.view.root
        stereo = Stereo(window, root, sizes)
        left = stereo.eyes[0].display
        with rehearsal(left, root), rehearsal(window, self._stage.hud.root, stereo.mirror):
            left.output.active = True
            window.draw()
        stereo.rest()
        return stereo

"""Moves one game between the window and a headset, as the headset comes and goes."""

import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import TYPE_CHECKING

from billiards_vr.app.application import Application
from billiards_vr.app.desk import play_at_the_desk
from billiards_vr.errors import HeadsetLostError, NoHeadsetError, RuntimeLostError
from billiards_vr.input.openxr.finder import HeadsetFinder

if TYPE_CHECKING:
    from billiards_vr.input.openxr.runtime import Headset
    from billiards_vr.input.openxr.session import Session

_LOOK_EVERY = 2.0  # seconds
_GONE = "The headset has gone. Put it on again to play on in it."
_LEFT = "Playing on the desktop. The menu goes back to the headset."


class Handover:
    """At the desk it looks for a headset, keeps an empty session on it, and waits until it is worn.

    A player who has left a headset that is still there is not dragged back: they put it on anew, or
    ask in the menu. Looking is done on a thread, since a runtime can take seconds to answer.
    """

    def __init__(self, app: Application, finder: HeadsetFinder) -> None:
        self._app, self._finder = app, finder
        self._session: Session | None = None
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._answer: Future[Headset | None] | None = None
        self._next_look = time.monotonic() + _LOOK_EVERY
        self._is_looking = True
        self._waits_for_unplugging = False  # a headset that is there at the next look ends looking
        self._has_had_one = self._was_worn = self._is_asked_for = False

    def close(self) -> None:
        self._thread.shutdown()
        self._end_session()

    def run(self, headset: "Headset | None", may_use_desktop: bool) -> None:
        """Until the player quits. They begin in the headset, if there is one."""
        app = self._app
        if headset:
            try:
                self._begin_session(headset)
                self._play_in_the_headset()
            except NoHeadsetError as error:
                if not (may_use_desktop or app.state.in_headset):  # a game under way goes on
                    raise
                self._lose(error)
        while app.is_open:
            play_at_the_desk(app, self._is_put_on)
            try:
                self._play_in_the_headset()
            except NoHeadsetError as error:
                self._lose(error)

    def _play_in_the_headset(self) -> None:
        app, session = self._app, self._session
        if not (session and app.is_open):
            return
        from billiards_vr.app.headset import HeadsetLoop

        app.client.menu.offers_the_headset = self._is_asked_for = False
        with closing(HeadsetLoop(app, session)) as loop:
            loop.run()
        if app.is_open:
            session.resize(())
        if session.is_stalled:
            app.client.report(_LEFT)
        self._was_worn = session.is_worn

    def _is_put_on(self) -> bool:
        """Asked after each frame at the desk."""
        menu = self._app.client.menu
        is_asked, menu.asks_for_the_headset = menu.asks_for_the_headset, False
        menu.offers_the_headset = self._has_had_one
        if is_asked:
            self._look_now()
        try:
            if not self._session:
                self._look()
            if not (session := self._session):
                return False
            session.stand_by()
        except NoHeadsetError as error:
            self._lose(error)
            return False
        if session.is_over:  # the specification forbids starting another unasked
            self._end_session()
            self._is_looking = False
            return False
        was_worn, self._was_worn = self._was_worn, session.is_worn
        return self._is_asked_for or (session.is_worn and not was_worn)

    def _look_now(self) -> None:
        self._is_asked_for = self._is_looking = True
        self._waits_for_unplugging, self._next_look = False, time.monotonic()
        if self._session and self._session.is_stalled:
            self._end_session()

    def _look(self) -> None:
        """Start a look for a headset when one is due, or take the answer of one that has ended."""
        if self._answer is None:
            if self._is_looking and time.monotonic() >= self._next_look:
                ask = self._finder.find if self._is_asked_for else self._finder.look
                self._answer = self._thread.submit(ask)
        elif self._answer.done():
            answer, self._answer = self._answer, None
            is_unwanted, self._waits_for_unplugging = self._waits_for_unplugging, False
            self._next_look = time.monotonic() + _LOOK_EVERY
            if (headset := answer.result()) and is_unwanted:
                self._finder.close()
                self._is_looking = False
            elif headset:
                self._begin_session(headset)

    def _begin_session(self, headset: "Headset") -> None:
        from billiards_vr.input.openxr.session import Session

        self._has_had_one, self._was_worn = True, False
        self._session = Session(headset, self._app.window)

    def _end_session(self) -> None:
        if self._session:
            self._session.close()
        self._session = None
        self._finder.close()

    def _lose(self, error: NoHeadsetError) -> None:
        """After a failure or a quit, looking ends if the same headset is still there."""
        self._end_session()
        self._next_look, self._is_asked_for = time.monotonic() + _LOOK_EVERY, False
        if isinstance(error, HeadsetLostError):
            self._waits_for_unplugging = error.may_be_a_quit
            if self._app.state.in_headset:
                self._app.client.report(_LEFT if error.may_be_a_quit else _GONE)
        else:
            self._waits_for_unplugging = not isinstance(error, RuntimeLostError)
            self._app.report(f"Playing on the desktop: {error}")

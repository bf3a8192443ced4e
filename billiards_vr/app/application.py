"""The bar, the client, the view and the sound, which both frame loops share."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from billiards_vr.app.frame import play_frame
from billiards_vr.app.governor import QualityGovernor
from billiards_vr.audio.speakers import Speakers
from billiards_vr.bar.bar import Bar
from billiards_vr.input.repeats import HeldKeys
from billiards_vr.model.frames import InputFrame
from billiards_vr.model.sight import obstacles
from billiards_vr.printable import printable_message
from billiards_vr.storage.crash_reports import scene_for_crash_report
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.drills import drills
from billiards_vr.storage.settings.writer import SettingsWriter
from billiards_vr.terminal import say
from billiards_vr.ui.client import Client
from billiards_vr.ui.ladder import ladder_of
from billiards_vr.view.bar import BarView
from billiards_vr.view.display import Display
from billiards_vr.view.hud import Hud

if TYPE_CHECKING:
    from billiards_vr.app.online import OnlinePlay

_LONGEST_FRAME = 2.0  # the game does not race to catch up after the machine has slept
_CHORES_EVERY = 6  # frames, for news from the threads that write files
_RECORD_FRAME = 1 + 5 * _CHORES_EVERY  # it is first opened then, so that launch does not wait


class Application:
    def __init__(
        self, bar: Bar, client: Client, window: Display, writer: SettingsWriter, saves: SaveStore
    ) -> None:
        self.bar, self.client, self.window = bar, client, window
        self.state = client.state()
        """As the last frame left it."""
        self.view = BarView(self.state, window)
        self.hud = Hud(window.output)
        self.speakers = Speakers(self.state)
        self.held_keys = HeldKeys()
        self.online: OnlinePlay | None = None
        """From the first time that the player hosts, joins or looks for a room."""
        self.outside_address: str | None = None
        self._unheard: float | None = None  # the frame's seconds
        self._frame: InputFrame | None = None
        self._settings_writer = writer
        self._saves = saves
        self._frames, self._was_in_the_menu = 0, False

    def close(self) -> None:
        if self.online:
            self.online.close()
        self.speakers.close()
        self.view.close()

    @property
    def is_open(self) -> bool:
        return not (self.window.is_asked_to_close or self.client.menu.asks_to_quit)

    @property
    def has_a_new_table(self) -> bool:
        """Whether the view is of another, until `prepare_the_view` is called."""
        return self.state.bar.layout is not self.view.layout

    def report(self, trouble: str) -> None:
        """In the terminal and in the bar, since the player may be watching either."""
        say(trouble)
        self.client.report(printable_message(trouble))

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """At an error, save what that frame had finished, and note how things stood."""
        bar, client = self.bar, self.client
        try:
            with scene_for_crash_report(lambda: bar.table.match.history.scene):
                yield
        except Exception as error:
            if self.online:
                self.online.close(is_for_good=False)
            for save in (bar.table.save, bar.screens.save):
                with suppress(Exception):
                    save()
            page, is_up = client.menu.page, client.player.cue.is_up
            error.add_note(f"Menu: {page}; screen: {self.state.screen}; cue: {is_up}")
            error.add_note(f"Last frame: {self._frame}\nSettings: {client.player.settings}")
            raise

    def update(self, frame: InputFrame) -> None:
        self._frame, is_stalled = frame, frame.seconds > _LONGEST_FRAME
        self._play(frame._replace(seconds=_LONGEST_FRAME) if is_stalled else frame)
        self._frames += 1
        is_in_the_menu = self.client.menu.page or self._was_in_the_menu
        has_new_settings = self.client.player.settings is not self.state.settings
        if is_in_the_menu or has_new_settings or self._frames % _CHORES_EVERY == 1:
            self._do_the_chores()
        self.state = self.client.state()
        if not self.has_a_new_table:
            self.view.show(self.state)
        self._unheard = frame.seconds

    def _play(self, frame: InputFrame) -> None:
        requests = self.client.online.take_requests()
        if requests and not self.online:
            from billiards_vr.app.online import OnlinePlay

            self.online = OnlinePlay(self.bar, self.client, self._saves, self.outside_address)
        if not (online := self.online):
            play_frame(self.bar, {self.client: frame})
            return
        online.before_a_frame(requests)
        play_frame(online.remote or self.bar, {self.client: frame})
        online.after_a_frame(self.speakers.device)

    def _do_the_chores(self) -> None:
        settings = self.client.player.settings
        if trouble := self._settings_writer.keep(settings):
            self.report(trouble)
        self._follow_the_record()
        while self._saves.messages:
            self.report(self._saves.messages.popleft())
        self.window.fill_the_screen(settings.full_screen)

    def _follow_the_record(self) -> None:
        """It is read again as the menu opens, since another window may have added to it."""
        menu, record = self.client.menu, self._saves.record
        if self._frames == _RECORD_FRAME or (menu.page and not self._was_in_the_menu):
            record.refresh()
        if (summary := record.summary) is not menu.record:
            menu.record, menu.ladder = summary, ladder_of(summary)
        self._was_in_the_menu = bool(menu.page)

    def adapt_quality(self, governor: QualityGovernor, seconds: float, period: float) -> None:
        """After a frame. Nothing is lowered under a player who may be choosing their settings."""
        menu = self.client.menu
        governor.follow(self.state.settings)
        if not menu.page and (message := governor.note(seconds, period)):
            self.report(message)
        menu.lowered_to = str(governor.quality) if governor.is_lowered else None

    def prepare_the_view(self, is_fine: bool) -> None:
        """Another quality or table builds the view anew, so its cameras must be closed first."""
        if is_fine != self.window.is_fine or self.has_a_new_table:
            self.view.close()
            self.window.release_textures()
            self.window.is_fine = is_fine
            self.view = BarView(self.state, self.window)
            self.view.show(self.state)

    def finish_loading(self) -> None:
        """Build what the first picture does not need, and no later frame may wait for."""
        self.client.player.cue.guide.prepare(self.state.bar.match)
        drills()
        obstacles(self.state.bar.layout)

    def play_sounds(self) -> None:
        """Of the last update, once. It can follow the drawing, which has the deadline."""
        if self._unheard is not None:
            self.speakers.update(self.state, self._unheard)
            self._unheard = None

"""What lasts from the start of play to the end, whichever device is in use."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from billiards_vr.app.governor import QualityGovernor
from billiards_vr.audio.speakers import Speakers
from billiards_vr.game.game import Game
from billiards_vr.input.repeats import HeldKeys
from billiards_vr.model.frames import InputFrame
from billiards_vr.storage.crash_reports import repeated_by
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.settings.writer import SettingsWriter
from billiards_vr.terminal import say
from billiards_vr.view.bar import BarView
from billiards_vr.view.display import Display
from billiards_vr.view.hud import Hud

_LONGEST_FRAME = 2.0  # the game does not race to catch up after the machine has slept


class Stage:
    def __init__(
        self, game: Game, window: Display, writer: SettingsWriter, saves: SaveStore
    ) -> None:
        self.game = game
        self.window = window
        self.view = BarView(game, window)
        self.hud = Hud(window.output)
        self.speakers = Speakers(game)
        self.held_keys = HeldKeys()
        self._unheard: float | None = None  # the frame's seconds
        self._frame: InputFrame | None = None
        self._settings_writer = writer
        self._saves = saves

    def close(self) -> None:
        self.speakers.close()
        self.view.close()

    @property
    def is_open(self) -> bool:
        return not (self.window.is_asked_to_close or self.game.wants_to_quit)

    def report(self, trouble: str) -> None:
        """In the terminal and in the bar, since the player may be watching either."""
        say(trouble)
        self.game.tell(trouble)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """At an error, save what that frame had finished, and note how things stood."""
        game = self.game
        try:
            with repeated_by(lambda: game.match.history.scene):
                yield
        except Exception as error:
            for save in (game.host.save, game.screens.save):
                with suppress(Exception):
                    save()
            screen = game.screens.attended and game.screens.attended.name
            error.add_note(f"Menu: {game.menu.page}; screen: {screen}; cue: {game.cue.is_up}")
            error.add_note(f"Last frame: {self._frame}\nSettings: {game.settings}")
            raise

    def update(self, frame: InputFrame) -> None:
        self._frame, is_stalled = frame, frame.seconds > _LONGEST_FRAME
        self.game.update(replace(frame, seconds=_LONGEST_FRAME) if is_stalled else frame)
        if trouble := self._settings_writer.keep(self.game.settings):
            self.report(trouble)
        while self._saves.news:
            self.report(self._saves.news.popleft())
        self.window.fill_the_screen(self.game.settings.full_screen)
        self.view.update()
        self._unheard = frame.seconds

    def adapt_quality(self, governor: QualityGovernor, seconds: float, period: float) -> None:
        """After a frame. Nothing is lowered under a player who may be choosing their settings."""
        menu = self.game.menu
        governor.follow(self.game.settings)
        if not menu.page and (message := governor.note(seconds, period)):
            self.report(message)
        menu.lowered_to = str(governor.quality) if governor.is_lowered else None

    def set_quality(self, is_fine: bool) -> None:
        """A change builds the view anew, so its cameras must be closed first."""
        if is_fine != self.window.is_fine:
            self.view.close()
            self.window.release_textures()
            self.window.is_fine = is_fine
            self.view = BarView(self.game, self.window)
            self.view.update()

    def play_sounds(self) -> None:
        """Of the last update, once. It can follow the drawing, which has the deadline."""
        if self._unheard is not None:
            self.speakers.update(self._unheard)
            self._unheard = None

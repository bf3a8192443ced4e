"""Starts the game on the best device there is, and falls back to the window."""

from contextlib import ExitStack, closing
from typing import TYPE_CHECKING

from billiards_vr.app.desk import play_at_the_desk
from billiards_vr.app.garbage import give_back_large_blocks, keep_what_is_loaded
from billiards_vr.app.stage import Stage
from billiards_vr.errors import NoHeadsetError, UserError
from billiards_vr.game.game import Game
from billiards_vr.input.openxr import find_runtime
from billiards_vr.match.drills import drills
from billiards_vr.match.match import Match
from billiards_vr.saves.incidents import repeated_by
from billiards_vr.saves.shelf import Shelf, data_folder
from billiards_vr.scene.layout import bar_layout
from billiards_vr.scene.scenes import Scene
from billiards_vr.settings.keeper import Keeper
from billiards_vr.settings.store import load_settings, settings_path
from billiards_vr.settings.values import Quality, Settings
from billiards_vr.terminal import say
from billiards_vr.view.display import Display, open_window

if TYPE_CHECKING:
    from billiards_vr.input.openxr.runtime import Runtime

_WINDOW_SIZE = (1280, 720)


def play(scene: Scene, may_use_headset: bool, may_use_desktop: bool) -> None:
    give_back_large_blocks()
    settings, trouble = load_settings(settings_path())
    with repeated_by(scene), ExitStack() as lasting:
        runtime, why_not = None, None
        try:
            if may_use_headset:
                runtime, window = _open_for_a_headset(lasting, settings.quality)
        except NoHeadsetError as error:
            if not may_use_desktop:
                raise
            why_not = error
        if runtime is None:
            window = lasting.enter_context(open_window(_WINDOW_SIZE, settings.quality))
        if why_not:  # only now, so that a machine with no display gets one line and not two
            say(f"playing on the desktop: {why_not.cause}")

        stage = _set_the_stage(lasting, scene, settings, window)
        if trouble:
            stage.report(trouble)
        if runtime:
            from billiards_vr.app.headset import play_in_the_headset

            try:
                play_in_the_headset(stage, runtime)
            except NoHeadsetError as error:
                if not (may_use_desktop or stage.game.in_headset):  # a game under way goes on
                    raise
                stage.report(f"Playing on the desktop: {error.cause}")
            runtime.close()
        play_at_the_desk(stage)


def _open_for_a_headset(lasting: ExitStack, quality: Quality) -> tuple["Runtime", Display]:
    runtime = find_runtime()
    try:
        # The headset paces the frames, so the window must not.
        window = lasting.enter_context(
            open_window(_WINDOW_SIZE, quality, runtime.opengl, waits_for_monitor=False)
        )
    except UserError as error:
        runtime.close()
        cause, _, fix = str(error).partition("; ")
        raise NoHeadsetError(cause, fix) from None
    lasting.callback(runtime.close)  # before the window, whose context it has borrowed
    return runtime, window


def _set_the_stage(lasting: ExitStack, scene: Scene, settings: Settings, window: Display) -> Stage:
    layout, path = bar_layout(), settings_path()
    shelf = lasting.enter_context(closing(Shelf(data_folder())))
    game = Game(lasting.enter_context(Match(scene, layout)), layout, settings, shelf)
    lasting.enter_context(closing(game.cue.guide)).prepare(scene.physics)
    lasting.callback(game.host.thinker.close)
    drills()  # read now, and not in the frame that first lists them
    stage = Stage(game, window, lasting.enter_context(closing(Keeper(path, settings))), shelf)
    lasting.callback(stage.speakers.close)
    lasting.enter_context(stage.guarded())
    keep_what_is_loaded()
    return stage

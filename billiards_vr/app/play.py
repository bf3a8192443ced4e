"""Starts the game in a headset if one is ready, and otherwise in the window."""

from contextlib import ExitStack, closing
from dataclasses import replace
from typing import NamedTuple

from billiards_vr.app.application import Application
from billiards_vr.app.desk import play_at_the_desk
from billiards_vr.app.frame import alone_in_a_bar
from billiards_vr.app.handover import Handover
from billiards_vr.errors import NoHeadsetError
from billiards_vr.garbage import freeze_loaded_objects, give_back_large_blocks
from billiards_vr.input.openxr import LEAST_OPENGL
from billiards_vr.input.openxr.finder import HeadsetFinder
from billiards_vr.model.equipment import TABLES
from billiards_vr.storage.crash_reports import scene_for_crash_report
from billiards_vr.storage.saves import SaveStore, data_folder
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.settings.file import load_settings, settings_path
from billiards_vr.storage.settings.values import Settings
from billiards_vr.storage.settings.writer import SettingsWriter
from billiards_vr.terminal import say
from billiards_vr.view.display import Display, open_window
from billiards_vr.view.table import check_can_draw

_WINDOW_SIZE = (1280, 720)


class OnlineStart(NamedTuple):
    """What the command line asks for."""

    name: str | None = None
    hosts: bool = False
    invitation: str | None = None
    outside_address: str | None = None


def play(
    scene: Scene,
    may_use_headset: bool,
    may_use_desktop: bool,
    uses_the_saved_table: bool = False,
    online: OnlineStart | None = None,
) -> None:
    give_back_large_blocks()
    settings, trouble = load_settings(settings_path())
    if uses_the_saved_table and scene.rules.suits(TABLES[settings.table]):
        scene = replace(scene, table=TABLES[settings.table])
    check_can_draw(scene.table)
    with scene_for_crash_report(scene), ExitStack() as lasting:
        finder = lasting.enter_context(closing(HeadsetFinder()))
        headset, why_not = None, None
        try:
            headset = finder.find() if may_use_headset else None
        except NoHeadsetError as error:
            if not may_use_desktop:
                raise
            why_not = error
        may_use_headset = may_use_headset and finder.has_openxr
        # A window's version cannot change, so it is opened for a headset that may come later.
        opengl = headset.opengl if headset else LEAST_OPENGL if may_use_headset else None
        window = lasting.enter_context(open_window(_WINDOW_SIZE, settings.quality, opengl))
        if why_not:  # only now, so that a machine with no display gets one line and not two
            say(f"playing on the desktop: {why_not.cause}")

        app = _set_up(lasting, scene, settings, window)
        if trouble:
            app.report(trouble)
        if online:
            _go_online(app, online)
        if may_use_headset:
            with closing(Handover(app, finder)) as handover:
                handover.run(headset, may_use_desktop)
        else:
            play_at_the_desk(app)


def _go_online(app: Application, start: OnlineStart) -> None:
    player, app.outside_address = app.client.player, start.outside_address
    if start.name:
        player.settings = player.settings.changed(players=(start.name, player.settings.players[1]))
    if start.hosts:
        app.client.online.host_at_once()
    elif start.invitation:
        app.client.online.join_at_once(start.invitation)


def _set_up(lasting: ExitStack, scene: Scene, settings: Settings, window: Display) -> Application:
    saves = lasting.enter_context(closing(SaveStore(data_folder(), check_can_draw)))
    bar, client = lasting.enter_context(alone_in_a_bar(scene, settings, saves))
    writer = lasting.enter_context(closing(SettingsWriter(settings_path(), settings)))
    app = lasting.enter_context(closing(Application(bar, client, window, writer, saves)))
    lasting.enter_context(app.guarded())
    freeze_loaded_objects()
    return app

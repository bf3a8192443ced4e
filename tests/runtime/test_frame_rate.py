"""Late frames lower the picture, and a new quality shows at once."""

import os

import numpy as np
import pytest
from panda3d.core import GraphicsEngine
from PIL import ImageGrab

from billiards_vr.storage.settings.file import read_settings, settings_path
from billiards_vr.storage.settings.values import Quality
from billiards_vr.ui.actions import Page
from tests.headset.visitor import play
from tests.runtime.window import the_window

LATE = "Frames were late, so the picture is now at {}. See Settings."


def begin_with(settings):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_text(settings)


def samples():
    """Of each picture of the bar that is being drawn."""
    return [
        output.get_fb_properties().multisamples
        for output in GraphicsEngine.get_global_ptr().windows
        for region in output.active_display_regions
        if not region.camera.is_empty() and region.camera.get_top().name == "bar"
    ]


def test_late_frames_lower_the_quality_and_then_the_scale_until_they_are_on_time(runtime, said):
    begin_with('quality = "high"')
    script = runtime.script
    script.period, script.most_pixels = 10**9 // 5, 110 * 110

    def player(me):
        yield from me.act()
        assert samples() == [4, 4]
        yield from me.until(lambda: me.game.notice == LATE.format("low quality"))
        yield from me.frames(2)
        assert (samples(), script.picture_width) == ([0, 0], 160)
        yield from me.until(lambda: script.picture_width == 104)
        yield from me.frames(45)
        assert script.picture_width == 104
        words = [cell.words for cell, _ in me.game.panel(Page.SETTINGS).cells()]
        assert "Lowered to low quality and a render scale of 65%." in words

        me.game.player.settings = me.game.player.settings.changed(keep_frame_rate=False)
        yield from me.frames(25)
        assert (samples(), script.picture_width) == ([4, 4], 160)

    assert play(runtime, player, may_lower_the_picture=True) == 0
    scales = (f"low quality and a render scale of {scale}%" for scale in (80, 65))
    assert said() == [LATE.format(picture) for picture in ("low quality", *scales)]
    saved = read_settings(settings_path())[0]
    assert (saved.quality, saved.render_scale) == ("high", 1.0)


def test_late_frames_at_the_desk_lower_the_quality(runtime, capfd, monkeypatch):
    begin_with('quality = "high"')
    monkeypatch.setattr("billiards_vr.app.desk._MONITOR_PERIOD", 1e-4)

    def player(me):
        assert samples() == [4]
        yield from me.until(lambda: me.game.notice == LATE.format("low quality"))
        yield from me.frames(2)
        assert samples() == [0]

    assert play(runtime, player, "--desktop", may_lower_the_picture=True) == 0
    assert capfd.readouterr().err.splitlines() == [f"billiards-vr: {LATE.format('low quality')}"]


def window_picture():
    (x, y), (width, height) = (place := the_window().get_properties()).origin, place.size
    box = x, y, x + width, y + height
    return ImageGrab.grab(box, xdisplay=os.environ["DISPLAY"]).convert("RGB")


@pytest.mark.parametrize("device", [pytest.param("--desktop", marks=pytest.mark.linux), "--vr"])
def test_a_new_quality_looks_at_once_as_it_would_after_a_restart(runtime, device):
    seen = {}

    def player(me):
        yield from me.until(lambda: not me.game.player.darkness)
        for quality in (first, *{Quality.LOW, Quality.HIGH} - {first}, first):
            me.game.player.settings = me.game.player.settings.changed(quality=quality)
            yield from me.frames(4)
            picture = runtime.eyes()[1] if device == "--vr" else window_picture()
            # A window and a buffer take their samples at different places in a pixel.
            seen.setdefault(quality, []).append(np.asarray(picture.reduce(3), int))

    for first in (Quality.LOW, Quality.HIGH):
        begin_with(f'quality = "{first}"')
        assert play(runtime, player, device, "--seed", 1) == 0

    def share_changed(a, b):
        return (np.abs(a - b).max(axis=2) > 6).mean()

    between = share_changed(seen[Quality.LOW][0], seen[Quality.HIGH][0])
    within = [share_changed(same[0], other) for same in seen.values() for other in same[1:]]
    assert between > 0.1
    assert max(within) < between / 5  # the fire flickers


def test_changes_of_quality_leave_nothing_on_the_graphics_card(runtime):
    def held():
        windows = GraphicsEngine.get_global_ptr().windows
        ready = the_window().gsg.prepared_objects
        return (
            len(windows),
            ready.get_num_prepared_textures(),
            ready.get_num_prepared_geoms(),
            (ready.get_num_prepared_vertex_buffers()),
        )

    def player(me):
        counts = []
        for quality in [Quality.HIGH, Quality.LOW] * 3:
            me.game.player.settings = me.game.player.settings.changed(quality=quality)
            yield from me.frames(6)
            counts.append(held())
        assert counts[2:] == counts[:4]

    assert play(runtime, player, "--vr") == 0

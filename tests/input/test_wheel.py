"""A touchpad scrolls at a wheel's pace."""

import ctypes

import pytest
from hypothesis import given
from hypothesis import strategies as st
from panda3d.core import ButtonEvent

from billiards_vr.input import wheel
from billiards_vr.input.keys import Keys, button_events
from billiards_vr.input.wheel import NOTCH, Notches, Wheel
from billiards_vr.storage.settings.values import Quality
from billiards_vr.view.display import open_window

WM_MOUSEWHEEL = 0x020A


@given(st.lists(st.integers(0, 400)), st.sampled_from((1, -1)))
def test_small_scrolls_add_up_to_whole_notches(scrolls, way):
    notches = Notches()
    assert sum(notches.add(way * scroll) for scroll in scrolls) == way * (sum(scrolls) // NOTCH)


def test_a_wheel_turned_back_answers_at_its_first_notch():
    notches = Notches()
    assert [notches.add(scroll) for scroll in (100, -NOTCH, NOTCH)] == [0, -1, 1]


def test_where_a_scroll_has_no_size_a_stream_of_them_is_slowed_to_a_wheels_pace(monkeypatch):
    monkeypatch.setattr(wheel, "_SHORTEST_NOTCH", 0.08)
    monkeypatch.setattr(wheel, "_hook", lambda _: lambda: None)
    pad, scroll = Wheel(None), [(ButtonEvent.T_down, "wheel_up")] * 2
    notches = [len(pad.paced(scroll, 1 / 60)) for _ in range(60)]
    assert (notches[0], sum(notches)) == (1, 12)


@pytest.mark.windows
def test_on_windows_the_real_window_counts_a_touchpads_scrolls_until_it_is_closed(opengl):
    post = ctypes.WinDLL("user32").PostMessageW
    post.argtypes = (ctypes.c_void_p, ctypes.c_uint, ctypes.c_size_t, ctypes.c_ssize_t)
    with open_window((640, 360), Quality.LOW) as display:
        window, keys = display.window, Keys()

        def power_after(*scrolls):
            for scroll in scrolls:
                handle = window.get_window_handle().get_int_handle()
                assert post(handle, WM_MOUSEWHEEL, (scroll & 0xFFFF) << 16, 0)
            for _ in range(len(scrolls) + 2):  # Panda3D takes only so many messages in a frame
                display.draw()
            keys.read(button_events(window), 0.01, is_typing=False)
            return keys.aim((0, 0)).power

        for _ in range(2):
            pad = Wheel(window)
            assert power_after(*[10] * 11) == 0
            assert power_after(10) == 1
            assert power_after(*[-30] * 9) == -2
            assert power_after(3 * NOTCH) == 3
            pad.close()
            assert power_after(10, 10) == 2

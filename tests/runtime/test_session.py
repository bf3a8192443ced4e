"""Whole sessions: the pictures, a runtime that is rough with OpenGL, and the doctor."""

import math
import re
import sys

import pytest

from billiards_vr import cli
from billiards_vr.model.space import Pose, Vec3
from tests.headset.visitor import play
from tests.runtime.scripted import HALF_ANGLE, HALF_GAP
from tests.support import pictures


@pytest.mark.parametrize("is_rough", [False, True], ids=["gentle", "rough"])
def test_a_ball_is_grabbed_and_sunk_and_each_eye_sees_it(runtime, said, is_rough):
    """A rough runtime leaves an error, and no context bound, after every call that allows it."""
    script = runtime.script
    script.spoils_opengl, script.width, script.height, script.period = is_rough, 480, 540, 10**8

    def shows_the_bar_and_no_glow(me):
        for eye in (yield from me.eyes()):
            assert pictures.board_corners(eye)
            assert len(pictures.glow(eye)[0]) == 0

    def player(me):
        yield from me.act()
        yield from shows_the_bar_and_no_glow(me)
        yield from me.grab(3)
        yield from me.reach(me.game.player.head.place(Pose(Vec3(0.5, 0.0, 0.05))).position)
        for eye, aside in zip((yield from me.eyes()), (HALF_GAP, -HALF_GAP), strict=True):
            xs, _ = pictures.glow(eye)
            wanted = 240 + 240 / math.tan(HALF_ANGLE) * aside / 0.5
            assert (xs.min() + xs.max() + 1) / 2 == pytest.approx(wanted, abs=1.5)
        yield from me.sink(3)
        yield from shows_the_bar_and_no_glow(me)
        assert script.buzzes >= 2

        script.has_headset = False
        yield from me.until(lambda: not me.game.player.in_headset)
        script.has_headset = True
        yield from me.until(lambda: me.game.player.in_headset)
        yield from shows_the_bar_and_no_glow(me)

    assert play(runtime, player, "--vr") == 0
    assert said() == []


@pytest.mark.parametrize(
    ("changes", "finding"),
    [
        ({}, r"ok  Headset +Scripted headset, 160 x 160 pixels an eye; it accepted a frame"),
        ({"spoils_opengl": True}, r"ok  Headset .*it accepted a frame"),
        ({"has_headset": False}, r"!!  Headset +Scripted has no headset\n +Fix: connect it"),
        (
            {"is_on_another_card": True},
            r"!!  Headset .*different graphics cards\n +Fix: "
            + (r".*python\.exe and choose High" if sys.platform == "win32" else ".*DRI_PRIME=1"),
        ),
        (
            {"fails_to_share": True},
            r"!!  Headset .*pictures from \w.*\n +Fix: .*two graphics cards",
        ),
    ],
    ids=["well", "rough", "unplugged", "two cards", "no sharing"],
)
def test_the_doctor_makes_a_real_session(runtime, capfd, changes, finding):
    for name, value in changes.items():
        setattr(runtime.script, name, value)
    assert cli.main(["doctor"]) == 0
    report = capfd.readouterr().out
    assert re.search(r"^ok  OpenXR +Scripted", report, re.M)
    assert re.search(f"^{finding}", report, re.M), report
    assert runtime.script.pictures == finding.startswith("ok")


def test_the_doctor_times_the_bar_at_the_headsets_own_size(runtime, capfd, monkeypatch):
    from billiards_vr.app import timing

    monkeypatch.setattr(timing, "_MONITOR", (320, 180))
    monkeypatch.setattr(timing, "_MOST_FRAMES", 6)
    monkeypatch.setattr(timing, "_MOST_SECONDS", math.inf)
    assert cli.main(["doctor", "--time"]) == 0
    row = r"^(\w[\w ]+), (\d+ x \d+) +(\w+) +6 +([\d.]+) ms +([\d.]+) ms"
    rows = re.findall(row, capfd.readouterr().out, re.M)
    devices = [("Monitor", "320 x 180"), ("Two eyes", "160 x 160")]
    assert [r[:3] for r in rows] == [(*d, quality) for quality in ("high", "low") for d in devices]
    assert all(0 < float(median) <= float(worst) for *_, median, worst in rows)

"""The mouse's own movement, as a stroke of the cue and as a throw of the bowling ball."""

import math

import pytest

from billiards_vr.model.frames import Command
from billiards_vr.player.cue.mouse_stroke import PIXELS_A_METRE, MouseStroke
from billiards_vr.ui.hud import hud_text
from tests.acceptance.desk_cue import CUT, pull, with_the_cue
from tests.support.arcade import DeskPlayer, mount_of


def stroking():
    player = with_the_cue(CUT)
    player.press("Settings", "Mouse and keys", "Stroke", "Back", "Back", "Play on")
    return player


@pytest.mark.parametrize("frame_rate", [20, 60, 144, 250])
@pytest.mark.parametrize("reports", [125, 1000])
@pytest.mark.parametrize("speed", [0.3, 1.5, 6.0])
def test_the_speed_is_the_mouses_at_any_frame_rate(frame_rate, reports, speed):
    stroke, moved = MouseStroke(), 0
    stroke.move(320.0, 1 / frame_rate, 1.0)
    for frame in range(1, 1000):
        reported = math.floor(frame / frame_rate * reports) / reports
        before, moved = moved, round(reported * speed * PIXELS_A_METRE)
        if struck := stroke.move(before - moved, 1 / frame_rate, 1.0):
            break
    assert struck == pytest.approx(speed, rel=0.12)


@pytest.mark.parametrize("drawn", [40, 300])
def test_the_forward_stroke_sets_the_speed_whatever_the_draw_and_leaves_the_aim(drawn):
    player = stroking()
    aim = player.game.player.cue.address.aim
    pull(player, drawn, let_go=False)
    player.wait(0.3)
    for _ in range(20):
        player.frame(mouse=(3.0, -2.4 * PIXELS_A_METRE / 60))
    [stroke] = player.strokes
    assert (stroke.aim, stroke.speed) == (aim, pytest.approx(2.4, rel=0.1))
    shown = hud_text(player.game.client)
    assert (shown.status[:14], shown.warning) == ("You played: 2.", "")


def test_feathering_a_nudge_and_letting_go_play_no_shot():
    player = stroking()
    pull(player, -200, let_go=False)
    for down in (100, -90, 90, -90):
        player.frame(mouse=(0.0, down))
    player.let_go()
    assert "push through the ball" in player.game.notice
    pull(player, 100, let_go=False)
    player.key(Command.CANCEL)
    player.frame(mouse=(0.0, -300.0))
    assert player.strokes == []


def flick(seconds, lean=0.0, bend=0.0, start=(0.0, -0.21), waits=0.0, frame_rate=60):
    """Up 0.3 of the screen's width. `lean` and `bend` are to the right."""
    player = DeskPlayer(frame_rate=frame_rate)
    player.press("Bowling")
    player.wait(0.4)
    player.tap("Start")
    player.trigger, frames = 1.0, round(seconds * frame_rate)
    for gone in (0, 0, *(frame / frames for frame in range(1, frames + 1))):
        across = lean * gone + bend * max(0.0, gone - 0.5)
        player.pointer = mount_of(player.screen).in_room((start[0] + across, start[1] + 0.3 * gone))
        player.frame()
    player.wait(waits)
    player.let_go()
    return player.screen.roll and player.screen.roll.delivery, player


def test_a_flick_bowls_by_its_speed_its_line_and_its_bend():
    (plain, _), (fast, _) = flick(0.3), flick(0.15)
    assert (plain.line, plain.hook, plain.position) == pytest.approx((0, 0, 0), abs=1e-6)
    assert (plain.speed, fast.speed) == pytest.approx((6.32, 9.44))
    assert flick(0.3, frame_rate=20)[0].speed == pytest.approx(plain.speed)
    (leant, _), (bent, _) = flick(0.3, lean=0.03), flick(0.3, bend=-0.15)
    assert (leant.line, leant.hook) == pytest.approx((-0.34, 0), abs=0.01)
    assert (bent.line, bent.hook) == pytest.approx((0, 0.49), abs=0.01)


@pytest.mark.parametrize("how", [{"seconds": 1.5}, {"seconds": 0.2, "waits": 0.6}])
def test_a_ball_that_is_pushed_slowly_or_held_on_to_is_not_bowled(how):
    delivery, player = flick(**how)
    assert (delivery, "briskly" in player.game.notice) == (None, True)


def test_a_drag_far_up_the_lane_only_aims():
    delivery, player = flick(0.2, start=(0.01, -0.03))
    assert (delivery, player.screen.aim.line < 0) == (None, True)

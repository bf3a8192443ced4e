"""The cue on the mouse and keys."""

import math
from dataclasses import replace

import pytest

from billiards_vr.api.score import verdict_of
from billiards_vr.model import lines
from billiards_vr.model.balls import Ball
from billiards_vr.model.frames import Command
from billiards_vr.physics.prediction import EFFORT_PER_MILLISECOND, Prediction
from billiards_vr.player.cue.desk import HARDEST
from billiards_vr.ui.hud import hud_text
from tests.acceptance.desk_cue import CUT, pull, with_the_cue
from tests.support.nine_foot import BALL_RADIUS, CUE
from tests.support.player import Player


def settled_sketch(player):
    player.frame()
    player.wait_until(lambda: player.game.player.cue.guide.is_settled)
    return player.game.player.cue.guide.lines


@pytest.mark.parametrize("rules", ["house", "practice", "eight-ball", "nine-ball"])
def test_the_opening_aim_and_power_make_a_legal_break(rules):
    player = with_the_cue(f'rules = "{rules}"')
    player.shoot()
    railed = {ball for ball, _ in player.happened("cushion")} - {CUE}
    assert len(railed) >= 4
    assert (
        verdict_of(player.game.match.state) is None
        or verdict_of(player.game.match.state).foul is None
    )


def test_the_pull_sets_the_power_leaves_the_aim_and_the_ball_moves_on_the_next_frame():
    speeds = []
    for pixels in (30, 150, 900):
        player = with_the_cue(CUT)
        aim, start = player.game.player.cue.address.aim, player.ball("cue")
        pull(player, pixels)
        player.frame()
        assert player.ball("cue") != start
        assert player.strokes[0].aim == aim
        speeds.append(player.strokes[0].speed)
    assert speeds[0] < 0.3 < speeds[1] < speeds[2] == HARDEST


def test_a_right_click_cancels_and_a_bare_click_says_how_to_shoot():
    player = with_the_cue(CUT)
    pull(player, 100, let_go=False)
    player.key(Command.CANCEL)
    player.let_go()
    assert (player.strokes, player.game.notice) == ([], "")
    pull(player, 1)
    assert (player.strokes, "Pull the mouse back" in player.game.notice) == ([], True)


def test_the_menu_cancels_a_pull():
    player = with_the_cue(CUT)
    pull(player, 100, let_go=False)
    player.key(Command.MENU)
    player.key(Command.MENU)
    player.let_go()
    assert player.strokes == []


def test_fine_aim_steps_are_as_stated_and_the_power_persists():
    player = with_the_cue(CUT)
    aim = player.game.player.cue.address.aim
    player.frame(mouse=(10.0, 0.0), is_fine=True)
    player.frame(nudges=2, power=-7, tip=(1, -2))
    player.frame(power=3, is_fine=True)
    player.shoot()
    [stroke] = player.strokes
    assert (stroke.aim, stroke.speed) == (pytest.approx(aim - 0.03 + 0.02), 1.33)
    assert (stroke.side, stroke.top) == (0.1, -0.2)
    address = player.game.player.cue.address
    assert (address.speed, address.side, address.top) == (1.33, 0, 0)


def test_undo_brings_back_the_stroke_and_it_repeats_exactly():
    player = with_the_cue()
    player.frame(mouse=(7.0, 0.0), tip=(2, 1))
    player.frame(lift=1.0, seconds=0.2)
    pull(player, 250)
    player.wait_for_rest()
    first = player.strokes, player.game.match.world.places()
    player.key(Command.UNDO)
    assert (player.score, player.strokes) == ((7, 7), [])
    player.shoot()
    assert (player.strokes, player.game.match.world.places()) == first


@pytest.mark.parametrize(
    ("balls", "least", "most"),
    [
        ("cue = [0.6, 0]", 0, 0),
        ("cue = [-0.6, 0]", 1, 4),
        ("cue = [-1.15, 0]", 5, 15),
        ("cue = [0.6, 0]\n12 = [0.5, 0]", 15, 30),
    ],
)
def test_the_cue_lifts_by_itself_over_rails_and_balls(balls, least, most):
    player = with_the_cue(f'rules = "nine-ball"\n[balls]\n1 = [1, 0]\n{balls.replace("12", "9")}')
    assert least <= player.game.player.cue.address.elevation <= most


def test_a_raised_butt_comes_down_again_onto_the_rail():
    player = with_the_cue(CUT)
    resting = player.game.player.cue.address.elevation
    for lift, seconds, expected in ((1.0, 1, resting + 25), (-1.0, 2, resting)):
        for _ in range(60 * seconds):
            player.frame(lift=lift)
        assert player.game.player.cue.address.elevation == pytest.approx(expected, abs=0.2)


def test_a_miscue_and_a_stroke_at_moving_balls_are_both_explained():
    player = with_the_cue(CUT)
    player.frame(tip=(7, 0))
    player.key(Command.SHOOT)
    assert "miscue" in player.game.notice
    player.key(Command.SHOOT)
    assert (player.game.notice, len(player.strokes)) == ("Wait for the balls to stop.", 1)


def test_the_guide_squirts_left_with_full_right_spin_and_the_shot_agrees():
    player = with_the_cue("[balls]\ncue = [0.6, 0]\n3 = [0.9, 0]")
    player.frame(tip=(4, 0), power=10)
    player.frame(tip=(5, 0), is_fine=True)
    ghost = settled_sketch(player).ghost
    assert 2 <= math.degrees(lines.bearing((0.6, 0), ghost.plan)) <= 3
    player.shoot()
    assert math.dist(player.events[0].at, ghost) < 1e-4


@pytest.mark.parametrize("lift_seconds", [0.0, 0.6])
def test_full_paths_end_where_the_balls_do(lift_seconds):
    player = with_the_cue(CUT, guide="full-paths")
    player.frame(mouse=(12.0, 0.0), tip=(1, -2), power=-5)
    player.frame(lift=1.0, seconds=lift_seconds or 1e-9)
    paths = settled_sketch(player).paths
    player.shoot()
    assert set(paths) == {CUE, Ball(3)}
    for ball, path in paths.items():
        assert math.dist(path[-1], player.ball(ball)) < 0.003


def test_the_guide_has_three_settings():
    player, lengths = with_the_cue(CUT), []
    for _ in range(3):
        lines = settled_sketch(player)
        path = lines.paths[Ball(3)] if lines else []
        lengths.append(sum(map(math.dist, path, path[1:])))
        player.key(Command.GUIDE)
    assert lengths[0] == pytest.approx(0.3)
    assert (lengths[1] > 1, lengths[2]) == (True, 0)


def test_the_guide_does_a_millisecond_of_work_a_frame_and_keeps_up_with_the_aim(monkeypatch):
    spent, step = [], Prediction.step

    def counted(prediction):
        before = prediction.effort
        step(prediction)
        spent.append(prediction.effort - before)

    monkeypatch.setattr(Prediction, "step", counted)
    player, ghosts = with_the_cue(guide="full-paths"), set()
    for _ in range(60):
        spent.clear()
        player.frame(mouse=(1.0, 0.0))
        assert sum(spent[:-1]) < EFFORT_PER_MILLISECOND
        ghosts.add(player.game.player.cue.guide.lines and player.game.player.cue.guide.lines.ghost)
    assert len(ghosts) >= 15


def test_a_replay_shows_the_shot_again_slowly_too_and_changes_nothing():
    player, seen = with_the_cue(CUT), []
    player.key(Command.REPLAY)
    assert player.game.notice == "There is no shot to replay yet."
    player.shoot()
    end = dict(player.game.player.balls)
    for presses in (1, 2):
        for _ in range(presses):
            player.key(Command.REPLAY)
        assert player.ball("cue") == pytest.approx((-0.5, 0, BALL_RADIUS))
        player.wait_until(lambda: player.ball("cue").x > -0.5)
        began = player.game.player.time
        player.wait_until(lambda: player.ball(3).x > 0.3)
        assert player.game.state.viewpoint.eye.heading == pytest.approx(0.04, abs=0.1)
        seen.append(player.game.player.time - began)
        player.wait_until(lambda: not player.game.player.replay, at_most=90)
        assert player.game.player.balls == end
    assert seen[1] / seen[0] == pytest.approx(5, abs=0.4)


def test_overhead_one_can_shoot_and_afterwards_stands_clear_of_the_table():
    player = with_the_cue(CUT)
    player.key(Command.OVERHEAD)
    assert player.game.state.viewpoint.is_overhead
    player.shoot()
    player.key(Command.CUE)
    assert player.game.state.viewpoint.eye == player.game.player.head
    assert player.game.player.walker.standing_place(player.place) == pytest.approx(player.place)


def test_the_hint_line_always_names_what_applies():
    player = Player()
    assert "C: take up the cue" in hud_text(player.game.client).hint
    player.key(Command.CUE)
    text = hud_text(player.game.client)
    assert ("pull back, let go: shoot" in text.hint, text.has_crosshair) == (True, False)
    pull(player, 100, let_go=False)
    assert "Right click: cancel" in hud_text(player.game.client).hint
    assert replace(hud_text(player.game.client).stroke.strike, speed=7.0) == text.stroke.strike

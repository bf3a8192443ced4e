import math
import re

import pytest

from billiards_vr.arcade.tenpin import arm
from billiards_vr.arcade.tenpin.controls import Nudge
from billiards_vr.audio.tracker import SoundTracker, rumble
from billiards_vr.model.frames import Command
from billiards_vr.model.sounds import Sound
from billiards_vr.model.space import Vec3
from billiards_vr.physics.bowling.lane import BOARD, HEAD_PIN, LIMITS, SPOTS
from tests.support.arcade import DeskPlayer, HeadsetPlayer, middle_of, mount_of
from tests.support.wearer import RIGHT


def on_the_lane(player, x, y):
    """Where in the room the screen shows that place."""
    camera = player.screen.picture.camera
    ahead, left, up = camera.eye.inverse.rotation.apply(Vec3(x, y) - camera.eye.position)
    scale = 2 * camera.spread[0] * ahead
    return mount_of(player.screen).in_room((-left / scale, up / scale))


def aim_well(player):
    """A hook into the pocket, or a straight ball at the front pin."""
    standing = player.screen.game.standing
    x, y = min(standing.values())
    y -= 0.065 if len(standing) == 10 else 0.1 * y
    player.frame(tip=(0, round((0.6 * (len(standing) == 10) - player.screen.aim.hook) / 0.05)))
    player.click(on_the_lane(player, 0.0, -0.2 if len(standing) == 10 else 0.0))
    player.click(on_the_lane(player, min(x, HEAD_PIN), y))


def test_a_whole_game_is_played_against_the_computer():
    player = DeskPlayer("seed = 4").start("bowling", "person", "computer")
    screen, seen = player.screen, []
    while not screen.is_finished:
        aim_well(player)
        player.tap("Bowl")
        seen += player.watch()
    mine, its = screen.game.match.games
    assert min(mine.score, its.score) > 120
    winner = "Player 1" if mine.score > its.score else "Computer"
    assert f"{winner} wins with {max(mine.score, its.score)}" in player.words
    assert {str(total) for total in (*mine.totals, *its.totals)} <= set(player.words)
    assert player.words.count("X") == (mine.board + its.board).count("x")
    calls = {words for form in seen for words in form}
    assert {"Strike!", "Double!", "Turkey!", "Spare!", "9 pins"} <= calls

    player.tap("New game", "Start")
    assert [game.score for game in screen.game.match.games] == [0, 0]
    assert len(screen.picture.pins) == 10


def test_four_bowlers_take_each_frame_in_order_and_keep_their_own_aim():
    player, order = DeskPlayer().start("bowling", *["person"] * 4), []
    for turn in range(9):
        order.append(player.screen.picture.bowler)
        if turn < 8:
            player.frame(nudges=60 if turn == 0 else 0 if turn == 1 else -60)
            player.key(Command.SHOOT)
            assert any("Gutter ball" in words for words in player.watch())
    assert order == [0, 0, 1, 1, 2, 2, 3, 3, 0]
    assert player.screen.aim.line == 3
    assert player.words.count("\u2013") == 8 + 1  # and the speed's button


def test_the_standing_pins_are_kept_for_the_second_ball():
    player = DeskPlayer().start("bowling", "person")
    player.click(on_the_lane(player, HEAD_PIN, 0.42))
    player.tap("Bowl")
    player.watch()
    tally = player.screen.game
    assert 7 not in tally.standing
    assert {1, 3, 6} <= set(tally.standing)
    assert tally.match.games[0].board.startswith(f"[{10 - len(tally.standing)},]")
    shown = [pin.position.plan for pin in player.screen.picture.pins]
    assert shown == list(tally.standing.values())
    assert all(math.dist(place, SPOTS[n]) < 0.05 for n, place in tally.standing.items())


def test_the_pointer_sets_position_line_speed_and_hook():
    player = DeskPlayer().start("bowling", "person")
    player.tap(Nudge("position", 1), Nudge("line", -1), Nudge("speed", 1), Nudge("hook", -1))
    readings = {"Position: 1 right", "Line: 0.05° left", "Speed: 30 km/h", "Hook: 5% left"}
    assert readings <= set(player.words)
    assert player.screen.aim.position == pytest.approx(-BOARD)

    mount = mount_of(player.screen)
    for part, y, end in (("position", 0, 1), ("line", -0.08, 1), ("speed", -0.155, 0)):
        player.trigger = 1.0
        for x in (-0.36, -0.4, -0.7):  # a drag may run off the screen
            player.pointer = mount.in_room((x, y))
            player.frame()
        player.let_go()
        assert getattr(player.screen.aim, part) == pytest.approx(LIMITS[part][end], abs=0.12)


def test_the_ball_goes_where_the_lane_was_clicked_whatever_its_hook():
    player = DeskPlayer().start("bowling", "person")
    player.frame(tip=(5, 12))
    player.click(on_the_lane(player, 17.0, 0.2))
    assert player.screen.aim.hook == pytest.approx(0.6)
    player.tap("Bowl")
    player.wait_until(lambda: player.screen.picture.ball.position.x > 17.0)
    error = 3 * 17 * math.radians(arm.PERSON_ERROR)
    assert player.screen.picture.ball.position.y == pytest.approx(0.2, abs=error)


def test_the_camera_follows_the_ball_and_keeps_it_in_view():
    player = DeskPlayer().start("bowling", "person")
    player.tap("Bowl")
    while (shot := player.screen.picture).ball.position.x < HEAD_PIN:
        ahead, _, up = shot.camera.eye.inverse.place(shot.ball).position
        assert 3 < ahead < 7.5
        assert abs(up / ahead) < shot.camera.spread[1]
        player.frame()


def test_the_frame_rate_changes_nothing():
    def leave(frame_rate):
        player = DeskPlayer("seed = 5", frame_rate).start("bowling", "person")
        player.tap("Bowl")
        player.wait_until(lambda: player.screen.call)
        return player.screen.game.standing

    assert leave(7) == leave(60) == leave(144)


def test_a_delivery_is_heard_from_the_screen():
    player = DeskPlayer().start("bowling", "person")
    tracker, heard, rumbles = SoundTracker(player.game.state), [], []
    player.key(Command.SHOOT)
    while not player.screen.is_still:
        heard += tracker.new(player.game.state)
        rumbles.append(rumble(player.game.bar.state))
        player.frame()
    assert heard[0].sound is Sound.THUD
    assert sum(placed.sound is Sound.PIN for placed in heard) >= 6
    assert {placed.at for placed in heard} == {middle_of(player.screen)}
    assert rumbles[0].loudness > rumbles[100].loudness
    assert rumbles[-1] is None


@pytest.mark.parametrize("is_measured", [True, False])
def test_a_swing_sets_the_speed_and_steers_the_line(is_measured):
    wearer = HeadsetPlayer().start("bowling", "person")
    wearer.swing(Vec3(3.5, 0.35, 0.0), is_measured=is_measured)
    delivery = wearer.screen.roll.delivery
    assert (delivery.speed, delivery.line, delivery.hook) == pytest.approx(
        (7.75, 0.34, 0), abs=0.01
    )
    wearer.watch()
    assert re.match(r"\[\d,\]|\[,x\]", wearer.screen.game.match.games[0].board)


@pytest.mark.parametrize(("twist", "hook"), [(-7.5, 0.5), (7.5, -0.5), (1.0, 0), (-99, 1)])
def test_a_turn_of_the_wrist_hooks_the_ball_and_the_arms_own_arc_does_not(twist, hook):
    wearer = HeadsetPlayer().start("bowling", "person")
    wearer.swing(Vec3(3.0), spin=Vec3(twist, -5.0, 0.0))
    assert wearer.screen.roll.delivery.hook == pytest.approx(hook)


@pytest.mark.parametrize("velocity", [Vec3(), Vec3(-3.0), Vec3(0.2, 3.0)])
def test_letting_go_with_no_swing_bowls_nothing_and_says_so(velocity):
    wearer = HeadsetPlayer().start("bowling", "person")
    wearer.swing(velocity)
    assert wearer.screen.awaits_a_person
    assert "swings toward the screen" in wearer.game.notice


def test_a_hand_that_is_lost_in_the_backswing_keeps_the_ball():
    wearer = HeadsetPlayer().start("bowling", "person")
    wearer.reach(RIGHT, (2.3, -0.6, 0.0), trigger=1.0)
    wearer.lost = {RIGHT}
    wearer.wait(0.4)
    wearer.lost = set()
    assert "Swing, and let go" in wearer.words
    wearer.set(RIGHT, trigger=0.0, velocity=wearer.local((9, 0, 0)) - wearer.local((5, 0, 0)))
    assert wearer.screen.roll


def test_the_menu_takes_the_ball_out_of_the_hand():
    wearer = HeadsetPlayer().start("bowling", "person")
    wearer.reach(RIGHT, (2.3, -0.6, 0.0), trigger=1.0)
    wearer.frame(Command.MENU)
    wearer.frame(Command.MENU)
    wearer.set(RIGHT, trigger=0.0, velocity=wearer.local((9, 0, 0)) - wearer.local((5, 0, 0)))
    assert wearer.screen.awaits_a_person

"""What is true of both screens."""

import pytest

from billiards_vr.arcade.seats import NameSeat, Sit, Sitter
from billiards_vr.model.frames import Command, Tracking
from billiards_vr.ui.hud import hud_text
from tests.support.arcade import DeskPlayer, HeadsetPlayer, middle_of, mount_of, words_on
from tests.support.wearer import LEFT, RIGHT

pytestmark = pytest.mark.parametrize("name", ["bowling", "go_fish"])


def test_one_key_steps_up_to_a_screen_and_leaves_again(name):
    player = DeskPlayer()
    player.walk_up_to(name)
    screen, place = getattr(player.screens, name), player.place
    assert f"Click or C: play {screen.pastime}" in hud_text(player.game.client).hint
    player.key(Command.CUE)
    player.wait(0.5, walk=(1.0, 0.0))
    assert (player.screen, player.game.player.cue.is_up, player.place) == (screen, False, place)
    assert "Who is playing?" in player.words
    assert player.game.state.viewpoint.eye.forward == pytest.approx((1, 0, 0), abs=1e-6)
    player.key(Command.CUE)
    assert (player.screen, player.game.player.cue.is_up) == (None, False)
    assert "Step up to play" in words_on(screen)


def test_a_click_from_across_the_room_says_to_go_closer(name):
    player = DeskPlayer()
    player.click(middle_of(getattr(player.screens, name)))
    assert player.screen is None
    assert "Go closer" in player.game.notice


def test_the_click_that_steps_up_presses_nothing(name):
    player = DeskPlayer()
    player.walk_up_to(name)
    screen = getattr(player.screens, name)
    player.click(mount_of(screen).in_room((0.05, 0.09)))
    assert player.screen is screen
    assert screen.draft == screen.seats


def test_the_pool_game_is_untouched_by_any_key_or_button(name):
    player = DeskPlayer("[balls]\ncue = [0, 0]\n3 = [0.5, 0]\n8 = [0.9, 0.3]").walk_to_the_table()
    player.sink(3)
    player.wait_for_rest()
    player.walk_toward((0.0, -2.4), 0.8)
    table, settings = player.game.match.snapshot(), player.game.player.settings
    player.start(name, "person", "computer").watch()
    for command in (Command.UNDO, Command.REPLAY, Command.GUIDE, Command.SHOOT, Command.CANCEL):
        player.key(command)
    player.click(player.ball(8))
    player.wait(1.0)
    assert (player.game.match.snapshot(), player.game.player.settings) == (table, settings)
    assert not (player.game.player.replay)
    assert not (player.game.menu.page)
    assert not (player.held)


def test_a_game_needs_its_fewest_players(name):
    player = DeskPlayer().step_up(name)
    player.tap(*(Sit(seat, Sitter.NOBODY) for seat in range(player.screen.fewest_players - 1, 4)))
    assert "Start" not in player.words
    assert any(words.startswith("Seat a") for words in player.words)


def test_a_name_is_typed_and_stays_text_and_namesakes_are_numbered(name):
    player = DeskPlayer().step_up(name)
    player.tap(Sit(1, Sitter.PERSON))
    for seat, typed in enumerate(("{Zoë} %s", "{zoë}  %s")):
        player.tap(NameSeat(seat))
        player.frame(typed=typed + "\r")
    player.tap("Start")
    player.watch()
    assert {"{Zoë} %s 1", "{zoë} %s 2"} <= set(player.words)
    assert player.game.player.settings.players == ("Player 1", "Player 2")


def test_new_game_can_be_backed_out_of(name):
    player = DeskPlayer().start(name, "person", "computer")
    player.watch()
    before = player.screen.saved(), player.words
    player.tap("New game", Sit(3, Sitter.COMPUTER), "Back to the game")
    assert (player.screen.saved(), player.words) == before


def test_the_computer_waits_while_nobody_is_there_and_the_menu_pauses_it(name):
    player = DeskPlayer().start(name, "computer", "computer")
    screen = player.screen
    player.wait(8.0)
    player.key(Command.MENU)
    picture = screen.picture
    player.frame(seconds=2.0)
    assert screen.picture == picture
    player.press("Leave the screen")
    player.wait(9.0)
    saved, form = screen.saved(), screen.form
    player.wait(9.0)
    assert screen.saved() == saved
    assert screen.form is form


def test_help_at_a_screen_is_about_its_game(name):
    player = DeskPlayer().step_up(name)
    player.key(Command.HELP)
    words = " ".join(cell.words for cell, _ in player.game.menu.panel.cells())
    assert {"bowling": "head pin", "go_fish": "go fish"}[name] in words
    player.press("Play on")
    assert player.screen


def test_a_headset_is_brought_in_front_and_leaves_by_going_away(name):
    wearer = HeadsetPlayer().step_up(name)
    glass = middle_of(wearer.screen)
    assert wearer.place == pytest.approx((glass.x - 1.6, glass.y))
    assert wearer.game.player.head.heading == pytest.approx(0, abs=1e-9)
    wearer.squeeze(LEFT)  # as a fist does in a swing
    wearer.squeeze(RIGHT)
    assert wearer.screen
    assert not wearer.game.player.cue.is_up
    wearer.frame(Command.GO_TO_CUE_BALL)
    assert wearer.screen is None
    wearer.step_up(name).game.player.walker.jump((1.5, -1.5))
    wearer.frame()
    assert wearer.screen is None


def test_a_headset_that_is_lost_leaves_the_screen(name):
    wearer = HeadsetPlayer().step_up(name)
    wearer.tracking = Tracking.NONE
    wearer.frame()
    assert wearer.screen is None

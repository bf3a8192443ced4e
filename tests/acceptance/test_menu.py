"""The one menu, worked by a line from the mouse or from either controller."""

import math
import random

import pytest

from billiards_vr.model.equipment import POOL_BALLS
from billiards_vr.model.frames import Command, Pulse
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.schema import validate
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.actions import Adjust, Button, Page, Rebind, Select
from billiards_vr.ui.key_hints import key_hints
from tests.support.nine_foot import CUE
from tests.support.player import Player, button
from tests.support.wearer import LEFT, RIGHT, Wearer


def words_on(game, *pages):
    return " ".join(cell.words for page in pages for cell, _ in game.panel(page).cells())


def test_a_new_game_is_a_full_rack_and_ends_the_scenes_moves():
    player = Player("[balls]\n1 = [0, 0]\n[[moves]]\nwait = 3\n[[moves]]\npick = 1")
    player.frame(commands={Command.MENU})
    player.press("New game", "House rules")
    player.wait(4)
    assert (set(player.game.match.world.bodies), player.game.menu.panel) == (set(POOL_BALLS), None)


def test_a_game_that_cannot_be_saved_is_not_lost_to_one_click():
    player = Player().walk_to_the_table()
    player.sink(3)
    player.frame(commands={Command.MENU})
    player.press("New game", "House rules", "No", "Back", "Quit", "No")
    assert (player.score, player.game.menu.asks_to_quit) == ((6, 7), False)
    player.press("New game", "House rules", "Yes")
    assert player.score == (7, 7)


def test_the_game_waits_while_the_menu_is_open_and_no_press_reaches_a_ball():
    player = Player().walk_to_the_table()
    player.sink(8)
    player.look_at(player.ball("cue"))
    player.frame(commands={Command.MENU})
    countdown, place = player.board.countdown, player.place
    player.wait(1, walk=(-1.0, 0.0))
    assert (player.board.countdown, player.place, player.game.player.glowing) == (
        countdown,
        place,
        set(),
    )
    player.look_at(button(player.game, "Play on"))
    player.trigger = 1.0
    player.frame()
    player.look_at(player.ball("cue"))
    assert (player.game.menu.panel, player.held) == (None, set())


def test_help_opens_and_closes_and_names_the_device_in_use():
    def words(game):
        return " ".join(cell.words for cell, _ in game.menu.panel.cells())

    player, wearer = Player(), Wearer()
    player.frame(commands={Command.HELP})
    wearer.press("Help")
    assert ("left button" in words(player.game), "Trigger" in words(player.game)) == (True, False)
    assert ("left button" in words(wearer.game), "Trigger" in words(wearer.game)) == (False, True)
    player.frame(commands={Command.HELP})
    assert player.game.menu.panel is None


@pytest.mark.parametrize("side", [LEFT, RIGHT])
def test_either_controller_quits_and_feels_the_button(side):
    wearer = Wearer()
    wearer.press("Quit", side=side)
    assert wearer.game.menu.asks_to_quit
    assert wearer.pulses == [(side, Pulse.HOVER), (side, Pulse.GRAB)]


def test_every_setting_is_on_some_page():
    wearer = Wearer(plays_the_computer=True)
    wearer.press("New game", "Nine-ball")
    game = wearer.game
    cells = [cell for page in Page for cell, _ in game.panel(page).cells()]
    for game.menu.rules in (GAMES["straight-pool"], GAMES["three-cushion"]):
        cells += (cell for cell, _ in game.panel(Page.MATCH).cells())
    offered = {cell.action.setting for cell in cells if isinstance(cell.action, Adjust | Select)}
    assert Button.FIT_ADAPTER in {cell.action for cell, _ in game.panel(Page.CUE).cells()}
    set_another_way = {"format", "learned", "keys", "adapter_turn", "adapter_tilt"}
    set_another_way |= {"players", "third_player"}
    assert offered == set(Settings.model_fields) - set_another_way


def test_every_opponent_is_in_view_and_the_chosen_one_is_marked():
    wearer = Wearer()

    def chosen():
        return [cell.words for cell, _ in wearer.game.menu.panel.cells() if cell.is_chosen]

    wearer.press("New game", "Eight-ball")
    assert chosen() == ["A person", "9 ft"]
    wearer.press("The computer", "Expert")
    assert chosen() == ["The computer", "Expert", "9 ft"]


@pytest.mark.parametrize("seed", range(4))
def test_random_buttons_and_movements_keep_the_settings_valid_and_lose_no_ball(seed):
    rng, wearer, pages = random.Random(seed), Wearer(), set()
    game = wearer.game
    for step in range(5000):
        if step >= 1500 and wearer.events:
            break
        side = rng.choice([LEFT, RIGHT])
        if game.menu.panel and rng.random() < 0.9:
            pages.add(game.menu.page)
            wearer.set(side, trigger=0.0)
            wearer.point_at(
                side,
                game.menu.mount.in_room(rng.choice(list(game.menu.panel.cells()))[1].centre),
            )
            wearer.set(side, trigger=1.0)
        elif rng.random() < 0.5 and game.player.balls:  # a lag's only ball may have left the table
            wearer.reach(side, rng.choice(list(game.player.balls.values())).position)
        else:
            at = wearer.head.position + Vec3(*(rng.gauss(0, 0.6) for _ in range(3)))
            wearer.set(
                side,
                pose=Pose(at, Rotation.facing(rng.uniform(0, 7), rng.uniform(-1.6, 1.6))),
                trigger=rng.random(),
                grip=rng.random(),
                stick=(rng.uniform(-1, 1), rng.uniform(-1, 1)),
                velocity=rng.choice([None, Vec3(*(rng.gauss(0, 9) for _ in range(3)))]),
            )
        wearer.lost = set(rng.sample([LEFT, RIGHT], rng.choice([0] * 8 + [1, 2])))
        commands = [command for command in Command if rng.random() < 0.02]
        wearer.frame(
            *commands, seconds=rng.choice([0.0, 0.011, 0.1]), is_paused=rng.random() < 0.02
        )
        balls = game.bar.state.balls if game.player.replay else game.player.balls
        assert set(balls) - {CUE} == game.match.state.in_play
        assert (
            validate(Settings, game.player.settings.model_dump(mode="json"), "")
            == game.player.settings
        )
    assert len(pages) >= 4
    assert wearer.events


@pytest.mark.parametrize(
    ("path", "way_back"),
    [
        (("Settings", "Mouse and keys", "Change the keys"), (Page.MOUSE, Page.SETTINGS)),
        (("New game", "Nine-ball", "Player 2"), (Page.MATCH, Page.NEW_GAME)),
        (("New game", "Nine-ball", "Player 2", "Done"), (Page.NEW_GAME,)),
        (("Settings", "Headset cue", "Back"), ()),
        (("Help", "The cue", "Watching"), ()),
        (("Help", "Change keys", "Back"), ()),
        (("Play the computer",), ()),
    ],
)
def test_escape_goes_back_one_page_at_a_time(path, way_back):
    player = Player()
    player.press(*path)
    for page in (*way_back, Page.MAIN, None):
        player.key(Command.MENU)
        assert player.game.menu.page is page


@pytest.mark.parametrize("kind", [Player, Wearer])
def test_back_leads_to_the_page_before(kind):
    person = kind('rules = "snooker"')
    person.press("This game", "The rules", "The cue", "Back")
    assert person.game.menu.page is Page.THIS_GAME
    cells = (cell for page in Page for cell, _ in person.game.panel(page).cells())
    assert {cell.action for cell in cells if cell.words == "Back"} == {Button.BACK}


def test_the_tabs_of_a_page_stay_under_the_pointer():
    game = Player().game
    for tabs in ((Page.NEW_GAME, Page.OTHER_TABLES), (Page.HELP, Page.CUE_HELP)):
        one, other = (game.panel(tab).box.top for tab in tabs)
        assert one == pytest.approx(other, abs=0.005)


def test_the_keys_stand_in_two_columns_on_each_of_their_pages():
    game = Player().game
    for game.menu.list_page in range(2):
        keys = (box for cell, box in game.panel(Page.KEYS).cells() if type(cell.action) is Rebind)
        assert len({(round(box.left, 6), round(box.right, 6)) for box in keys}) == 2


@pytest.mark.parametrize("rules", [rules for rules in GAMES.values() if rules.has_referee])
def test_every_refereed_game_says_how_it_is_played(rules):
    game = Player().game
    game.menu.rules = rules
    assert "How to play" in words_on(game, Page.MATCH)
    assert "foul" in words_on(game, Page.HOW_TO_PLAY)


def test_the_help_offers_nothing_that_the_match_would_refuse():
    def offered(scene):
        words = words_on(Player(scene).game, Page.HELP, Page.CUE_HELP)
        return [thing for thing in ("Undo", "coach", "aim guide") if thing in words]

    assert offered("") == ["Undo", "coach", "aim guide"]
    assert offered('rules = "nine-ball"') == ["coach", "aim guide"]
    assert offered('rules = "nine-ball"\noptions = { no_assists = true }') == []


def test_escape_leaves_a_page_that_a_key_opened():
    player = Player()
    player.press("Settings", "Mouse and keys")
    player.key(Command.HELP)
    player.key(Command.MENU)
    assert player.game.menu.page is None


@pytest.mark.parametrize("kind", [Player, Wearer])
def test_the_menu_leads_to_bowling_go_fish_and_the_computer(kind):
    person = kind()
    person.press("Take up the cue")
    for words in ("Bowling", "Go Fish"):
        person.press(words)
        person.wait(0.5)
        assert person.game.player.screens.attended.pastime.lower() == words.lower()
    person.press("Play the computer", "Start")
    assert (person.game.match.scene.opponent, person.game.player.cue.is_up) == ("beginner", True)
    person.game.bar.close()


def test_the_menu_at_a_screen_keeps_to_that_game_and_a_new_rack_is_faced():
    player = Player()
    player.press("Go Fish")
    player.wait(0.5)
    words = words_on(player.game, Page.MAIN)
    assert ("Leave the screen" in words, "coach" in words, "This game" in words) == (
        True,
        False,
        False,
    )
    player.press("New game", "Practice")
    player.wait(0.5)
    eye = player.game.state.viewpoint.eye
    ahead, left, _ = eye.inverse.place(Pose()).position
    assert abs(left) < 0.05 * ahead


def test_the_first_screen_names_the_other_games_until_play_begins():
    player = Player().walk_to_the_table()
    player.look_at((0.0, 3.0, 3.0))
    assert key_hints(player.game.client)[-1] == "Esc: play the computer, bowling or Go Fish"
    player.sink(3)
    player.look_at((0.0, 3.0, 3.0))
    assert key_hints(player.game.client)[-1] == "Esc: menu"


@pytest.mark.parametrize("degrees", [58, 83, 118])
def test_the_field_of_view_is_as_set_and_the_menu_still_works(degrees):
    player = Player(field_of_view=degrees)
    start = player.place
    player.wait(0.1, walk=(1.0, 0.0))
    across, _ = player.game.state.viewpoint.tangents((1280, 720))
    assert 2 * math.degrees(math.atan(across)) == pytest.approx(degrees, abs=0.5)
    player.press("Quit")
    assert (player.game.menu.asks_to_quit, player.place != start) == (True, True)


@pytest.mark.parametrize("rules", ["house", "eight-ball", "snooker", "straight-pool"])
def test_every_page_leaves_room_for_the_hints_below_it(rules):
    game = Player(f'rules = "{rules}"', plays_the_computer=True).game
    game.menu.rules = GAMES["eight-ball" if rules == "house" else rules]
    pixels = 0.8 * 720  # for the panel's width, in a window that is 720 high
    assert [page for page in Page if game.panel(page).box.top * pixels > 360 - 42] == []

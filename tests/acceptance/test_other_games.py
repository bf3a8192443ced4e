"""Snooker, blackball, straight pool, three-cushion and cutthroat, as a newcomer meets them."""

import math
import re

import pytest

from billiards_vr.model.equipment import TABLES
from billiards_vr.model.frames import Command
from billiards_vr.model.moves import Nomination, StrikeMove
from billiards_vr.model.space import Vec3
from billiards_vr.player.markers import MarkerKind
from billiards_vr.rules.games import GAMES
from billiards_vr.ui.actions import Page
from tests.acceptance import desk_cue
from tests.acceptance.desk_cue import hud, ringed
from tests.support.player import Player
from tests.support.seeing import words_of
from tests.support.wearer import LEFT, RIGHT, Wearer

OTHER_TABLES = "New game", "Snooker, blackball and carom"
NAMES = 'players = ["Ann", "Bob"]\n'
SNOOKER = NAMES + 'rules = "snooker"\n'
ON_A_COLOUR = SNOOKER + (
    "state = { on_a_colour = true }\n"
    "balls = { cue = [0, 0.4], blue = [0, 0.65], pink = [0.892, 0], red-1 = [1, 0.5] }"
)
CAROM = NAMES + 'rules = "three-cushion"\n'
YELLOWS_TURN = CAROM + (
    "state = { player = 2 }\nballs = { white = [-1, 0.3], yellow = [-1, -0.3], red = [0.7, 0] }"
)


def aiming(scene, aim=None, **settings):
    return desk_cue.aiming(scene, aim, seconds=0.5, frame_rate=20, **settings)


def captions(player):
    return [side.caption for side in hud(player).strip.sides]


def buttons(player):
    return [cell.words for cell, _ in player.game.menu.panel.cells() if cell.action]


def pot(player):
    player.frame(tip=(0, -3))
    player.shoot()


def miss(player):
    player.frame(power=-18)
    player.shoot()


def stroke(wearer, aim, speed=1.5):
    if not wearer.game.player.cue.is_up:
        wearer.squeeze(RIGHT)
    wearer.line_up(StrikeMove(aim, 1.0, top=-0.3, elevation=10), seconds=0.5)
    wearer.set(LEFT, trigger=1.0)
    wearer.wait(0.2)
    for frame in range(round(0.2 * 90 / speed)):
        wearer.push(speed * frame / 90)
    wearer.set(LEFT, trigger=0.0)
    assert wearer.game.match.state.is_judging, wearer.game.notice
    while wearer.game.match.state.is_judging:
        wearer.frame(seconds=0.05)
    wearer.wait(0.3)


@pytest.mark.parametrize("name", [name for name, game in GAMES.items() if game.has_referee])
def test_each_game_starts_from_the_menu_on_its_own_table_aimed_at_a_fair_hit(name):
    player, rules = Player(frame_rate=20, table="8ft"), GAMES[name]
    is_pool = rules.suits(TABLES["7ft"])
    player.press(*(("New game", "7 ft") if is_pool else OTHER_TABLES), rules.title)
    assert ("7 ft" in buttons(player)) == is_pool
    player.press("Options")
    assert ("Lag for it" in buttons(player)) == rules.has_a_lag
    player.press("Back", "Start")
    player.wait(0.5)
    match = player.game.match.state
    assert (match.rules.name, match.table.name) == (name, "7ft" if is_pool else rules.table.name)
    assert player.game.player.settings.table == ("7ft" if is_pool else "8ft")
    assert player.game.state.cue.guide_lines.ghost
    assert (player.game.state.cue.fouls.wrong_ball, len(captions(player))) == (None, rules.sides)


@pytest.mark.parametrize("table", ["english", "snooker", "carom"])
def test_a_headset_practises_on_any_table_and_then_goes_back_to_pool(table):
    wearer = Wearer()
    wearer.press(*OTHER_TABLES, f"{table.capitalize()} table")
    assert wearer.game.match.state.table is TABLES[table]
    ball = wearer.game.match.state.cue_ball
    wearer.grab(RIGHT, ball)
    wearer.set(RIGHT, trigger=0.0)
    wearer.reach(RIGHT, wearer.game.player.head.position - Vec3(z=0.4))
    wearer.press("New game", "House rules")
    if wearer.game.menu.page is Page.SURE:
        wearer.press("Yes")
    assert wearer.game.match.state.table.name == "9ft"


def test_the_target_and_a_third_name_reach_the_match():
    player = Player()
    player.press(*OTHER_TABLES, "Three-cushion")
    player.press("\u2013", row="Points to win")
    player.press("Start")
    assert hud(player).strip.notes == ("Playing to 14", "Inning 1")
    player.press("New game", "Cutthroat", "Player 3", "C", "y", "Done", "Start")
    assert player.game.match.scene.names == ("Player 1", "Player 2", "Cy")


def test_a_red_and_a_colour_make_a_break():
    player = aiming(SNOOKER + "balls = { cue = [0, 0.4], red-1 = [0, 0.65], black = [1.4605, 0] }")
    assert (captions(player), hud(player).strip.notes) == (["On a red", ""], ("15 remaining",))
    pot(player)
    assert player.game.notice == (
        "A red was potted. Ann scores 1. Ann is on a colour.\n"
        "Ann leads by 1 to 0, with 14 remaining."
    )
    assert captions(player) == ["On a colour \u00b7 Break 1 \u00b7 1 ahead", ""]
    assert [side.points for side in player.game.state.board.sides] == [1, 0]


def test_the_aim_nominates_until_the_player_does():
    player = aiming(ON_A_COLOUR)
    assert (hud(player).status, hud(player).warning) == ("Nominated: the blue", "")
    assert ringed(player, MarkerKind.CALLED) == [pytest.approx((0, 0.65))]
    player.key(Command.CANCEL)
    assert buttons(player) == ["Blue", "Pink", "As I aim"]
    player.click((1, 0.5, 0.026))
    assert player.game.notice == "Nominate one of the colours."
    player.click((0.892, 0, 0.026))
    player.wait(0.5)
    assert hud(player).status == "Nominated: the pink"
    assert hud(player).warning == "Hitting the blue first would be a foul."
    player.key(Command.ACCEPT_CALL)
    player.wait(0.5)
    assert (hud(player).status, hud(player).warning) == ("Nominated: the blue", "")
    player.press("This game", "Nominate a ball", "Pink")
    pot(player)
    assert "Bob gets 6 points." in player.game.notice


def test_a_headset_nominates_by_pointing_and_is_told_the_score():
    wearer = Wearer(ON_A_COLOUR)
    wearer.squeeze(RIGHT)
    wearer.line_up(StrikeMove(90, 1.0, elevation=10))
    assert "nominate where the cue points" in words_of(wearer.game.state.signs.cue_hints)
    assert wearer.game.player.cue.call == Nomination("blue", is_inferred=True)
    wearer.set(RIGHT, trigger=1.0)
    wearer.set(RIGHT, trigger=0.0)
    assert wearer.game.player.cue.call == Nomination("blue")
    stroke(wearer, 90)
    assert words_of(wearer.game.state.signs.news).startswith(
        "The blue was potted. Ann scores 5. Ann is on a red. Ann leads by 5 to 0"
    )


def test_a_miss_is_explained_and_can_be_played_again():
    player = aiming(
        ON_A_COLOUR.replace("true", "false").replace("red-1", "black = [1.46, 0], red-1"), 180
    )
    miss(player)
    assert player.game.menu.panel.rows[0][0].words.startswith("Foul and a miss: no ball was hit.")
    again = "Put the balls back, and make Ann try again"
    assert buttons(player) == ["Play from here", "Make Ann play again, from here", again]
    player.key(Command.MENU)
    player.key(Command.CUE)
    assert hud(player).hint.startswith("Right click: answer the referee")
    player.key(Command.CANCEL)
    player.press(again)
    assert player.game.notice.startswith("The balls go back, and Ann tries again.")
    assert player.ball("cue").plan == pytest.approx((0, 0.4))


def test_an_in_off_is_played_from_the_d_and_the_ball_cannot_be_slid_out_of_it():
    player = aiming(SNOOKER + "balls = { cue = [0, 0.4], red-1 = [1, 0], black = [1.46, 0] }", 90)
    assert hud(player).warning == "The cue ball would go in-off."
    player.shoot()
    player.press("Play from the D")
    assert player.game.state.board.lines[0] == "Bob is on a red, in hand in the D"
    player.frame(is_sliding=True, mouse=(600, 400))
    player.frame()
    table = TABLES["snooker"]
    assert math.dist(player.ball("cue").plan, table.head_spot) == pytest.approx(
        table.d_radius, abs=1e-3
    )


def test_a_touching_ball_is_aimed_away_from_and_warned_of():
    player = aiming(SNOOKER + "balls = { cue = [0, 0], red-1 = [0.0525, 0], blue = [-0.5, 0] }")
    assert captions(player)[0] == "Touching ball"
    assert hud(player).warning == "Touching ball: play away from the red. It counts as hit."
    player.frame(mouse=(3600, 0))
    player.wait(0.3)
    assert hud(player).warning == "Touching ball: to move the red is a foul. Aim away from it."


def test_snookers_are_counted_and_a_frame_can_be_conceded():
    balls = "balls = { cue = [0, 0], blue = [0.5, 0], pink = [0.9, 0], black = [1.46, 0] }"
    player = aiming(SNOOKER + "race = 2\nstate = { points = [10, 34] }\n" + balls)
    assert captions(player)[0] == "On the blue \u00b7 Needs 2 snookers"  # 24 behind, with 18 left
    player.press("This game", "Concede the frame", "Yes")
    assert re.match(r"Bob wins the frame. Ann concedes the frame. New frame in", player.game.notice)
    assert hud(player).strip.title == "Frames 0\u20131\nFirst to 2"


def test_a_foul_at_blackball_gives_a_free_shot_from_baulk():
    balls = "cue = [0, 0], red-1 = [0.5, 0.2], yellow-1 = [0.5, -0.2], black = [0.7, 0]"
    scene = NAMES + f'rules = "blackball"\ngroup = "reds"\nballs = {{ {balls} }}'
    player = aiming(scene, 338)
    assert hud(player).warning == "Hitting a yellow first would be a foul."
    miss(player)
    player.press("Free shot, in hand in baulk")
    assert player.game.state.board.lines[0] == "Bob has a free shot, in hand in baulk"
    assert captions(player) == ["", "Free shot"]


def test_a_headset_pots_the_black_at_blackball():
    balls = "cue = [0, 0.1], yellow-1 = [0.5, -0.2], black = [0, 0.3]"
    wearer = Wearer(NAMES + f'rules = "blackball"\ngroup = "reds"\nballs = {{ {balls} }}')
    stroke(wearer, 90)
    assert wearer.game.state.board.lines[:2] == ("Ann wins the frame", "The black was potted.")


LAST_BUT_ONE = NAMES + (
    'rules = "straight-pool"\nstate = { points = [13, 0], run = 13 }\n'
    "balls = { cue = [0, 0.1], 3 = [0, 0.45], 9 = [-0.3, -0.3] }"
)
RACKED = "The 3 went down. Ann scores 1, for a run of 14. Fourteen balls are racked."


def test_straight_pool_racks_again_in_the_middle_of_a_run():
    player = aiming(LAST_BUT_ONE)
    pot(player)
    assert player.game.notice.startswith(RACKED)
    assert (len(hud(player).strip.shared), captions(player)[0]) == (15, "To shoot \u00b7 Run 14")
    wearer = Wearer(LAST_BUT_ONE)
    stroke(wearer, 90)
    assert words_of(wearer.game.state.signs.news).startswith(RACKED)


@pytest.mark.parametrize(
    ("points", "words"),
    [
        ([-1, 0], "Ann has minus 2 and Bob has 0"),
        ([0, -3], "Ann has minus 1 and Bob has minus 3"),
        ([0, -1], "Level at minus 1"),
        ([1, 5], "Bob leads by 5 to 0"),
    ],
)
def test_a_score_below_zero_is_said_as_people_say_it(points, words):
    scene = LAST_BUT_ONE.replace("[13, 0], run = 13", str(points))
    miss(player := aiming(scene))
    assert player.game.notice.splitlines()[1].startswith(f"{words}, playing to")


def test_the_guide_counts_cushions_and_tells_the_point_that_is_then_scored():
    player = aiming(YELLOWS_TURN, guide="full-paths")
    player.frame(power=15)
    for _ in range(360):
        if hud(player).status.startswith("This would score: "):
            break
        player.frame(mouse=(-7, 0))
        player.wait(0.3)
    assert len(ringed(player, MarkerKind.CALLED)) == 3
    assert ringed(player, MarkerKind.PLAIN) == [pytest.approx((-1, -0.3))]
    player.key(Command.GUIDE)
    player.key(Command.GUIDE)
    player.wait(0.3)
    lines = player.game.state.cue.guide_lines
    assert (lines.carom, lines.paths["yellow"][-1].plan) == (
        None,
        pytest.approx(lines.cushions[2], abs=1e-3),
    )
    player.shoot()
    assert re.match(r"A point, by \w+ cushions. Bob to play, with the yellow.", player.game.notice)
    assert captions(player)[1] == "To play \u00b7 Run 1 \u00b7 Average 1.000"


def test_a_headset_that_addresses_the_other_sides_ball_is_told_which_is_its_own():
    wearer = Wearer(YELLOWS_TURN)
    wearer.squeeze(RIGHT)
    wearer.look_at((3, 0.3, 0))
    wearer.line_up(StrikeMove(0, 1.0, elevation=10), ball="white")
    wearer.set(LEFT, trigger=1.0)
    assert wearer.game.notice == "Your ball is the yellow, so you cannot strike the white."
    wearer.set(LEFT, trigger=0.0)
    stroke(wearer, 0, speed=0.6)
    assert wearer.game.notice.startswith(
        "No point: neither ball was hit. Ann to play, with the white."
    )


def test_a_cutthroat_player_with_no_ball_left_is_out():
    scene = (
        'rules = "cutthroat"\nplayers = ["Ann", "Bob", "Cy"]\n'
        "balls = { cue = [0, 0.1], 1 = [0.5, 0], 7 = [0, 0.45], 12 = [-0.8, 0] }"
    )
    player = aiming(scene)
    pot(player)
    assert (
        player.game.notice
        == "The 7 went down. Bob has no balls left, and is out. Ann is on the 12."
    )
    assert captions(player) == ["To shoot", "Out", ""]
    wearer = Wearer(scene)
    stroke(wearer, 90)
    assert [side.note for side in wearer.game.state.board.sides] == [
        "Balls 1 to 5",
        "Out",
        "Balls 11 to 15",
    ]


def test_help_opens_on_the_rules_and_names_no_pocket_at_carom():
    player = aiming(CAROM)
    assert "H: the rules" in hud(player).hint
    player.key(Command.HELP)
    assert player.game.menu.page is Page.RULES_HELP
    pages = (player.game.panel(page) for page in (Page.RULES_HELP, Page.HELP, Page.CUE_HELP))
    words = " ".join(cell.words for page in pages for cell, _ in page.cells())
    assert "Three cushions" in words
    assert not re.search(r"pocket|[Ss]ink|[Cc]all", words)


@pytest.mark.parametrize(
    ("scene", "tip"),
    [
        (SNOOKER, "Hit a red first."),
        ('rules = "straight-pool"', "Clip a corner ball."),
        ('rules = "cutthroat"', "Sink the others' balls. Your own are 1 to 5."),
        (
            SNOOKER + "state = { points = [9, 9] }\nballs = { cue = [0, 0], black = [1, 0] }",
            "The next pot or foul decides the frame.",
        ),
    ],
)
def test_a_newcomer_is_told_what_an_unusual_shot_asks(scene, tip):
    player = aiming(scene)
    assert hud(player).status.startswith(tip)
    assert player.game.state.board.lines[1].startswith(tip)


def test_a_soft_miss_is_warned_of_and_its_free_ball_is_explained():
    balls = "cue = [0, 0], pink = [0.15, 0], red-1 = [1.2, 0], black = [1.46, 0.3]"
    player = aiming(SNOOKER + f"balls = {{ {balls} }}", 180)
    player.frame(power=-19)
    player.wait(0.3)
    assert hud(player).warning.startswith("Too soft")
    player.shoot()
    words = [cell.words for cell, _ in player.game.menu.panel.cells()]
    assert words[:2] == [
        "Foul and a miss: no ball was hit. Bob gets 4 points.",
        "Bob is snookered, and so has a free ball.",
    ]
    assert words[2].startswith("Bob leads by 4 to 0")
    player.press("Play from here, with the free ball")
    player.wait(0.3)
    assert hud(player).status == "Free ball: the pink counts as a red."


def test_the_rules_can_be_read_and_the_game_changed_before_a_match():
    player = Player()
    player.press("Play the computer", "Another game", OTHER_TABLES[1], "Blackball", "How to play")
    assert "After a foul" in [cell.words for cell, _ in player.game.menu.panel.cells()]
    player.press("Back", "Back")
    assert player.game.menu.page is Page.OTHER_TABLES


def test_the_tables_news_does_not_cover_a_wall_screen():
    player = aiming(ON_A_COLOUR)
    pot(player)
    assert hud(player).headline
    player.press("Bowling")
    assert (hud(player).headline, hud(player).notice) == (None, "")


def test_the_stroke_that_straight_pool_begins_with_is_a_fair_break():
    player = aiming('rules = "straight-pool"\nseed = 11')
    player.shoot()
    assert player.game.match.state.ruling.offence is None


def test_a_ball_that_is_slid_about_the_d_stays_aimed_at_a_red_that_it_can_hit():
    player = aiming('rules = "six-red"')
    player.frame(is_sliding=True, mouse=(-200, 150))
    player.wait(0.5)
    assert (player.ball("cue").y > 0.1, hud(player).warning) == (True, "")

"""Scene files of the games and tables beyond pool's, and the options that choose them."""

import pytest

from billiards_vr import SceneError
from billiards_vr.app import play
from billiards_vr.cli import match
from billiards_vr.cli.arguments import command_line
from billiards_vr.errors import UserError
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.moves import Nomination
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.writing import scene_text

BALLS = "balls = { cue = [0, 0.3], red-1 = [0.5, 0.3], black = [0.6, 0] }\n"
SNOOKER, BLACKBALL = f'rules = "snooker"\n{BALLS}', f'rules = "blackball"\n{BALLS}'
A_MISS = f'{SNOOKER}[state]\nchoices = ["play-on", "replay"]\n[state.missed]\n'
STRIKE = "[[moves]]\nstrike = { aim = 0, speed = 1 }\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'rules = "snooker"\ntable = "9ft"',
            "table: snooker is played on the snooker table, not 9ft",
        ),
        ('rules = "house"\ntable = "carom"\nballs = { 3 = [0, 0] }', "the 7ft, 8ft or 9ft table"),
        ('table = { like = "carom", side_mouth = 0.1 }', "the carom table has no pockets"),
        ('rules = "six-red"\nballs = { red-7 = [0, 0] }', "six-red has no red-7"),
        ('rules = "snooker"\nballs = { red-1 = [0, 0] }', "snooker needs a colour"),
        ('rules = "blackball"\nballs = { red-1 = [0, 0] }', "blackball needs the black"),
        (f"{SNOOKER}{STRIKE}call = 7", "call: must be a colour, not 7"),
        ('rules = "3c"\nballs = { white = [0, 0], red = [1, 0] }', "the yellow is missing"),
        ('rules = "14.1"\nballs = { cue = [0, 0] }', "needs a ball to call"),
        ('rules = "14.1"\nballs = { 1 = [0, 0] }\nstate = { points = [100, 0] }', "already won"),
        ('rules = "14.1"\nstate = { points = [100, 0] }', "already won"),
        ('rules = "cutthroat"\nballs = { 6 = [0, 0], 11 = [1, 0] }', "or player 1 is out"),
        ('rules = "cutthroat"\nballs = { 1 = [0, 0] }', "needs a ball of another player's"),
        ('rules = "cutthroat"\nstate = { racks = [0, 0] }', "player 2's, player 3's]"),
        (f"{SNOOKER}state = {{ player = 3 }}", '"snooker" has 2 players'),
        (f'{SNOOKER}group = "reds"', 'group: goes with rules = "eight-ball" or "blackball"'),
        (f'{BLACKBALL}group = "solids"', 'it is "reds" or "yellows", not "solids"'),
        ('state = { cleared_last = "reds" }', 'cleared_last: in "house" it is "solids" or'),
        (f'{SNOOKER}state = {{ ball_in_hand = "kitchen" }}', 'has it in "d", not "kitchen"'),
        ('rules = "9-ball"\nstate = { ball_in_hand = "d" }', '"kitchen" or "anywhere", not "d"'),
        ('rules = "3c"\nstate = { ball_in_hand = "anywhere" }', '"three-cushion" has none'),
        (f'{SNOOKER}state = {{ ball_in_hand = "d" }}', "is in hand, so must be in the D"),
        (f"{BLACKBALL}break = true", "is in hand, so must be in baulk"),
        (f'{SNOOKER}state = {{ choices = ["spot-eight"] }}', "offers play-on, pass, replay, not"),
        ('rules = "8-ball"\nstate = { choices = ["replay"] }', "pass, not replay"),
        (f'{SNOOKER}state = {{ choices = ["replay"] }}', '"replay" needs [state.missed]'),
        (f"{SNOOKER}[state.missed]\n{BALLS}", 'goes with "replay" among the choices'),
        (A_MISS + BALLS.replace("0.6, 0]", "0.5, 0.3]"), "the black overlaps red-1"),
        (A_MISS + BALLS.replace("red-1", "red-2"), "needs a place for red-1"),
        (A_MISS + BALLS + 'ball_in_hand = "baulk"', "state.missed.ball_in_hand"),
        (A_MISS + BALLS + 'ball_in_hand = "d"', "state.missed.balls: the cue ball is in hand"),
        (A_MISS.replace(BALLS, "") + BALLS, "state.missed: goes with [balls]"),
        (f"{SNOOKER}state = {{ misses = 4 }}", "must be at most 3"),
        (f"{SNOOKER}state = {{ points = [-4, 0] }}", "never below 0"),
        (f"{SNOOKER}state = {{ free_shot = true, on_a_colour = true }}", "follows a foul"),
        (f"{BLACKBALL}state = {{ on_a_colour = true }}", 'goes with "snooker" or "six-red"'),
        (f"{BLACKBALL}state = {{ points = [1, 0] }}", "is not played for points"),
        (f"{SNOOKER}options = {{ play_to = 50 }}", 'goes with "straight-pool" or "three-cushion"'),
        (f'{SNOOKER}{STRIKE}call = "bleu"', "unknown call 'bleu'; did you mean 'blue'?"),
        (f'{BLACKBALL}{STRIKE}call = "black"', "use safety, push-out"),
    ],
)
def test_an_impossible_game_is_refused_in_a_short_line(text, cause):
    with pytest.raises(SceneError) as error:
        parse_scene(text, "test")
    assert cause in str(error.value)
    assert len(str(error.value)) < 150


@pytest.mark.parametrize(
    ("call", "ball"), [('"Blue"', "blue"), ('{ ball = "the pink" }', "pink"), ('"red"', None)]
)
def test_a_call_at_snooker_may_be_a_colour_alone(call, ball):
    scene = parse_scene(f"{SNOOKER}{STRIKE}call = {call}", "test")
    assert scene.moves[0].move.call == (ball and Nomination(Ball(ball)))
    assert parse_scene(scene_text(scene), "test") == scene


def test_a_group_and_an_area_are_understood_as_they_are_said():
    assert parse_scene(f'{BLACKBALL}group = "Red"', "test").turn.group is Group.REDS
    in_the_d = 'rules = "snooker"\nstate = { ball_in_hand = "the D" }'
    assert parse_scene(in_the_d, "test").turn.ball_in_hand == "d"


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("state = { Free_Ball = true }", "state = { free_shot = true }"),
        ("state = { on_a_color = true }", "state = { on_a_colour = true }"),
        (STRIKE + 'expect.sunk.black = "Middle left"', STRIKE + 'expect.sunk.black = "side-left"'),
    ],
)
def test_snookers_own_words_are_understood(said, meant):
    assert parse_scene(SNOOKER + said, "test") == parse_scene(SNOOKER + meant, "test")


@pytest.fixture
def opened(monkeypatch, tmp_path):
    """The scene that a command line would open."""
    scenes = []
    monkeypatch.setattr(play, "play", lambda scene, **_: scenes.append(scene))
    monkeypatch.setattr(match, "play_a_match", lambda _, rules: scenes.append(rules))

    def run(line, text=None):
        (path := tmp_path / "scene.toml").write_text(text or "")
        scene = ["--scene", str(path)] * (text is not None)
        options = command_line().parse_args([*line.split(), *scene])
        options.run(options)
        return scenes.pop()

    return run


@pytest.mark.parametrize("table", TABLES)
def test_every_game_opens_on_a_table_that_suits_it_and_on_no_other(opened, table):
    for name, rules in GAMES.items():
        for line, text in ((f"--rules {name}", None), ("", f'rules = "{name}"')):
            assert opened(line, text).table == rules.table
            if rules.suits(TABLES[table]):
                scene = opened(f"{line} --table {table}", text)
                assert (scene.rules, scene.table.name) == (rules, table)
            else:
                with pytest.raises(UserError, match=f"{name} is played on the .*, not {table}$"):
                    opened(f"{line} --table {table}", text)


@pytest.mark.parametrize(
    ("line", "text", "game", "table"),
    [
        ("--table snooker", None, "practice", "snooker"),
        ("--table 7ft", None, "house", "7ft"),
        ("", 'table = "carom"', "practice", "carom"),
        ("--table snooker --opponent casual", None, "snooker", "snooker"),
        ("--table english --opponent casual", None, "blackball", "english"),
        ("--opponent casual", None, "eight-ball", "9ft"),
        ("--rules six-red", BALLS, "six-red", "snooker"),
        ("--rules practice", SNOOKER, "practice", "snooker"),
        ("--rules three-cushion", 'rules = "nine-ball"', "three-cushion", "carom"),
    ],
)
def test_a_game_or_a_table_that_is_not_named_follows_from_what_is(opened, line, text, game, table):
    scene = opened(line, text)
    assert (scene.rules.name, scene.table.name) == (game, table)


@pytest.mark.parametrize(
    ("line", "text", "cause"),
    [
        ("--rules eight-ball", SNOOKER, "eight-ball is played on the 7ft, 8ft or 9ft table"),
        ("--rules carom", 'table = "carom"\nballs = { red = [0, 0] }', "the white is missing"),
        ("match casual casual --rules snooker --table 9ft", None, "--table: snooker is played"),
    ],
)
def test_another_game_must_suit_the_scene(opened, line, text, cause):
    with pytest.raises(UserError, match=cause):
        opened(line, text)


def test_a_match_is_of_the_tables_own_game(opened):
    assert opened("match casual casual --table carom").name == "three-cushion"


def test_another_game_has_its_own_number_of_players(opened):
    three = opened("--rules cutthroat", 'rules = "eight-ball"\nopponent = "casual"')
    assert three.names == ("Player 1", "Casual 2", "Casual 3")
    assert len(opened("--rules nine-ball", scene_text(three)).players) == 2

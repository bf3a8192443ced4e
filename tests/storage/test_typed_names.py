"""Games and tables, as players type them."""

import pytest

from billiards_vr.cli.arguments import command_line
from billiards_vr.model.equipment import TABLES
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.names import ball_as_typed, game_named, name_as_typed, table_named
from billiards_vr.storage.scenes.reading import parse_scene

TYPED = {
    "eight-ball": ("8-ball", "8 ball", "Eight Ball", "eightball", "8 Ball Pool", "8\u2011ball"),
    "nine-ball": ("9ball", "9-Ball", "NINE_BALL", " 9 balls "),
    "ten-ball": ("10-ball", "10ball", "Ten ball"),
    "straight-pool": ("14.1", "14.1 Continuous", "straight", "Straight Pool"),
    "cutthroat": ("cut-throat", "Cut Throat pool"),
    "blackball": ("Black ball", "english pool", "English 8-ball", "UK pool"),
    "six-red": ("6 red", "6-reds snooker", "Six Red"),
    "three-cushion": ("3-cushion", "3 cushion billiards", "3C", "carom"),
}


@pytest.mark.parametrize(("name", "typed"), [(n, t) for n in TYPED for t in TYPED[n]])
def test_a_game_is_understood_in_a_file_and_in_every_option(name, typed):
    assert parse_scene(f'rules = "{typed}"', "test").rules.name == name
    for command in ([], ["match", "casual", "casual"]):
        assert command_line().parse_args([*command, "--rules", typed]).rules == name


def test_every_game_and_table_is_found_by_its_own_name_and_title():
    for name, rules in GAMES.items():
        assert game_named(name) is game_named(rules.title) is rules
    assert {name: table_named(name) for name in TABLES} == TABLES


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("6 reds", "six-red"),
        ("3-Cushion billiards", "three-cushion"),
        ("Straight", "straight-pool"),
        ("straight rail", "straight-rail"),
        ("SNOOKER", "snooker"),
    ],
)
def test_a_game_that_is_added_later_is_understood_from_its_name_alone(typed, name):
    names = ("snooker", "six-red", "three-cushion", "one-cushion", "straight-pool", "straight-rail")
    assert name_as_typed(typed, names, "game") == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("8-bal", "did you mean 'eight-ball'"),
        ("eigth ball", "did you mean 'eight-ball'"),
        ("7-ball", "; use house, "),
        ("88-ball", "; use house, "),
        ("", "; use house, "),
    ],
)
def test_a_game_with_another_number_is_never_suggested(typed, advice):
    with pytest.raises(ValueError, match=advice):
        game_named(typed)


@pytest.mark.parametrize("typed", [7, "7 ft.", "Seven-foot", "7\u2019", "7 footer", "7ft table"])
def test_a_table_is_understood(typed):
    assert table_named(typed).name == "7ft"


@pytest.mark.parametrize(
    ("typed", "name"),
    [("12ft", "snooker"), (12, "snooker"), ("English pool", "english"), ("3-cushion", "carom")],
)
def test_another_table_is_understood(typed, name):
    assert table_named(typed).name == name


@pytest.mark.parametrize("typed", ["English billiards", "straight rail", "one-cushion", "14.2"])
def test_another_game_is_not_taken_for_one_of_these(typed):
    with pytest.raises(ValueError, match="unknown rule set"):
        game_named(typed)


@pytest.mark.parametrize(
    ("table", "name", "spellings"),
    [
        ("snooker", "red-3", ("red 3", "Red3", "RED_03", "red #3")),
        ("snooker", "red-10", ("red10", "red 010")),
        ("snooker", "blue", ("Blue", "the blue", "blue ball")),
        ("snooker", "cue", ("white", "cue ball", "Cueball", "the white")),
        ("english", "yellow-1", ("Yellow1",)),
        ("carom", "white", ("White ball",)),
        ("9ft", "8", (8, 8.0, "08", "8 ball", "the 8")),
    ],
)
def test_a_ball_is_understood(table, name, spellings):
    assert {ball_as_typed(typed, TABLES[table].balls) for typed in spellings} == {name}


@pytest.mark.parametrize(
    ("table", "typed", "kinds"),
    [
        ("9ft", -3, '"cue" or 1 to 15'),
        ("9ft", 0, '"cue" or 1 to 15'),
        ("english", 8, '"cue", "red-1" to "red-7", "yellow-1" to "yellow-7" or "black"'),
        (
            "snooker",
            "red",
            '"cue", "red-1" to "red-15", "yellow", "green", "brown", "blue", "pink" or "black"',
        ),
        ("carom", "cue", '"white", "yellow" or "red"'),
    ],
)
def test_an_unknown_ball_is_told_the_tables_kinds(table, typed, kinds):
    with pytest.raises(ValueError, match=f"; a ball is {kinds}$"):
        ball_as_typed(typed, TABLES[table].balls)


def test_a_view_is_understood():
    assert command_line().parse_args(["screenshot", "a.png", "--view", "Go Fish"]).view == "gofish"

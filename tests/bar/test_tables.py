"""The 7 ft and 8 ft tables, however they are chosen, and a table with changed sizes."""

import json
import math
from contextlib import closing

import pytest

from billiards_vr import SceneError, simulate_text
from billiards_vr.model.equipment import EIGHT_FOOT, NINE_FOOT, SEVEN_FOOT, TABLES
from billiards_vr.model.frames import Command
from billiards_vr.model.pockets import Pocket
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.scenes.writing import scene_text
from tests.support.commands import assert_refused, run
from tests.support.player import Player
from tests.support.workers import think

smaller_tables = pytest.mark.parametrize("table", [SEVEN_FOOT, EIGHT_FOOT], ids=["7ft", "8ft"])
TO_THE_FOOT = "[balls]\ncue = [0, 0]\n[[moves]]\nlaunch = { velocity = [1.5, 0, 0] }"


def corner_shot(table, more=""):
    """The 3 lies on a line from the cue ball to a corner that only this table has there."""
    x, y = table.holes[Pocket.FOOT_LEFT]
    return (
        f'rules = "eight-ball"\ntable = "{table.name}"\n{more}\n[balls]\n8 = [-0.5, 0]\n'
        f"cue = [{x - 0.6}, {y - 0.5}]\n3 = [{x - 0.25}, {y - 0.25}]\n11 = [-0.8, -0.3]\n"
    )


@pytest.mark.parametrize(("name", "inches"), [("7ft", 80), ("8ft", 88), ("9ft", 100)])
def test_a_ball_meets_the_foot_cushion_where_that_table_ends(name, inches):
    [move] = simulate_text(f'table = "{name}"\n{TO_THE_FOOT}').moves
    assert move.events[0].at[0] == pytest.approx(inches * 0.0254 / 2 - 0.0275, abs=1e-3)


@pytest.mark.parametrize("written", ['"7ft"', '"7 ft"', '"7-foot"', '" 7FT "', "7", '"7\'"'])
def test_a_table_is_named_as_people_write_it(written):
    assert parse_scene(f"table = {written}", "test").table is SEVEN_FOOT


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('table = "6ft"', "unknown table .6ft.; use 7ft, 8ft, 9ft"),
        ('table = { like = "9ft", length = 9 }', "length"),
        ("table = { length = 2.0 }", "like"),
        ('table = "7ft"\n[balls]\ncue = [1.1, 0]', "balls: the cue ball"),
    ],
)
def test_a_bad_table_or_a_ball_that_is_off_it_is_refused(text, cause):
    with pytest.raises(SceneError, match=cause):
        parse_scene(text, "test")


def test_a_tighter_corner_rejects_a_ball_that_the_usual_one_takes():
    def pots(table):
        launch = "[[moves]]\nlaunch = { velocity = [1, 1, 0] }"
        shots = (f"balls.cue = [{0.97 + mm / 1000}, 0.335]\n{launch}" for mm in range(-48, 49, 8))
        moves = (simulate_text(f"table = {table}\n{shot}").moves[0] for shot in shots)
        return sum(any(event.other == "foot-left" for event in move.events) for move in moves)

    assert 0 < pots('{ like = "9ft", corner_mouth = 0.085 }') < pots('"9ft"')


@pytest.mark.parametrize(
    "table", [*(f'"{name}"' for name in TABLES), '{ like = "7ft", width = 1.1, side_mouth = 0.12 }']
)
def test_a_scene_is_written_with_its_table(table):
    scene = parse_scene(f'rules = "practice"\ntable = {table}', "test")
    assert parse_scene(scene_text(scene), "written").table == scene.table


def test_the_flag_takes_the_place_of_a_scenes_table(tmp_path):
    (path := tmp_path / "roll.toml").write_text(f'table = "8ft"\n{TO_THE_FOOT}')
    done = run("simulate", path, "--table", "7ft", "--json")
    [move] = json.loads(done.stdout)["moves"]
    assert move["events"][0]["at"][0] == pytest.approx(0.9885, abs=1e-3)
    assert_refused(run("simulate", path, "--table", "6ft"), "6ft", "7ft, 8ft, 9ft")


def test_the_window_refuses_a_table_that_it_cannot_draw(tmp_path):
    (path := tmp_path / "tight.toml").write_text('table = { like = "9ft", corner_mouth = 0.105 }')
    assert_refused(run("--desktop", "--scene", path), "cannot draw", "corner_mouth = 0.105")


@smaller_tables
def test_a_table_is_chosen_in_the_menu_and_played_on_by_hand(table):
    player = Player()
    player.press("New game", table.name.replace("ft", " ft"), "House rules")
    assert player.game.state.bar.match.table is table
    assert player.game.player.settings.table == table.name
    assert math.dist(player.ball(1).plan, table.foot_spot) < 0.25
    player.walk_to_the_table().grab("8")
    player.carry_to((*table.holes[Pocket.SIDE_RIGHT], 0.0))
    player.let_go()
    player.wait(0.5)
    assert player.happened("pocket") == [("8", "side-right")]


def test_a_new_game_keeps_the_table_that_the_program_was_started_with():
    player = Player('table = "7ft"')
    player.press("New game", "Nine-ball", "Start")
    assert (player.game.match.state.table, player.game.player.settings.table) == (SEVEN_FOOT, "9ft")


def test_a_player_is_not_left_inside_a_larger_table():
    player = Player('table = "7ft"').walk_to_the_table()
    player.walk_toward((0.0, 0.0), 1.0)
    near = player.place
    player.press("New game", "9 ft", "House rules")
    player.frame()
    assert abs(near[1]) < abs(player.place[1]) > NINE_FOOT.outer_half_size[1] + 0.1


@smaller_tables
def test_a_game_is_resumed_on_its_own_table(table, tmp_path):
    with closing(SaveStore(tmp_path)) as saves:
        player = Player(corner_shot(table), saves=saves)
        player.key(Command.CUE)
        player.shoot()
        left = dict(player.game.match.state.places)
    with closing(SaveStore(tmp_path)) as saves:
        player = Player(saves=saves)
        player.press("Resume a game")
        size = table.name.replace("ft", " ft")
        [words] = (c.words for c, _ in player.game.menu.panel.cells() if size in c.words)
        player.press(words)
        assert (player.game.match.state.table, player.game.match.state.places) == (table, left)


@smaller_tables
def test_the_computer_sinks_a_ball_on_it(table):
    more = 'group = "stripes"\nopponent = "strong"\nstate = { player = 2 }'
    player = Player(corner_shot(table, more))
    with player.game.bar:
        think(player)
        player.wait_until(lambda: player.happened("pocket"))
    assert player.happened("pocket") == [("3", "foot-left")]


@smaller_tables
def test_the_coachs_shot_and_the_guide_are_true_on_it(table):
    player = Player(corner_shot(table, 'group = "solids"'), guide="full-paths")
    with player.game.bar:
        player.key(Command.CUE)
        player.key(Command.COACH)
        think(player)
        player.key(Command.COACH)
        player.wait(2.0)
        guide_lines = player.game.state.cue.guide_lines
        player.shoot()
    assert player.happened("pocket") == [("3", "foot-left")]
    assert math.dist(guide_lines.paths["cue"][-1].plan, player.ball("cue").plan) < 0.003

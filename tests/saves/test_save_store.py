"""Saving, resuming, deleting and exporting games."""

import shutil
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

from billiards_vr import simulate
from billiards_vr.api.score import verdict_of
from billiards_vr.model.frames import Command
from billiards_vr.model.turns import Turn
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.scenes.writing import scene_text
from billiards_vr.ui.actions import Page
from tests.support.player import Player

SAMPLE = Path(__file__).with_name("format-1.toml")
LAST_BALL = 'rules = "nine-ball"\nrace = {}\n[balls]\ncue = [0, 0.1]\n9 = [0, 0.45]'


def aiming(folder, scene):
    player = Player(scene, saves=(saves := SaveStore(folder)))
    player.key(Command.CUE)
    return player, saves


def saved(saves, folder):
    """As the next start finds them."""
    saves.close()
    return [game.scene for game in SaveStore(folder).games]


def resume(player):
    player.press("Resume a game")
    player.press(player.game.menu.panel.rows[0][0].words)


def test_the_stored_export_of_format_1_loses_no_key_and_plays():
    path = SAMPLE.with_name("format-1-export.toml")
    assert tomllib.loads(scene_text(load_scene(path))) == tomllib.loads(path.read_text("utf-8"))
    report = simulate(path)
    assert (report.moves[-1].verdict.foul, report.moves[-1].verdict.next) == ("no-contact", 2)
    assert set(report.moves[-1].balls) == {"cue", "9"}


def test_the_stored_sample_of_format_1_opens_whole():
    scene = load_scene(SAMPLE)
    assert (scene.players, scene.race) == (("Ann", 'Zo\u00eb "Z"'), 5)
    expected = {"group": scene.turn.group, "ball_in_hand": "anywhere", "idle_turns": 1}
    assert (scene.turn, scene.turn.group.value) == (Turn(2, racks=(2, 4), **expected), "stripes")
    assert scene_text(scene) == SAMPLE.read_text("utf-8")


def test_neither_a_plain_start_nor_a_new_game_destroys_an_unfinished_match(tmp_path):
    first, saves = aiming(tmp_path, 'rules = "eight-ball"\nplayers = ["Ann", "Bob"]')
    first.shoot()
    match = first.game.match
    table, verdict = match.world.places(), verdict_of(match.state)
    first.press("New game", "Practice")
    first.shoot()
    saves.close()

    second, saves = aiming(tmp_path, "")
    assert (second.score, "resume" in second.game.notice) == ((7, 7), True)
    second.shoot()
    second.press("Resume a game")
    rows = [row[0].words for row in second.game.menu.panel.rows if row]
    assert [row.split(",")[0] for row in rows] == ["Ann v Bob", "Practice", "Back"]
    assert rows[0].startswith("Ann v Bob, 0\u20130, ")
    second.press(rows[0])
    match = second.game.match
    assert (match.world.places(), verdict_of(match.state).next) == (table, verdict.next)
    second.shoot()
    assert len(saved(saves, tmp_path)) == 3


def test_a_game_that_nobody_has_played_and_a_drill_are_not_kept(tmp_path):
    player, saves = aiming(tmp_path, "")
    player.press("Drills", "Stop shot")
    player.shoot()
    assert saved(saves, tmp_path) == []


@pytest.mark.parametrize(("race", "kept"), [(1, []), (2, [(None, Turn.of_a_break(2, (1, 0)))])])
def test_a_won_rack_is_kept_as_the_next_and_a_won_match_is_not(tmp_path, race, kept):
    player, saves = aiming(
        tmp_path, LAST_BALL.format(race) + '\n[state]\nball_in_hand = "anywhere"'
    )
    player.frame(mouse=(0.0, 10.0), is_sliding=True)
    player.wait(0.1)
    assert len(saves.games) == 1
    player.frame(tip=(0, -3))
    player.shoot()
    assert [(scene.balls, scene.turn) for scene in saved(saves, tmp_path)] == kept


def test_a_ball_that_is_in_a_hand_is_saved_where_it_lay(tmp_path):
    player = Player(
        "[balls]\n3 = [0, -0.3]", saves=(saves := SaveStore(tmp_path))
    ).walk_to_the_table()
    player.grab(3)
    player.carry_to((0.5, 0.3, 0.0))
    assert saved(saves, tmp_path)[0].balls["3"] == (0, -0.3)


def with_two_pages_of_saves(tmp_path):
    (tmp_path / "saves").mkdir()
    for number in range(8):
        shutil.copy(SAMPLE, tmp_path / "saves" / f"{number}.toml")
    return aiming(tmp_path, "")


def test_a_saved_game_is_deleted_only_when_the_player_is_sure(tmp_path):
    player, saves = with_two_pages_of_saves(tmp_path)
    player.press("Resume a game", "More (1 of 2)", "Delete", "No", "Delete", "Yes")
    assert [row[-1].words for row in player.game.menu.panel.rows if row] == [
        "Delete",
        "More (2 of 2)",
    ]
    assert len(saved(saves, tmp_path)) == 7


def test_a_list_opens_at_its_start_whatever_page_another_was_left_on(tmp_path):
    player, saves = with_two_pages_of_saves(tmp_path)
    player.press("Help", "Change keys", "More (1 of 2)", "Back", "Back", "Resume a game")
    saves.close()
    assert player.game.menu.panel.rows[-1][-1].words == "More (1 of 2)"


def test_a_saved_game_is_listed_in_the_menus_own_words(tmp_path):
    player, saves = aiming(tmp_path, 'rules = "straight-pool"\ntable = "8ft"')
    player.frame(power=-19)
    player.shoot()
    saves.close()
    player = Player(saves=(saves := SaveStore(tmp_path)))
    words = player.game.panel(Page.RESUME).rows[0][0].words
    saves.close()
    assert words.startswith("Player 1 v Player 2, minus 2 to 0, straight pool \u00b7 8 ft \u00b7 ")


def test_a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone(tmp_path):
    (folder := tmp_path / "saves").mkdir()
    (folder / "a.toml").write_text("[balls]\ncue = [0,")
    (folder / "b.toml").write_text("format = 2\nsnooker = true")
    (folder / "c.toml").write_bytes(b"\xef\xbb\xbf" + SAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    saves = SaveStore(tmp_path)
    assert [game.name for game in saves.games] == ["c"]
    assert ("a.damaged-1.toml" in saves.messages[0], "newer" in saves.messages[1]) == (True, True)
    assert sorted(p.name for p in folder.iterdir()) == ["a.damaged-1.toml", "b.toml", "c.toml"]


def test_a_game_that_cannot_be_saved_says_so_once_and_asks_before_it_is_left(tmp_path):
    (tmp_path / "saves").write_text("in the way")
    player, saves = aiming(tmp_path, "[balls]\n3 = [0, 0]")
    player.shoot()
    player.shoot()
    saves.close()
    assert [line.split(".")[0] for line in saves.messages] == ["The game was not saved"]
    player.press("Quit")
    assert not player.game.menu.asks_to_quit


def test_simulate_repeats_an_exported_game(tmp_path):
    player, saves = aiming(tmp_path, 'rules = "eight-ball"')
    for _ in range(4):
        player.wait_until(lambda: not player.board.result or player.game.menu.page)
        if player.game.menu.page:  # the result card
            player.press("Rematch")
        player.frame(mouse=(3.0, 0.0), tip=(1, 1))
        player.shoot()
        if player.game.menu.page:
            player.key(Command.MENU)
    player.press("This game", "Export as a scene file")
    saves.close()
    [path] = (tmp_path / "exports").iterdir()
    assert str(path) in saves.messages[0]
    last = simulate(path).moves[-1]
    assert last.verdict == verdict_of(player.game.match.state)
    assert last.balls == {
        b: pytest.approx(player.ball(b), abs=1e-6) for b in player.game.player.balls
    }


PLAYING = """
import sys, time
from pathlib import Path
from billiards_vr.storage.saves import SaveStore
from billiards_vr.model.moves import PlaceMove
from billiards_vr.ui.actions import Page
from tests.support.player import Player
player = Player("", saves=SaveStore(Path(sys.argv[1])))
for move in range(100_000):
    player.game.player.ask(PlaceMove((-1 + move * 1e-5, 0.0)))
    player.frame()
    print(move, flush=True)
    time.sleep(0.0005)
"""


@pytest.mark.parametrize("delay", [0.0, 0.003, 0.011])
def test_a_process_that_is_killed_while_it_saves_leaves_a_whole_game(tmp_path, delay):
    command = [sys.executable, "-c", PLAYING, str(tmp_path)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2]
    ) as process:
        while int(process.stdout.readline()) < 20 or not list(tmp_path.glob("saves/*.toml")):
            pass
        time.sleep(delay)
        process.kill()
    player, saves = aiming(tmp_path, "")
    resume(player)
    assert (list(saves.messages), player.score) == ([], (7, 7))
    assert -1 <= player.ball("cue").x < -0.9

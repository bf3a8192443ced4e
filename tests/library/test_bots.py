"""Functions from a position to a move: the computer's, and people's own."""

import json
import re
from contextlib import closing
from pathlib import Path

import pytest

from billiards_vr import Choose, Place, Position, SceneError, Strike, computer, simulate
from billiards_vr.api.bots import NamedBot
from billiards_vr.bar.bar import Bar
from billiards_vr.bar.requests import Resume
from billiards_vr.model.frames import Command
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.client import Client
from tests.library.positions import START
from tests.support.commands import assert_refused, run
from tests.support.game import ClientGame
from tests.support.player import Player
from tests.support.workers import think

BOTS = """
import math, os, random, sys
from billiards_vr import Choose, Launch, Place, Strike, computer

casual = computer("casual")

def wild(position):
    print("thinking")
    if position.verdict.ball_in_hand == "kitchen" and position.balls["cue"] != (-0.9, 0.1):
        return Place((-0.9, 0.1))
    (x0, y0), (x, y) = position.balls["cue"], position.balls[random.choice(position.targets)]
    return Strike(math.degrees(math.atan2(y - y0, x - x0)) + random.gauss(0, 1), 5)

def in_the_second_rack(failure):
    def bot(position):
        return failure() if position.verdict.ball_in_hand == "kitchen" else casual(position)
    return bot

raises = in_the_second_rack(lambda: 1 / 0)
exits = in_the_second_rack(lambda: sys.exit(3))
dies = in_the_second_rack(lambda: os._exit(3))
nonsense = in_the_second_rack(lambda: "left a bit")
forgets = in_the_second_rack(lambda: None)
too_hard = in_the_second_rack(lambda: Strike(0, 50))
cheats = in_the_second_rack(lambda: Place((0.3, 0)))
gives_up = in_the_second_rack(lambda: Choose("stalemate"))
concedes = lambda position: Choose("concede-frame" if position.verdict.snooker else "concede")
dithers = in_the_second_rack(lambda: Place((-0.9, 0)))
"""
NINE_BALL = "--rules", "nine-ball", "--seed", 5, "--json"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my_bots.py").write_text(BOTS)
    return tmp_path


def test_the_computer_repeats_from_its_seed_and_places_the_ball_once():
    assert (
        computer("casual", 1)(START) == computer("casual", 1)(START) != computer("casual", 2)(START)
    )
    in_hand, bot = (
        Position(rules="nine-ball", balls={1: (0.5, 0.2), 9: (-0.5, 0)}),
        computer("strong"),
    )
    placed = in_hand.play(place := bot(in_hand)).after
    strike = bot(placed)
    assert (type(place), type(strike)) == (Place, Strike)
    assert "1" not in placed.play(strike).balls


def test_the_computer_answers_the_referee():
    weak = Position(rules="eight-ball").play(Strike(0, 0.8)).after
    assert computer("casual")(weak) in map(Choose, weak.verdict.choices)


def test_an_unknown_level_is_refused_with_a_guess():
    with pytest.raises(SceneError, match="level: unknown level 'expret'; did you mean 'expert'"):
        computer("expret")


def test_a_level_plays_the_same_match_as_a_function(folder):
    own, as_a_bot = (
        run("match", "beginner", second, "--racks", 2, *NINE_BALL, cwd=folder)
        for second in ("casual", "my_bots:casual")
    )
    assert (as_a_bot.stdout, as_a_bot.returncode) == (own.stdout, 0)


def test_a_match_has_the_same_results_on_any_number_of_cores(folder):
    one, three = (
        run(
            "match",
            "my_bots:wild",
            "beginner",
            "--racks",
            4,
            "--jobs",
            jobs,
            *NINE_BALL,
            cwd=folder,
        )
        for jobs in (1, 3)
    )
    assert (one.stdout, one.returncode) == (three.stdout, 0)
    assert [json.loads(line).get("rack") for line in one.stdout.splitlines()] == [1, 2, 3, 4, None]
    assert "thinking" in three.stderr


@pytest.mark.parametrize(
    ("bot", "jobs", "words"),
    [
        ("raises", 2, r"raised ZeroDivisionError: division by zero \(my_bots.py, line \d+\)"),
        ("exits", 1, "raised SystemExit: 3"),
        ("dies", 2, "stopped"),
        ("nonsense", 1, "a move is a Strike, Launch, Place or Choose, not 'left a bit'"),
        ("forgets", 1, "not None"),
        ("too_hard", 1, "strike.speed: must be at most 20"),
        ("cheats", 2, "must be behind the head string"),
        ("gives_up", 1, "a stalemate takes both players"),
        ("dithers", 1, "made 20 moves and no shot"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_cause_and_no_rack_is_lost(folder, bot, jobs, words):
    options = "--racks", 3, "--jobs", jobs, "--scenes", "racks", *NINE_BALL
    done = run("match", "casual", f"my_bots:{bot}", *options, cwd=folder)
    assert done.returncode == 2
    [line] = done.stderr.splitlines()
    assert re.search(f"rack 2: .*my_bots:{bot}.*{words}", line)
    first, totals = map(json.loads, done.stdout.splitlines())
    finished, unfinished = sorted((folder / "racks").iterdir())
    assert (totals["racks"], simulate(finished).moves[-1].verdict.winner) == (1, first["winner"])
    assert unfinished.name in line
    assert Position.load(unfinished).verdict.next == 2


@pytest.mark.parametrize("command", [("match", "casual"), ("--desktop", "--opponent")])
@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nobody:play", "No module named 'nobody'"),
        ("my_bots:absent", "my_bots has no function absent"),
        ("broken:play", "(broken.py, line 1)"),
        ("my_bots.py", "a bot is module:function"),
        ("https://example.invalid/bot:play", "a bot is module:function"),
    ],
)
def test_a_bot_that_cannot_be_found_is_refused_at_once(folder, command, name, words):
    (folder / "broken.py").write_text("def play(:")
    assert_refused(run(*command, name, cwd=folder), words)


def test_an_unexpected_error_in_a_worker_is_not_blamed_on_the_bot_and_leaves_a_log(folder):
    (folder / "planted.py").write_text(
        "from my_bots import casual\nfrom billiards_vr.match.match import Match\n"
        "Match.take_events = lambda match: 1 / 0\n"
    )
    done = run("match", "casual", "planted:casual", "--jobs", 2, cwd=folder)
    log = re.search(r"an unexpected error \(ZeroDivisionError.*The log is (.+\.log), ", done.stderr)
    assert (done.returncode, "The match had --seed" in Path(log[1]).read_text()) == (1, True)


def test_no_file_can_name_a_bot():
    with pytest.raises(SceneError, match="opponent: unknown level"):
        Position.from_toml('rules = "nine-ball"\nopponent = "os:getcwd"')


def against(folder, function, saves=None, player=2):
    scene = parse_scene(f'rules = "nine-ball"\n[state]\nplayer = {player}', "bar")
    bar = Bar(scene.against(NamedBot("my_bots", function, folder)), saves, scene.players)
    return Player(game=ClientGame(bar, Client(bar.join("Ann"), Settings())))


def test_a_bot_places_the_ball_and_breaks_in_the_bar(folder):
    player = against(folder, "wild")
    while not player.game.match.shots:
        think(player)
        player.wait(0.2)
    [shot] = player.game.match.shots
    assert (shot.player, shot.position.cue_place, shot.stroke.speed) == (
        "my_bots:wild",
        (-0.9, 0.1),
        5,
    )
    player.game.bar.close()


def test_a_bot_that_fails_in_the_bar_is_named_and_may_be_mended_while_the_game_waits(folder):
    player = against(folder, "raises")
    player.wait(0.1)
    think(player)
    assert "the bot my_bots:raises raised ZeroDivisionError" in player.game.notice
    (folder / "my_bots.py").write_text(BOTS + "raises = casual")
    while not player.game.match.shots:
        think(player)
        player.wait(0.5)
    assert player.game.match.shots[0].player == "my_bots:raises"
    player.game.bar.close()


def test_a_save_holds_only_the_bots_name_and_the_same_bot_takes_its_seat_again(folder):
    with closing(SaveStore(folder)) as saves:
        player = against(folder, "wild", saves, player=1)
        player.key(Command.CUE)
        player.shoot()
        player.game.bar.close()
    with closing(SaveStore(folder)) as saves:
        [saved] = saves.games
        assert (saved.scene.opponent, saved.scene.players[1]) == (None, "my_bots:wild")
        game = against(folder, "wild", saves, player=1).game
        assert game.player.link.submit(Resume(saved.name)) is None
        assert (game.match.scene.opponent.name, game.match.scene.turn) == (
            "my_bots:wild",
            saved.scene.turn,
        )
        game.bar.close()


@pytest.mark.parametrize("rules", ["nine-ball", "snooker"])
def test_a_bot_that_concedes_loses_the_rack_and_the_match_goes_on(folder, rules):
    bots = ["my_bots:concedes"] * 2
    done = run("match", *bots, "--rules", rules, "--racks", 2, "--jobs", 1, "--json", cwd=folder)
    *racks, total = map(json.loads, done.stdout.splitlines())
    assert ([rack["winner"] for rack in racks], total["shots"]) == ([2, 1], [0, 0])

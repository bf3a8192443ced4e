"""`billiards-vr match`."""

import json
import os
import signal
import subprocess
from contextlib import suppress
from dataclasses import replace

import pytest

from billiards_vr import simulate
from billiards_vr.api.self_play import PlayedRack
from billiards_vr.cli import main
from billiards_vr.net.invitation import Invitation
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.scenes.scene import Scene
from tests.support.commands import COMMAND, environment, run

QUICK = ("match", "beginner", "Beginner", "--rules", "nine-ball", "--seed", "4")


def test_a_seed_repeats_a_match_and_each_rack_plays_again_from_its_scene(tmp_path, capsys):
    done = run(*QUICK, "--racks", 2, "--json", "--scenes", tmp_path / "new")
    assert (done.returncode, done.stderr) == (0, "")
    *racks, total = map(json.loads, done.stdout.splitlines())
    counts = {"wins": [0, 0], "shots": [0, 0], "pots": [0, 0], "fouls": [0, 0]}
    for breaker, (rack, path) in enumerate(zip(racks, sorted(tmp_path.glob("*/*")), strict=True)):
        player = breaker
        for move in simulate(path).moves:
            verdict, sunk = move.verdict, [e for e in move.events if e.kind == "pocket"]
            counts["shots"][player] += move.duration > 0
            counts["fouls"][player] += verdict.foul is not None
            counts["pots"][player] += bool(sunk and not verdict.foul and not verdict.choices)
            player = (verdict.next or verdict.winner) - 1
        assert verdict.winner == rack["winner"]
        counts["wins"][player] += 1
    assert total == {"racks": 2} | counts

    assert main([*QUICK, "--racks", "1"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert f"Beginner {racks[0]['winner']} wins after {sum(racks[0]['shots'])} shots" in lines[1]
    assert lines[-1].split()[3:] == [str(racks[0][key][1]) for key in ("shots", "pots", "fouls")]


def test_a_game_for_points_adds_them_up_with_its_runs_and_innings(tmp_path, capsys):
    command = ["match", "beginner", "casual", "--rules=straight-pool", "--play-to=3", "--jobs=1"]
    command += ["--seed=4", "--racks=1"]
    assert main([*command, "--json", f"--scenes={tmp_path}"]) == 0
    game, total = map(json.loads, capsys.readouterr().out.splitlines())
    [path] = tmp_path.iterdir()
    player, points, innings = 0, (0, 0), [[], []]
    is_a_new_inning = True
    for move in (move for move in simulate(path).moves if move.duration):
        innings[player] += [0] * is_a_new_inning
        innings[player][-1] += (scored := max(0, move.verdict.points[player] - points[player]))
        points, is_a_new_inning = move.verdict.points, not scored
        player = player if scored else 1 - player
    assert game["points"] == total["points"] == list(points)
    assert game["best_runs"] == [max(runs) for runs in innings]
    assert game["innings"] == [len(runs) for runs in innings]

    assert main(command) == 0
    title, result, headings, *_, second = capsys.readouterr().out.splitlines()
    assert second.endswith(f"{points[1] / len(innings[1]):.3f}")
    assert title.startswith("Straight pool to 3: beginner against casual")
    assert result.startswith("Game 1: ")
    assert f" wins {max(points)} to {min(points)} after " in result
    assert headings.endswith("Points  Best run  Innings  Average")


def test_cutthroat_seats_three_and_the_second_player_takes_an_empty_seat(capsys):
    command = ["match", "skipper", "casual", "--rules=cutthroat", "--seed=4", "--racks=1"]
    assert main(command) == 0
    rows = [row.rsplit(maxsplit=4) for row in capsys.readouterr().out.splitlines()[-3:]]
    assert [row[0] for row in rows] == ["Skipper", "Casual 2", "Casual 3"]
    assert sorted(row[1] for row in rows) == ["0", "0", "1"]


@pytest.mark.posix
def test_a_terminal_shows_a_progress_bar_and_ctrl_c_is_clean():
    screen, terminal = os.openpty()
    command = [*COMMAND, "match", "expert", "expert", "--racks", "7", "--json"]
    more = {"stdout": subprocess.PIPE, "stderr": terminal, "env": environment(TERM="xterm")}
    # A shell's background jobs inherit an ignored SIGINT.
    more["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, **more) as process:
        os.close(terminal)
        seen = b""
        while b"0/7" not in seen:
            seen += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    with suppress(OSError):  # which is how a terminal says that there is no more
        while True:
            seen += os.read(screen, 4096)
    os.close(screen)
    assert (b"Traceback" in seen, b"\x1b[?25h" in seen) == (False, True)  # the cursor is back


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("match expert", "required: PLAYER"),
        ("match expret casual", "did you mean 'expert'?"),
        ("match casual casual --racks 0", "from 1 to"),
        ("match casual casual --racks many", "from 1 to"),
        ("match casual casual --rules house", "'house'"),
        ("--rules practice match casual casual", "computer's games are eight-ball, nine-ball"),
        ("match casual casual expert", "eight-ball is for two players, and expert is a third"),
        ("match casual casual --play-to 5", "--play-to is for straight-pool and three-cushion"),
        ("match casual casual --rules straight-pool --play-to 1001", "more than 1,000"),
        ("match casual casual --rules snooker --table 9ft", "played on the snooker table"),
        ("--vr match casual casual", "--vr is for playing"),
        (f"match casual casual --scenes {os.devnull}/racks", "cannot be written"),
        ("--opponent easy", "unknown level 'easy'"),
        ("--opponent casual --rules house", "computer's games are eight-ball, nine-ball"),
        ("--opponent casual doctor", "--opponent is for playing"),
    ],
)
def test_bad_input_is_one_line(arguments, cause, capsys):
    assert main(arguments.split()) == 2
    out, error = capsys.readouterr()
    assert (out, len(error.splitlines())) == ("", 1)
    assert cause in error


@pytest.mark.parametrize(
    ("more", "rules"), [("", "eight-ball"), ("--rules nine-ball", "nine-ball")]
)
def test_an_opponent_brings_a_referee(more, rules, monkeypatch):
    scenes = []
    monkeypatch.setattr("billiards_vr.app.play.play", lambda scene, **_: scenes.append(scene))
    assert main(["--opponent", "STRONG", *more.split()]) == 0
    [scene] = scenes
    assert (scene.rules.name, scene.opponent, scene.players[1]) == (rules, "strong", "Strong")


def conceded(game, players, points=()):
    rules = GAMES[game]
    end = rules.turn_to_break(1).won_by(1)
    scene = Scene(rules=rules, table=rules.table, players=players)
    return PlayedRack(scene, "", (), replace(end, points=points or end.points))


@pytest.mark.parametrize("order", [1, -1])
def test_a_bots_totals_take_in_a_rooms_games_for_two_and_for_three(order, monkeypatch, capsys):
    racks = [
        conceded("cutthroat", ("Ann", "Bob", "Cat")),
        conceded("snooker", ("Ann", "Bob"), (9, 4)),
    ]
    monkeypatch.setattr(
        "billiards_vr.cli.bot.racks_in_a_room", lambda *_: (r for r in racks[::order])
    )
    assert main(["bot", "casual", "--join", str(Invitation(("127.0.0.1", 1), bytes(10)))]) == 0
    heading, *rows = capsys.readouterr().out.splitlines()[2:]
    assert "Best break" in heading
    assert [(name, wins, points) for name, wins, _, _, _, points, *_ in map(str.split, rows)] == [
        ("Ann", "2", "9"),
        ("Bob", "0", "4"),
        ("Cat", "0", "0"),
    ]

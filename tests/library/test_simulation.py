import json
import math
import subprocess
import sys
from itertools import pairwise

import pytest

import billiards_vr
from billiards_vr import SceneError, simulate_text
from billiards_vr.api.plots.ball_paths import BallPaths
from billiards_vr.api.simulation import run_scene
from billiards_vr.storage.scenes.reading import parse_scene

BALLS = "[balls]\ncue = [0, 0.25]\n3 = [0, 0.45]\n8 = [0.635, 0]\n12 = [-0.6, -0.4]\n"
POT = "launch = { velocity = [0, 1.5, 0], spin = [40, 0, 0] }"


def scene(*moves, balls=BALLS):
    return balls + "".join(f"[[moves]]\n{move}\n" for move in moves)


def play(*moves, **options):
    return simulate_text(scene(*moves, **options)).moves


def test_the_public_names_are_these_and_all_documented():
    names = {
        "Event",
        "MoveReport",
        "Report",
        "SceneError",
        "Scoreboard",
        "Verdict",
        "simulate",
        "simulate_text",
    }
    names |= {"Choose", "Launch", "Place", "Position", "Strike", "computer"}
    assert set(billiards_vr.__all__) == names
    assert all(getattr(billiards_vr, name).__doc__ for name in names)


@pytest.mark.parametrize(
    ("code", "loaded"),
    [
        ("import billiards_vr.rules", ""),
        ("import billiards_vr; billiards_vr.simulate_text('')", "pybullet"),
    ],
)
def test_no_engine_is_loaded_that_is_not_needed_and_none_prints(code, loaded):
    report = "import sys; print(*sorted({'pybullet', 'panda3d'} & set(sys.modules)))"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}; {report}"], capture_output=True, text=True
    )
    assert (done.stdout.strip(), done.stderr) == (loaded, "")


def test_the_json_has_the_documented_shape():
    [move] = json.loads(simulate_text(scene(POT)).to_json())["moves"]
    assert [list(event.values())[1:4] for event in move["events"]] == [
        ["ball", "cue", "3"],
        ["pocket", "3", "side-left"],
    ]
    assert list(move["events"][0]) == ["time", "kind", "ball", "other", "at", "speed"]
    assert 0 < move["events"][0]["time"] < move["events"][1]["time"] < move["duration"]
    assert list(move["balls"]) == ["cue", "8", "12"]
    assert move["balls"]["8"] == [0.635, 0.0, 0.028575]
    board = {"solids": 0, "stripes": 1, "result": None, "reason": None, "countdown": None}
    assert (move["scoreboard"], move["verdict"]) == (board, None)


def test_waiting_runs_the_countdown_and_resets():
    won, waited, reset = play("drop = { ball = 8, pocket = 'foot-left' }", "wait = 4", "wait = 6.5")
    assert won.scoreboard.result == "game over"
    assert won.scoreboard.countdown == pytest.approx(10, abs=0.011)
    assert waited.scoreboard.countdown == pytest.approx(won.scoreboard.countdown - 4)
    assert (waited.duration, reset.duration) == (4, 6.5)
    assert (reset.scoreboard.solids, reset.scoreboard.result, len(reset.balls)) == (7, None, 16)
    assert reset.balls["cue"][:2] == (0, 0.25)


def test_a_picked_ball_is_out_of_the_way_and_still_counts():
    picked, shot, back = play("pick = 3", POT, "drop = { ball = 3, at = [0.5, 0.3, 0.1] }")
    assert (picked.held, picked.duration, "3" in picked.balls) == (("3",), 0, False)
    assert [event.ball for event in shot.events] == ["cue"]
    assert shot.scoreboard.solids == 1
    assert (back.held, back.balls["3"]) == ((), (0.5, 0.3, 0.028575))


def test_after_cuts_in_while_balls_roll_or_waits_beyond_their_rest():
    first, second, third = play(POT, "pick = 3\nafter = 0.15", "wait = 0\nafter = 30")
    assert (first.duration, second.duration, third.duration) == (0.15, 30, 0)
    assert 0.45 < first.balls["3"][1] < 0.6
    assert third.scoreboard.solids == 1


def test_a_sunk_cue_ball_waits_for_the_others_to_rest():
    roll = "drop = { ball = 3, at = [-0.5, 0.25, 0.03], velocity = [0.6, 0, 0] }"
    _, sunk = play(roll, "drop = { ball = 'cue', pocket = 'side-left' }\nafter = 0")
    assert [event.kind for event in sunk.events] == ["pocket"]
    assert sunk.balls["cue"][:2] == (0, 0.25)
    assert sunk.balls["3"][0] > 0.1


def test_a_cue_ball_that_is_not_listed_starts_on_the_head_spot():
    [move] = play("wait = 0", balls="[balls]\n1 = [0, 0]\n")
    assert move.balls["cue"][:2] == (-0.635, 0)


def test_placing_moves_the_cue_ball_from_the_cloth_or_the_hand():
    moves = play("place = [-0.8, 0.1]", "pick = 'cue'", "place = [0, 0.26]")
    assert [move.balls.get("cue", ())[:2] for move in moves] == [(-0.8, 0.1), (), (0, 0.26)]


def test_the_seed_chooses_the_rack():
    racks = [play("wait = 0", balls=f"seed = {seed}\n")[0].balls for seed in (1, 1, 2)]
    assert racks[0] == racks[1] != racks[2]


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (["pick = 5"], "move 1: pick: the 5 is sunk"),
        (["pick = 3", "pick = 3"], "move 2: pick: the 3 is in hand"),
        ([POT, "drop = { ball = 3, pocket = 'side-left' }"], "move 2: drop: the 3 is sunk"),
        (["pick = 'cue'", POT], "move 2: launch: the cue ball is in hand"),
        (["place = [0.635, 0.05]"], "move 1: place: the cue ball overlaps the 8 by 7.15 mm"),
        (["place = [2, 0]"], "move 1: place: the cue ball is off the table"),
        (["drop = { ball = 3, at = [0, 0, 9] }"], "move 1: drop: [0.0, 0.0, 9.0] is outside"),
    ],
)
def test_a_move_that_cannot_be_made_is_an_error_with_its_number(moves, message):
    with pytest.raises(SceneError) as error:
        play(*moves)
    assert str(error.value).startswith(f"<text>: {message}")


@pytest.mark.parametrize(
    ("text", "ball", "pieces"),
    [
        ('rules = "14.1"\nballs = { cue = [0, 0.25], 3 = [0, 0.45], 7 = [0.7, 0] }', "7", 2),
        ('rules = "14.1"\nballs = { cue = [0, 0.25], 3 = [0, 0.45], 7 = [0.7, 0] }', "cue", 1),
        ("balls = { cue = [0, 0.25], 8 = [0, 0.45], 1 = [-1, 0], 9 = [1, 0] }", "1", 2),
    ],
    ids=["out of the rack", "left to roll", "a reset"],
)
def test_no_path_joins_a_ball_to_where_it_is_set_down(text, ball, pieces):
    moves = "moves = [{ strike = { aim = 90, speed = 1.5, top = -0.3 } }, { wait = 11 }]"
    paths = BallPaths()
    run_scene(parse_scene(f"{text}\n{moves}", "test"), paths.watch)
    own = [path for path in paths.all if path.ball == ball]
    assert [path.is_in_play for path in own] == [False] * (pieces - 1) + [True]
    assert max(math.dist(*step) for path in paths.all for step in pairwise(path.points)) < 0.05


def test_paths_follow_each_ball_to_where_it_rests_or_falls():
    paths = BallPaths()
    [move] = run_scene(parse_scene(scene(POT), "test"), paths.watch).moves
    cue, three, eight, _ = paths.all
    assert cue.points[0] == (0, 0.25)
    assert cue.points[-1] == pytest.approx(move.balls["cue"][:2], abs=1e-6)
    assert (three.has_fallen, three.points[-1][1] > 0.65) == (True, True)
    assert (eight.is_in_play, len(eight.points)) == (True, 2)

"""`Position`, as its users call it."""

import copy
import math
import pickle
import random
import subprocess
import sys
from dataclasses import FrozenInstanceError, fields
from xml.etree import ElementTree

import numpy as np
import pytest

from billiards_vr import (
    Choose,
    Launch,
    MoveReport,
    Place,
    Position,
    SceneError,
    Strike,
    computer,
    simulate_text,
)
from billiards_vr.model.equipment import TABLES
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.text import toml_text
from tests.determinism.cases import shot as seeded_scene
from tests.library.positions import BALLS, POT, START, random_move
from tests.support.made_up_game import CURVED, POCKETLESS, Touches


def as_a_move(move):
    keys = dict(vars(move))
    call = keys.pop("call", None)
    value = keys if isinstance(move, Strike | Launch) else next(iter(keys.values()))
    call = {"ball": call[0], "pocket": call[1]} if isinstance(call, tuple) else call
    return {type(move).__name__.lower(): value, "call": call}


def simulated(start, moves):
    return simulate_text(start.to_toml() + toml_text({"moves": [*map(as_a_move, moves)]})).moves


def as_a_report(shot):
    return MoveReport(**{field.name: getattr(shot, field.name) for field in fields(MoveReport)})


def test_a_shot_gives_its_events_verdict_and_next_position_and_leaves_the_start_alone():
    before = START.to_toml()
    shot = START.play(POT)
    assert [(e.kind, e.other) for e in shot.events] == [("ball", "3"), ("pocket", "side-left")]
    assert shot.verdict.message == "The 3 went down. Player 1 is on the 8"
    assert (list(shot.balls), shot.after.targets) == (["cue", "8", "12"], ("8",))
    assert (START.targets, START.balls[3], START.to_toml()) == (("3",), (0, 0.45), before)


def test_a_position_is_a_value():
    twin = Position(rules="8-ball", group="solids", balls=dict(reversed(BALLS.items())))
    assert len({START, twin, pickle.loads(pickle.dumps(START)), copy.deepcopy(START)}) == 1
    assert Position(rules="eight-ball", group="stripes", balls=BALLS) != START
    with pytest.raises(FrozenInstanceError):
        START.balls = {}
    with pytest.raises(TypeError):
        START.balls["cue"] = (0, 0)
    assert pickle.loads(pickle.dumps(START.balls))[3] == (0, 0.45)
    assert pickle.loads(pickle.dumps(shot := START.play(POT))) == shot


def test_a_reports_places_and_numpys_numbers_make_a_position():
    [move] = simulated(START, [POT])
    resumed = Position(rules="eight-ball", group="solids", balls=move.balls)
    assert resumed.balls["cue"] == move.balls["cue"][:2]
    balls = {name: np.array(at) for name, at in BALLS.items()}
    assert Position(rules="eight-ball", group="solids", balls=balls, seed=np.int64(0)) == START
    assert START.play(Strike(np.float32(90), np.float64(1.5), top=-0.4)) == START.play(POT)


def test_a_scene_with_moves_is_loaded_as_they_leave_it(tmp_path):
    (path := tmp_path / "pot.toml").write_text(
        START.to_toml() + toml_text({"moves": [as_a_move(POT)]})
    )
    assert Position.load(path) == START.play(POT, exact=True).after


@pytest.mark.parametrize(
    ("rules", "table", "seed"),
    [
        ("eight-ball", "9ft", 1),
        ("nine-ball", "7ft", 2),
        ("ten-ball", "8ft", 3),
        ("house", "9ft", 4),
    ],
)
def test_a_rack_stepped_exactly_goes_as_simulate_has_it_and_every_position_can_be_saved(
    rules, table, seed
):
    position = start = Position(rules=rules, table=table, seed=seed, race=2)
    player, moves, shots = computer("casual", seed), [], []
    while not (shots and shots[-1].scoreboard.result):
        moves.append(player(position))
        shots.append(position.play(moves[-1], exact=True))
        position = shots[-1].after
        saved = Position.from_toml(position.to_toml())
        assert (saved, hash(saved), saved.verdict) == (position, hash(position), position.verdict)
    assert len(shots) > 3
    assert tuple(map(as_a_report, shots)) == simulated(start, moves)


def is_alike(a, b):
    same_balls = a.balls.keys() == b.balls.keys()
    return same_balls and all(math.dist(at, b.balls[name]) < 0.003 for name, at in a.balls.items())


def test_a_prediction_is_within_3_mm_of_exact_with_the_same_verdict_unless_the_shot_is_chaotic():
    chaotic = 0
    for seed in range(150):
        rng = random.Random(seed)
        start = Position.from_toml(seeded_scene(seed).partition("[[moves]]")[0])
        move = random_move(rng, start)
        quick, exact = start.play(move), start.play(move, exact=True)
        if is_alike(quick, exact):
            assert (quick.verdict, quick.scoreboard.result) == (
                exact.verdict,
                exact.scoreboard.result,
            )
            assert quick.duration == pytest.approx(exact.duration, abs=0.5), seed
        else:
            nudged = start.play(Strike(move.aim + 1e-6, move.speed, top=move.top), exact=True)
            assert not is_alike(nudged, exact), seed
            chaotic += 1
    assert chaotic < 5


def test_a_prediction_takes_the_first_choice_and_racks_again_as_exact_play_does():
    weak = Position(rules="eight-ball", seed=3).play(Strike(0, 0.8), exact=True).after
    idle = Position(rules="eight-ball", balls=BALLS, state={"idle_turns": 11})
    assert weak.verdict.choices
    for start, said in ((weak, "Foul"), (idle, "A stalemate")):
        quick, exact = (start.play(Strike(180, 0.1), exact) for exact in (False, True))
        assert quick.verdict == exact.verdict
        assert quick.verdict.message.startswith(said)
        assert is_alike(quick, exact)


@pytest.mark.parametrize("table", [CURVED, POCKETLESS], ids=lambda table: table.name)
def test_a_game_and_a_table_that_are_added_later_work_too(table, monkeypatch):
    monkeypatch.setitem(GAMES, "touches", Touches())
    monkeypatch.setitem(TABLES, table.name, table)
    balls = {"white": (0, 0), "yellow": (-1, 0.4), "red-1": (0.4, 0.02)}
    start = Position(rules="touches", table=table.name, balls=balls)
    quick, exact = (start.play(Strike(0, 1), exact) for exact in (False, True))
    assert (quick.verdict.points, quick.verdict.next, is_alike(quick, exact)) == ((1, 0), 2, True)
    assert quick.after.play(Launch((0.1, 0, 0))).balls["yellow"] != quick.balls["yellow"]
    assert Position.from_toml(quick.after.to_toml()) == quick.after
    assert quick.trajectory()["white"].position[0, 2] == 0.024


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"rules": "eight-bal"}, "rules: unknown rule set 'eight-bal'; did you mean 'eight-ball'"),
        ({"rulez": "house"}, "unknown key 'rulez'; did you mean 'rules'"),
        ({"rules_": "house"}, "unknown key 'rules_'; did you mean 'rules'"),
        ({"balls": {"cue": (9, 0)}}, "balls: the cue ball is off the table"),
        ({"balls": {"cue": (0, 0, 0.5)}}, "balls.cue: a ball on the cloth has z = 0.028575"),
        ({"balls": {3: (0, 0), "3": (1, 0)}}, "the 3 is given twice"),
        ({"balls": {3: (0, math.nan)}}, "balls.3: must be a finite number"),
        ({"balls": [(0, 0)]}, "balls: must be a table"),
        ({"seed": "one"}, "seed: must be a whole number"),
        ({"rules": "nine-ball", "break_": 3}, "break: must be true or false"),
        ({"table": object()}, "table: unknown table"),
    ],
)
def test_a_bad_key_is_named_with_its_cause(keys, words):
    with pytest.raises(SceneError, match=f"^Position: .*{words}"):
        Position(**keys)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: START.play_many(Strike(0, 1)), "moves: must be a list of moves, not Strike"),
        (lambda: START.play_many([Strike(0, 1)], 4), "must be an Executor or None, not int"),
        (lambda: Position.from_toml(b"seed = 1"), "must be a string of TOML, not bytes"),
        (lambda: simulate_text(None), "must be a string of TOML, not NoneType"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(call, words):
    with pytest.raises(SceneError, match=words):
        call()


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("move", "words"),
    [
        (Strike(0, -1), "strike.speed: must be more than 0"),
        (Strike(math.inf, 1), "strike.aim: must be a finite number"),
        (Strike("90", 1), "strike.aim: must be a number"),
        (Strike(0, 1, side=0.8, top=0.8), "off the ball"),
        (Strike(0, 1, call=(3, "middle")), "call.pocket: unknown pocket 'middle'"),
        (Strike(0, 1, call=(5, "side-left")), "the 5 is called, and is not on the table"),
        (Strike(0, 1, call="push-out"), "a push out is only for"),
        (Launch((30, 0, 0)), "launch.velocity: 30 m/s is over the limit"),
        (Launch((1, 0)), r"launch.velocity: must be \[x, y, z\]"),
        (Place((0, 0)), "only with ball in hand"),
        (Choose("pass"), "pass is not on offer"),
        ((90, 2), "a move is a Strike, Launch, Place or Choose"),
        (Place(None), "a move is a"),
    ],
)
def test_a_bad_or_forbidden_move_is_named_with_its_cause(move, words, exact):
    with pytest.raises(SceneError, match=f"^play: .*{words}"):
        START.play(move, exact)


def test_a_won_rack_takes_no_more_shots():
    won = Position(rules="nine-ball", balls={"cue": (0, 0.25), 9: (0, 0.45)}).play(POT).after
    assert (won.verdict.winner, won.targets) == (1, ())
    for attempt in (lambda: won.play(POT), lambda: computer("casual")(won)):
        with pytest.raises(SceneError, match="the rack is over"):
            attempt()


def test_a_position_and_a_shot_show_as_pictures_in_which_a_name_stays_text():
    start = Position(rules="eight-ball", group="solids", balls=BALLS, players=["<b>&Ann", "Bob"])
    for thing, numbers, paths in ((start, ["3", "8", "12"], 0), (start.play(POT), ["8", "12"], 4)):
        picture = ElementTree.fromstring(thing._repr_svg_())
        *drawn, caption = (text.text for text in picture.findall("{*}text"))
        assert (drawn, len(picture.findall("{*}polyline"))) == (numbers, paths)
        assert "<b>&Ann is on" in caption


def test_using_the_library_loads_no_panda3d():
    program = (
        "import sys; from billiards_vr import *;"
        "shot = Position().play(computer('beginner')(Position())); shot.trajectory();"
        "print([name for name in sys.modules if name.startswith(('panda3d', 'direct', 'xr'))])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("[]", "")


def test_a_scene_gives_the_same_report_whatever_was_simulated_before():
    scenes = [seeded_scene(seed) for seed in range(20)]
    forward = [simulate_text(scene) for scene in scenes]
    with pytest.raises(SceneError):
        simulate_text(
            "[[moves]]\nlaunch = { velocity = [5, 0, 0] }\n[[moves]]\nafter = 0.1\nchoose = 'pass'"
        )
    assert [simulate_text(scene) for scene in reversed(scenes)] == forward[::-1]

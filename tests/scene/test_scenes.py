import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from billiards_vr import SceneError
from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.moves import DropMove, LaunchMove, PickMove, PlaceMove, WaitMove
from billiards_vr.model.pockets import Pocket
from billiards_vr.resources import resource
from billiards_vr.storage.scenes.reading import load_scene, parse_scene
from billiards_vr.storage.scenes.scene import TimedMove
from tests.support.nine_foot import CUE, HOLES

CLEAN = """\
# Caf\u00e9 table
format = 1
rules = "practice"
seed = 7

[balls]
cue = [0.0, 0.25]
3 = [-1.0, 0.45]

[physics]
rolling_friction = 0.02

[[moves]]
launch = { velocity = [1.5, 0.0, 0.0], spin = [0.0, 52.5, 0.0] }
[[moves]]
pick = 3
after = 0.5
[[moves]]
drop = { ball = 3, pocket = "foot-left" }
[[moves]]
drop = { ball = "cue", at = [0.0, 0.0, 0.2], velocity = [1.0, 0.0, 0.0] }
[[moves]]
place = [-0.8, 0.1]
[[moves]]
wait = 10.5
"""


def test_every_key_is_read():
    scene = parse_scene(CLEAN, "a.toml")
    assert (scene.rules.name, scene.seed) == ("practice", 7)
    assert scene.parameters.rolling_friction == 0.02
    assert scene.balls == {"cue": (0.0, 0.25), "3": (-1.0, 0.45)}
    assert scene.moves == (
        TimedMove(LaunchMove((1.5, 0, 0), (0, 52.5, 0))),
        TimedMove(PickMove(Ball(3)), after=0.5),
        TimedMove(DropMove(Ball(3), (*HOLES[Pocket.FOOT_LEFT], NINE_FOOT.carry_height))),
        TimedMove(DropMove(CUE, (0, 0, 0.2), (1, 0, 0))),
        TimedMove(PlaceMove((-0.8, 0.1))),
        TimedMove(WaitMove(10.5)),
    )


SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows line ends": CLEAN.replace("\n", "\r\n").encode(),
    "old Mac line ends": CLEAN.replace("\n", "\r").encode(),
    "UTF-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "upper case": CLEAN.upper().encode(),
    "title case": CLEAN.title().encode(),
    "whole numbers": CLEAN.replace(".0,", ",").replace(".0]", "]").encode(),
    "whole floats": CLEAN.replace("= 7", "= 7.0").replace("pick = 3", "pick = 3.0").encode(),
    "quoted balls": CLEAN.replace("= 3", '= "3"').replace("\n3 =", '\n"03" =').encode(),
    "other separators": CLEAN.replace("g_f", "g-f").replace("foot-left", "foot left").encode(),
    "word processor": CLEAN.replace('"cue"', "\u201ccue\u201d")
    .replace("-1.0", "\u22121.0")
    .replace(" = ", "\u00a0= ")
    .encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_and_type_it_reads_like_a_clean_one(form, tmp_path):
    path = tmp_path / "a scène.toml"
    path.write_bytes(SAVED[form])
    assert load_scene(path) == parse_scene(CLEAN, str(path))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rule = 'house'", "unknown key 'rule'; did you mean 'rules'?"),
        ("rules = 'hosue'", "rules: unknown rule set 'hosue'; did you mean 'house'?"),
        ("format = 2", "format: this version of billiards-vr reads format 1, not 2"),
        ("seed = 1.5", "seed: must be a whole number, not 1.5"),
        ("seed = 1\nSEED = 2", "'seed' is given twice"),
        ("seed = ", "is not valid TOML: Invalid value (at end of document): 'seed ='"),
        ("[physics]\nsliding_fricton = 1", "physics: unknown key 'sliding_fricton'; did you mean"),
        ("[physics]\nrolling_friction = 0", "physics.rolling_friction: must be at least 0.001"),
        ("[physics]\nball_restitution = 1.1", "physics.ball_restitution: must be at most 1"),
        ("[balls]\n16 = [0, 0]", "balls: unknown ball '16'"),
        ("[balls]\n3 = [0]", "balls.3: must be [x, y], not [0]"),
        ("[balls]\n3 = [0,5, 0,2]", "balls.3: must be [x, y], not [0, 5, 0, 2]"),
        ("[balls]\n3 = [0, nan]", "balls.3: must be a finite number, not nan"),
        ("[balls]\n3 = [0, true]", "balls.3: must be a number, not true"),
        ("[balls]\ncue = [0, 0]\nCue = [1, 0]", "balls: the cue ball is given twice"),
        ("[balls]\n3 = [0, 0]\n9 = [0.057, 0]", "balls: the 9 overlaps the 3 by 0.15 mm"),
        ("[balls]\n3 = [0.5, 0.61]", "balls: the 3 overlaps the left-foot cushion by 2.51 mm"),
        ("[balls]\n3 = [0, 0.7]", "balls: the 3 is in the side-left pocket"),
        ("[balls]\n3 = [63.5, 0]", "balls: the 3 is off the table"),
        ("[moves]\nwait = 1", "moves: must be a list; head each entry with [[moves]]"),
        (
            "[[moves]]\nafter = 1",
            "move 1: needs one of strike, launch, drop, pick, place, choose, wait",
        ),
        ("[[moves]]\nwait = 1\npick = 3", "move 1: holds pick and wait; give each its own"),
        ("[[moves]]\nwait = 1\n[[moves]]\nwiat = 1", "move 2: unknown key 'wiat'; did you mean"),
        ("[[moves]]\nwait = 3601", "move 1: wait: must be at most 3600, not 3601"),
        ("[[moves]]\nwait = -1", "move 1: wait: must be at least 0"),
        ("[[moves]]\nwait = 1\nafter = inf", "move 1: after: must be a finite number"),
        (f"[[moves]]\nwait = {10**400}", "move 1: wait: must be a"),
        ("[[moves]]\npick = 0", "move 1: pick: unknown ball 0"),
        ("[[moves]]\npick = true", "move 1: pick: unknown ball true"),
        ("[[moves]]\ndrop = 3", "move 1: drop: must be a table of keys and values, not 3"),
        ("[[moves]]\ndrop = { ball = 3 }", "move 1: drop: needs either 'pocket' or 'at'"),
        ("[[moves]]\ndrop.pocket = 'side-left'", "move 1: drop.ball: is missing"),
        ("[[moves]]\ndrop = { ball = 3, pocket = 'foot-lft' }", "move 1: drop.pocket: unknown"),
        ("[[moves]]\nlaunch.velocity = [15, 15, 0]", "move 1: launch.velocity: 21.2132034 m/s is"),
        (
            "[[moves]]\nlaunch = { velocity = [1, 0, 0], spin = [0, 2001, 0] }",
            "move 1: launch.spin: 2001 rad/s is over the limit of 2000 rad/s",
        ),
        ("[[moves]]\nwait = 0\n" * 10_001, "moves: 10,001 moves are over the limit of 10,000"),
        ("#" * 1_000_001, "is larger than the limit of 1 MB"),
        ("seed = " + "[" * 5000, "holds a value that is too long or too deeply nested"),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_the_file_the_key_and_the_cause(text, message):
    with pytest.raises(SceneError) as error:
        parse_scene(text, "a.toml")
    assert str(error.value).startswith(f"a.toml: {message}")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[balls]\n1 = [0, 0]\n2 = [0.05705, 0]",
        "[balls]\n1 = [0.5, 0.606425]\n2 = [1.2425, 0]",
        "[[moves]]\nwait = 3600",
        "[[moves]]\nlaunch = { velocity = [12, 16, 0], spin = [0, 0, 2000] }",
        "[[moves]]\nwait = 0\n" * 10_000,
    ],
    ids=lambda text: text[:30],
)
def test_what_lies_exactly_on_a_limit_is_allowed(text):
    assert len(parse_scene(text, "a.toml").moves) == text.count("[[moves]]")


def test_a_file_that_is_no_scene_says_what_it_is(tmp_path):
    (tmp_path / "big").write_bytes(b"#" * 1_000_001)
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    for path, cause in (
        (tmp_path / "missing", "cannot be read"),
        (tmp_path, "cannot be read"),
        (tmp_path / "big", "1 MB"),
        (tmp_path / "picture", "not a text file"),
        (resource("scenes/bar.toml"), "the bar's layout"),
    ):
        with pytest.raises(SceneError, match=cause):
            load_scene(path)


VALUES = [
    "1",
    "-1e400",
    "nan",
    "true",
    "'x'",
    "[]",
    "[[1]]",
    "{}",
    "{a=1}",
    "1979-05-27",
    "[1,'a']",
]


@settings(max_examples=400)
@given(
    st.integers(0, len(CLEAN)), st.integers(0, 25), st.text(max_size=4) | st.sampled_from(VALUES)
)
def test_a_damaged_file_is_read_or_refused_in_one_line(start, length, patch):
    try:
        lines = [parse_scene(CLEAN[:start] + patch + CLEAN[start + length :], "a.toml").name]
    except SceneError as error:
        lines = str(error).splitlines()
    assert [line[:6] for line in lines] == ["a.toml"]


@pytest.mark.parametrize("line", [line for line in CLEAN.splitlines() if " = " in line])
def test_a_value_of_the_wrong_kind_is_refused_in_plain_words(line):
    key = line.split(" = ")[0]
    for value in VALUES[1:]:
        with pytest.raises(SceneError) as error:
            parse_scene(CLEAN.replace(line, f"{key} = {value}"), "a.toml")
        assert key in str(error.value)
        assert "Input should" not in str(error.value)


@pytest.mark.parametrize(
    ("players", "names"),
    [
        (["Sam", "Ann", "sam"], ("Sam 1", "Ann", "sam 3")),
        (["Sam 2", "Sam", "Sam"], ("Sam 2 1", "Sam 2", "Sam 3")),
    ],
)
def test_no_two_players_are_shown_under_one_name(players, names):
    assert parse_scene(f'rules = "cutthroat"\nplayers = {players}', "test").names == names

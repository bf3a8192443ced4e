"""A scene's moves may say what they expect."""

import json

import pytest

from billiards_vr import SceneError, simulate, simulate_text
from billiards_vr.resources import resource
from billiards_vr.storage.scenes.reading import parse_scene
from tests.support.commands import run

BALLS = "[balls]\ncue = [0, 0.25]\n3 = [0, 0.45]\n8 = [0.6, 0]\n12 = [-0.6, -0.4]\n"
CHECKS = 'sunk = { 3 = "side-left" }, first = 3, kick = false'
POT, SCRATCH = "aim = 90, speed = 1.5, top = -0.4", "aim = 90, speed = 1.5, top = 0.45"


def scene(expect, stroke=POT, rules="eight-ball"):
    return (
        f'rules = "{rules}"\n{BALLS}[[moves]]\nstrike = {{ {stroke} }}\nexpect = {{ {expect} }}\n'
    )


def unmet(*parts, **more):
    return simulate_text(scene(*parts, **more)).moves[0].unmet


@pytest.mark.parametrize("rules", ["eight-ball", "practice"])
def test_a_shot_that_goes_as_expected_has_nothing_unmet(rules):
    x, y, _ = simulate_text(scene("")).moves[0].balls["cue"]
    everything = f'{CHECKS}, foul = "none", near = {{ cue = [{x}, {y + 0.009}] }}'
    assert unmet(everything, rules=rules) == ()
    assert unmet('sunk = { 3 = "side-left" }, foul = "scratch"', SCRATCH, rules=rules) == ()


def test_only_a_cushion_makes_a_kick():
    straight_into_a_pocket = "aim = -90, speed = 1.5"
    assert unmet('kick = false, foul = "scratch"', straight_into_a_pocket) == ()
    assert len(unmet("kick = true", straight_into_a_pocket)) == 1


@pytest.mark.parametrize(
    ("expect", "stroke", "words"),
    [
        (
            'sunk = { 3 = "foot-left" }',
            POT,
            "expected the 3 in foot-left, but it dropped in side-left",
        ),
        (
            'sunk = { 3 = "side-left", 8 = "foot-left" }',
            POT,
            "the 8 in foot-left, but it did not drop",
        ),
        ("sunk = {}", POT, "sunk: expected the 3 to stay up, but it dropped in side-left"),
        ("first = 8", POT, "first: expected the 8, but the 3 was hit first"),
        ("first = 3", "aim = 0, speed = 0.1", "but no ball was hit"),
        ("kick = true", POT, "kick: expected a cushion before the first ball"),
        ('foul = "none"', SCRATCH, "foul: expected none, but got scratch"),
        ('foul = "no-rail"', POT, "foul: expected no-rail, but got none"),
        ("near = { 8 = [0.6, 0.02] }", POT, "but it stopped at [0.6, 0.0], 0.02 m away"),
        ("near = { 3 = [0, 0] }, within = 5", POT, "but it is not on the table"),
    ],
)
def test_what_is_unmet_is_named_with_what_happened_instead(expect, stroke, words):
    [sentence] = unmet(expect, stroke)
    assert words in sentence


@pytest.mark.parametrize(
    ("expect", "words"),
    [
        ("sank = {}", "move 1: expect: unknown key 'sank'; did you mean 'sunk'"),
        ('foul = "scrach"', "did you mean 'scratch'"),
        ("within = 0.1", "'within' goes with 'near'"),
        ("near = { 16 = [0, 0] }", "unknown ball"),
        ('foul = "no-rail"', '"practice" has no referee to call that'),
    ],
)
def test_an_expectation_that_could_check_nothing_is_refused(expect, words):
    with pytest.raises(SceneError, match=words):
        unmet(expect, rules="practice")


def test_the_command_plays_every_file_names_each_failure_and_exits_1(tmp_path):
    (tmp_path / "bad.toml").write_text(scene('first = 8, foul = "scratch"'))
    (tmp_path / "good.toml").write_text(scene("first = 3"))
    assert run("simulate", "good.toml", cwd=tmp_path).returncode == 0
    done = run("simulate", "--json", "bad.toml", "good.toml", cwd=tmp_path)
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [len(r["moves"][0]["unmet"]) for r in reports]) == (1, [2, 0])
    assert "bad.toml: move 1: expect.first: expected the 8" in done.stderr.splitlines()[1]


def test_a_drill_in_the_first_releases_form_has_the_same_checks():
    head = 'rules = "practice"\n[drill]\ntitle = "A"\ngoal = "B"\n'
    move = f"{BALLS}[[moves]]\nstrike = {{ {POT} }}\n"
    old = head + 'sink = { 3 = "side-left" }\nfirst = 3\ncue_ends = [0, 0]\n' + move
    new = head + move + "expect = { " + CHECKS + ", near = { cue = [0, 0] }, within = 0.1 }"
    assert parse_scene(old, "old").drill == parse_scene(new, "new").drill
    with pytest.raises(SceneError, match="drill: needs an `expect`"):
        parse_scene(head + move, "neither")


@pytest.mark.parametrize(
    "path", sorted(resource("scenes/examples").glob("*.toml")), ids=lambda p: p.stem
)
def test_every_example_goes_as_it_expects(path):
    assert [unmet for move in simulate(path).moves for unmet in move.unmet] == []

"""A program that was written against any release still works.

Everything in `first-release` was written by that release, or is its own, and is never edited.
"""

import json
import pydoc
import re
from importlib import import_module
from pathlib import Path

import pytest

from tests.promises.surface import PACKAGES, environments, promised, surface
from tests.support.commands import run

FIRST = Path(__file__).with_name("first-release")
EXAMPLES = re.findall("```python\n(.*?)```", (FIRST / "examples.md").read_text("utf-8"), re.DOTALL)


def test_every_name_argument_default_and_flag_is_still_there():
    assert set((FIRST / "surface.txt").read_text("utf-8").splitlines()) - set(surface()) == set()


@pytest.mark.linux  # the Windows download, whose tests these are too, has no Gymnasium
def test_what_is_offered_is_exactly_what_the_releases_have_promised():
    """A new public name is kept for ever, so it is added to a `surface.txt` on purpose."""
    assert {*surface(), *environments()} == promised()


@pytest.mark.parametrize("name", PACKAGES)
def test_completion_and_help_find_every_public_name(name):
    package = import_module(name)
    page = pydoc.plain(pydoc.render_doc(package))
    assert set(package.__all__) <= set(dir(package))
    assert [each for each in package.__all__ if not re.search(rf"\b{each}\(", page)] == []


@pytest.mark.parametrize("code", EXAMPLES, ids=range(len(EXAMPLES)))
def test_an_example_of_its_manual_holds(code, monkeypatch):
    monkeypatch.chdir(FIRST)
    exec(code, names := {})
    for name, value in names.items():
        if name.startswith("test_"):
            value()
    assert "assert " in code


def assert_holds(old, new, key=""):
    """A report may gain keys, and its messages may be reworded."""
    if isinstance(old, dict):
        for name, value in old.items():
            assert_holds(value, new[name], name)
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_holds(*pair, key)
    elif key == "message":
        assert isinstance(new, str)
    else:
        assert new == (pytest.approx(old, abs=0.005) if isinstance(old, float) else old), key


def test_simulate_reports_all_that_it_did():
    old = [json.loads(line) for line in (FIRST / "simulate.jsonl").read_bytes().splitlines()]
    done = run("simulate", "--json", *(report["scene"] for report in old), cwd=FIRST)
    assert done.returncode == 0, done.stderr
    assert_holds(old, [json.loads(line) for line in done.stdout.splitlines()])


def test_match_takes_the_same_flags_and_prints_the_same_keys(tmp_path):
    flags = "--rules NINE-BALL --racks 1 --seed 7 --json --scenes racks"
    done = run("match", "casual", "casual", *flags.split(), cwd=tmp_path)
    rack, totals = map(json.loads, done.stdout.splitlines())
    assert rack.keys() >= {"rack", "seed", "winner", "shots", "pots", "fouls"}
    assert totals.keys() >= {"racks", "wins", "shots", "pots", "fouls"}
    assert len(list((tmp_path / "racks").iterdir())) == 1


def test_examples_writes_every_scene_that_it_did(tmp_path):
    assert run("examples", tmp_path).returncode == 0
    for scene in (FIRST / "scenes").rglob("*.toml"):
        assert (tmp_path / scene.relative_to(FIRST / "scenes")).exists()

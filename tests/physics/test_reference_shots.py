"""Agreement with pooltool 0.6.0, whose output reference-shots.json holds."""

import json
import math
import statistics
from pathlib import Path

import pytest

from billiards_vr import simulate_text

REFERENCE = json.loads(Path(__file__).with_name("reference-shots.json").read_text("utf-8"))
SHOTS = {shot["name"]: shot for shot in REFERENCE["shots"]}


def as_scene(shot):
    lines = ["[physics]", *(f"{key} = {value}" for key, value in REFERENCE["physics"].items())]
    lines += ["[balls]", *(f"{ball} = {place}" for ball, place in shot["balls"].items())]
    lines += ["[[moves]]", f"launch = {{ velocity = {shot['velocity']}, spin = {shot['spin']} }}"]
    return "\n".join(lines)


@pytest.fixture(scope="module")
def outcomes():
    return {name: simulate_text(as_scene(shot)).moves[0] for name, shot in SHOTS.items()}


def error(shot, outcome):
    return max(math.dist(at, outcome.balls[ball][:2]) for ball, at in shot["final"].items())


def test_the_median_shot_ends_within_3_mm(outcomes):
    errors = [error(shot, outcomes[name]) for name, shot in SHOTS.items()]
    median, worst = statistics.median(errors), max(errors)
    print(f"{len(errors)} shots: median {median * 1e3:.2f} mm, worst {worst * 1e3:.2f} mm")
    assert len(errors) == 39
    assert median <= 0.003


@pytest.mark.parametrize("name", SHOTS)
def test_every_shot_ends_within_25_mm_by_the_same_cushions_in_the_same_time(outcomes, name):
    shot, outcome = SHOTS[name], outcomes[name]
    assert error(shot, outcome) <= 0.025
    assert sum(event.kind == "cushion" for event in outcome.events) == shot["cushions"]
    assert outcome.duration == pytest.approx(shot["duration"], abs=0.1)

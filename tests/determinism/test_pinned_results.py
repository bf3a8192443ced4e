"""Results stay as they were pinned: to the last digit, on a machine that rounds as that one did."""

import json
import math

import pytest

from tests.determinism import cases, other_tables

PINNED = json.loads(cases.PINNED.read_text())
ROUNDS_ALIKE = cases.rounding() == PINNED["rounding"]
NEAR = 0.001  # m
CHAOTIC_SHARE = 0.05  # a jump or a rattle in the jaws can magnify the last bit


def is_near(found, pinned):
    return (
        found.get("says") == pinned.get("says")
        and found["balls"].keys() == pinned["balls"].keys()
        and all(math.dist(at, pinned["balls"][ball]) < NEAR for ball, at in found["balls"].items())
    )


def test_shots_end_as_they_were_pinned():
    pairs = list(enumerate(zip(cases.shots(), PINNED["shots"], strict=True)))
    far = [seed for seed, pair in pairs if not is_near(*pair)]
    assert len(far) <= CHAOTIC_SHARE * cases.SHOTS, cases.shot(far[0])
    if ROUNDS_ALIKE:
        assert [seed for seed, (found, pinned) in pairs if found != pinned] == []


def test_shots_on_the_other_tables_end_as_they_were_pinned():
    pinned, found = json.loads(other_tables.PINNED.read_text()), other_tables.shots()
    far = [pair for pair in zip(found, pinned["shots"], strict=True) if not is_near(*pair)]
    assert len(far) <= len(other_tables.GAMES) + CHAOTIC_SHARE * len(found)  # and each break
    if cases.rounding() == pinned["rounding"]:
        assert found == pinned["shots"]


def test_breaks_end_as_they_were_pinned_or_else_as_they_did_just_now():
    assert cases.breaks() == (PINNED["breaks"] if ROUNDS_ALIKE else cases.breaks())


@pytest.mark.parametrize("arguments", cases.MATCHES)
def test_the_computers_racks_go_as_they_were_pinned_or_else_as_they_did_just_now(arguments):
    expected = PINNED["racks"][arguments] if ROUNDS_ALIKE else cases.racks(arguments)
    assert cases.racks(arguments) == expected

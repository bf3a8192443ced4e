"""What is said in the bar reads as a person would say it."""

import math
import random
import re
from dataclasses import replace

import pytest

from billiards_vr.bar.messages import ComputerDecided, Ruled
from billiards_vr.match.state import MatchState
from billiards_vr.model.balls import Ball, Group
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.moves import Choice
from billiards_vr.model.placing import Obstruction
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.model.rulings import Finding, Foul, Offence, Reason, Ruling
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.model.viewpoint import Viewpoint
from billiards_vr.player.cue.camera import overhead
from billiards_vr.player.messages import Called
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.ui.commentary import commentary
from billiards_vr.ui.headlines import Tone
from billiards_vr.ui.messages import MessageLine
from billiards_vr.ui.pocket_names import Vantage, pocket_in_words, vantage
from billiards_vr.ui.rulings import verdict_in_words

SCENE = parse_scene(
    'rules = "eight-ball"\nplayers = ["Ann", "Bob"]\n[balls]\ncue = [0, 0]\n'
    "1 = [0.2, 0]\n2 = [0.3, 0]\n8 = [0.4, 0]\n9 = [0.5, 0]\n10 = [0.6, 0]",
    "test",
)
ANN, BOB = Turn(group=Group.SOLIDS), Turn(player=2, group=Group.SOLIDS)
THREE, BOTH = Finding(Reason.SUNK, (Ball(3),)), Finding(Reason.SUNK, (Ball(3), Ball(5)))
TAKES = Finding(Reason.TAKES_A_GROUP, side=1, group=Group.SOLIDS)


def ruled(turn, *findings, offence=None):
    scene = replace(SCENE, cue_spawn=(0, 0))
    return MatchState.of_a_snapshot(scene, Ruling(turn, findings, offence))


def called(ball):
    return Finding(Reason.NOT_AS_CALLED, (Ball(ball),), pocket=Pocket.FOOT_RIGHT)


@pytest.mark.parametrize(
    ("match", "words", "tone"),
    [
        (ruled(ANN, THREE, TAKES), "The 3 went down. Ann takes solids.", Tone.POT),
        (ruled(ANN, BOTH), "The 3 and 5 went down. Ann is on solids.", Tone.POT),
        (
            ruled(BOB, THREE, called(3)),
            "The 3 went down, but not where it was called. Bob is on stripes.",
            Tone.PLAIN,
        ),
        (
            ruled(BOB, THREE, called(1)),
            "The 3 went down, but the call was the 1. Bob is on stripes.",
            Tone.PLAIN,
        ),
        (
            ruled(ANN, THREE, Finding(Reason.SPOTTED, (Ball(3),))),
            "The 3 went down. It goes back on the spot. Ann is on solids.",
            Tone.POT,
        ),
        (
            ruled(
                replace(BOB, ball_in_hand=InHand.KITCHEN),
                Finding(Reason.FOUL),
                Finding(Reason.BALL_IN_THE_KITCHEN),
                offence=Offence(Foul.SCRATCH),
            ),
            "Foul: the cue ball was sunk. Bob has ball in hand in the kitchen.",
            Tone.FOUL,
        ),
    ],
)
def test_a_ruling_says_each_thing_once_and_looks_like_what_it_is(match, words, tone):
    assert (commentary(match).text, commentary(match).tone) == (words, tone)


def test_a_report_keeps_its_released_words():
    said = verdict_in_words(ruled(ANN, THREE, TAKES))
    assert said == "The 3 went down. Ann takes solids. Ann is on solids"


def test_no_ruling_is_said_with_a_files_name_for_a_pocket():
    for reason in Reason:
        finding = Finding(reason, (Ball(3),), 2, Group.SOLIDS, Pocket.FOOT_RIGHT)
        text = commentary(ruled(ANN, THREE, finding, offence=Offence(Foul.PUSH, Ball(5)))).text
        assert re.fullmatch(r"[A-Z][^{}-]+[^.]\.", text), text


def test_every_choice_of_the_computer_is_a_sentence():
    for choice in Choice:
        line = MessageLine()
        line.tell(ComputerDecided("Bob", choice))
        assert re.fullmatch(r"Bob \w+s [^:]+\.", line.text)


@pytest.mark.parametrize(
    ("found", "words"),
    [
        (Obstruction(ball=Ball(4), overlap=0.02699), "The 4 is in the way."),
        (Obstruction(cushion="left-foot", overlap=0.01), "The cushion is in the way."),
        (Obstruction(pocket=Pocket.FOOT_RIGHT), "The cue ball would fall in the pocket."),
        (Obstruction(), "The cue ball would be off the table."),
    ],
)
def test_a_place_is_refused_with_no_measurement(found, words):
    line = MessageLine()
    line.tell(Refusal(Cause.OBSTRUCTED, Ball("cue"), obstruction=found))
    assert line.text == words


def test_a_pocket_is_named_by_where_the_camera_sees_it():
    rng = random.Random(1)
    views = [overhead(NINE_FOOT)] + [
        Viewpoint(Pose(Vec3(0, 0, 1), Rotation.facing(rng.uniform(0, math.tau), -0.4)))
        for _ in range(50)
    ]
    for view in views:
        seen_from = vantage(NINE_FOOT, view, (0, 0))
        seen = {
            pocket_in_words(pocket, seen_from): view.eye.inverse.place(Pose(Vec3(*hole))).position
            for pocket, hole in NINE_FOOT.holes.items()
        }
        assert len(seen) == 6
        for name, place in seen.items():
            for word, opposite, axis in (
                ("left", "right", 1),
                ("far", "near", 0),
                ("top", "bottom", 2),
            ):
                assert word not in name or place[axis] > seen[name.replace(word, opposite)][axis]


@pytest.mark.parametrize(
    ("stands", "name"),
    [
        ((-2.0, 0.3), "the far right corner"),
        ((2.0, 0.3), "the near left corner"),
        ((1.0, 1.2), "the far left corner"),
        ((-1.0, -1.2), "the near right corner"),
    ],
)
def test_on_foot_a_pocket_is_named_from_the_rail_that_one_stands_at(stands, name):
    assert pocket_in_words(Pocket.FOOT_RIGHT, vantage(NINE_FOOT, None, stands)) == name


def test_a_message_renames_its_pocket_as_the_player_goes_round_and_still_fades():
    line = MessageLine()
    line.face(Vantage(1, 0))
    line.tell(Called(Pocket.FOOT_RIGHT))
    assert line.text == "You call the far right corner."
    line.age(3.0)
    line.face(Vantage(-1, 0))
    assert line.text == "You call the near left corner."
    line.age(1.0)
    line.face(Vantage(1, 0))
    assert line.text == ""


def test_a_foul_stays_above_the_computers_answer_to_it_and_no_longer():
    foul = ruled(BOB, Finding(Reason.FOUL), offence=Offence(Foul.NO_CONTACT))
    line, decided = MessageLine(), ComputerDecided("Bob", Choice.PLAY_ON)
    line.tell(Ruled(foul, is_scripted=False))
    line.tell(decided)
    assert line.text == "Foul: no ball was hit. Bob plays from here."
    assert line.headline.tone is Tone.FOUL
    line.tell(decided)
    assert (line.text, line.headline) == ("Bob plays from here.", None)

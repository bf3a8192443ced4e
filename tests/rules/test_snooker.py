"""Snooker's referee, on made-up strokes."""

import math

import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.equipment import SNOOKER
from billiards_vr.model.in_hand import is_within
from billiards_vr.model.moves import Choice, Nomination
from billiards_vr.model.rulings import Reason
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.rules.snooker_balls import needs_snookers, points_remaining
from tests.rules.made_up import Told, places
from tests.rules.shots import pot

SPOTS, BALL = dict(SNOOKER.spots), SNOOKER.balls.diameter
COLOURS = {"cue": (0.3, 0.6), **SPOTS}
OPEN = COLOURS | {"red-1": (1.0, 0.6), "red-2": (1.2, -0.5)}
ONE_RED = COLOURS | {"red-1": (1.0, 0.6)}
BEHIND_THE_BLUE = ONE_RED | {"blue": (0.4, 0.6)}
LAST_BLACK = {"cue": (0.3, 0.6), "black": (1.0, 0.3)}
TOUCHING = (0.3 + BALL, 0.6)
AFTER_A_FOUL = (Choice.PLAY_ON, Choice.PASS)


def frame(balls=OPEN, **turn):
    return Told("snooker", balls, **turn)


def on_a_colour(balls=OPEN, **turn):
    return frame(balls, is_on_a_colour=True, **turn)


def free_ball(balls=BEHIND_THE_BLUE, **turn):
    return frame(balls, has_a_free_shot=True, **turn)


def potting(ball):
    return f"cue {ball}; {ball} sunk"


@pytest.mark.parametrize(("game", "reds", "most"), [("snooker", 15, 147), ("six-red", 6, 75)])
def test_a_maximum_break_clears_the_table(game, reds, most):
    told = Told(game)
    assert (told.turn.ball_in_hand, points_remaining(told.turn, told.balls)) == (InHand.D, most)
    for number in range(1, reds + 1):
        told.shoot(potting(f"red-{number}")).shoot(potting("black"))
        assert told.turn.run + points_remaining(told.turn, told.balls) == most
    for colour in SPOTS:
        assert told.position.targets == [colour]
        told.shoot(potting(colour))
    assert (told.turn.is_won, told.turn.points, told.turn.best_runs) == (True, (most, 0), (most, 0))


def test_each_red_scores_one_and_then_any_colour_is_on():
    told = frame().shoot("cue red-1; red-1 sunk; red-2 sunk")
    assert (told.turn.points, told.turn.player) == ((2, 0), 1)
    assert told.position.calls.nominations == told.position.targets == list(SPOTS)


def test_no_cushion_is_needed_and_a_visit_begins_on_a_red():
    told = on_a_colour(run=1).shoot("cue pink")
    assert (told.ruling.foul, told.turn.player, told.turn.run) == (None, 2, 0)
    assert told.position.targets == ["red-1", "red-2"]


def test_the_colour_after_the_last_red_goes_back_and_the_next_stays_down():
    told = frame(ONE_RED).shoot(potting("red-1")).shoot(potting("yellow"))
    assert told.balls["yellow"] == SPOTS["yellow"]
    assert "yellow" not in told.shoot(potting("yellow")).balls
    assert told.turn.points == (5, 0)


@pytest.mark.parametrize("call", [None, "pink", pot("pink"), Nomination(Ball("blue"), True)])
def test_the_first_colour_hit_is_nominated_unless_another_was_named(call):
    assert on_a_colour().shoot(potting("pink"), call).turn.points == (6, 0)


@pytest.mark.parametrize("call", ["blue", pot("blue")])
def test_a_named_colour_binds(call):
    told = on_a_colour().shoot(potting("pink"), call)
    assert (told.ruling.foul, told.turn.points) == ("wrong-ball", (0, 6))


@pytest.mark.parametrize(
    ("story", "foul", "points"),
    [
        ("cue rail", "no-contact", 4),
        ("cue red-1; cue sunk", "scratch", 4),
        ("cue red-1; cue off", "off-table", 4),
        ("cue tip; cue red-1", "double-hit", 4),
        ("cue jumps black; cue red-1", "jump", 4),
        ("cue yellow", "wrong-ball", 4),
        ("cue blue", "wrong-ball", 5),
        ("cue red-1 & cue pink", "wrong-ball", 6),
        ("cue red-1; red-1 sunk; black sunk", "wrong-pot", 7),
        ("cue red-1; pink off", "off-table", 6),
        ("cue tip blue; cue blue", "push", 5),
        ("cue blue; cue sunk; pink sunk", "wrong-pot", 6),
    ],
)
def test_a_foul_on_a_red_costs_four_or_the_highest_ball_concerned(story, foul, points):
    told = frame().shoot(story)
    assert (told.ruling.foul, told.turn.points, told.turn.player) == (foul, (0, points), 2)
    assert told.turn.choices[:2] == AFTER_A_FOUL
    assert SPOTS.keys() <= told.balls.keys()


@pytest.mark.parametrize(
    ("story", "call", "points"),
    [
        ("cue rail", "yellow", 4),
        ("cue rail", "pink", 6),
        ("cue rail", Nomination(Ball("blue"), is_inferred=True), 5),
        ("cue blue; cue sunk", None, 5),
        ("cue red-1", "blue", 5),
        ("cue blue; red-1 sunk", "blue", 5),
        ("cue blue & cue pink", "blue", 6),
        ("cue yellow; black sunk", "yellow", 7),
    ],
)
def test_a_foul_on_a_colour_costs_at_least_its_value(story, call, points):
    assert on_a_colour().shoot(story, call).turn.points == (0, points)


@pytest.mark.parametrize("story", ["cue rail", "cue red-1", "cue sunk"])
def test_a_foul_with_no_colour_nominated_costs_seven(story):
    assert on_a_colour().shoot(story).turn.points == (0, 7)


def test_two_reds_may_be_hit_together():
    assert frame().shoot("cue red-1 & cue red-2").ruling.foul is None


def test_to_jump_a_ball_after_the_first_hit_is_no_foul():
    assert frame().shoot("cue red-1; cue jumps black").ruling.foul is None


def test_a_red_that_is_potted_on_a_foul_stays_down_and_a_colour_in_its_turn_does_not():
    assert "red-1" not in frame().shoot("cue red-1; red-1 sunk; cue sunk").balls
    assert "yellow" in frame(COLOURS).shoot("cue yellow; yellow sunk; cue sunk").balls


def test_a_lost_cue_ball_is_in_hand_in_the_d_for_whoever_plays():
    told = frame().shoot("cue red-1; cue sunk").choose("pass")
    assert (told.turn.player, told.turn.ball_in_hand) == (1, InHand.D)
    assert is_within(SNOOKER, InHand.D, told.balls["cue"])


def test_a_colour_whose_spot_is_taken_goes_on_the_highest_that_is_free():
    balls = OPEN | {"red-2": SPOTS["blue"], "blue": (0, 0.4), "pink": (0, -0.4), "green": (0, 0.7)}
    told = on_a_colour(balls).shoot(potting("blue"))
    assert (told.balls["blue"], Reason.OFF_ITS_SPOT in told.reasons) == (SPOTS["pink"], True)


def test_a_colour_takes_its_own_spot_before_a_higher_one_can():
    balls = OPEN | {"red-2": SPOTS["black"], "black": (0, 0.4), "blue": (0, -0.4)}
    told = frame(balls).shoot("cue red-1; black sunk; pink sunk")
    assert (told.balls["pink"], told.balls["black"]) == (SPOTS["pink"], SPOTS["blue"])


def test_of_two_colours_with_no_spot_the_higher_chooses_first():
    moved = {"black": (0, 0.4), "pink": (0, -0.4), "blue": (0, 0.7), "brown": (0, -0.7)}
    told = frame(OPEN | moved | {"red-1": SPOTS["black"], "red-2": SPOTS["pink"]})
    told.shoot("cue red-1; pink sunk; black sunk")
    assert (told.balls["black"], told.balls["pink"]) == (SPOTS["blue"], SPOTS["brown"])


def test_with_every_spot_taken_a_colour_goes_just_above_its_own():
    told = on_a_colour(OPEN | {"red-2": SPOTS["pink"], "pink": (0, 0.4)}).shoot(potting("pink"))
    x, y = told.balls["pink"]
    assert (y, BALL < x - SPOTS["pink"][0] < BALL + 0.001) == (0, True)


def test_with_no_room_above_its_spot_the_black_goes_just_below():
    row = {f"red-{n + 1}": (SPOTS["black"][0] + 0.07 * n, 0.0) for n in range(5)}
    x, y = on_a_colour(COLOURS | row | {"black": (0, 0.4)}).shoot(potting("black")).balls["black"]
    assert (y, BALL < SPOTS["black"][0] - x < BALL + 0.001) == (0, True)


@pytest.mark.parametrize(("aside", "is_free"), [(0, True), (0.055, True), (0.062, False)])
def test_a_foul_that_hides_either_edge_of_every_red_gives_a_free_ball(aside, is_free):
    told = frame(ONE_RED).shoot("cue red-1; cue tip", moved={"blue": (0.4, 0.6 + aside)})
    assert told.turn.has_a_free_shot == (Reason.FREE_BALL in told.reasons) == is_free


def test_reds_do_not_snooker_each_other_and_one_open_red_is_enough():
    assert not frame(ONE_RED | {"red-2": (0.4, 0.62)}).shoot("cue rail").turn.has_a_free_shot
    assert not frame(BEHIND_THE_BLUE | {"red-2": (0.3, 0)}).shoot("cue rail").turn.has_a_free_shot


def test_a_colour_that_has_just_gone_back_can_give_a_free_ball():
    balls = COLOURS | {"cue": (-0.3, 0), "red-1": (0.3, 0), "blue": (0, 0.4)}
    assert frame(balls).shoot("cue red-1; blue sunk").turn.has_a_free_shot


@pytest.mark.parametrize(("black", "is_free"), [((1.44, 0), True), ((0.3, 0), False)])
def test_from_hand_a_free_ball_needs_a_snooker_from_all_of_the_d(black, is_free):
    told = frame({"cue": (0, 0.5), "pink": (1.5, 0), "black": black}).shoot("cue pink; cue sunk")
    assert told.turn.has_a_free_shot == is_free


def test_the_free_ball_lapses_if_the_offender_is_put_back_in():
    assert frame(BEHIND_THE_BLUE).shoot("cue blue").choose("play-on").turn.has_a_free_shot
    assert not frame(BEHIND_THE_BLUE).shoot("cue blue").choose("pass").turn.has_a_free_shot


def test_a_free_ball_scores_as_a_red_goes_back_and_earns_a_colour():
    told = free_ball().shoot(potting("black"))
    assert (told.turn.points, told.turn.is_on_a_colour) == ((1, 0), True)
    assert (told.balls["black"], told.turn.has_a_free_shot) == (SPOTS["black"], False)


def test_a_free_ball_and_a_red_score_one_each():
    assert free_ball().shoot("cue blue; blue sunk; red-1 sunk").turn.points == (2, 0)


def test_a_free_ball_and_the_colour_that_is_on_score_once():
    told = free_ball(COLOURS).shoot("cue blue; blue sunk; yellow sunk")
    assert (told.turn.points, told.position.targets) == ((2, 0), ["green"])
    assert "blue" in told.balls


def test_a_free_ball_alone_leaves_the_same_colour_on():
    told = free_ball(COLOURS).shoot(potting("pink"))
    assert (told.turn.points, told.position.targets) == ((2, 0), ["yellow"])


def test_a_free_ball_need_not_be_taken():
    assert free_ball().shoot("cue rail; cue red-1; red-1 sunk").turn.points == (1, 0)


@pytest.mark.parametrize("is_inferred", [False, True])
def test_the_free_ball_may_be_hit_together_with_the_ball_on(is_inferred):
    call = Nomination(Ball("blue"), is_inferred)
    assert free_ball().shoot("cue red-1 & cue blue; blue sunk", call).turn.points == (1, 0)


def test_a_named_free_ball_must_be_hit_first():
    assert free_ball().shoot("cue red-1", "blue").ruling.foul == "wrong-ball"


def test_a_foul_on_a_free_ball_is_at_the_value_of_the_ball_on():
    assert free_ball().shoot("cue black; black off").turn.points == (0, 4)


def test_to_snooker_behind_the_free_ball_is_a_foul():
    told = free_ball().shoot("cue blue")
    assert (told.ruling.foul, told.turn.points) == ("behind-the-free-ball", (0, 4))
    assert Choice.REPLAY not in told.turn.choices


def test_a_snooker_behind_the_free_ball_is_no_foul_if_a_nearer_ball_makes_it():
    assert free_ball(BEHIND_THE_BLUE | {"pink": (0.7, 0.6)}).shoot("cue pink").ruling.foul is None


def test_a_snooker_behind_the_free_ball_is_allowed_with_only_pink_and_black():
    balls = {"cue": (0.3, 0.6), "black": (0.4, 0.6), "pink": (1.0, 0.6)}
    assert free_ball(balls).shoot("cue black").ruling.foul is None


def test_a_replay_puts_every_ball_back_and_the_penalty_stands():
    told = on_a_colour().shoot("cue red-1; red-1 sunk; cue sunk", "blue", {"pink": (0.5, 0.5)})
    assert told.turn.choices == (*AFTER_A_FOUL, Choice.REPLAY)
    turn = told.choose("replay").turn
    assert told.balls == places(OPEN)
    assert (turn.player, turn.points, turn.is_on_a_colour) == (1, (0, 5), True)
    assert (turn.ball_in_hand, turn.choices, turn.missed) == (None, (), None)


def test_a_replay_gives_back_ball_in_hand_and_a_free_ball():
    assert Told("snooker").shoot("cue rail").choose("replay").turn.ball_in_hand is InHand.D
    assert free_ball().shoot("cue rail").choose("replay").turn.has_a_free_shot


def test_a_foul_after_a_fair_hit_is_no_miss():
    assert frame().shoot("cue red-1; cue sunk").turn.choices == AFTER_A_FOUL


def test_with_a_full_hit_the_second_miss_warns_and_the_third_loses_the_frame():
    told = frame(points=(30, 0)).shoot("cue rail").choose("replay").shoot("cue rail")
    assert Reason.SECOND_MISS in told.reasons
    turn = told.choose("replay").shoot("cue sunk").turn
    assert (turn.is_won, turn.player, turn.racks, turn.choices) == (True, 2, (0, 1), ())


def test_a_full_hit_on_any_colour_brings_the_warning_whichever_is_named():
    told = on_a_colour(OPEN | {"red-1": (0.4, 0.6), "yellow": (1.0, 0.6)})
    told.shoot("cue rail", "yellow").choose("replay").shoot("cue rail", "yellow")
    assert Reason.SECOND_MISS in told.reasons


@pytest.mark.parametrize("choice", ["play-on", "pass"])
def test_misses_are_counted_only_from_one_position(choice):
    assert frame().shoot("cue rail").choose(choice).turn.misses == 0


def test_from_a_snooker_three_misses_are_called_and_no_frame_is_lost():
    told = frame(BEHIND_THE_BLUE)
    for _ in range(3):
        assert Reason.MISS in told.shoot("cue rail").reasons
        told.choose("replay")
    assert told.shoot("cue rail").turn.choices == AFTER_A_FOUL


def test_no_miss_is_called_when_there_is_no_escape():
    ring = {
        colour: (0.3 + 0.06 * math.cos(n * math.tau / 6), 0.6 + 0.06 * math.sin(n * math.tau / 6))
        for n, colour in enumerate(SPOTS)
    }
    assert frame(OPEN | ring).shoot("cue blue").turn.choices == AFTER_A_FOUL


@pytest.mark.parametrize(
    ("points", "is_a_miss"), [((0, 31), True), ((0, 32), False), ((35, 0), True), ((36, 0), False)]
)
def test_no_miss_is_called_when_either_side_needs_snookers_before_or_after(points, is_a_miss):
    told = frame(ONE_RED, points=points).shoot("cue rail")
    assert (Choice.REPLAY in told.turn.choices) == is_a_miss


def test_a_second_miss_with_a_full_hit_is_called_whatever_the_score():
    told = frame(ONE_RED, points=(0, 31)).shoot("cue rail").choose("replay").shoot("cue rail")
    assert Choice.REPLAY in told.turn.choices


def test_a_colour_that_is_due_counts_only_for_the_side_at_the_table():
    assert needs_snookers(Turn(points=(30, 0), is_on_a_colour=True), places(COLOURS))
    assert not needs_snookers(Turn(points=(0, 30), is_on_a_colour=True), places(COLOURS))


@pytest.mark.parametrize("story", ["cue rail", "cue black"])
def test_to_play_away_from_a_touching_red_is_to_hit_it(story):
    assert frame(OPEN | {"red-1": TOUCHING}).shoot(story).ruling.foul is None


@pytest.mark.parametrize(("ball", "points"), [("red-1", 4), ("pink", 6)])
def test_to_play_into_a_touching_ball_is_a_push(ball, points):
    told = frame(OPEN | {ball: TOUCHING}).shoot(f"cue pushes {ball}")
    assert (told.ruling.foul, told.turn.points) == ("push", (0, points))


def test_a_touching_ball_that_is_not_on_counts_for_nothing():
    assert frame(OPEN | {"pink": TOUCHING}).shoot("cue red-2").ruling.foul is None
    assert frame(OPEN | {"pink": TOUCHING}).shoot("cue rail").turn.points == (0, 4)


def test_a_touching_colour_is_hit_unless_another_is_nominated():
    balls = OPEN | {"pink": TOUCHING}
    assert on_a_colour(balls).shoot("cue rail").ruling.foul is None
    assert on_a_colour(balls).shoot(potting("blue"), "blue").turn.points == (5, 0)
    assert on_a_colour(balls).shoot("cue rail", "blue").turn.points == (0, 5)


@pytest.mark.parametrize(
    ("story", "points", "winner"),
    [
        (potting("black"), (40, 46), 1),
        (potting("black"), (40, 48), 2),
        ("cue rail", (46, 40), 2),
        ("cue black; black sunk; cue sunk", (48, 40), 1),
    ],
)
def test_a_pot_or_a_foul_on_the_last_black_ends_the_frame(story, points, winner):
    turn = frame(LAST_BLACK, points=points).shoot(story).turn
    assert (turn.is_won, turn.player, turn.choices, turn.ball_in_hand) == (True, winner, (), None)


@pytest.mark.parametrize(("lead", "is_over"), [(7, False), (8, True), (-8, True)])
def test_a_visit_that_leaves_only_the_black_ends_a_frame_that_it_cannot_change(lead, is_over):
    assert frame(LAST_BLACK, points=(40 + lead, 40)).shoot("cue black").turn.is_won == is_over


@pytest.mark.parametrize(
    ("story", "points"), [(potting("black"), (40, 47)), ("cue rail", (47, 40))]
)
def test_level_scores_respot_the_black_and_the_next_score_decides(story, points):
    told = frame(LAST_BLACK, points=points).shoot(story, moved={"cue": SPOTS["black"]})
    assert (told.turn.points, told.turn.choices) == ((47, 47), AFTER_A_FOUL)
    assert (told.balls["black"], told.turn.ball_in_hand) == (SPOTS["black"], InHand.D)
    assert is_within(SNOOKER, InHand.D, told.balls["cue"])
    second = told.shoot("cue black").turn.player
    assert (told.shoot(potting("black")).turn.is_won, told.turn.player) == (True, second)


def test_either_side_may_win_the_toss_for_the_black():
    levels = (frame(LAST_BLACK, points=(n, n + 7)).shoot(potting("black")) for n in range(10))
    assert {told.turn.player for told in levels} == {1, 2}


def test_a_frame_may_be_conceded_without_the_match():
    turn = frame().choose("concede-frame").turn
    assert (turn.racks, turn.is_conceded) == ((0, 1), False)


def test_a_stalemate_wipes_the_score_and_the_same_side_breaks():
    told = frame(points=(9, 4), breaker=2)
    for _ in range(12):
        told.shoot("cue red-1")
    assert (told.turn.points, told.turn.player, len(told.balls)) == ((0, 0), 2, 22)

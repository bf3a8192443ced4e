"""Three-cushion's referee, on made-up shots."""

import pytest

from billiards_vr.match.shots import ShotRecord
from billiards_vr.model.equipment import CAROM
from billiards_vr.model.moves import Choice, StrikeMove
from billiards_vr.model.rulings import Reason
from tests.rules.made_up import Told

BALLS = {"white": (0.2, 0.2), "yellow": (0.5, -0.3), "red": (-1.0, 0.4)}
FOOT, HEAD, CENTRE = CAROM.foot_spot, CAROM.head_spot, (0, 0)
TOUCHING = (0.2 + CAROM.balls.diameter, 0.2)
RAILS = "white rail; white rail; white rail"
POINT = f"white red; {RAILS}; white yellow"


def game(balls=BALLS, **turn):
    return Told("three-cushion", balls, **turn)


def play(told, shots):
    """Each "+" is a point, and each "-" a miss, by whoever is at the table."""
    for shot in shots:
        own, other = ("white", "yellow")[:: 1 if told.turn.player == 1 else -1]
        told.shoot(f"{own} red" + f"; {own} rail" * 3 + f"; {own} {other}" * (shot == "+"))
    return told


@pytest.mark.parametrize(
    "story",
    [
        POINT,
        f"{RAILS}; white red; white yellow",
        "white rail; white yellow; white rail; white yellow; white rail; red white",
    ],
)
def test_three_cushions_before_the_second_ball_score_one(story):
    turn = game().shoot(story).turn
    assert (turn.points, turn.player) == ((1, 0), 1)


@pytest.mark.parametrize(
    "story",
    [
        "white red; white rail; white rail; white yellow; white rail; white yellow",
        "white red; white rail; red rail; red rail; white yellow",
        f"white red; {RAILS}; white red",
        f"white red; {RAILS}; red yellow",
        "",
    ],
)
def test_a_shot_that_makes_no_three_cushion_carom_only_ends_the_inning(story):
    told = game().shoot(story)
    assert (told.ruling.foul, told.turn.points, told.turn.innings) == (None, (0, 0), (1, 0))
    assert (told.position.cue_ball, told.position.targets) == ("yellow", ["white", "red"])


@pytest.mark.parametrize(("shot", "is_a_pot"), [("+", True), ("-", False)])
def test_a_point_is_recorded_as_a_pot_even_if_it_ends_the_inning(shot, is_a_pot):
    told = game(play_to=1)
    before, ruling = told.position, play(told, shot).ruling
    assert ShotRecord("Ann", before, StrikeMove(0, 1), ruling, False).is_a_pot == is_a_pot


def test_the_opening_has_the_breakers_ball_beside_the_head_spot():
    assert game(None).balls == {"white": (HEAD[0], -0.1825), "yellow": HEAD, "red": FOOT}
    assert game(None, player=2, breaker=2).balls["white"] == HEAD


@pytest.mark.parametrize(
    ("story", "foul"),
    [
        (POINT, None),
        (f"white yellow; {RAILS}; white red", "wrong-ball"),
        (f"{RAILS}; white red; white yellow", "bad-break"),
        (RAILS, "no-contact"),
    ],
)
def test_the_break_is_played_straight_at_the_red(story, foul):
    told = game(None).shoot(story)
    assert (told.ruling.foul, told.turn.points) == (foul, (int(not foul), 0))


@pytest.mark.parametrize(("ball", "spot"), [("red", FOOT), ("yellow", HEAD), ("white", CENTRE)])
def test_a_ball_off_the_table_is_a_foul_and_only_that_ball_is_spotted(ball, spot):
    told = game().shoot(f"{POINT}; {ball} off")
    assert (told.ruling.foul, told.turn.points) == ("off-table", (0, 0))
    assert told.balls == BALLS | {ball: spot}


def test_a_ball_whose_spot_is_taken_goes_on_the_spot_of_the_ball_that_took_it():
    assert game(BALLS | {"white": FOOT}).shoot("white red; red off").balls["red"] == CENTRE


def test_a_player_whose_ball_is_frozen_may_have_the_touching_balls_spotted():
    told = game().shoot(POINT, moved={"yellow": TOUCHING})
    assert told.turn.choices == (Choice.PLAY_ON, Choice.SPOT_FROZEN)
    assert told.choose("spot-frozen").balls == BALLS | {"white": HEAD, "yellow": CENTRE}


def test_balls_that_touch_only_each_other_stay():
    assert game().shoot("white red", moved={"red": TOUCHING}).turn.choices == ()


def test_to_play_into_a_frozen_ball_or_cushion_is_a_foul():
    assert game(BALLS | {"red": TOUCHING}).shoot("white pushes red").ruling.foul == "push"
    frozen = BALLS | {"white": (CAROM.open_half_size[0], 0)}
    assert game(frozen).shoot("white presses foot").ruling.foul == "frozen-cushion"
    assert game(frozen).shoot(POINT).turn.points == (1, 0)


def test_the_side_that_did_not_start_wins_at_once():
    assert play(game(play_to=2), "+-++").turn.racks == (0, 1)


def test_when_the_starter_finishes_the_other_has_an_inning_from_the_opening():
    told = play(game(play_to=2), "++")
    assert (told.turn.player, told.turn.is_break, told.balls["white"]) == (2, True, HEAD)
    assert (play(told, "+-").turn.racks, told.turn.innings) == ((1, 0), (1, 1))


@pytest.mark.parametrize(
    ("shots", "racks"), [("+--", (1, 0)), ("+-++", (0, 1)), ("-+", (0, 1)), ("+-+-+--", (1, 0))]
)
def test_a_tie_goes_to_an_inning_each_until_one_scores_more(shots, racks):
    told = play(game(play_to=2), "++++")
    assert (Reason.SHOOT_OUT in told.reasons, told.turn.player) == (True, 1)
    assert not play(told, shots[:-1]).turn.is_won
    assert play(told, shots[-1]).turn.racks == racks


def test_a_ball_that_leaves_the_table_on_the_last_shot_comes_back():
    told = game(play_to=2, points=(2, 0), player=2).shoot("yellow red; red off")
    assert (told.turn.is_won, told.balls["red"]) == (True, FOOT)

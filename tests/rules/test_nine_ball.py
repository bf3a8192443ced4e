import pytest

from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import Choice, Declaration
from billiards_vr.model.turns import Turn
from tests.rules.referee import Referee, said
from tests.rules.shots import FOUR_RAILS, shot, table

REFEREE = Referee("nine-ball")
RACK, MID_GAME = range(1, 10), (3, 5, 9)
AFTER_THE_BREAK = Turn(may_push_out=True)


def judge(turn, *told):
    return REFEREE.judge(turn, shot(*told))


@pytest.mark.parametrize(
    ("story", "foul", "player"),
    [
        ("cue 1; 5 sunk", None, 1),
        (f"cue 1; {FOUR_RAILS}", None, 2),
        ("cue 1; 1 rail; 2 rail; 3 rail", "bad-break", 2),
        (f"cue 2; {FOUR_RAILS}", "wrong-ball", 2),
        ("cue 1; 5 sunk; cue sunk", "scratch", 2),
    ],
)
def test_a_foul_on_the_break_is_an_ordinary_one_and_allows_no_push_out(story, foul, player):
    ruling = judge(Turn.of_a_break(1), RACK, story)
    turn = ruling.turn
    assert (ruling.foul, turn.player, turn.choices) == (foul, player, ())
    assert (turn.ball_in_hand, turn.may_push_out) == (("anywhere", False) if foul else (None, True))


@pytest.mark.parametrize("turn", [Turn.of_a_break(2), Turn(2)], ids=["break", "later"])
def test_a_legal_nine_wins_at_any_time(turn):
    won = judge(turn, RACK, "cue 1; 1 9; 9 sunk").turn
    assert (won.is_won, won.player, won.racks) == (True, 2, (0, 1))


def test_any_legal_pot_keeps_the_turn_with_no_call():
    assert judge(Turn(), MID_GAME, "cue 3; 3 rail; 3 5; 5 rail; 5 sunk").turn.player == 1
    assert judge(Turn(), MID_GAME, "cue 3; 3 rail").turn.player == 2


@pytest.mark.parametrize(
    ("story", "foul", "spotted"),
    [
        ("cue 3; 9 sunk; cue sunk", "scratch", (Ball(9),)),
        ("cue 9; 9 sunk", "wrong-ball", (Ball(9),)),
        ("cue 3; 9 off", "off-table", (Ball(9),)),
        ("cue 3; 5 off", "off-table", ()),
        ("cue 5; 5 sunk", "wrong-ball", ()),
    ],
)
def test_only_the_nine_is_spotted(story, foul, spotted):
    ruling = judge(Turn(), MID_GAME, story)
    assert (ruling.foul, ruling.spotted, ruling.turn.is_won) == (foul, spotted, False)
    assert (ruling.turn.player, ruling.turn.ball_in_hand) == (2, "anywhere")


@pytest.mark.parametrize("story", ["", "cue 5", "cue 3; 3 sunk", "cue 9; 9 sunk"])
def test_a_push_out_waives_the_contact_rules_and_the_opponent_says_who_shoots(story):
    ruling = judge(AFTER_THE_BREAK, MID_GAME, story, Declaration.PUSH_OUT)
    turn = ruling.turn
    assert (ruling.foul, turn.player, turn.is_won, turn.may_push_out) == (None, 2, False, False)
    assert (ruling.spotted == (Ball(9),)) == ("9 sunk" in story)
    players = [REFEREE.answer(turn, c, table(MID_GAME)).turn.player for c in turn.choices]
    assert (turn.choices, players) == ((Choice.PLAY_ON, Choice.PASS), [2, 1])


def test_a_push_out_must_be_announced_and_does_not_excuse_a_scratch():
    assert judge(AFTER_THE_BREAK, MID_GAME, "").foul == "no-contact"
    assert judge(AFTER_THE_BREAK, MID_GAME, "cue sunk", Declaration.PUSH_OUT).foul == "scratch"


def test_three_fouls_in_a_row_lose_after_a_warning_at_two():
    rulings = [judge(Turn(), MID_GAME, "")]
    for story in ("cue 3; 3 rail", "", "cue 3; 3 rail", ""):
        rulings.append(judge(rulings[-1].turn, MID_GAME, story))
    assert ["Ann is on two fouls" in said(ruling) for ruling in rulings] == [0, 0, 1, 0, 0]
    assert (rulings[-1].turn.is_won, rulings[-1].turn.player) == (True, 2)
    assert judge(rulings[-2].turn, MID_GAME, "cue 3; 3 rail").turn.fouls == (0, 0)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bowling import Call, DeliveryError, Game, Match


def bowled(marks):
    game = Game()
    for mark in marks.split():
        game.bowl(mark)
    return game


@pytest.mark.parametrize(
    ("marks", "totals"),
    [
        ("", []),
        ("6", []),
        ("6 3", [9]),
        ("7 /", []),
        ("7 / 4", [14]),
        ("x 4", []),
        ("x 7 3", [20]),
        ("X 4 2", [16, 22]),
        ("x x 5 -", [25, 40, 45]),
        ("- / - /", [10]),
        ("x " * 11, list(range(30, 271, 30))),
        ("x " * 12, list(range(30, 301, 30))),
        ("5 / " * 10 + "5", list(range(15, 151, 15))),
        ("- " * 18 + "x - /", [0] * 9 + [20]),
    ],
)
def test_a_frame_is_counted_once_its_bonus_is_known(marks, totals):
    game = bowled(marks)
    assert (game.totals, game.score) == (totals, totals[-1] if totals else 0)


def test_strikes_running_are_a_double_and_a_turkey():
    game = Game()
    calls = [game.bowl(pins) for pins in (10, 10, 10, 10, 0, 10, 10, 3, 4)]
    assert calls == ["strike", "double", "turkey", "strike", None, "spare", "strike", None, None]


def test_three_strikes_in_the_tenth_are_a_turkey():
    assert bowled("- " * 18 + "x x").bowl(10) is Call.TURKEY


@pytest.mark.parametrize(
    ("marks", "pins", "cause"),
    [
        ("", -1, "negative"),
        ("", 11, "only 10 pins stand"),
        ("9", 2, "only 1 pin stands"),
        ("- " * 18 + "x 6", 5, "only 4 pins stand"),
        ("", 2.5, "not a whole number"),
        ("", True, "not a whole number"),
        ("", None, "not a whole number"),
        ("", "1_0", "not a whole number"),
        ("", "seven", "not a whole number"),
        ("", "/", "a strike is x"),
        ("-", "x", "a spare is /"),
        ("- " * 18 + "7 /", "/", "a strike is x"),
        ("- " * 20, 0, "the game is over"),
        ("x " * 12, 0, "the game is over"),
    ],
)
def test_an_impossible_delivery_names_its_cause_and_changes_nothing(marks, pins, cause):
    game = bowled(marks)
    with pytest.raises(DeliveryError, match=cause):
        game.bowl(pins)
    assert vars(game) == vars(bowled(marks))


@given(st.randoms(use_true_random=False))
def test_any_game_ends_and_its_board_reads_back_as_the_same_game(rng):
    game, deliveries = Game(), []
    while not game.is_finished:
        pins, known = rng.choice((10, rng.randint(0, 10))), game.totals
        try:
            game.bowl(pins)
        except DeliveryError:
            game.bowl(pins := 0)
        deliveries.append(pins)
        assert game.totals[: len(known)] == known
    assert (11 <= len(deliveries) <= 21, len(game.totals)) == (True, 10)
    assert sum(deliveries) <= game.score <= 3 * sum(deliveries)
    again = bowled(" ".join(mark for mark in game.board if mark not in "[],"))
    assert (again.board, again.totals) == (game.board, game.totals)


def test_bowlers_take_each_frame_in_order_and_finish_the_tenth_in_one_turn():
    match, turns = Match(3), []
    for mark in ["x", "3", "4", "-", "/"] * 9 + ["x", "x", "x", "3", "4", "-", "/", "x"]:
        assert match.winners == []
        turns.append(match.up)
        match.bowl(mark)
    assert turns == [0, 1, 1, 2, 2] * 9 + [0, 0, 0, 1, 1, 2, 2, 2]
    assert ([game.score for game in match.games], match.winners) == ([300, 70, 110], [0])
    with pytest.raises(DeliveryError, match="the game is over"):
        match.bowl(0)


def test_a_tie_names_all_who_share_it():
    match = Match(2)
    while match.up is not None:
        match.bowl(4)
    assert match.winners == [0, 1]


def test_a_match_needs_a_bowler():
    with pytest.raises(ValueError, match="at least one"):
        Match(0)

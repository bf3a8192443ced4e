from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gofish import Game, GoFishError
from gofish.typed import read_request

NAMES = "Ann", "Sam", "Bot 1", "Bot 2"


def read(line, names=NAMES):
    request = read_request(line, Game(names, seed=1).view(0))
    return request.card.code, request.target


@pytest.mark.parametrize(
    "line",
    [
        *("queens from sam", "Q 2", "sam q", "2 q", "q2", "q #2", "QH SAM", "q sa", "sam's Q's"),
        *("Sam, do you have any queens?", "ask sam for a queen", "queen of hearts from seat 2"),
    ],
)
def test_a_request_is_read_as_people_type_it(line):
    assert read(line) == ("Q", "Sam")


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("2 3", ("2", "Bot 1")),
        ("ask 2 for 3", ("3", "Sam")),
        ("2 3s", ("3", "Sam")),
        ("bot 2 2", ("2", "Bot 2")),
        ("10 bot1", ("10", "Bot 1")),
        ("a sam", ("A", "Sam")),
        ("an ace from sam", ("A", "Sam")),
        ("a of clubs sam", ("A", "Sam")),
    ],
)
def test_ranks_and_seats_that_look_alike_are_told_apart(line, meant):
    assert read(line) == meant


@pytest.mark.parametrize("line", ["10", "tens", "any 10's?", "a ten", "10 sam"])
def test_with_one_player_to_ask_a_rank_is_enough(line):
    assert read(line, ["Ann", "Sam"]) == ("10", "Sam")


def test_a_name_may_be_a_rank_or_a_number():
    names = ["Ann", "Jack", "2", "#2"]
    assert read("jack jack", names) == ("J", "Jack")
    assert read("jack, any kings?", names) == ("K", "Jack")
    assert read("q 2", names) == ("Q", "2")
    assert read("q #2", names) == ("Q", "Jack")
    assert read("jack", names[:2]) == ("J", "Jack")


def test_a_namesake_means_the_other_one():
    assert read("q sam", ["Sam", "Sam", "Ann"]) == ("Q", "Sam 2")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("queens", "say whom"),
        ("sam", "does not name a rank"),
        ("q bot", "more than one player"),
        ("q eve", "one player of this game"),
        ("q 5", "one player of this game"),
        ("q k sam", "one rank"),
    ],
)
def test_a_typing_mistake_is_explained_and_never_guessed_at(line, cause):
    with pytest.raises(GoFishError, match=cause):
        read(line)


@given(st.builds("{} {}".format, st.sampled_from(["", "q", "q sam"]), st.text(max_size=20)))
def test_any_line_is_read_or_refused(line):
    with suppress(GoFishError):
        assert read(line)[1] in NAMES

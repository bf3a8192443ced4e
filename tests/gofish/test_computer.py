from collections import Counter
from random import Random

import pytest

from benchmarks.figures import interval
from benchmarks.gofish_players import winners
from gofish import Request, RequestError, ask_at_random, ask_from_memory
from tests.gofish.tables import dealt, late


def requests(player, game):
    asked = (player(game.view(game.turn), Random(seed)) for seed in range(60))
    return {(request.card.code, request.target) for request in asked}


def test_the_random_player_asks_among_all_valid_requests():
    game = late("2C 3C", "2D", "", "3D")
    assert requests(ask_at_random, game) == {("2", "Bob"), ("3", "Bob"), ("2", "Di"), ("3", "Di")}


def test_the_remembering_player_asks_whoever_has_shown_the_rank():
    game = dealt("AC 2C 3C 4C QC", "5D 6D 7D 8D QD", "5H 6H 7H 8H KH", deck="9S")
    game.play(Request("Q", "Ann", "Cy"))
    assert requests(ask_from_memory, game) == {("Q", "Ann")}


def test_it_forgets_a_rank_that_has_since_been_paired():
    game = dealt("AC 2C 3C 4C QC", "5D 6D 7D 8D QD", "5H 6H 7H 8H KH", deck="QS")
    game.play(Request("Q", "Ann", "Cy"))
    assert ("Q", "Ann") not in requests(ask_from_memory, game)


def test_it_does_not_ask_again_of_a_player_who_has_drawn_nothing_since():
    game = late("2C", "3C", "2D 4C", "3D 4D")
    for asked in ("2 Ann Bob", "3 Bob Ann", "4 Cy Ann", "4 Di Ann"):
        game.play(Request(*asked.split()))
    assert ("2", "Bob") not in requests(ask_from_memory, game)


@pytest.mark.parametrize("player", [ask_at_random, ask_from_memory])
def test_a_computer_player_sees_only_what_a_player_sees(player):
    games = [dealt("AC 2C 3C 4C QC", bob) for bob in ("AD 6D 7D 8D 9D", "5D 6D 7D 8D QD")]
    assert games[0].view(0) == games[1].view(0)
    assert player(games[0].view(0), Random(1)) == player(games[1].view(0), Random(1))


@pytest.mark.parametrize("player", [ask_at_random, ask_from_memory])
def test_a_computer_player_does_not_ask_out_of_turn(player):
    with pytest.raises(RequestError, match="not your turn"):
        player(late("2C", "2D").view(1), Random(0))


@pytest.mark.parametrize("books", [False, True])
def test_remembering_clearly_beats_asking_at_random(books):
    """The first of the benchmark's games, which are enough to show it."""
    results = Counter(winners(seed, books) for seed in range(100))
    won, lost = results["memory",], results["random",]
    assert interval(won, won + lost)[0] > 0.5

import pytest

from gofish import Deck, Game, GoFishError, Refusal, Request, RequestError, Response
from gofish.movements import DECK, Cause, Movement, Place, Zone
from tests.gofish.tables import NAMES, cards, dealt, hand, late

ANN, BOB, CY = "AC 2C 3C 4C QC", "5D 6D 7D 8D QD", "5H 6H 7H 8H KH"


def ask(game, card, target="Bob"):
    return game.play(Request(card, game.names[game.turn], target))


@pytest.mark.parametrize("count", [0, 1, 5])
def test_a_game_needs_two_to_four_players(count):
    with pytest.raises(GoFishError, match=f"two to four players, not {count}"):
        Game(["Sam"] * count)


@pytest.mark.parametrize(
    ("given", "seated"),
    [
        (["Sam", "Ann", "Sam"], ("Sam 1", "Ann", "Sam 2")),
        (["Sam", " sam "], ("Sam 1", "sam 2")),
        (["Zo\u00eb", "Zoe\u0308\u200b"], ("Zo\u00eb 1", "Zoe\u0308\u200b 2")),
        (["x" * 40] * 2, ("x" * 38 + " 1", "x" * 38 + " 2")),
    ],
)
def test_players_of_one_name_are_told_apart_with_a_number(given, seated):
    assert Game(given).names == seated


def test_a_numbered_name_never_clashes_with_another():
    assert Game(["Sam", "Sam", "SAM 1"]).names == ("Sam 2", "Sam 3", "SAM 1")
    assert Game(["A", "A", "A 1", "A 1"]).names == ("A 2", "A 3", "A 1 1", "A 1 2")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        *((name, "blank") for name in ("", "  ", "\u200b")),
        *((name, "control") for name in ("\x1b[2J", "a\nb", "\x9b", "\u202eman", "\udcff")),
        ("x" * 5000, "over 40"),
        (2, "text"),
    ],
    ids=lambda value: ascii(value)[:12],
)
def test_a_name_that_cannot_be_shown_is_refused(name, cause):
    with pytest.raises(GoFishError, match=cause) as caught:
        Game([name, "Ann"])
    assert str(caught.value).isprintable()
    assert len(str(caught.value)) < 100


def test_one_name_is_not_taken_for_a_player_a_letter():
    with pytest.raises(GoFishError, match="list of names"):
        Game("Sam")


def test_five_cards_are_dealt_to_each():
    view = dealt(ANN, BOB, CY).view(0)
    assert (view.hand, view.hand_sizes, view.deck_size) == (cards(ANN), (5, 5, 5), 37)


def test_pairs_in_the_deal_are_set_aside_so_hand_and_pile_make_five():
    game = dealt("2C 2D 9C 9D 9H", BOB)
    assert (hand(game, 0), game.view(0).piles[0]) == ("9H", (cards("2C 2D"), cards("9C 9D")))


def test_a_seed_repeats_the_deal():
    first, again, other = (Game(NAMES, seed=seed).position for seed in (0, 0, 1))
    assert first == again != other


def test_a_given_deck_must_be_whole_and_is_left_alone():
    deck = Deck()
    Game(NAMES, deck=deck)
    deck.add("QH")
    with pytest.raises(GoFishError, match="queen of hearts is there 2 times"):
        Game(NAMES, deck=deck)


def test_a_round_takes_a_request_and_returns_a_response():
    assert ask(dealt(ANN, BOB), "Q") == Response("queen", "Ann", "Bob", had_card=True)


def test_a_player_keeps_the_turn_while_they_get_cards():
    game = dealt(ANN, BOB)
    ask(game, "Q")
    assert (game.turn, hand(game, 0), hand(game, 1)) == (0, "AC 2C 3C 4C", "5D 6D 7D 8D")
    assert game.sets == {"Ann": 1, "Bob": 0}


def test_told_to_go_fish_a_player_draws_one_card_and_the_turn_ends():
    game = dealt(ANN, BOB, deck="KS")
    assert not ask(game, "2").had_card
    assert (game.turn, hand(game, 0)) == (1, f"{ANN} KS")


def test_the_turn_ends_even_if_the_card_drawn_is_the_one_asked_for():
    game = dealt(ANN, BOB, deck="2S")
    assert not ask(game, "2").had_card
    assert (game.turn, game.sets["Ann"]) == (1, 1)


def test_the_turn_is_a_seat_number_that_goes_round_the_table():
    game, turns = dealt(ANN, BOB, CY, deck="9S 10S JS"), []
    for card, target in (("2", "Cy"), ("5", "Ann"), ("K", "Bob")):
        ask(game, card, target)
        turns.append(game.turn)
    assert turns == [1, 2, 0]


def test_an_empty_hand_is_refilled_at_once_whoever_it_belongs_to():
    game = dealt("2C 2D 3C 3D QC", "4C 4D 5C 5D QD", deck="AS 2S 3S 4S 5S 6S 7S 8S KS KH")
    ask(game, "Q")
    assert (game.turn, hand(game, 0), hand(game, 1)) == (0, "AS 2S 3S 4S 5S", "6S 7S 8S")


def test_a_hand_emptied_by_the_card_drawn_is_refilled():
    game = dealt("2C 2D 3C 3D KC", BOB, deck="KS AS 2S 3S 4S 5S")
    ask(game, "K")
    assert (game.turn, hand(game, 0)) == (1, "AS 2S 3S 4S 5S")


def test_a_refill_takes_what_is_left_of_the_deck():
    game = late("QC 2C 3C", "QD", deck="2D 3D")
    ask(game, "Q")
    assert (hand(game, 1), game.view(0).deck_size) == ("2D 3D", 0)


def test_with_the_deck_empty_a_player_with_no_cards_is_passed_over():
    game = late("2C 3C", "", "3D", "2D")
    ask(game, "2", "Cy")
    assert game.turn == 2
    ask(game, "3", "Ann")
    assert game.turn == 3


def test_there_is_a_winner_only_when_all_the_cards_are_gone():
    game = late("2C 3C", "2D 3D", sets=[20])
    ask(game, "2")
    assert (game.is_finished, game.winners) == (False, ())
    ask(game, "3")
    assert (game.is_finished, game.turn, game.winners) == (True, None, ("Ann",))


def test_the_winner_has_the_most_pairs_and_need_not_have_the_last():
    game = late("2C", "2D", sets=[11])
    ask(game, "2")
    assert (game.sets, game.winners) == ({"Ann": 12, "Bob": 14}, ("Bob",))


def test_a_tie_names_all_who_share_it():
    game = late("2C", "2D", "", sets=[9, 6])
    ask(game, "2")
    assert game.winners == ("Ann", "Cy")


def test_in_books_only_four_of_a_kind_is_a_set():
    game = dealt("2C 2D 2H 3C 3D", "QC QD QH QS KC", books=True)
    assert (game.sets, game.view(0).hand_sizes) == ({"Ann": 0, "Bob": 1}, (5, 1))


def test_in_books_every_card_of_the_rank_is_handed_over():
    game = dealt(ANN, "QD QH QS 5D 6D", books=True)
    ask(game, "Q")
    assert (hand(game, 1), game.view(1).piles[0]) == ("5D 6D", (cards("QC QD QH QS"),))


@pytest.mark.parametrize(
    ("asked", "refusal"),
    [
        (("2", "Bob", "Ann"), Refusal.OUT_OF_TURN),
        (("K", "Bob", "Ann"), Refusal.OUT_OF_TURN),  # the same, or it would tell what Bob holds
        (("2", "Eve", "Ann"), Refusal.UNKNOWN_FISHER),
        (("2", "Ann", "Ann"), Refusal.OWN_TARGET),
        (("2", "Ann", "Eve"), Refusal.UNKNOWN_TARGET),
        (("2", "Ann", "Cy"), Refusal.EMPTY_HANDED_TARGET),
        (("K", "Ann", "Bob"), Refusal.RANK_NOT_HELD),
    ],
)
def test_an_invalid_request_is_told_why_and_changes_nothing(asked, refusal):
    game = late("2C 3C", "2D 3D", "")
    ask(game, "3")
    before = game.position, game.movements
    assert game.validate(Request(*asked)) is refusal
    with pytest.raises(RequestError, match=refusal) as caught:
        game.play(Request(*asked))
    assert (caught.value.refusal, (game.position, game.movements)) == (refusal, before)


def test_a_valid_request_passes_until_the_game_is_finished():
    game, request = late("2C", "2D"), Request("2", "Ann", "Bob")
    assert game.validate(request) is None
    game.play(request)
    assert game.validate(request) is Refusal.FINISHED


def test_nothing_that_a_player_is_shown_gives_away_another_hand_or_the_deck():
    games = dealt(ANN, BOB, deck="KS 9S"), dealt(ANN, "5H 9H 10H JH QD", deck="KS 7S")
    for card, target in (("2", "Bob"), ("Q", "Ann"), ("5", "Ann")):
        assert ask(games[0], card, target) == ask(games[1], card, target)
        assert games[0].view(0) == games[1].view(0)


@pytest.mark.parametrize("seat", [-1, 2, True, 1.0, None, "Bob"])
def test_only_a_real_seat_has_a_view(seat):
    with pytest.raises(GoFishError, match="seats are 0 to 1"):
        dealt(ANN, BOB).view(seat)


def test_the_deal_moves_one_card_at_a_time_and_then_the_pairs():
    movements = dealt(ANN, "5D 5H 7D 8D QD").movements
    assert [move.destination.seat for move in movements] == [0, 1] * 5 + [1]
    assert [move.cause for move in movements] == [Cause.DEAL] * 10 + [Cause.SET]


def test_a_round_lists_its_movements_in_order():
    game = late("QC 2C", "QD", deck="2D")
    ask(game, "Q")
    ann, bob = Place(Zone.HAND, 0), Place(Zone.HAND, 1)
    assert game.movements == (
        Movement(cards("QD"), bob, ann, Cause.PASS),
        Movement(cards("QC QD"), ann, Place(Zone.PILE, 0), Cause.SET),
        Movement(cards("2D"), DECK, bob, Cause.REFILL),
    )

from gofish import Deck, Rank, Request
from gofish.player import Player
from tests.gofish.tables import cards


def test_a_player_has_a_name_and_requests_a_card():
    assert Player("Ann").request("queens", "Bob") == Request(Rank.QUEEN, "Ann", "Bob")


def test_a_player_sets_every_pair_aside():
    player = Player("Ann", hand=cards("2C 2D 2H 2S QC QD QH"))
    player.set_aside()
    assert (player.hand, player.pile) == (cards("QH"), [*map(cards, ["2C 2D", "2H 2S", "QC QD"])])


def test_a_player_gives_up_a_requested_card():
    player = Player("Ann", hand=cards("2C QH"))
    assert (player.give_up(Rank.QUEEN), player.give_up(Rank.KING)) == (cards("QH"), ())
    assert player.hand == cards("2C")


def test_a_player_draws_from_the_deck_while_it_lasts():
    player, deck = Player("Ann"), Deck(["QH", "2C"])
    assert [player.draw(deck, count) for count in (1, 5, 1)] == [cards("QH"), cards("2C"), ()]
    assert player.hand == cards("2C QH")

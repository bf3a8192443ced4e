from random import Random

import pytest

from gofish import Card, Deck, GoFishError, Rank, Suit
from tests.gofish.tables import cards

QUEEN = Card(Rank.QUEEN, Suit.HEARTS)


def test_a_card_has_a_rank_a_suit_and_names():
    assert (QUEEN.rank, QUEEN.suit) == ("queen", "hearts")
    assert (str(QUEEN), QUEEN.code, QUEEN.rank.plural) == ("queen of hearts", "QH", "queens")
    assert (Rank.SIX.plural, Card("10", "S").code) == ("sixes", "10S")


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
def test_every_name_reads_back_in_any_letter_case(case):
    for card in Deck():
        assert Card.parse(case(card.name)) == Card.parse(case(card.code)) == card
        for name in (card.rank, card.rank.plural, card.rank.code, card.name, card.code):
            assert Rank.parse(case(name)) is card.rank


@pytest.mark.parametrize("name", ["", "1", "11H", "QX", "queen of", None, 12, ["QH"]])
def test_an_unknown_name_is_refused(name):
    with pytest.raises(GoFishError, match="is not a card"):
        Card.parse(name)
    with pytest.raises(GoFishError, match="is not a rank"):
        Rank.parse(name)
    with pytest.raises(GoFishError, match="is not a suit"):
        Card(Rank.ACE, name)


def test_a_deck_has_52_different_cards():
    assert len(Deck()) == len(set(Deck())) == 52


def test_a_deck_shuffles_as_its_seed_says():
    decks = [Deck(), Deck(), Deck()]
    for deck, seed in zip(decks, (1, 1, 2), strict=True):
        deck.shuffle(Random(seed))
    assert list(decks[0]) == list(decks[1]) != list(decks[2])
    assert set(decks[0]) == set(Deck())


def test_a_deck_can_be_made_from_a_list_which_it_leaves_alone():
    given = [QUEEN, "2C"]
    deck = Deck(given)
    deck.draw()
    assert (tuple(deck), given) == (cards("2C"), [QUEEN, "2C"])


def test_a_deck_takes_added_cards_at_the_bottom_or_none_if_one_is_bad():
    deck = Deck(["2C"])
    deck.add(QUEEN, "3D")
    with pytest.raises(GoFishError):
        deck.add("4D", "joker")
    assert tuple(deck) == cards("2C QH 3D")


def test_a_deck_shows_and_removes_its_top_card():
    deck = Deck([QUEEN])
    assert (deck.top, len(deck)) == (QUEEN, 1)
    assert (deck.draw(), deck.top, len(deck)) == (QUEEN, None, 0)
    with pytest.raises(GoFishError, match="empty"):
        deck.draw()

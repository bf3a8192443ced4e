"""The score board, as a bowler sees it."""

from bowling import Game


def test_a_new_game_has_an_empty_board():
    assert Game().board == "[,][,][,][,][,][,][,][,][,][,,]"

"""The score board, as a bowler sees it."""

from bowling import Game


def test_a_new_game_has_an_empty_board():
    assert Game().board == "[,][,][,][,][,][,][,][,][,][,,]"


def board_after(*deliveries):
    game = Game()
    for pins in deliveries:
        game.bowl(pins)
    return game.board


def test_a_frame_in_progress_shows_its_first_delivery():
    assert board_after(6) == "[6,][,][,][,][,][,][,][,][,][,,]"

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


def test_an_open_frame_shows_both_deliveries_and_a_miss_is_nought():
    assert board_after(6, 3, 0, 0, *[1] * 14, 6, 3) == "[6,3][0,0]" + "[1,1]" * 7 + "[6,3,]"


def test_a_spare_is_a_slash():
    assert board_after(7, 3, 0, 10) == "[7,/][0,/][,][,][,][,][,][,][,][,,]"


def test_a_strike_stands_in_the_second_box_and_ends_its_frame():
    assert board_after(10, 6) == "[,x][6,][,][,][,][,][,][,][,][,,]"


def tenth_after(*deliveries):
    return board_after(*[0] * 18, *deliveries).removeprefix("[0,0]" * 9)


def test_a_spare_in_the_tenth_earns_a_third_delivery():
    assert tenth_after(6) == "[6,,]"
    assert tenth_after(7, 3) == "[7,/,]"
    assert tenth_after(6, 4, 9) == "[6,/,9]"


def test_a_strike_in_the_tenth_stands_where_it_was_bowled():
    assert tenth_after(10) == "[x,,]"
    assert tenth_after(10, 10) == "[x,x,]"
    assert tenth_after(10, 10, 10) == "[x,x,x]"
    assert tenth_after(10, 9, 1) == "[x,9,/]"
    assert tenth_after(10, 0, 10) == "[x,0,/]"
    assert tenth_after(10, 6, 3) == "[x,6,3]"
    assert tenth_after(9, 1, 10) == "[9,/,x]"

"""A new game takes whatever the hands were holding, in the frame in which it begins."""

import pytest

from tests.support.player import button
from tests.support.wearer import LEFT, RIGHT, Wearer


@pytest.mark.parametrize("table", ["English table", "Snooker table", "Carom table"])
def test_one_hand_holds_a_ball_while_the_other_chooses_a_table_that_has_no_such_ball(table):
    wearer = Wearer()
    wearer.grab(LEFT, 4)
    wearer.press("New game", "Snooker, blackball and carom", table)
    wearer.point_at(RIGHT, button(wearer.game, "Yes"))
    wearer.set(RIGHT, trigger=1.0)
    assert wearer.game.state.markers == ()
    assert wearer.game.match.state.table.name == table.split()[0].lower()
    assert not wearer.game.player.hands[LEFT].carry
    assert not wearer.held

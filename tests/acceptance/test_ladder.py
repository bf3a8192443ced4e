"""The pub's ladder: in the menu, in the record and on the result card."""

from dataclasses import replace

import pytest

from billiards_vr import Position, computer
from billiards_vr.bar.requests import TableCommand
from billiards_vr.model.balls import Ball
from billiards_vr.model.moves import PlaceMove, Pot
from billiards_vr.model.players import Regular
from billiards_vr.model.pockets import Pocket
from billiards_vr.model.turns import InHand, Turn
from billiards_vr.storage.record.rating import RATINGS
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.ui.actions import Page
from billiards_vr.ui.ladder import Ladder, ladder_of
from tests.record.support import recorded, refresh
from tests.support.matches import at_the_card, words
from tests.support.player import Player
from tests.support.solo import POT
from tests.support.wearer import Wearer

EIGHT_IN_THE_SIDE = Pot(Ball(8), Pocket.SIDE_LEFT)


def beat_the_first(home, asks_the_coach=False):
    """From the menu, as if the match had been played down to the 8."""
    player = Player(saves=(saves := SaveStore(home)))
    player.press("The pub's ladder", "Play")
    match, ask = player.game.match, player.game.player.ask
    balls = {Ball("cue"): (0, 0), Ball(8): (0, 0.45)}
    match.load(replace(match.scene, balls=balls, turn=Turn(ball_in_hand=InHand.ANYWHERE)))
    if asks_the_coach:
        ask(TableCommand.ASK_THE_COACH)
    ask(PlaceMove((0, 0.1)))
    player.wait(0.2)
    ask(replace(POT, call=EIGHT_IN_THE_SIDE))
    player.wait_until(lambda: match.state.is_over)
    at_the_card(player)
    player.game.bar.close()
    saves.close()
    return player


def test_a_win_earns_a_trophy_a_rating_and_the_next_regular(tmp_path):
    player = beat_the_first(tmp_path)
    assert {"Your trophy is on the ladder, by the door.", "Next opponent: Dabs"} < {*words(player)}
    ladder = ladder_of(refresh(tmp_path)[0])
    assert (ladder.beaten, ladder.next) == ({Regular.FRESHER}, Regular.DABS)
    [result] = recorded(tmp_path)
    assert result.players[1][1:5] == ("Fresher", "computer", "fresher", RATINGS[Regular.FRESHER])


def test_a_win_with_the_coach_earns_nothing_and_says_why(tmp_path):
    said = words(beat_the_first(tmp_path, asks_the_coach=True))
    assert "It was an assisted match, so it does not count on the ladder." in said
    assert not any("Next opponent" in line for line in said)
    assert ladder_of(refresh(tmp_path)[0]) == Ladder()


@pytest.mark.parametrize("beaten", range(len(Regular) + 1))
def test_the_menu_offers_those_who_are_beaten_and_the_next(beaten):
    game = Player().game
    game.menu.ladder = Ladder(frozenset(list(Regular)[:beaten]))
    cells = [cell.action for cell, _ in game.panel(Page.LADDER).cells()]
    offered = [action.regular for action in cells if hasattr(action, "regular")]
    assert offered == list(Regular)[: beaten + 1]


@pytest.mark.parametrize("beaten", range(len(Regular) - 1))
def test_the_page_names_the_game_and_is_no_taller_than_the_help(beaten):
    game = Player().game
    game.menu.ladder = Ladder(frozenset(list(Regular)[:beaten]))
    page = game.panel(Page.LADDER)
    assert "at eight-ball" in page.rows[0][0].words
    assert page.box.top <= game.panel(Page.HELP).box.top


def test_a_regular_is_challenged_in_a_headset_and_has_their_own_look():
    looks = set()
    wearer = Wearer()
    for beaten, regular in enumerate(Regular):
        wearer.game.menu.ladder = Ladder(frozenset(list(Regular)[:beaten]))
        wearer.press("The pub's ladder", "Play")
        wearer.wait(0.1)
        assert wearer.game.match.scene.opponent is regular
        looks |= {figure.look for figure in wearer.game.state.people.figures}
    wearer.game.bar.close()
    assert len(looks) == len(Regular)


def test_a_match_against_a_regular_is_saved_and_read_by_the_nickname():
    text = 'rules = "eight-ball"\nopponent = "Ace"'
    scene = parse_scene(Position.from_toml(text).to_toml(), "test")
    assert (scene.opponent, scene.names[1]) == (Regular.ACE, "Ace")
    assert repr(computer("Ace")) == "computer('ace', seed=None)"

"""Which game a host takes from their own table into the room."""

from contextlib import ExitStack
from unittest.mock import Mock

import pytest

from billiards_vr.app import online
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.online import OnlineCommand
from tests.online.games import LAST_BALL
from tests.online.hosted_evening import Person


@pytest.fixture
def ann(tmp_path):
    with ExitStack() as stack:
        yield Person(stack, tmp_path, "Ann", LAST_BALL)


def hosted_by(person, monkeypatch):
    """No room is opened."""
    hosting = Mock(return_value=Mock(join_options=None, status=None))
    monkeypatch.setattr(online, "Hosting", hosting)
    person.play.before_a_frame([OnlineCommand.HOST])
    return hosting.call_args.args[0]


def test_a_shot_that_the_menu_has_paused_is_played_out_first(ann, house, monkeypatch):
    ann.link.submit(StrikeMove(270.0, 0.2))
    ann.frame()
    game = hosted_by(ann, monkeypatch)
    assert (game.scene.turn.player, game.sheet.sides[0].fouls) == (2, 1)
    assert house(game).call("Ann").state.match.places == ann.bar.state.match.places

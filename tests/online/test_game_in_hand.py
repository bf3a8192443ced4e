"""What a player takes from their own table into a room, and back again."""

import math
from contextlib import ExitStack
from unittest.mock import Mock

import pytest

from billiards_vr.app import online
from billiards_vr.errors import UserError
from billiards_vr.model.frames import Command
from billiards_vr.model.lines import bearing
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.online import OnlineCommand, OnlineStage, VoiceState
from billiards_vr.model.rails import gap_to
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


def visiting(person, room):
    """The link has come up, with no network."""
    caller = room.call("Ann")
    visit = Mock(
        bar=caller.bar, stage=OnlineStage.IN_A_ROOM, voice=VoiceState(), wants_a_pose=False
    )
    visit.poll.return_value = ()
    person.play._visit = visit
    person.frame()
    return visit


def aiming_from_afar(person):
    """The cue's camera is at the table, while the player stands with their back to it."""
    player = person.client.player
    player.walker.jump((0.0, -3.0), -math.pi / 2)
    person.client.controls.handle_command(Command.CUE)
    for _ in range(30):
        person.frame()
    assert player.cue.camera


def assert_stands_facing_the_table(person):
    player = person.client.player
    place = player.head.position.plan
    assert not player.cue.is_up
    assert gap_to(player.walker.layout.table, place) < 0.8
    assert math.cos(player.head.heading - bearing(place, (0.0, 0.0))) == pytest.approx(1)


def test_someone_who_is_aiming_stands_up_facing_the_table_as_they_enter_a_room(ann, house):
    aiming_from_afar(ann)
    visiting(ann, house(LAST_BALL))
    assert_stands_facing_the_table(ann)


def test_someone_who_is_aiming_stands_up_facing_the_table_when_the_room_ends(ann, house):
    visit = visiting(ann, house(LAST_BALL))
    aiming_from_afar(ann)
    visit.poll.side_effect = UserError("the host has closed the room")
    ann.frame()
    assert not ann.link.state.is_online
    assert_stands_facing_the_table(ann)

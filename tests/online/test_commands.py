"""`serve` and `bot`, as real processes on loopback."""

import json
import socket
from contextlib import ExitStack

import pytest

from billiards_vr.bar.requests import NewGame
from billiards_vr.errors import UserError
from billiards_vr.model.moves import StrikeMove
from billiards_vr.net.invitation import Invitation, new_secret
from billiards_vr.storage.saves import data_folder
from tests.online.games import LAST_BALL
from tests.support.commands import assert_refused, run
from tests.support.serving import (
    SERVE,
    free_port,
    lines_of,
    next_line,
    started,
    until,
    visit,
    wait_for_people,
)


@pytest.fixture
def last_ball(tmp_path):
    (path := tmp_path / "last.toml").write_text(LAST_BALL)
    return path


def test_two_bots_play_a_rack_and_print_what_match_prints(last_ball, tmp_path):
    with ExitStack() as stack:
        room = stack.enter_context(started(*SERVE, "--port", 0, "--scene", last_ball))
        first = next_line(room)
        assert list(first) == ["invitation"]
        joining = ("bot", "expert", "--join", first["invitation"], "--racks", 1, "--json")
        bots = [stack.enter_context(started(*joining)) for _ in range(2)]
        one, other = map(lines_of, bots)
        wait_for_people(room)
    offline = run("match", "beginner", "beginner", "--racks", 1, "--rules", "nine-ball", "--json")
    assert one == other
    assert list(map(list, one)) == [list(json.loads(line)) for line in offline.stdout.splitlines()]
    assert (one[0]["winner"], one[1]["pots"]) == (1, [1, 0])


def test_a_wrong_invitation_is_refused():
    with started(*SERVE, "--port", 0) as room:
        address = Invitation.read(next_line(room)["invitation"]).address
        done = run("bot", "beginner", "--join", Invitation(address, new_secret()))
    assert_refused(done, "invitation")


def test_a_room_that_is_killed_resumes_its_game_and_its_guests_find_their_seats(last_ball):
    command = (*SERVE, "--port", free_port(), "--scene", last_ball)
    with ExitStack() as stack:
        room = stack.enter_context(started(*command))
        invitation = next_line(room)["invitation"]
        ann = stack.enter_context(visit(invitation, "Ann"))
        until(lambda: True, ann)
        bob = stack.enter_context(visit(invitation, "Bob"))
        until(lambda: len(ann.bar.state.guests) == 2, ann, bob)
        assert ann.bar.submit(StrikeMove(270.0, 0.2)) is None
        [kept] = (data_folder() / "rooms").glob("*/room.json")
        until(lambda: not bob.bar.is_waiting and '"player":2' in kept.read_text(), ann, bob)
        before = bob.bar.state
        room.kill()
        room.wait()

        again = stack.enter_context(started(*command))
        assert next_line(again)["invitation"] == invitation
        until(lambda: bob.bar.state.match.scene is not before.match.scene, ann, bob)
        until(lambda: not any(guest.is_away for guest in bob.bar.state.guests), ann, bob)
        after = bob.bar.state
        assert (after.match.places, after.match.turn) == (before.match.places, before.match.turn)
        assert after.seating == before.seating


@pytest.mark.parametrize(
    ("options", "game"),
    [
        (("--table", "7ft"), ("ten-ball", "7ft")),
        (("--rules", "ten-ball"), ("ten-ball", "7ft")),
        (("--rules", "nine-ball"), ("nine-ball", "9ft")),
    ],
)
def test_a_kept_game_gives_way_only_to_what_the_options_name(options, game):
    command = (*SERVE, "--port", port := free_port(), *options)
    with started(*command) as room, visit(next_line(room)["invitation"], "Ann") as ann:
        until(lambda: True, ann)
        ann.bar.submit(NewGame("ten-ball", "7ft"))
        kept = data_folder() / "rooms" / str(port) / "room.json"
        until(
            lambda: kept.exists() and all(w in kept.read_text() for w in ('"ten-ball"', '"7ft"')),
            ann,
        )
    with started(*command) as room, visit(next_line(room)["invitation"], "Bob") as bob:
        until(lambda: True, bob)
        assert (bob.bar.state.match.rules.name, bob.bar.state.match.table.name) == game


def test_the_operator_removes_someone_and_gets_a_new_invitation():
    with started(*SERVE, "--port", 0) as room:
        invitation = next_line(room)["invitation"]
        with visit(invitation, "Zoë Ann") as ann:
            wait_for_people(room, "Zoë Ann")
            room.stdin.buffer.write("Remove  zoë ann\n".encode())
            room.stdin.flush()
            assert next_line(room)["invitation"] != invitation
            with pytest.raises(UserError, match="removed you"):
                until(lambda: False, ann)
        assert_refused(run("bot", "beginner", "--join", invitation), "invitation")


def test_a_port_that_is_in_use_is_named():
    with socket.socket(type=socket.SOCK_DGRAM) as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        assert_refused(run(*SERVE, "--port", port), f"port {port} is in use")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--join", "ABC"], "has 26 letters"),
        (["--host", "--join", "ABC"], "--join"),
        (["--name", "x" * 21], "1 to 20"),
        (["--address", "127.0.0.1"], "--host"),
        (["serve", "--bind", "nowhere"], "IPv4"),
        (["serve", "--port", "70000"], "0 to 65535"),
        (["--host", "serve"], "--host is for playing"),
        (["bot", "expert"], "--join"),
        (["--rules", "nine-ball", "--join", Invitation(("127.0.0.1", 9), bytes(10))], "own game"),
    ],
)
def test_a_mistake_in_the_options_is_named(arguments, words):
    assert_refused(run(*arguments), words)

"""Nobody gets in uninvited, and nobody who is in can disturb the others."""

import json
import zlib

import pytest

from billiards_vr.bar.requests import Say, SeatCommand, TableCommand
from billiards_vr.model.online import MOST_GUESTS, Knock, Phrase
from billiards_vr.model.refusals import Cause
from billiards_vr.net.codec import write_for_the_room
from billiards_vr.net.datagrams import PieceKind, from_a_guest, unbundled
from billiards_vr.net.messages import Ask, Farewell
from billiards_vr.net.room.allowance import BURST, MOST_REFUSED
from billiards_vr.net.room.door import HELLO_WITHIN, KNOCK_ANSWERED_WITHIN, MOST_KNOCKS
from tests.online.games import BREAK, EIGHT_BALL
from tests.support.rooms import SECRET, Line


def names(room):
    return [guest.member.name for guest in room.state.guests]


def test_a_ninth_person_is_told_that_the_room_is_full(house):
    room = house()
    *_, last = room.gather(*(f"Guest {number}" for number in range(MOST_GUESTS + 1)))
    assert (last.farewell, last.bar, len(names(room))) == (Farewell.FULL, None, MOST_GUESTS)


def test_a_name_is_tidied_as_a_scenes_would_be_or_its_owner_is_kept_out(house):
    room = house(EIGHT_BALL)
    _, too_long, bob = room.gather(" Zoe\u0308  B", "\ufb2c" * 20, "Bob")
    assert (too_long.farewell, names(room)) == (Farewell.MISBEHAVED, ["Zo\u00eb B", "Bob"])
    assert bob.state.match.scene.players == ("Zo\u00eb B", "Bob")


def test_someone_who_knocks_is_sent_nothing_until_the_host_lets_them_in(house):
    room = house()
    bob = room.call("Bob", key=None)
    room.run(1)
    assert (room.door.knocks, bob.line.sent, names(room)) == ((Knock(1, "Bob"),), [], [])
    room.door.answer_a_knock(1, is_welcome=True)
    room.run(0.2)
    assert (room.door.knocks, bob.member.name) == ((), "Bob")


def test_a_knock_may_be_refused_or_left_unanswered(house):
    room = house()
    callers = [room.call(f"Guest {number}", key=None) for number in range(MOST_KNOCKS + 1)]
    room.door.answer_a_knock(1, is_welcome=False)
    room.run(KNOCK_ANSWERED_WITHIN + 1)
    waited = [Farewell.UNANSWERED] * (MOST_KNOCKS - 1)
    assert [c.farewell for c in callers] == [Farewell.TURNED_AWAY, *waited, Farewell.TURNED_AWAY]
    assert names(room) == []


def test_a_request_from_outside_the_door_is_not_heard(house):
    room = house(EIGHT_BALL)
    bob = room.call("Bob", key=None)
    bob.send(Ask(1, 0, room.state.match.ruling_number, BREAK))
    room.run(0.3)
    assert (bob.farewell, room.state.match.is_at_rest) == (Farewell.MISBEHAVED, True)


def test_a_connection_that_never_says_hello_is_closed(house):
    room = house()
    room.door.admit(line := Line(room, "10.0.0.9"), SECRET)
    room.run(HELLO_WITHIN + 1)
    assert line.is_closed


def test_someone_who_is_removed_has_no_way_back_and_the_others_keep_theirs(house):
    room = house()
    ann, bob = room.call("Ann"), room.call("Bob", address="10.0.0.3")
    room.door.remove(bob.member.number)
    room.run(0.2)
    assert (bob.farewell, names(room)) == (Farewell.REMOVED, ["Ann"])
    keys = set(room.door.keys())
    assert not keys & {SECRET, bytes.fromhex(bob.hello.token)}
    assert room.call("Rob", key=None, address="10.0.0.3").farewell is Farewell.TURNED_AWAY
    assert room.call("Rob", key=SECRET).farewell is Farewell.TURNED_AWAY  # proved a moment too soon
    ann.drop()
    ann.come_back()
    assert not room.state.guests[0].is_away


def test_someone_who_is_removed_while_their_link_is_down_may_not_knock_either(house):
    room = house()
    bob = room.call("Bob", address="10.0.0.3")
    bob.drop()
    room.door.remove(bob.member.number)
    assert room.call("Rob", key=None, address="10.0.0.3").farewell is Farewell.TURNED_AWAY


def test_a_members_token_opens_only_their_own_place(house):
    room = house()
    [ann] = room.gather("Ann")
    assert room.call("Bob", key=bytes.fromhex(ann.hello.token)).farewell is Farewell.TURNED_AWAY


def test_a_second_link_takes_over_from_the_first(house):
    room = house()
    [ann] = room.gather("Ann")
    old_line, old_handler = ann.line, ann.handler
    ann.come_back()
    old_handler.on_closed()
    assert (old_line.is_closed, room.state.guests[0].is_away, names(room)) == (True, False, ["Ann"])


def strike_with(**values):
    keys = json.loads(write_for_the_room(Ask(1, 0, 1, BREAK)))
    keys["value"]["request"]["value"] |= values
    return json.dumps(keys).encode()


@pytest.mark.parametrize(
    "junk",
    [
        b"",
        b"\xff\x00",
        b"[" * 5000,
        b'{"kind": "Welcome", "value": {}}',
        b'{"kind": "Leaving", "value": {}}, 1',
        strike_with(speed=float("nan")),
        strike_with(speed=1e300),
        strike_with(speed="3"),
        strike_with(power=3),
        strike_with(call={"ball": "99", "pocket": "side-left"}),
    ],
    ids=lambda junk: repr(junk[-30:]),
)
def test_junk_closes_its_senders_link_and_no_other(house, junk):
    room = house(EIGHT_BALL)
    ann, bob = room.gather("Ann", "Bob")
    bob.send(junk)
    room.run(0.3)
    assert (bob.farewell, names(room), ann.ask(BREAK)) == (Farewell.MISBEHAVED, ["Ann"], None)


def test_a_burst_is_thinned_and_a_flood_ends_the_visit(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    for _ in range(20):
        bob.bar.submit(Say(Phrase.HELLO))
    room.run(0.3)
    assert sum(hasattr(message, "phrase") for message in ann.messages) == 4
    assert bob.messages[-1].cause is Cause.TOO_MANY_REQUESTS
    for _ in range(BURST + MOST_REFUSED):
        bob.bar.submit(SeatCommand.LEAVE_THE_LIST)
    room.run(0.3)
    assert (bob.farewell, ann.ask(BREAK)) == (Farewell.MISBEHAVED, None)


def test_a_guest_cannot_make_the_room_write_a_file(house, tmp_path):
    room = house()
    [ann] = room.gather("Ann")
    ann.send(Ask(1, 0, 1, TableCommand.EXPORT))
    room.run(0.3)
    room.store.close()
    assert (ann.messages[-1].cause, list(tmp_path.rglob("*.toml"))) == (Cause.BAD_VALUE, [])


def test_a_voice_reaches_the_others_at_no_more_than_a_microphones_pace(house):
    room = house()
    ann, bob = room.gather("Ann", "Bob")
    for _ in range(100):
        for data in [from_a_guest(PieceKind.VOICE, b"opus")] * 20 + [b"", b"\x01junk", b"\x09"]:
            ann.handler.on_datagram(data)
        room.step()
    heard = [piece for bundle in bob.line.datagrams for piece in unbundled(bundle)]
    assert set(heard) == {(ann.member.number, PieceKind.VOICE, b"opus")}
    assert (100 <= len(heard) <= 135, ann.line.datagrams) == (True, [])


def test_no_guest_is_sent_anothers_token_or_the_invitation(house):
    room = house(EIGHT_BALL)
    ann, bob = room.gather("Ann", "Bob")
    ann.ask(BREAK)
    room.settle()
    text = b"".join(map(zlib.decompress, bob.line.sent)).decode()
    assert ("Ann" in text, ann.hello.token in text, SECRET.hex() in text) == (True, False, False)

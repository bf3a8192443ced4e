"""The transport's handshake: who is let in, and how each end proves itself."""

import asyncio
import struct
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from billiards_vr.model.online import PROTOCOL
from billiards_vr.net.certificate import RoomCertificate
from billiards_vr.net.join_errors import NoAnswerError, RefusedError, VersionError
from billiards_vr.net.transport import Listener, dial, limits, listener
from billiards_vr.net.transport.greeting import Admission, answer, greeting
from tests.online.loopback import (
    SECRET,
    BareCaller,
    Forwarder,
    Inbox,
    assert_they_talk,
    on_a_loop,
    open_venue,
    plain_socket,
    until,
)


@on_a_loop
async def test_the_room_is_told_which_key_was_proved_and_a_withdrawn_one_is_refused():
    async with open_venue() as venue:
        venue.keys.append(b"a resume token")
        await venue.join(b"a resume token")
        await venue.join(SECRET)
        venue.keys.remove(SECRET)
        with pytest.raises(RefusedError, match="wrong or out of date"):
            await venue.join(SECRET)
        assert [member.key for member in venue.members] == [b"a resume token", SECRET]


@on_a_loop
async def test_a_connection_has_one_guess():
    async with open_venue() as venue:
        with BareCaller(venue.listener.address) as caller:
            refusal = await caller.ask(greeting(b"a guess", venue.certificate.fingerprint))
            assert await caller.ask(greeting(SECRET, venue.certificate.fingerprint)) == refusal
        assert venue.members == []


@on_a_loop
async def test_a_knock_needs_a_room_that_takes_them_and_has_the_advertised_certificate():
    async with open_venue(takes_knocks=True) as venue:
        with pytest.raises(RefusedError, match="could not prove"):
            await venue.join(None, RoomCertificate.new().fingerprint)
        with pytest.raises(ValueError, match="fingerprint"):
            await venue.join(None)
        await venue.join(None, venue.certificate.fingerprint)
        venue.listener.takes_knocks = False
        with pytest.raises(RefusedError, match="only those with an invitation"):
            await venue.join(None, venue.certificate.fingerprint)
        assert [member.key for member in venue.members] == [None]


@on_a_loop
async def test_a_crowd_of_knockers_does_not_keep_out_the_invited():
    async with open_venue(takes_knocks=True) as venue:
        for _ in range(limits.MOST_KEYLESS):
            await venue.join(None, venue.certificate.fingerprint)
        with pytest.raises(NoAnswerError, match="Too many"):
            await venue.join(None, venue.certificate.fingerprint)
        await assert_they_talk(*await venue.pair())


@pytest.mark.parametrize("reply", ["no proof", "another key's", "the guest's own"])
@on_a_loop
async def test_a_room_that_admits_anyone_is_not_believed(reply, monkeypatch):
    def pretend(admission, key, fingerprint):
        head = answer(Admission.ADMITTED, None, fingerprint)
        return {
            "no proof": head,
            "another key's": answer(Admission.ADMITTED, b"a guess", fingerprint),
            "the guest's own": head + greeting(SECRET, fingerprint)[3:],
        }[reply]

    monkeypatch.setattr(listener, "answer", pretend)
    async with open_venue() as venue:
        venue.welcome, guest = b"trust me", Inbox()
        with pytest.raises(RefusedError, match="could not prove"):
            await dial(venue.listener.address, SECRET, guest)
    assert (guest.messages, guest.closes) == ([], 0)


@on_a_loop
async def test_a_relay_in_the_middle_cannot_pass_on_a_guests_proof(monkeypatch):
    overheard = []

    def overhear(frame, keys, fingerprint):
        overheard.append(frame)
        return Admission.WRONG_KEY, None

    async with open_venue() as venue, open_venue() as relay:
        with monkeypatch.context() as patch:
            patch.setattr(listener, "judge_greeting", overhear)
            with pytest.raises(RefusedError):
                await relay.join(SECRET)
        with BareCaller(venue.listener.address) as caller:
            assert (await caller.ask(overheard[0]))[3:] == bytes([Admission.WRONG_KEY])
        assert venue.members == []


@on_a_loop
async def test_a_copy_of_the_certificate_is_no_use_without_its_key():
    real = RoomCertificate.new()

    class Copy(RoomCertificate):
        certificate_pem, fingerprint = real.certificate_pem, real.fingerprint

    async with open_venue(True, Copy.new()) as venue:
        for key in (SECRET, None):
            with pytest.raises(RefusedError, match="could not prove"):
                await venue.join(key, real.fingerprint)
        assert venue.members == []


@on_a_loop
async def test_nothing_can_be_read_on_the_wire():
    async with open_venue() as venue:
        with Forwarder(venue.listener.address) as wire:
            guest, member = await venue.pair(address=wire.address)
            await assert_they_talk(guest, member)
            guest.peer.close()
            await guest.peer.wait_closed()
        seen = b"".join(wire.from_guest + wire.from_room)
        proof = greeting(SECRET, venue.certificate.fingerprint)[3:]
        assert [part for part in (SECRET, proof, b"still there?") if part in seen] == []


@pytest.mark.parametrize(("step", "who"), [(1, "You must update"), (-1, "The host must update")])
@on_a_loop
async def test_a_guest_of_another_version_is_told_who_must_update(step, who, monkeypatch):
    head = struct.pack("!BH", 0, PROTOCOL + step)
    monkeypatch.setattr(listener, "answer", lambda *_: head + b"anything at all")
    async with open_venue() as venue:
        with pytest.raises(VersionError, match=who):
            await venue.join()


@pytest.mark.parametrize("step", [1, -1])
@on_a_loop
async def test_a_room_gives_its_version_to_a_guest_of_any_other(step):
    async with open_venue(takes_knocks=True) as venue:
        with BareCaller(venue.listener.address) as caller:
            reply = await caller.ask(struct.pack("!BH", 0, PROTOCOL + step) + b"anything at all")
        assert reply[:3] == struct.pack("!BH", 0, PROTOCOL)
        assert venue.members == []


@on_a_loop
async def test_a_room_that_does_not_answer_is_named_by_its_address(monkeypatch):
    monkeypatch.setattr(limits, "PROOF_DEADLINE", 0.2)
    with plain_socket() as deaf:
        address = deaf.getsockname()
        with pytest.raises(NoAnswerError, match=rf"127\.0\.0\.1:{address[1]}"):
            await dial(address, SECRET, Inbox())


@on_a_loop
async def test_a_cancelled_dial_sends_no_more():
    with plain_socket() as deaf, Forwarder(deaf.getsockname()) as wire:
        dialing = asyncio.create_task(dial(wire.address, SECRET, Inbox()))
        await until(lambda: wire.from_guest)
        dialing.cancel()
        await asyncio.sleep(0.1)
        wire.from_guest.clear()
        await asyncio.sleep(0.6)
        assert wire.from_guest == []


@on_a_loop
async def test_a_taken_port_is_an_os_error_until_its_listener_has_closed():
    async with open_venue() as venue:
        arguments = venue.listener.address, venue.certificate, list, venue.admit, False
        with pytest.raises(OSError):  # noqa: PT011 (its words differ between systems)
            Listener(*arguments)
    again = Listener(*arguments)
    again.close()
    await again.wait_closed()


@on_a_loop
async def test_idle_handshakes_are_few_and_keep_nobody_out():
    async with open_venue() as venue:
        first = await venue.pair()
        with ExitStack() as stack:
            for _ in range(limits.MOST_UNPROVED + 4):
                idler = stack.enter_context(BareCaller(venue.listener.address))
                await until(lambda: idler.tunnel.is_secure)  # noqa: B023
            assert 0 < venue.listener.unproved <= limits.MOST_UNPROVED
            await assert_they_talk(*await venue.pair())
            await assert_they_talk(*first)


@pytest.mark.linux  # where all of 127/8 is loopback
@on_a_loop
async def test_a_flood_of_handshakes_from_one_host_does_not_displace_a_slow_guest(monkeypatch):
    monkeypatch.setattr(limits, "PROOF_DEADLINE", 60)
    async with open_venue() as venue:
        with BareCaller(venue.listener.address) as slow, ExitStack() as stack:
            await until(lambda: slow.tunnel.is_secure)
            flood = [
                stack.enter_context(BareCaller(venue.listener.address, "127.0.0.2"))
                for _ in range(100)
            ]
            await until(lambda: sum(c.tunnel.is_secure for c in flood) >= limits.MOST_UNPROVED)
            assert not all(caller.tunnel.is_secure for caller in flood)
            await assert_they_talk(*await venue.pair())
            await slow.ask(greeting(SECRET, venue.certificate.fingerprint))
            assert len(venue.members) == 2
            venue.members[-1].peer._tunnel.end()  # it would never acknowledge a goodbye


@on_a_loop
async def test_an_unproved_connection_has_a_deadline(monkeypatch):
    monkeypatch.setattr(limits, "PROOF_DEADLINE", 0.3)
    async with open_venue() as venue:
        with BareCaller(venue.listener.address):
            await until(lambda: venue.listener.unproved == 1)
            await until(lambda: venue.listener.unproved == 0)


CONTACTS = """
import asyncio, sys
from tests.online.loopback import *

def audit(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind"):
        contacts.add(arguments[1][0])
    elif event.startswith(("socket.get", "urllib", "subprocess")):
        contacts.add(event)

async def main():
    sys.addaudithook(audit)
    async with open_venue() as venue:
        await assert_they_talk(*await venue.pair())

contacts = set()
asyncio.run(main())
print(*contacts)
"""


def test_joining_looks_up_no_name_and_contacts_only_the_room():
    command = [sys.executable, "-c", CONTACTS]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[2]).split() == [b"127.0.0.1"]

"""The transport's messages and datagrams, and its limits, on loopback."""

import asyncio
import random
import struct

import pytest

from billiards_vr.net.transport import LARGEST_DATAGRAM, frames, limits
from billiards_vr.net.transport.greeting import greeting
from tests.online.loopback import (
    SECRET,
    BareCaller,
    Forwarder,
    assert_they_talk,
    on_a_loop,
    open_venue,
    plain_socket,
    until,
)


def segment(number, data):
    return frames.SEGMENT + struct.pack("!I", number) + data


@on_a_loop
async def test_the_largest_messages_and_datagrams_cross_both_ways():
    data = random.Random(0).randbytes(limits.LARGEST_FROM_A_ROOM + 1)
    async with open_venue() as venue:
        venue.welcome = data[:-1]
        guest, member = await venue.pair()
        assert guest.messages == []  # the caller has the peer first
        guest.peer.send(b"")
        guest.peer.send(data[: limits.LARGEST_FROM_A_GUEST])
        await until(lambda: guest.messages and len(member.messages) == 2)
        assert guest.messages == [venue.welcome]
        assert member.messages == [b"", data[: limits.LARGEST_FROM_A_GUEST]]
        for end in (guest, member):
            with pytest.raises(ValueError, match="at most"):
                end.peer.send(data)
            with pytest.raises(ValueError, match="at most"):
                end.peer.send_datagram(data[: LARGEST_DATAGRAM + 1])
            end.peer.send_datagram(data[:LARGEST_DATAGRAM])
        await until(lambda: guest.datagrams == member.datagrams == [data[:LARGEST_DATAGRAM]])


@on_a_loop
async def test_the_datagrams_of_one_turn_share_a_packet():
    async with open_venue() as venue:
        with Forwarder(venue.listener.address) as wire:
            guest, member = await venue.pair(address=wire.address)
            await assert_they_talk(guest, member)
            wire.from_room.clear()
            for number in range(10):
                member.peer.send_datagram(bytes([number]) * 70)
            await until(lambda: len(guest.datagrams) == 10)
            assert max(map(len, wire.from_room)) > 700
            guest.peer.close()
            await guest.peer.wait_closed()


@pytest.mark.parametrize("seed", range(3))
@on_a_loop
async def test_a_goodbye_is_heard_through_loss_and_a_closed_peer_takes_anything(seed):
    rng, words = random.Random(seed), [bytes([n]) * 500 for n in range(40)]
    async with open_venue() as venue:
        with Forwarder(venue.listener.address) as wire:
            wire.loses = lambda _: rng.random() < 0.1
            guest, member = await venue.pair(address=wire.address)
            for word in words:
                member.peer.send(word)
            venue.listener.close()
            member.peer.send(b"too late")
            await until(lambda: guest.closes and member.closes)
        for end in (guest, member):
            end.peer.send(b"x")
            end.peer.send_datagram(b"x")
            end.peer.close()
        assert guest.messages == words


@on_a_loop
async def test_a_quiet_peer_stays_and_a_silent_one_is_closed(monkeypatch):
    monkeypatch.setattr(limits, "SILENCE", 1.5)
    async with open_venue() as venue:
        with Forwarder(venue.listener.address) as wire:
            quiet = await venue.pair()
            guest, member = await venue.pair(address=wire.address)
            await asyncio.sleep(0.5)
            wire.loses = lambda _: True
            await until(lambda: guest.closes and member.closes)
            await assert_they_talk(*quiet)


@on_a_loop
async def test_a_peer_that_takes_nothing_is_closed_at_the_backlog_limit():
    async with open_venue() as venue:
        _, member = await venue.pair()
        for _ in range(limits.LARGEST_BACKLOG // 100_000):
            member.peer.send(bytes(100_000))
        assert member.peer.is_open
        member.peer.send(bytes(100_000))
        assert not member.peer.is_open


@pytest.mark.parametrize("method", ["on_message", "on_datagram", "admit"])
@on_a_loop
async def test_an_exception_in_a_handler_is_reported_and_closes_that_peer_alone(method):
    errors = []
    async with open_venue() as venue:
        asyncio.get_running_loop().set_exception_handler(lambda _, e: errors.append(e["exception"]))
        other = await venue.pair()
        if method == "admit":
            venue.welcome = "not bytes"
            guest = await venue.join()
        else:
            guest, member = await venue.pair()
            setattr(member, method, lambda data: data + 1)
        guest.peer.send(b"x")
        guest.peer.send_datagram(b"x")
        await until(lambda: guest.closes)
        await assert_they_talk(*other)
    assert [type(error) for error in errors] == [TypeError]


@pytest.mark.parametrize(
    "frame",
    [
        segment(0, struct.pack("!I", limits.LARGEST_FROM_A_GUEST + 1)),
        segment(1000, b"x"),
        frames.DATAGRAMS + struct.pack("!H", LARGEST_DATAGRAM + 1) + bytes(LARGEST_DATAGRAM + 1),
        frames.TIMESTAMP + struct.pack("!dd", float("nan"), 0),
        frames.ACK,
        b"\xff",
        b"",
    ],
    ids=["long message", "far ahead", "long datagram", "NaN", "short", "unknown", "empty"],
)
@on_a_loop
async def test_a_frame_that_no_honest_guest_sends_closes_them_alone(frame):
    async with open_venue() as venue:
        other = await venue.pair()
        with BareCaller(venue.listener.address) as caller:
            await caller.ask(greeting(SECRET, venue.certificate.fingerprint))
            caller.tunnel.queue(frame)
            await until(lambda: venue.members[1].closes)
        assert venue.members[1].messages == venue.members[1].datagrams == []
        await assert_they_talk(*other)


@on_a_loop
async def test_a_room_cannot_send_an_oversized_message_either():
    async with open_venue() as venue:
        guest, member = await venue.pair()
        member.peer._tunnel.queue(segment(0, struct.pack("!I", limits.LARGEST_FROM_A_ROOM + 1)))
        await until(lambda: guest.closes)


@on_a_loop
async def test_a_guest_who_opens_a_stream_is_closed():
    async with open_venue() as venue:
        with BareCaller(venue.listener.address) as caller:
            await caller.ask(greeting(SECRET, venue.certificate.fingerprint))
            caller.quic.send_stream_data(0, b"", end_stream=True)  # it has credit for no bytes
            await until(lambda: venue.members[0].closes)


@on_a_loop
async def test_an_honest_burst_is_taken_and_a_flood_of_messages_closes_the_guest():
    async with open_venue() as venue:
        other = await venue.pair()
        guest, member = await venue.pair()
        for _ in range(300):
            guest.peer.send(bytes(200))
            guest.peer.send_datagram(bytes(70))
        await until(lambda: len(member.messages) == len(member.datagrams) == 300)
        for _ in range(20_000):
            guest.peer.send(b"x")
        await until(lambda: member.closes)
        assert len(member.messages) < 2000
        await assert_they_talk(*other)


@pytest.mark.parametrize("size", [1, LARGEST_DATAGRAM])
@on_a_loop
async def test_a_flood_of_datagrams_is_cut_to_the_limits(size):
    clock = asyncio.get_running_loop().time
    async with open_venue() as venue:
        other = await venue.pair()
        start = clock()
        guest, member = await venue.pair()
        for _ in range(200):
            for _ in range(20):
                guest.peer.send_datagram(bytes(size))
            await asyncio.sleep(0)
        await assert_they_talk(*other)
        await assert_they_talk(guest, member)
        for rate, cost in ((limits.GUEST_DATAGRAMS, 1), (limits.GUEST_BYTES, size)):
            most = rate.burst + rate.a_second * (clock() - start + 0.02)
            assert 0 < cost * len(member.datagrams) <= most


@on_a_loop
async def test_junk_and_damaged_or_repeated_packets_disturb_nobody():
    rng = random.Random(0)
    async with open_venue() as venue:
        with Forwarder(venue.listener.address) as wire, plain_socket() as stranger:
            guest, member = await venue.pair(address=wire.address)
            guest.peer.send_datagram(b"once")
            await assert_they_talk(guest, member)
            genuine = list(wire.from_guest)
            for _ in range(1500):
                damaged = bytearray(rng.choice(genuine))
                damaged[rng.randrange(min(len(damaged), rng.choice([40, 2000])))] = rng.randrange(
                    256
                )
                junk = rng.randbytes(rng.choice([0, 1, 7, 30, 1200, 9000]))
                for packet in (junk, damaged, damaged[: rng.randrange(60)], rng.choice(genuine)):
                    stranger.sendto(packet, venue.listener.address)
                await asyncio.sleep(0)
            member.messages.clear()
            guest.messages.clear()
            await assert_they_talk(guest, member)
            assert member.peer.address == wire.address
            assert member.datagrams == [b"once"]
            assert len(venue.members) == 1
            await assert_they_talk(*await venue.pair())
            guest.peer.close()
            await guest.peer.wait_closed()


@on_a_loop
async def test_errors_do_not_stop_a_listener_on_a_loop_like_windows(monkeypatch):
    """The proactor has no add_reader, and reports a packet that nobody took on the next read."""
    loop, rng = asyncio.get_running_loop(), random.Random(0)
    receive = loop.sock_recvfrom

    def add_reader(*_):
        raise NotImplementedError

    async def receive_or_fail(*arguments):
        if rng.random() < 0.5:
            raise ConnectionResetError
        return await receive(*arguments)

    monkeypatch.setattr(loop, "add_reader", add_reader)
    monkeypatch.setattr(loop, "sock_recvfrom", receive_or_fail)
    async with open_venue() as venue:
        await assert_they_talk(*await venue.pair())


@on_a_loop
async def test_sending_to_a_guest_who_has_vanished_does_not_stop_the_listener(monkeypatch):
    monkeypatch.setattr(limits, "LINGER", 0.1)
    async with open_venue() as venue:
        with Forwarder(venue.listener.address) as wire:
            _, member = await venue.pair(address=wire.address)
        for _ in range(10):
            member.peer.send_datagram(b"hello?")
            await asyncio.sleep(0.01)
        await assert_they_talk(*await venue.pair())

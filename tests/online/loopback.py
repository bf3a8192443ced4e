"""A listener on loopback, and guests of it, for tests of the transport."""

import asyncio
import functools
import socket
from contextlib import asynccontextmanager
from time import perf_counter

from qh3 import QuicConnection

from billiards_vr.net.certificate import RoomCertificate
from billiards_vr.net.transport import Listener, dial
from billiards_vr.net.transport.tunnel import Tunnel, configuration
from billiards_vr.net.transport.udp import UdpSocket

SECRET = b"the secret"
ANY_PORT = ("127.0.0.1", 0)


def on_a_loop(test):
    """Runs an async test, which fails if an exception reaches the loop."""

    async def watched(**arguments):
        errors = []
        asyncio.get_running_loop().set_exception_handler(lambda _, error: errors.append(error))
        async with asyncio.timeout(60):
            await test(**arguments)
        assert errors == []

    return functools.wraps(test)(lambda **arguments: asyncio.run(watched(**arguments)))


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


class Inbox:
    def __init__(self, peer=None, key=None):
        self.peer, self.key = peer, key
        self.messages, self.datagrams = [], []
        self.closes = 0

    def on_message(self, message):
        self.messages.append(message)

    def on_datagram(self, data):
        self.datagrams.append(data)

    def on_closed(self):
        self.closes += 1


class Venue:
    """`members` are the room's ends of its connections."""

    def __init__(self):
        self.certificate = RoomCertificate.new()
        self.keys = [SECRET]
        self.members, self.guests = [], []
        self.welcome = None
        self.listener = None

    def admit(self, peer, key):
        if self.welcome is not None:
            peer.send(self.welcome)
        self.members.append(Inbox(peer, key))
        return self.members[-1]

    async def join(self, key=SECRET, fingerprint=None, address=None):
        guest = Inbox()
        guest.peer = await dial(address or self.listener.address, key, guest, fingerprint)
        self.guests.append(guest)
        return guest

    async def pair(self, **options):
        return await self.join(**options), self.members[-1]


@asynccontextmanager
async def open_venue(takes_knocks=False, certificate=None):
    venue = Venue()
    venue.certificate = certificate or venue.certificate
    venue.listener = Listener(
        ANY_PORT, venue.certificate, lambda: venue.keys, venue.admit, takes_knocks
    )
    try:
        yield venue
    finally:
        venue.listener.close()
        for guest in venue.guests:
            guest.peer.close()
            await guest.peer.wait_closed()
        await venue.listener.wait_closed()
        await until(lambda: all(inbox.closes for inbox in venue.members + venue.guests))
        await asyncio.sleep(0.01)
    assert {inbox.closes for inbox in venue.members + venue.guests} <= {1}


async def assert_they_talk(guest, member):
    guest.peer.send(b"still there?")
    member.peer.send(b"yes")
    await until(
        lambda: member.messages[-1:] == [b"still there?"] and guest.messages[-1:] == [b"yes"]
    )


class BareCaller:
    """Shakes hands with a listener, and then sends only what the test gives it."""

    def __init__(self, address, host="127.0.0.1"):
        self.frames = []
        self.quic = QuicConnection(configuration=configuration())
        self.udp = UdpSocket((host, 0), self._receive, is_listening=True)
        self.tunnel = Tunnel(self.quic, self.udp, address, self)
        self.tunnel.connect()

    async def ask(self, frame):
        await until(lambda: self.tunnel.is_secure)
        heard = len(self.frames)
        self.tunnel.queue(frame)
        await until(lambda: len(self.frames) > heard)
        return self.frames[heard]

    def on_frame(self, frame, now):
        self.frames.append(frame)

    def before_sending(self, now):
        pass

    def on_ended(self):
        pass

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.tunnel.end()
        self.udp.close()

    def _receive(self, packet, source):
        self.tunnel.receive(packet, source, perf_counter())


class Forwarder:
    """Passes one guest's packets to a listener and back, unless `loses(packet)`."""

    def __init__(self, room):
        self.loses = lambda packet: False
        self.from_guest, self.from_room = [], []
        self._room, self._guest = room, None
        self._udp = UdpSocket(ANY_PORT, self._receive, is_listening=True)
        self.address = self._udp.address

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._udp.close()

    def _receive(self, packet, source):
        is_from_room = source == self._room
        if not is_from_room:
            self._guest = source
        (self.from_room if is_from_room else self.from_guest).append(packet)
        if not self.loses(packet):
            self._udp.send(packet, self._guest if is_from_room else self._room)


def plain_socket():
    udp = socket.socket(type=socket.SOCK_DGRAM)
    udp.bind(ANY_PORT)
    return udp

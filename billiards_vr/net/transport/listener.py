"""A room's end: one socket, and the guests who come to it."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable
from time import perf_counter

from qh3 import QuicConnection
from qh3.quic.packet import QuicHeader, QuicPacketType, pull_quic_header
from qh3.tls import Buffer  # type: ignore[attr-defined]  # its home is private

from billiards_vr.model.online import Address
from billiards_vr.net.certificate import RoomCertificate
from billiards_vr.net.transport import frames, limits
from billiards_vr.net.transport.greeting import Admission, answer, judge_greeting
from billiards_vr.net.transport.limits import TokenBucket
from billiards_vr.net.transport.peer import Peer, PeerHandler
from billiards_vr.net.transport.retry import RetryTokens
from billiards_vr.net.transport.tunnel import PACKET_SIZE, Tunnel, configuration
from billiards_vr.net.transport.udp import UdpSocket

Keys = Callable[[], Iterable[bytes]]
Admit = Callable[[Peer, bytes | None], PeerHandler]

_LONG_HEADER = 0x80


class _Connection:
    """From a guest. It handles the tunnel's frames until they are admitted and have a peer."""

    def __init__(
        self,
        quic: QuicConnection,
        udp: UdpSocket,
        source: Address,
        on_greeting: Callable[["_Connection", bytes], None],
    ) -> None:
        now = perf_counter()
        self.tunnel = Tunnel(quic, udp, source, self)
        self.peer: Peer | None = None
        self.is_keyless = False
        self.refusal: bytes | None = None
        self.ids: set[bytes] = set()
        self.deadline = asyncio.get_running_loop().call_later(
            limits.PROOF_DEADLINE, self.tunnel.end
        )
        self._on_greeting = on_greeting
        self._bytes_before_proof = 0
        # Junk from elsewhere, under this guest's connection id, must not use up their own.
        self._from_home = TokenBucket(limits.GUEST_BYTES, now)
        self._from_elsewhere = TokenBucket(limits.GUEST_BYTES, now)

    def receive(self, packet: bytes, source: Address, now: float) -> None:
        cost = max(len(packet), limits.LEAST_PACKET_COST)
        if self.peer is None:
            self._bytes_before_proof += cost
            if self._bytes_before_proof > limits.MOST_BYTES_BEFORE_PROOF:
                self.tunnel.end()
        allowance = self._from_home if source == self.tunnel.address else self._from_elsewhere
        if allowance.take(now, cost):
            self.tunnel.receive(packet, source, now)

    def on_frame(self, frame: bytes, now: float) -> None:
        if frame[:1] != frames.GREETING:
            self.tunnel.end()
        elif self.refusal is None:  # a connection has one guess
            self._on_greeting(self, frame)
        if self.refusal is not None:
            self.tunnel.queue(self.refusal)
        self.tunnel.flush_soon()

    def before_sending(self, now: float) -> None:
        """Until there is a peer, it sends only replies."""

    def on_ended(self) -> None:
        """Until there is a peer, there is no handler to tell."""


class Listener:
    def __init__(
        self,
        address: Address,
        certificate: RoomCertificate,
        keys: Keys,
        admit: Admit,
        takes_knocks: bool,
    ) -> None:
        """`admit` is told which of `keys()` a guest has proved, or None for a knock.

        It needs a running event loop. Raises OSError if it cannot bind to the address.
        """
        self.takes_knocks = takes_knocks
        self._keys = keys
        self._admit = admit
        self._fingerprint = certificate.fingerprint
        self._configuration = configuration(certificate)
        self._id_size = self._configuration.connection_id_length
        self._tokens = RetryTokens(self._id_size)
        self._connections: list[_Connection] = []  # oldest first
        self._by_id: dict[bytes, _Connection] = {}
        self._handshakes = TokenBucket(limits.HANDSHAKES, perf_counter())
        self._handshakes_by_host: dict[str, TokenBucket] = {}
        self._is_closing = False
        self._closed = asyncio.Event()
        self._udp = UdpSocket(address, self._receive, is_listening=True)

    @property
    def address(self) -> Address:
        return self._udp.address

    @property
    def unproved(self) -> int:
        """How many connections have yet to be admitted."""
        return len(self._unproved())

    def read_now(self, then_pause: bool) -> None:
        """For an owner that ticks. During a pause, nothing is read until the next call."""
        self._udp.read_now(then_pause)

    def close(self) -> None:
        """Closes every peer. The port is free once their last messages have arrived."""
        self._is_closing = True
        for connection in self._connections:
            if connection.peer is None:
                connection.tunnel.end()
            else:
                connection.peer.close()
        self._finish_if_empty()

    async def wait_closed(self) -> None:
        await self._closed.wait()

    def _receive(self, packet: bytes, source: Address) -> None:
        now = perf_counter()
        if packet and packet[0] & _LONG_HEADER:
            try:
                header = pull_quic_header(Buffer(data=packet), self._id_size)
            except ValueError:
                return
            connection = self._by_id.get(header.destination_cid)
            if connection is None and len(packet) >= PACKET_SIZE:
                connection = self._begin(header, source, now)
        else:
            connection = self._by_id.get(packet[1 : 1 + self._id_size])
        if connection is not None:
            connection.receive(packet, source, now)

    def _begin(self, header: QuicHeader, source: Address, now: float) -> _Connection | None:
        is_ours = header.version in self._configuration.supported_versions
        if self._is_closing or not is_ours or header.packet_type != QuicPacketType.INITIAL:
            return None
        if not header.token:
            self._udp.send(self._tokens.retry_packet(header, source, now), source)
            return None
        first_id = self._tokens.first_id(header, source, now)
        if first_id is None or not self._may_shake_hands(source[0], now):
            return None
        quic = QuicConnection(
            configuration=self._configuration,
            original_destination_connection_id=first_id,
            retry_source_connection_id=header.destination_cid,
        )
        self._drop_one_if_crowded()
        connection = _Connection(quic, self._udp, source, self._greet)
        connection.tunnel.on_new_id = lambda cid: self._add_id(connection, cid)
        connection.tunnel.on_retired_id = lambda cid: self._remove_id(connection, cid)
        connection.tunnel.ended.add_done_callback(lambda _: self._forget(connection))
        self._connections.append(connection)
        self._add_id(connection, header.destination_cid)
        self._add_id(connection, quic.host_cid)
        return connection

    def _may_shake_hands(self, host: str, now: float) -> bool:
        hosts = self._handshakes_by_host
        allowance = hosts.get(host) or TokenBucket(limits.HANDSHAKES_FROM_A_HOST, now)
        if not (allowance.take(now) and self._handshakes.take(now)):
            return False
        self._handshakes_by_host = {h: a for h, a in hosts.items() if not a.is_full(now)}
        self._handshakes_by_host[host] = allowance
        return True

    def _unproved(self) -> list[Tunnel]:
        return [c.tunnel for c in self._connections if c.peer is None and c.tunnel.is_open]

    def _drop_one_if_crowded(self) -> None:
        unproved = self._unproved()
        if len(unproved) >= limits.MOST_UNPROVED:
            counts = Counter(tunnel.address[0] for tunnel in unproved)
            max(unproved, key=lambda tunnel: counts[tunnel.address[0]]).end()

    def _greet(self, connection: _Connection, frame: bytes) -> None:
        admission, key = judge_greeting(frame, self._keys(), self._fingerprint)
        if admission is Admission.ADMITTED and key is None:
            if not self.takes_knocks:
                admission = Admission.NO_KNOCKS
            elif sum(other.is_keyless for other in self._connections) >= limits.MOST_KEYLESS:
                admission = Admission.BUSY
        reply = answer(admission, key, self._fingerprint)
        if admission is not Admission.ADMITTED:
            connection.refusal = reply
            return
        connection.deadline.cancel()
        connection.is_keyless = key is None
        connection.tunnel.may_move = True
        connection.tunnel.queue(reply)
        connection.peer = Peer(connection.tunnel, is_guest=True, answer=reply)
        connection.peer.start(lambda peer: self._admit(peer, key))

    def _add_id(self, connection: _Connection, cid: bytes) -> None:
        connection.ids.add(cid)
        self._by_id[cid] = connection

    def _remove_id(self, connection: _Connection, cid: bytes) -> None:
        connection.ids.discard(cid)
        self._by_id.pop(cid, None)

    def _forget(self, connection: _Connection) -> None:
        connection.deadline.cancel()
        self._connections.remove(connection)
        for cid in list(connection.ids):
            self._remove_id(connection, cid)
        self._finish_if_empty()

    def _finish_if_empty(self) -> None:
        if self._is_closing and not self._connections:
            self._udp.close()
            self._closed.set()

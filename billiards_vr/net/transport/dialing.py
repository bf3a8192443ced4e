"""A guest's end: reaching a room, and making sure that it is the right one."""

import asyncio
from math import inf
from time import perf_counter

from qh3 import QuicConnection

from billiards_vr.model.online import Address
from billiards_vr.net.join_errors import JoinError, NoAnswerError, RefusedError
from billiards_vr.net.transport import frames, limits
from billiards_vr.net.transport.greeting import IMPOSTOR, check_answer, greeting
from billiards_vr.net.transport.peer import Peer, PeerHandler
from billiards_vr.net.transport.tunnel import Tunnel, configuration
from billiards_vr.net.transport.udp import UdpSocket

_GREET_EVERY = 0.1
_MOST_EARLY_FRAMES = 64


async def dial(
    address: Address, key: bytes | None, handler: PeerHandler, fingerprint: bytes | None = None
) -> Peer:
    """With no key it knocks, at the room whose certificate has that fingerprint.

    The handler is called only after this has returned, and never if it raises a JoinError.
    """
    if key is None and fingerprint is None:
        raise ValueError("a knock needs the fingerprint of the room's certificate")
    place = "{}:{}".format(*address)
    try:
        dialing = _Dialing(address, key, fingerprint)
    except OSError as error:
        raise NoAnswerError(
            f"This machine cannot reach {place}: {error.strerror or error}. Check its network."
        ) from error
    try:
        dialing.tunnel.connect()
        await asyncio.wait([dialing.outcome], timeout=limits.PROOF_DEADLINE)
        if not dialing.outcome.done():
            raise NoAnswerError(
                f"No room answered at {place}. Check the invitation, that the room is open, "
                f"and that the host's router and firewall let in UDP port {address[1]}."
            )
        if failure := dialing.outcome.result():
            raise failure
    except BaseException:
        dialing.tunnel.end()
        raise
    peer = Peer(dialing.tunnel, is_guest=False)
    dialing.hand_over(peer, handler)
    return peer


class _Dialing:
    """Uses the tunnel until the room has answered."""

    def __init__(self, address: Address, key: bytes | None, fingerprint: bytes | None) -> None:
        self._loop = asyncio.get_running_loop()
        self._key = key
        self._fingerprint = fingerprint
        self._greeted_at = -inf
        self._early: list[bytes] = []
        self.outcome: asyncio.Future[JoinError | None] = self._loop.create_future()
        udp = UdpSocket(address, self._receive, is_listening=False)
        self.tunnel = Tunnel(QuicConnection(configuration=configuration()), udp, address, self)
        self.tunnel.ended.add_done_callback(lambda _: udp.close())

    def hand_over(self, peer: Peer, handler: PeerHandler) -> None:
        """What has come already is delivered in the loop's next turn."""
        peer.start(lambda _: handler)
        for frame in self._early:
            self._loop.call_soon(peer.on_frame, frame, perf_counter())
        if not self.tunnel.is_open:
            self._loop.call_soon(peer.on_ended)

    def on_frame(self, frame: bytes, now: float) -> None:
        if frame[:1] != frames.GREETING:
            if len(self._early) < _MOST_EARLY_FRAMES:
                self._early.append(frame)
        elif self._is_the_room():
            try:
                check_answer(frame, self._key, self.tunnel.fingerprint)
            except JoinError as error:
                self._finish(error)
            else:
                self._finish(None)

    def before_sending(self, now: float) -> None:
        if now - self._greeted_at > _GREET_EVERY and self._is_the_room():
            self._greeted_at = now
            self.tunnel.queue(greeting(self._key, self.tunnel.fingerprint))

    def on_ended(self) -> None:
        if self.tunnel.is_forged:
            self._finish(RefusedError(IMPOSTOR))
        else:
            self._finish(NoAnswerError("The connection broke off before the room answered."))

    def _is_the_room(self) -> bool:
        if self._fingerprint in (None, self.tunnel.fingerprint):
            return True
        self._finish(RefusedError(IMPOSTOR))
        return False

    def _finish(self, failure: JoinError | None) -> None:
        if not self.outcome.done():
            self.outcome.set_result(failure)

    def _receive(self, packet: bytes, source: Address) -> None:
        self.tunnel.receive(packet, source, perf_counter())

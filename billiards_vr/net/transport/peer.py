"""The other end of a connection, once the greetings are over."""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import Protocol

from billiards_vr.model.online import Address
from billiards_vr.net.transport import frames, limits
from billiards_vr.net.transport.limits import LimitError, TokenBucket
from billiards_vr.net.transport.reliable import MessageReceiver, MessageSender
from billiards_vr.net.transport.round_trip import PathTimer
from billiards_vr.net.transport.tunnel import Tunnel

_WINDOW = 24 * 1024  # bytes of messages on their way
_NARROW_WINDOW = 8 * 1024  # on a path that is congested or dead
_DEAD_AFTER = 1.0
_SLACK = 0.03  # beyond the round trip, before a segment is sent again
_LONG_SLACK = 0.2
_FIRST_GUESS = 0.15


class PeerHandler(Protocol):
    """An exception in one of these goes to the loop's handler, and closes that peer alone."""

    def on_message(self, message: bytes, /) -> None: ...

    def on_datagram(self, data: bytes, /) -> None: ...

    def on_closed(self) -> None:
        """Once, whichever end closed, and never from inside a call to the peer."""


class Peer:
    """Its user calls `send`, `send_datagram` and `close`. Its tunnel calls the rest."""

    def __init__(self, tunnel: Tunnel, *, is_guest: bool, answer: bytes | None = None) -> None:
        """`answer` is repeated to a guest who greets again, since the first was lost."""
        now = perf_counter()
        self._tunnel = tunnel
        self._is_guest = is_guest
        self._answer = answer
        self._handler: PeerHandler | None = None
        sizes = limits.LARGEST_FROM_A_GUEST, limits.LARGEST_FROM_A_ROOM
        longest_in, self._longest_out = sizes if is_guest else reversed(sizes)
        self._sender = MessageSender()
        self._receiver = MessageReceiver(longest_in)
        self._timer = PathTimer(now, _FIRST_GUESS)
        self._datagrams = TokenBucket(limits.GUEST_DATAGRAMS, now)
        self._messages = TokenBucket(limits.GUEST_MESSAGES, now)
        self._outgoing: list[bytes] = []
        self._owes_an_ack = False
        self._closed_at: float | None = None

    @property
    def address(self) -> Address:
        return self._tunnel.address

    @property
    def round_trip(self) -> float:
        """Seconds, smoothed."""
        return self._timer.round_trip

    @property
    def is_congested(self) -> bool:
        """Whether packets have lately been waiting in a queue, in either direction."""
        return self._timer.is_congested(perf_counter())

    @property
    def is_open(self) -> bool:
        return self._closed_at is None and self._tunnel.is_open

    def send(self, message: bytes) -> None:
        """It arrives once and in order, or else the connection ends."""
        if not self.is_open:
            return
        if len(message) > self._longest_out:
            raise ValueError(f"a message has at most {self._longest_out} bytes: {len(message)}")
        if self._sender.backlog + len(message) > limits.LARGEST_BACKLOG:
            self._tunnel.end()
            return
        self._sender.add(message)
        self._tunnel.flush_soon()

    def send_datagram(self, data: bytes) -> None:
        """It may be lost or overtaken. Those of one turn of the loop share packets."""
        if not self.is_open:
            return
        if len(data) > limits.LARGEST_DATAGRAM:
            raise ValueError(f"a datagram has at most {limits.LARGEST_DATAGRAM} bytes: {len(data)}")
        if not self._outgoing:
            self._tunnel.flush_soon()
        self._outgoing.append(data)

    def close(self) -> None:
        """Nothing more is heard. `on_closed` follows when what was sent has arrived, or cannot."""
        if self.is_open:
            self._closed_at = perf_counter()
            self._sender.add_end()
            self._tunnel.flush_soon()

    async def wait_closed(self) -> None:
        await asyncio.shield(self._tunnel.ended)

    def start(self, handler_for: Callable[["Peer"], PeerHandler]) -> None:
        self._tunnel.user = self
        try:
            self._handler = handler_for(self)
        except Exception as error:
            self._fail(error)

    def on_frame(self, frame: bytes, now: float) -> None:
        try:
            match frame[:1]:
                case frames.DATAGRAMS:
                    self._take_datagrams(frame, now)
                case frames.TIMESTAMP:
                    self._timer.take_timestamp(frame, now)
                case frames.SEGMENT:
                    self._take_segment(frame, now)
                case frames.ACK:
                    self._sender.take_ack(frame)
                    if self._sender.backlog or not self.is_open:
                        self._tunnel.flush_soon()
                case frames.GREETING:
                    if self._answer is not None and self._datagrams.take(now):
                        self._tunnel.queue(self._answer)
                case _:
                    raise LimitError("a frame of no known kind")
        except LimitError:
            self._tunnel.end()

    def before_sending(self, now: float) -> None:
        if self._owes_an_ack:
            self._owes_an_ack = False
            self._tunnel.queue(self._receiver.ack())
        if timestamp := self._timer.timestamp_if_due(now):
            self._tunnel.queue(timestamp)
        if not self._sender.is_idle:
            self._send_segments(now)
        # An overfull path would go on losing the messages for as long as datagrams kept it full.
        if not (self._timer.is_congested(now) and self._sender.is_repeating):
            for frame in frames.pack_datagrams(self._outgoing):
                self._tunnel.queue(frame)
        self._outgoing.clear()
        if self._closed_at is not None and (
            self._sender.is_idle or now - self._closed_at > limits.LINGER
        ):
            self._tunnel.end()

    def on_ended(self) -> None:
        handler, self._handler = self._handler, None
        if handler is not None:
            handler.on_closed()

    def _send_segments(self, now: float) -> None:
        timer = self._timer
        is_poor = timer.is_congested(now) or now - self._tunnel.heard_at > _DEAD_AFTER
        slack, window = (_LONG_SLACK, _NARROW_WINDOW) if is_poor else (_SLACK, _WINDOW)
        for frame in self._sender.due(now, timer.round_trip + 2 * timer.variation + slack, window):
            self._tunnel.queue(frame)

    def _take_datagrams(self, frame: bytes, now: float) -> None:
        for data in frames.unpack_datagrams(frame):
            if self._handler is None or (self._is_guest and not self._datagrams.take(now)):
                return
            self._deliver(self._handler.on_datagram, data)

    def _take_segment(self, frame: bytes, now: float) -> None:
        for message in self._receiver.take_segment(frame):
            if self._is_guest and not self._messages.take(now):
                raise LimitError("a flood of messages")
            if self._handler is not None:
                self._deliver(self._handler.on_message, message)
        self._owes_an_ack = True
        if self._receiver.has_ended:
            self._tunnel.flush()
            self._tunnel.end()
        else:
            self._tunnel.flush_soon()

    def _deliver(self, take: Callable[[bytes], None], data: bytes) -> None:
        if self.is_open:
            try:
                take(data)
            except Exception as error:
                self._fail(error)

    def _fail(self, error: Exception) -> None:
        self.close()
        asyncio.get_running_loop().call_exception_handler(
            {"message": "A peer's handler failed, so the peer was closed", "exception": error}
        )

"""Messages that arrive once and in order, over frames that may not: selective repeat.

A QUIC stream will not do. qh3 counts datagrams against the congestion window but holds back only
streams, and random loss shrinks that window. Beside 50 datagrams a second, at a 150 ms round trip
and 5% loss, one message in ten took over a second.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from billiards_vr.net.transport.frames import ACK, SEGMENT
from billiards_vr.net.transport.limits import LARGEST_DATAGRAM, LimitError

_LENGTH = struct.Struct("!I")
_END = 2**32 - 1  # in place of a length
_SEGMENT = struct.Struct("!cI")  # its number, and then its bytes
_ACK = struct.Struct("!cIQ")  # the first segment missing, and a bit for each from there on
_SPAN = 64  # segments


@dataclass(slots=True)
class _SentSegment:
    frame: bytes
    sent_at: float = -inf
    tries: int = 0


class MessageSender:
    def __init__(self) -> None:
        self._waiting = bytearray()
        self._sent: dict[int, _SentSegment] = {}  # with no ack yet, oldest first
        self._next = 0

    @property
    def backlog(self) -> int:
        return len(self._waiting)

    @property
    def is_idle(self) -> bool:
        return not (self._waiting or self._sent)

    @property
    def is_repeating(self) -> bool:
        return any(segment.tries > 1 for segment in self._sent.values())

    def add(self, message: bytes) -> None:
        self._waiting += _LENGTH.pack(len(message)) + message

    def add_end(self) -> None:
        self._waiting += _LENGTH.pack(_END)

    def due(self, now: float, timeout: float, window: int) -> Iterator[bytes]:
        """Frames to send now, to have `window` bytes in flight. Each is resent after `timeout`."""
        overdue = []
        for segment in self._sent.values():
            if now - segment.sent_at < timeout:
                window -= len(segment.frame)
            else:
                overdue.append(segment)
        while window > 0 and (chosen := overdue.pop(0) if overdue else self._cut_a_segment()):
            chosen.sent_at = now
            chosen.tries += 1
            window -= len(chosen.frame)
            yield chosen.frame

    def take_ack(self, frame: bytes) -> None:
        if len(frame) != _ACK.size:
            raise LimitError("an ack of the wrong size")
        _, missing, later = _ACK.unpack(frame)
        self._sent = {
            number: segment
            for number, segment in self._sent.items()
            if number >= missing and not later >> number - missing & 1
        }

    def _cut_a_segment(self) -> _SentSegment | None:
        if not self._waiting or self._next - next(iter(self._sent), self._next) >= _SPAN:
            return None
        segment = _SentSegment(
            _SEGMENT.pack(SEGMENT, self._next) + self._waiting[:LARGEST_DATAGRAM]
        )
        del self._waiting[:LARGEST_DATAGRAM]
        self._sent[self._next] = segment
        self._next += 1
        return segment


class MessageReceiver:
    def __init__(self, longest: int) -> None:
        self.has_ended = False
        self._longest = longest
        self._early: dict[int, bytes] = {}
        self._next = 0
        self._bytes = bytearray()

    def take_segment(self, frame: bytes) -> Iterator[bytes]:
        """The messages that it completes."""
        if not _SEGMENT.size < len(frame) <= _SEGMENT.size + LARGEST_DATAGRAM:
            raise LimitError("a segment of the wrong size")
        _, number = _SEGMENT.unpack_from(frame)
        if number >= self._next + _SPAN:
            raise LimitError("a segment from too far ahead")
        if number >= self._next and not self.has_ended:
            self._early[number] = frame[_SEGMENT.size :]
        while self._next in self._early:
            self._bytes += self._early.pop(self._next)
            self._next += 1
        while len(self._bytes) >= _LENGTH.size:
            (length,) = _LENGTH.unpack_from(self._bytes)
            if length == _END:
                self.has_ended = True
                return
            if length > self._longest:
                raise LimitError(f"a message of {length} bytes")
            end = _LENGTH.size + length
            if len(self._bytes) < end:
                return
            message = bytes(self._bytes[_LENGTH.size : end])
            del self._bytes[:end]
            yield message

    def ack(self) -> bytes:
        later = sum(1 << number - self._next for number in self._early)
        return _ACK.pack(ACK, self._next, later)

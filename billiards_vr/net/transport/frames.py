"""The first byte of a frame says what it is."""

from collections.abc import Iterable, Iterator

from billiards_vr.net.transport.limits import LARGEST_DATAGRAM, LimitError

GREETING = b"\0"
DATAGRAMS = b"\1"
SEGMENT = b"\2"
ACK = b"\3"
TIMESTAMP = b"\4"

_LENGTH_SIZE = 2
_LONGEST = len(DATAGRAMS) + _LENGTH_SIZE + LARGEST_DATAGRAM


def pack_datagrams(datagrams: Iterable[bytes]) -> Iterator[bytes]:
    """Many to a frame, since each frame costs a call into qh3."""
    frame = DATAGRAMS
    for data in datagrams:
        entry = len(data).to_bytes(_LENGTH_SIZE) + data
        if len(frame) + len(entry) > _LONGEST:
            yield frame
            frame = DATAGRAMS
        frame += entry
    if frame != DATAGRAMS:
        yield frame


def unpack_datagrams(frame: bytes) -> Iterator[bytes]:
    if len(frame) > _LONGEST:
        raise LimitError("an oversized datagram")
    end = len(DATAGRAMS)
    while end < len(frame):
        start = end + _LENGTH_SIZE
        end = start + int.from_bytes(frame[end:start])
        if end > len(frame):
            raise LimitError("a datagram that is cut short")
        yield frame[start:end]

"""What one end may ask of the other. Sizes are in bytes, and times in seconds."""

from typing import NamedTuple


class Rate(NamedTuple):
    a_second: float
    burst: float


LARGEST_DATAGRAM = 1100
"""One that does not fit a packet would jam qh3."""
LARGEST_FROM_A_GUEST = 8 * 1024
LARGEST_FROM_A_ROOM = 256 * 1024
"""In one message. A longer one ends the connection as soon as its length is read."""
LARGEST_BACKLOG = 2 * 1024 * 1024
"""Of messages that a peer has not taken. More ends the connection."""

SILENCE = 10.0
"""After which a peer is gone."""
LINGER = 3.0
"""For a closing connection's last messages to arrive."""
PROOF_DEADLINE = 8.0
"""From the first packet to the proof of a key."""

MOST_UNPROVED = 16
"""Connections. One more ends the oldest from the host that has most."""
MOST_BYTES_BEFORE_PROOF = 64 * 1024
"""In all of an unproved connection's packets."""
MOST_KEYLESS = 16
"""Connections that began with a knock."""
HANDSHAKES_FROM_A_HOST = Rate(5, 20)
HANDSHAKES = Rate(40, 80)

GUEST_BYTES = Rate(100_000, 300_000)
"""Packets beyond this are dropped unread."""
LEAST_PACKET_COST = 200
"""What a smaller packet counts as, since it is as much work."""
GUEST_DATAGRAMS = Rate(200, 400)
"""Those beyond this are dropped."""
GUEST_MESSAGES = Rate(100, 600)
"""More ends the connection. The burst allows for a SILENCE at twice an honest guest's rate."""


class LimitError(Exception):
    """The other end sent what no honest one does."""


class TokenBucket:
    """Allows a burst, and then a steady rate."""

    def __init__(self, rate: Rate, now: float) -> None:
        self._rate = rate
        self._left = rate.burst
        self._counted_at = now

    def take(self, now: float, amount: float = 1) -> bool:
        self._left = self._left_at(now)
        self._counted_at = now
        if self._left < amount:
            return False
        self._left -= amount
        return True

    def is_full(self, now: float) -> bool:
        return self._left_at(now) == self._rate.burst

    def _left_at(self, now: float) -> float:
        return min(self._rate.burst, self._left + (now - self._counted_at) * self._rate.a_second)

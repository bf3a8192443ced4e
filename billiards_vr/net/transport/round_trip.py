"""Measures the round trip, and tells congestion apart from distance and from random loss."""

import struct
from math import inf, isfinite

from billiards_vr.net.transport.frames import TIMESTAMP
from billiards_vr.net.transport.limits import SILENCE, LimitError

# The sender's clock; then the other end's last timestamp, plus how long that has waited.
_TIMESTAMP = struct.Struct("!cdd")
_NO_ECHO = -1.0
_TIMESTAMP_EVERY = 0.1
_QUEUE = 0.04  # seconds more than the shortest round trip, which show that packets are queueing
_QUEUE_LASTS = 0.5  # before it is believed: a stalled process looks the same for a moment
_CONGESTED_FOR = 5.0  # after the queue has gone, or the full rate would bring it straight back
_SHORTEST_KEPT = 60.0  # up to twice this, since the route may change


class PathTimer:
    def __init__(self, now: float, guess: float) -> None:
        self.round_trip = guess
        """Smoothed as in RFC 6298."""
        self.variation = guess / 4
        self._origin = now
        self._stamped_at = -inf
        self._their_lead: float | None = None
        self._is_measured = False
        self._shortest = self._shortest_before = inf
        self._shortest_since = now
        self._queued_since: float | None = None
        self._congested_until = -inf

    def is_congested(self, now: float) -> bool:
        return now < self._congested_until

    def timestamp_if_due(self, now: float) -> bytes | None:
        if now - self._stamped_at < _TIMESTAMP_EVERY:
            return None
        self._stamped_at = now
        echo = _NO_ECHO if self._their_lead is None else now + self._their_lead
        return _TIMESTAMP.pack(TIMESTAMP, now - self._origin, echo)

    def take_timestamp(self, frame: bytes, now: float) -> None:
        if len(frame) != _TIMESTAMP.size:
            raise LimitError("a timestamp of the wrong size")
        _, theirs, echo = _TIMESTAMP.unpack(frame)
        if not (isfinite(theirs) and isfinite(echo)):
            raise LimitError("a timestamp that is not a time")
        self._their_lead = theirs - now
        sample = now - self._origin - echo
        if echo != _NO_ECHO and 0 <= sample < SILENCE:
            self._smooth(sample)
            self._watch_for_a_queue(sample, now)

    def _smooth(self, sample: float) -> None:
        if not self._is_measured:
            self._is_measured = True
            self.round_trip, self.variation = sample, sample / 4
        self.variation += (abs(sample - self.round_trip) - self.variation) / 4
        self.round_trip += (sample - self.round_trip) / 8

    def _watch_for_a_queue(self, sample: float, now: float) -> None:
        if now - self._shortest_since > _SHORTEST_KEPT:
            self._shortest_before, self._shortest, self._shortest_since = self._shortest, inf, now
        self._shortest = min(self._shortest, sample)
        if sample < min(self._shortest, self._shortest_before) + _QUEUE:
            self._queued_since = None
        elif self._queued_since is None:
            self._queued_since = now
        elif now - self._queued_since >= _QUEUE_LASTS:
            self._congested_until = now + _CONGESTED_FOR

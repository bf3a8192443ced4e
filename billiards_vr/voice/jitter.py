"""Turns one person's packets, which come late, twice or never, into a steady run of frames.

Time is counted in the frames that the speakers have asked for. A packet's lag is that count on its
arrival less its own number. Only differences between lags mean anything, so no clocks need agree,
and their drift is just a slow change of lag.
"""

from collections import deque
from itertools import islice

from billiards_vr.voice.opus import OpusDecoder
from billiards_vr.voice.packets import VoicePacket
from billiards_vr.voice.samples import Samples, level

# All in frames or packets.
_REMEMBERED, _RECENT = 100, 10
_ON_TIME = 0.95  # the share of packets that is waited for
_SPARE = 1  # so that the packet after a lost one is usually there, with its copy
_LONGEST_WAIT = 8  # beyond the quickest recent packet
_LONGEST_GUESS = 5  # missing frames that are made up, before a voice is taken to have stopped
_PAUSE = 25  # with no packet, after which the delay may be measured afresh
_PATIENCE = 25  # with a delay that is slightly too long, in the hope of a quiet frame to cut
_SLIGHT = 2  # a delay that is too long by more is cut at once
_MOST_WAITING = 32
_QUIET = 0.003  # of full scale


class JitterBuffer:
    """One thread may `put` while another takes frames."""

    def __init__(self) -> None:
        self._decoder = OpusDecoder()
        self._arrivals: deque[VoicePacket] = deque(maxlen=_MOST_WAITING)
        self._held: dict[int, bytes] = {}
        self._lags: deque[int] = deque(maxlen=_REMEMBERED)
        self._now = self._delay = self._needed_delay = 0
        self._played = -1
        self._too_long_for = 0
        self._was_quiet = True
        self._guessed_for = _LONGEST_GUESS + 1
        self.idle_for = 0
        """Frames since a packet came."""

    def put(self, packet: VoicePacket) -> None:
        self._arrivals.append(packet)

    def next_frame(self) -> Samples | None:
        """None while they are silent."""
        self._now += 1
        self.idle_for += 1
        if self._arrivals:
            self._take_arrivals()
        self._adapt()
        due = self._now - self._delay
        self._held = {n: o for n, o in self._held.items() if 0 <= n - due <= _MOST_WAITING}
        frame = self._decode(due)
        self._was_quiet = frame is None or level(frame) < _QUIET
        return frame

    def _take_arrivals(self) -> None:
        packets = [self._arrivals.popleft() for _ in range(len(self._arrivals))]
        lags = [self._now - packet.frame for packet in packets]
        if self.idle_for > _PAUSE and not 0 <= self._delay - min(lags) <= _LONGEST_WAIT:
            self._lags.clear()  # the route or their count has changed, so do not lose a first word
        if not self._lags:
            self._delay, self._played = min(lags), -1
        self.idle_for = 0
        self._lags += lags
        usual = sorted(self._lags)[int(len(self._lags) * _ON_TIME)]
        quickest = min(islice(reversed(self._lags), _RECENT))
        self._needed_delay = min(max(usual, quickest) + _SPARE, quickest + _LONGEST_WAIT)
        if self._needed_delay > self._delay + _MOST_WAITING:
            self._played = -1  # they count afresh
        self._held.update(packet for packet in packets if packet.frame > self._played)

    def _adapt(self) -> None:
        """The delay grows at once. It shrinks by cutting frames, where possible quiet ones."""
        excess = self._delay - self._needed_delay
        self._too_long_for = self._too_long_for + 1 if excess > 0 else 0
        if not 0 <= excess <= _SLIGHT:
            self._delay = self._needed_delay
        elif excess and (self._was_quiet or self._too_long_for > _PATIENCE):
            self._delay -= 1
            self._too_long_for = 0

    def _decode(self, due: int) -> Samples | None:
        has_faded = self._guessed_for > _LONGEST_GUESS
        if (opus := self._held.pop(due, None)) is not None:
            if has_faded:
                self._decoder.reset()
            self._played, self._guessed_for = due, 0
            return self._decoder.decode(opus)
        self._guessed_for += 1
        if self._guessed_for > _LONGEST_GUESS:
            return None
        return self._decoder.conceal(self._held.get(due + 1, b""))

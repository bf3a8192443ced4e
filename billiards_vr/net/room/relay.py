"""Passes each person's pose and voice on to the others, in one bundle a tick."""

from collections.abc import Mapping

from billiards_vr.model.space import Vec3
from billiards_vr.net.datagrams import PieceKind, bundles, labelled
from billiards_vr.net.presence import LARGEST_PRESENCE, head_of, is_newer
from billiards_vr.net.transport import LARGEST_DATAGRAM, Peer
from billiards_vr.voice.packets import LARGEST_PACKET

_REPEATS = 3  # a pose goes out in this many bundles, unless a newer one comes, against loss
_VOICE_A_TICK, _VOICE_BURST = 1.2, 10  # packets, of which a microphone makes one a tick


class Relay:
    def __init__(self) -> None:
        self._poses: dict[int, tuple[bytes, int]] = {}  # and the tick in which each came
        self._voices: list[tuple[int, bytes]] = []
        self._voice_spent: dict[int, float] = {}
        self._tick = 0

    def hear(self, number: int, datagram: bytes) -> None:
        """Junk is dropped. Whoever is sent a piece checks the rest of it."""
        kind, data = datagram[:1], datagram[1:]
        if kind == bytes((PieceKind.PRESENCE,)) and len(data) <= LARGEST_PRESENCE:
            self.show(number, data)
        elif kind == bytes((PieceKind.VOICE,)) and len(data) <= LARGEST_PACKET:
            self._speak(number, data)

    def show(self, number: int, presence: bytes) -> None:
        last, _ = self._poses.get(number, (None, 0))
        if is_newer(presence, last):
            self._poses[number] = presence, self._tick

    def _speak(self, number: int, packet: bytes) -> None:
        if (spent := self._voice_spent.get(number, 0.0)) < _VOICE_BURST:
            self._voice_spent[number] = spent + 1
            self._voices.append((number, labelled(number, PieceKind.VOICE, packet)))

    def forget(self, number: int) -> None:
        self._poses.pop(number, None)

    def head_of(self, number: int) -> Vec3 | None:
        return head_of(self._poses[number][0]) if number in self._poses else None

    def send(self, peers: Mapping[int, Peer]) -> None:
        """Poses go at half the rate to a guest whose line is full."""
        self._tick += 1
        poses = [
            (number, labelled(number, PieceKind.PRESENCE, data))
            for number, (data, tick) in self._poses.items()
            if self._tick - tick <= _REPEATS
        ]
        voices, self._voices = self._voices, []
        self._voice_spent = {
            n: spent - _VOICE_A_TICK for n, spent in self._voice_spent.items() if spent > 1
        }
        for own, peer in peers.items():
            is_skipped = (self._tick + own) % 2 and peer.is_congested
            pieces = (*voices, *(() if is_skipped else poses))
            for bundle in bundles((p for number, p in pieces if number != own), LARGEST_DATAGRAM):
                peer.send_datagram(bundle)

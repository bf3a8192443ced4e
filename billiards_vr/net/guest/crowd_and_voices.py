"""Animates the others and runs the voice chat, in the link's process and not in a frame."""

import asyncio
import time
from collections.abc import Callable

from billiards_vr.bar.members import COMPUTER
from billiards_vr.model.online import VoiceSettings, VoiceState
from billiards_vr.model.space import Pose
from billiards_vr.net.crowd import Crowd
from billiards_vr.net.datagrams import DatagramPiece, PieceKind
from billiards_vr.net.messages import Update
from billiards_vr.net.pipe import ParentPipe
from billiards_vr.voice.chat import VoiceChat

_TICK = 0.02  # seconds
_MOST_UNREAD = 5  # by a game that has stalled; any more figures would only be late


class CrowdAndVoices:
    def __init__(self, pipe: ParentPipe, speak: Callable[[bytes], None]) -> None:
        loop = asyncio.get_running_loop()

        def send(packet: bytes) -> None:
            loop.call_soon_threadsafe(speak, packet)

        self.ear = Pose()
        self._pipe, self._crowd, self._voice = pipe, Crowd(), VoiceChat(send)
        self._present: set[int] = set()

    def close(self) -> None:
        self._voice.close()

    def adjust(self, settings: VoiceSettings) -> None:
        self._voice.adjust(settings)

    def follow(self, update: Update) -> None:
        for change in update.table:
            if change.scene:
                self._crowd.set_table(change.scene.table)
        if view := update.view:
            before, self._present = self._present, {guest.member.number for guest in view.guests}
            for number in before - self._present:
                self._voice.forget(number)
            self._present |= {COMPUTER.number} if COMPUTER in view.seating.sides else set()
            self._crowd.keep_only(self._present)

    def hear(self, piece: DatagramPiece) -> None:
        if piece.number not in self._present:
            return
        if piece.kind == PieceKind.PRESENCE:
            self._crowd.hear(piece.number, piece.data, time.perf_counter())
        elif piece.kind == PieceKind.VOICE:
            self._voice.hear(piece.number, piece.data)

    async def run(self) -> None:
        told, sent, due = VoiceState(), None, time.perf_counter()
        while True:
            now = time.perf_counter()
            if self._pipe.backlog < _MOST_UNREAD and (figures := self._crowd.take(now)):
                self._pipe.send(figures.since(sent))
                sent = figures
            self._voice.place(self.ear, self._crowd.heads)
            if (state := self._voice.state) != told:
                self._pipe.send(told := state)
            due = max(due + _TICK, now)
            await asyncio.sleep(due - time.perf_counter())

"""The process that holds a guest's link, voices and figures. It ends with the game."""

import asyncio
from functools import partial
from typing import TYPE_CHECKING

from billiards_vr.model.online import VoiceSettings
from billiards_vr.model.space import Pose, Rotation, Vec3
from billiards_vr.net.datagrams import DatagramPiece, PieceKind
from billiards_vr.net.guest.link import RoomLink
from billiards_vr.net.guest.options import JoinOptions, LinkEvent, OwnPose
from billiards_vr.net.messages import Ask, Update, Welcome
from billiards_vr.net.pipe import ParentPipe, run_a_worker

if TYPE_CHECKING:
    from billiards_vr.net.guest.crowd_and_voices import CrowdAndVoices


class _LinkWorker:
    def __init__(self, pipe: ParentPipe) -> None:
        options: JoinOptions = pipe.receive_first()
        self._pipe, self._link = pipe, RoomLink(options, self._on_room_event, self._on_piece)
        self._others: CrowdAndVoices | None = None
        if options.sees_and_hears:
            from billiards_vr.net.guest import crowd_and_voices

            speak = partial(self._link.send_a_piece, PieceKind.VOICE)
            self._others = crowd_and_voices.CrowdAndVoices(pipe, speak)
        self._is_leaving, self._game_has_gone = False, asyncio.Event()

    async def run(self) -> None:
        self._pipe.listen(self._on_game_message)
        jobs = [self._link.run(), self._game_has_gone.wait()]
        tasks = [asyncio.create_task(job) for job in jobs]
        tasks += [asyncio.create_task(self._others.run())] if self._others else []
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()
            if self._others:
                self._others.close()
            await self._link.close(self._is_leaving)

    def _on_game_message(self, message: Ask | OwnPose | VoiceSettings | LinkEvent | None) -> None:
        if message is None:
            self._game_has_gone.set()
        elif isinstance(message, LinkEvent):
            self._is_leaving = message is LinkEvent.LEAVE
        elif isinstance(message, Ask):
            self._link.ask(message)
        elif isinstance(message, VoiceSettings):
            if self._others:
                self._others.adjust(message)
        else:
            self._link.send_a_piece(PieceKind.PRESENCE, message[0])
            if self._others:
                self._others.ear = Pose(Vec3(*message[1:4]), Rotation(*message[4:]))

    def _on_room_event(self, message: Welcome | Update | LinkEvent) -> None:
        self._pipe.send(message)
        if self._others and isinstance(message, Update):
            self._others.follow(message)

    def _on_piece(self, piece: DatagramPiece) -> None:
        if self._others:
            self._others.hear(piece)


async def _visit(pipe: ParentPipe) -> None:
    await _LinkWorker(pipe).run()


if __name__ == "__main__":
    run_a_worker(_visit, "the link")

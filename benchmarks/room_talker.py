"""One person's link, with nothing behind it: it sends poses, perhaps a voice, and perhaps shots.

    python -m benchmarks.room_talker INVITATION NUMBER

It samples the age of everyone else's newest pose 90 times a second, from its first line of standard
input to the end, and then prints them. The hosts of a test network share one clock.
"""

import asyncio
import json
import random
import sys
import time

from billiards_vr.bar.figure.actor import Actor
from billiards_vr.bar.requests import NewGame
from billiards_vr.model.equipment import NINE_FOOT
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.presence import Presence
from billiards_vr.net.datagrams import DatagramPiece, PieceKind
from billiards_vr.net.guest.link import RoomLink
from billiards_vr.net.guest.options import JoinOptions, LinkEvent, new_hello
from billiards_vr.net.guest.visit import POSE_EVERY
from billiards_vr.net.invitation import Invitation
from billiards_vr.net.messages import Ask, RoomRequest, Update, Welcome
from billiards_vr.net.presence import pack, unpack
from billiards_vr.storage.layout import bar_layout

TALKERS = 3
SHOT_EVERY, SHOTS_A_RACK = 10.0, 6  # seconds
_OPUS_BYTES = 65  # of a packet at 24 kbit/s, with its number


class _Talker:
    def __init__(self, invitation: Invitation, number: int) -> None:
        hello = new_hello(f"Guest {number}", FigureLook.RACER)
        orders = JoinOptions(invitation.address, invitation.secret, hello)
        self.link, self._number = RoomLink(orders, self._hear, self._hear_a_piece), number
        self.ages: list[int] = []  # in milliseconds
        self._newest: dict[int, bytes] = {}
        self._game = self._serial = 0

    def _hear(self, message: Welcome | Update | LinkEvent) -> None:
        if isinstance(message, Welcome):
            print(json.dumps({"stage": "in"}), flush=True)
        elif isinstance(message, Update) and message.view:
            self._game = message.view.games_started

    def _hear_a_piece(self, piece: DatagramPiece) -> None:
        if piece.kind == PieceKind.PRESENCE:
            self._newest[piece.number] = piece.data

    async def send(self) -> None:
        figure = Actor(FigureLook.RACER, bar_layout(NINE_FOOT), ()).figure
        due = time.perf_counter()
        while True:
            self.link.send_a_piece(PieceKind.PRESENCE, pack(Presence(figure), time.perf_counter()))
            if self._number < TALKERS:
                self.link.send_a_piece(PieceKind.VOICE, bytes(_OPUS_BYTES))
            due = max(due + POSE_EVERY, time.perf_counter())
            await asyncio.sleep(due - time.perf_counter())

    async def sample(self) -> None:
        samples = []
        try:
            while True:
                await asyncio.sleep(1 / 90)
                samples.append((time.perf_counter(), tuple(self._newest.values())))
        finally:
            self.ages = [round(1000 * (at - unpack(p)[1])) for at, poses in samples for p in poses]

    async def shoot(self) -> None:
        rng = random.Random(1)
        while True:
            self._ask(NewGame("house", NINE_FOOT.name))
            await asyncio.sleep(1)
            for shot in range(SHOTS_A_RACK):
                self._ask(StrikeMove(rng.uniform(0, 360), 3.0) if shot else StrikeMove(0.0, 8.0))
                await asyncio.sleep(SHOT_EVERY)

    def _ask(self, request: RoomRequest) -> None:
        self._serial += 1
        self.link.ask(Ask(self._serial, self._game, 0, request))


async def _talk(invitation: str, number: int) -> None:
    talker = _Talker(Invitation.read(invitation), number)
    tasks = [asyncio.create_task(job) for job in (talker.link.run(), talker.send())]
    await asyncio.to_thread(sys.stdin.readline)
    tasks.append(asyncio.create_task(talker.sample()))
    tasks += [asyncio.create_task(talker.shoot())] if number == 0 else []
    await asyncio.to_thread(sys.stdin.read)
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    print(json.dumps({"ages": talker.ages}), flush=True)


if __name__ == "__main__":
    asyncio.run(_talk(sys.argv[1], int(sys.argv[2])))

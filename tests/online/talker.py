"""A room or a guest that uses only the transport, for a host of a test's network.

Both send 50 datagrams a second. A guest also sends numbered messages, which the room sends back.
Each line of input asks for a report, as a line of JSON.
"""

import asyncio
import json
import sys
import time

from billiards_vr.net.certificate import RoomCertificate
from billiards_vr.net.join_errors import JoinError
from billiards_vr.net.transport import Listener, dial, limits

KEY = b"0123456789"
PORT = 28147
WELCOME = bytes(range(256)) * 400


class Talker:
    def __init__(self, peer=None):
        self.peer = peer
        self.is_room = peer is not None
        self.sent = self.echoed = self.datagrams = self.congested = 0
        self.is_welcomed = self.is_closed = False
        self.is_in_order = True
        self.waits = []

    def on_message(self, message):
        if self.is_room:
            self.peer.send(message.ljust(800))
        elif not self.is_welcomed:
            self.is_welcomed, self.is_in_order = True, message == WELCOME
        else:
            number, sent_at = json.loads(message)
            self.is_in_order &= number == self.echoed
            self.echoed += 1
            self.waits.append(time.monotonic() - sent_at)

    def on_datagram(self, data):
        self.datagrams += 1

    def on_closed(self):
        self.is_closed = True

    def tick(self, count):
        for _ in range(10 if self.is_room else 2):
            self.peer.send_datagram(bytes(70))
        if self.is_welcomed and count % 10 == 0:
            self.peer.send(json.dumps([self.sent, time.monotonic()]).encode())
            self.sent += 1
        self.congested += self.peer.is_congested

    def report(self):
        peer = {
            name: getattr(self.peer, name) for name in ("address", "round_trip", "is_congested")
        }
        return {name: value for name, value in vars(self).items() if name != "peer"} | peer


async def talk(talkers):
    start = time.monotonic()
    for count in range(50 * 600):
        await asyncio.sleep(start + count / 50 - time.monotonic())
        for talker in talkers:
            talker.tick(count)


async def main(role, host, deadline=limits.PROOF_DEADLINE):
    limits.PROOF_DEADLINE = float(deadline)
    talkers = []

    def admit(peer, key):
        peer.send(WELCOME)
        talkers.append(Talker(peer))
        return talkers[-1]

    if role == "room":
        Listener((host, PORT), RoomCertificate.new(), lambda: [KEY], admit, False)
    else:
        talkers.append(Talker())
        try:
            talkers[0].peer = await dial((host, PORT), KEY, talkers[0])
        except JoinError as error:
            print(type(error).__name__)
            return
    print("ready", flush=True)
    talking = asyncio.create_task(talk(talkers))
    while await asyncio.to_thread(sys.stdin.readline):
        print(json.dumps([talker.report() for talker in talkers]), flush=True)
    talking.cancel()


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

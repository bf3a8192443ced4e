"""A room and its guests in one process, on a made-up clock, with every message in its bytes."""

from collections import deque

from billiards_vr.app.frame import play_frame
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.frames import AimInput
from billiards_vr.net.codec import read_from_the_room, write_for_the_room
from billiards_vr.net.guest.options import new_hello
from billiards_vr.net.guest.remote_bar import RemoteBar
from billiards_vr.net.messages import Bye, Welcome
from billiards_vr.net.room.door import Door
from billiards_vr.net.room.room import OnlineRoom
from billiards_vr.net.room.store import RoomStore
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.client import Client
from tests.support.game import ClientGame

SECRET = bytes(range(10))
TICK = 0.02


class Line:
    """The room's end of one connection."""

    is_congested = False

    def __init__(self, house, address):
        self.address, self._house = (address, 5000), house
        self.up, self.down, self.datagrams = deque(), deque(), []
        self.is_closed = False
        self.sent = []

    def send(self, message):
        self.sent.append(message)
        self.down.append((self._house.now + self._house.delay, message))

    def send_datagram(self, data):
        self.datagrams.append(data)

    def close(self):
        self.is_closed = True


class Caller:
    def __init__(self, house, name, saves):
        self.house, self.saves = house, saves
        self.hello = new_hello(name, FigureLook.STUDENT)
        self.bar = self.line = self.farewell = self.client = self.frame = None
        self.messages = []

    @property
    def state(self):
        return self.bar.state

    @property
    def member(self):
        return self.bar.member

    def connect(self, key=SECRET, address="10.0.0.2"):
        self.line, self.farewell = Line(self.house, address), None
        self.handler = self.house.door.admit(self.line, key)
        self.send(self.hello)
        return self

    def come_back(self):
        self.connect(bytes.fromhex(self.hello.token))
        self.house.run(2 * self.house.delay + 3 * TICK)

    def drop(self):
        self.line.up.clear()
        self.line.down.clear()
        self.handler.on_closed()
        self.bar.lose_the_link()

    def send(self, message):
        data = message if isinstance(message, bytes) else write_for_the_room(message)
        self.line.up.append((self.house.now + self.house.delay, data))

    def ask(self, request):
        """Returns the refusal, from here or from the room."""
        if refusal := self.bar.submit(request):
            return refusal
        start = len(self.messages)
        self.house.run(2 * self.house.delay + 0.2)
        return next((m for m in self.messages[start:] if hasattr(m, "cause")), None)

    def sit_down(self, **settings):
        """With a client, for `tests.support.player` to work."""
        self.client = Client(self.bar, Settings(**settings))
        game = ClientGame(self.house.room.bar, self.client)
        game.update = self._play
        return game

    def _play(self, frame):
        self.frame = frame
        self.house.step(frame.seconds)

    def deliver(self, now):
        line = self.line
        while line.up and line.up[0][0] <= now:
            data = line.up.popleft()[1]
            if not line.is_closed:
                self.handler.on_message(data)
        while line.down and line.down[0][0] <= now:
            message = read_from_the_room(line.down.popleft()[1])
            if isinstance(message, Welcome):
                self.bar = self.bar or RemoteBar(message.member, self.send, self.saves)
                self.bar.begin_again(message.member)
            elif isinstance(message, Bye):
                self.farewell = message.why
            else:
                self.bar.receive(message)

    def advance(self, seconds):
        if self.frame:
            play_frame(self.bar, {self.client: self.frame._replace(seconds=seconds)})
            still = {"commands": frozenset(), "aim": AimInput(), "typed": "", "walk": (0.0, 0.0)}
            self.frame = self.frame._replace(**still)
        elif self.bar:
            self.bar.advance(seconds)
            self.messages += self.bar.take_messages()


class House:
    """`delay` is each way."""

    def __init__(self, folder, game="", delay=0.05):
        self.now, self.delay, self._next_tick = 0.0, delay, 0.0
        self.store = RoomStore(folder / "room")
        game = parse_scene(game, "test") if isinstance(game, str) else game
        self.room = OnlineRoom(game, self.store, 0.0)
        self.door = Door(self.room, SECRET)
        self.callers = []

    @property
    def state(self):
        return self.room.bar.state

    def close(self):
        self.room.close()
        self.store.close()
        for caller in self.callers:
            if caller.bar:
                caller.bar.close()

    def call(self, name, saves=None, **how):
        self.callers.append(caller := Caller(self, name, saves).connect(**how))
        self.run(2 * self.delay + 3 * TICK)
        return caller

    def gather(self, *names):
        callers = [self.call(name) for name in names]
        self.run(0.2)
        return callers

    def step(self, seconds=TICK):
        self.now += seconds
        for caller in self.callers:
            caller.deliver(self.now)
        if self.now >= self._next_tick - 1e-9:
            self._next_tick = max(self._next_tick + TICK, self.now)
            self.room.tick(self.now)
            self.door.tick()
        for caller in self.callers:
            caller.advance(seconds)

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.step()

    def settle(self):
        self.run(2 * self.delay + 2 * TICK)
        for _ in range(3000):
            if self.state.match.is_at_rest:
                self.run(self.delay + 0.7)
                if self.state.match.is_at_rest:
                    return
            self.step()
        raise AssertionError("the balls never stop")

    def assert_agreed(self, *callers):
        for caller in callers or self.callers:
            assert table_of(caller.state) == table_of(self.state), caller.hello.name


def table_of(state):
    match = state.match
    return {
        "places": dict(match.places),
        "ruling": (match.ruling, match.ruling_number),
        "balls": (match.in_play, match.loose, set(match.held), dict(state.holders)),
        "game": (match.rules, match.table, match.scene.players, match.is_at_rest),
        "people": (state.seating, state.guests),
    }

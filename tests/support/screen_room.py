"""Several members at one bar's screens, each through a feed, JSON and a mirror of their own."""

import math
from collections import deque

from pydantic import TypeAdapter

from billiards_vr.arcade.cards.labels import PickCard, PickPlayer
from billiards_vr.bar import rights
from billiards_vr.bar.bar import Bar
from billiards_vr.bar.link import Link
from billiards_vr.bar.requests import Press, ScreenRequest, StepUp
from billiards_vr.bar.screen_session import ScreenSession
from billiards_vr.model.players import NAMELESS
from billiards_vr.net.screens import ScreenFeed, ScreenMirror, ScreenUpdate
from billiards_vr.storage.scenes.reading import parse_scene
from billiards_vr.storage.settings.values import Settings
from billiards_vr.ui.client import Client
from tests.support.arcade import DeskPlayer, HeadsetPlayer, place_of, words_on
from tests.support.game import ClientGame

TICK = 0.02
UPDATE = TypeAdapter(ScreenUpdate)
_REQUESTS = {kind: TypeAdapter(kind) for kind in ScreenRequest.__args__}


class ScreenRoom:
    def __init__(self, seed=1, delay=0.0):
        """`delay` is each way's, in seconds."""
        self.bar = Bar(parse_scene("", "test"))
        self.screens = self.bar.screens = ScreenSession(NAMELESS, seed, self)
        self.delay, self.results = delay, []
        self.guests, self.time, self._ticked = [], 0.0, 0.0

    def open_screen_game(self, name, resume):
        """As its screens' `SaveStore`, which has no saved game."""

    def keep_screen_game(self, name, tables, result):
        self.results += [result] if result else []

    def join(self, *names):
        joined = [ScreenGuest(self, self.bar.join(name).member) for name in names]
        self.guests += joined
        self.screens.set_members([guest.member for guest in self.guests])
        self.wait(TICK)
        return joined

    def leave(self, guest):
        self.guests.remove(guest)
        self.bar.leave(guest.member)
        self.screens.set_members([guest.member for guest in self.guests])
        guest.mirror.close()

    def handle(self, member, request):
        state = self.bar.state._replace(screens=self.screens.state_for(member))
        return rights.refusal(state, member, request) or self.screens.handle(member, request)

    def frame(self, seconds=TICK):
        """Every member's frame, and any of the room's ticks that fall in it."""
        self.time += seconds
        while self._ticked + TICK <= self.time + 1e-9:
            self._ticked += TICK
            for guest in self.guests:
                guest.deliver_requests()
            self.screens.advance(TICK)
            for guest in self.guests:
                guest.send_updates(self._ticked)
        for guest in self.guests:
            guest.frame(seconds)

    def wait(self, seconds):
        for _ in range(math.ceil(seconds / TICK)):
            self.frame()

    def wait_until(self, condition, at_most=60.0):
        start = self.time
        while not condition():
            assert self.time < start + at_most
            self.frame()

    def start(self, name, *guests, choices=()):
        for guest in guests:
            guest.do(StepUp(name))
        for button in (*choices, "Start"):
            guests[0].press(button)


class ScreenGuest(Link):
    def __init__(self, room, member):
        self.room, self.member = room, member
        self.feed, self.mirror = ScreenFeed(room.screens, member), ScreenMirror(member)
        self.received, self.heard, self.late_refusals = [], [], []
        self._requests, self._updates = deque(), deque()

    @property
    def state(self):
        return self.room.bar.state._replace(screens=self.mirror.state)

    @property
    def bowling(self):
        return self.mirror.state[0]

    @property
    def go_fish(self):
        return self.mirror.state[1]

    @property
    def screen(self):
        return self.state.screen_of(self.member)

    @property
    def words(self):
        return words_on(self.screen)

    @property
    def buttons(self):
        return [widget.action for widget in self.screen.form.widgets if widget.action]

    def submit(self, request):
        if not (refusal := self.would_refuse(request)) and type(request) in _REQUESTS:
            adapter = _REQUESTS[type(request)]
            read = adapter.validate_json(adapter.dump_json(request), strict=True)
            self._requests.append((self.room.time + self.room.delay, read))
        return refusal

    def take_messages(self):
        return []

    def do(self, request):
        refusal = self.submit(request)
        self.room.wait(2 * self.room.delay + 3 * TICK)
        return refusal

    def press(self, wanted):
        buttons = [widget for widget in self.screen.form.widgets if widget.action]
        [*_, button] = (each for each in buttons if wanted in (each.words, each.action))
        assert self.do(Press(button.action, button.box.centre)) is None

    def ask_at_random(self, rng):
        game = self.room.screens.go_fish.game
        self.press(rng.choice([b for b in self.buttons if isinstance(b, PickCard)]))
        players = [b for b in self.buttons if isinstance(b, PickPlayer)]
        self.press(rng.choice([p for p in players if game.view(p.seat).hand] or players))

    def deliver_requests(self):
        while self._requests and self._requests[0][0] <= self.room.time:
            if refusal := self.room.handle(self.member, self._requests.popleft()[1]):
                self.late_refusals.append(refusal)

    def send_updates(self, now):
        for update in self.feed.take(now):
            self.received.append(sent := UPDATE.dump_json(update, warnings="error"))
            self._updates.append((self.room.time + self.room.delay, sent))

    def frame(self, seconds):
        while self._updates and self._updates[0][0] <= self.room.time:
            self.mirror.apply(UPDATE.validate_json(self._updates.popleft()[1], strict=True))
        self.mirror.advance(seconds)
        self.heard += [sound for screen in self.mirror.state for sound, _ in screen.sounds]


class _Mirrored:
    """Sees and presses only what their own machine shows."""

    def __init__(self, guest):
        game = ClientGame(guest.room.bar, Client(guest, Settings()))
        self.guest = guest

        def update(frame):
            game.client.begin_frame(frame)
            guest.room.frame(frame.seconds)
            game.client.end_frame(frame)

        game.update = update
        super().__init__(game=game)

    @property
    def screen(self):
        return self.game.player.screens.attended

    def tap(self, *buttons):
        for wanted in buttons:
            self.tap_at(place_of(self.screen, wanted))
            self.wait(2 * self.guest.room.delay + 0.1)


class MirroredDeskPlayer(_Mirrored, DeskPlayer):
    pass


class MirroredHeadsetPlayer(_Mirrored, HeadsetPlayer):
    pass

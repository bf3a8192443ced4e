"""A room for the random player to visit, in which a friend plays at random too.

It is in this process, on the game's clock, and every message is written and read as its bytes.
Only the link's process and its sockets are left out.
"""

import random
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.random_player import RandomPlayer
from benchmarks.soak import misplaced_balls
from billiards_vr.errors import UserError
from billiards_vr.model.online import JoinRoom, OnlineCommand, OnlineRequest
from billiards_vr.net.codec import read_from_the_room, write_for_the_room
from billiards_vr.net.guest.options import JoinOptions, LinkEvent
from billiards_vr.net.invitation import Invitation
from billiards_vr.net.messages import Ask, Bye, Leaving
from billiards_vr.ui.client import Client
from billiards_vr.ui.online_menu import OnlineMenu
from tests.support.rooms import SECRET, TICK, House, Line, table_of

_DROPS = 0.001  # the share of frames
_TO_AGREE = 10.0  # seconds, with the room's balls at rest


class FriendsRoom:
    """Its time passes only while the player is there."""

    def __init__(self, folder: Path, visitor: Client, seed: int) -> None:
        self.invitation = str(Invitation(("127.0.0.1", 5000), SECRET))
        self._house: Any = House(folder)
        self.screens = self._house.room.bar.screens
        self._visitor, self._rng = visitor, random.Random(seed)
        self._friend = self._house.gather("Friend")[0]
        self._friend.sit_down()
        friend = RandomPlayer(self._friend.client, self.screens, seed + 1)
        self._friends_frames = friend.frames_as_a_guest()
        self._link: _Link | None = None
        self._agreed_at = 0.0
        self._patches = ExitStack()
        keep = self._patches.enter_context
        keep(patch("billiards_vr.net.guest.visit.ChildProcess", self._connect))
        keep(patch.object(OnlineMenu, "ask", _only_join_or_leave))

    def close(self) -> None:
        self._patches.close()
        self._friend.client.close()
        self._house.close()

    def advance(self, seconds: float) -> None:
        house, link = self._house, self._link
        if not link or link.has_ended:
            return
        if self._rng.random() < _DROPS:
            link.drop()
        self._friend.frame = next(self._friends_frames)
        for _ in range(steps := max(1, round(seconds / TICK / 5))):
            link.deliver()
            house.step(seconds / steps)

    def faults(self) -> Iterator[str]:
        house, match = self._house, self._house.room.bar.table.match
        if not match.state.is_at_rest or not self._visitor.online.is_in_a_room:
            self._agreed_at = house.now
            return
        yield from misplaced_balls(match)
        tables = [table_of(s) for s in (house.state, self._visitor.player.link.state)]
        if not (differences := [key for key in tables[0] if tables[0][key] != tables[1][key]]):
            self._agreed_at = house.now
        elif house.now - self._agreed_at > _TO_AGREE:
            yield f"the guest's table is not the room's, in: {', '.join(differences)}"

    def _connect(self, _module: str, orders: JoinOptions) -> "_Link":
        self._link = _Link(self._house, orders)
        return self._link


def _only_join_or_leave(menu: OnlineMenu, request: OnlineRequest) -> None:
    """To host, or to look for a room, would reach the network."""
    if isinstance(request, JoinRoom) or request is OnlineCommand.LEAVE:
        menu._requests.append(request)


class _Link:
    """Stands in for the link's process."""

    def __init__(self, house: Any, orders: JoinOptions) -> None:
        self.has_ended = False
        self._house, self._hello = house, orders.hello
        self._events: deque[object] = deque()
        self._dial(SECRET)

    def close(self) -> None:
        self.has_ended = True
        while self._line.up and not self._line.is_closed:
            self._handler.on_message(self._line.up.popleft()[1])
        self._handler.on_closed()

    def send(self, message: object) -> None:
        if isinstance(message, Ask) or message is LinkEvent.LEAVE:
            self._post(message if isinstance(message, Ask) else Leaving())

    def receive(self) -> Iterator[object]:
        while self._events:
            yield self._events.popleft()
        while self._line.down and self._line.down[0][0] <= self._house.now:
            message = read_from_the_room(self._line.down.popleft()[1])
            yield UserError(f"the room says {message.why}") if isinstance(message, Bye) else message

    def deliver(self) -> None:
        line = self._line
        while line.up and line.up[0][0] <= self._house.now and not line.is_closed:
            self._handler.on_message(line.up.popleft()[1])

    def drop(self) -> None:
        """What was on its way is lost, and it dials again."""
        self._handler.on_closed()
        self._events.append(LinkEvent.DROPPED)
        self._dial(bytes.fromhex(self._hello.token))

    def _dial(self, key: bytes) -> None:
        self._line: Any = Line(self._house, "10.0.0.3")
        self._handler = self._house.door.admit(self._line, key)
        self._post(self._hello)

    def _post(self, message: Any) -> None:
        self._line.up.append((self._house.now + self._house.delay, write_for_the_room(message)))

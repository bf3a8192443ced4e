"""Who gets into a room: by the invitation, by their own token, or by knocking."""

from collections import deque
from collections.abc import Iterator
from itertools import count

from billiards_vr.model.online import Knock
from billiards_vr.net.codec import BadMessageError, read_from_a_guest
from billiards_vr.net.invitation import new_secret
from billiards_vr.net.messages import Ask, Farewell, Hello, Leaving
from billiards_vr.net.room.room import GuestPlace, OnlineRoom, say_goodbye
from billiards_vr.net.transport import Peer

HELLO_WITHIN, KNOCK_ANSWERED_WITHIN = 10.0, 90.0  # seconds
MOST_KNOCKS = 4
_MOST_BARRED = 1000


class Door:
    def __init__(self, room: OnlineRoom, secret: bytes, hosts_token: str | None = None) -> None:
        self.room, self.secret, self.hosts_token = room, secret, hosts_token
        self._outside: dict[int, Caller] = {}
        self._numbers = count(1)
        self._barred: deque[str] = deque(maxlen=_MOST_BARRED)  # addresses that may not knock

    @property
    def knocks(self) -> tuple[Knock, ...]:
        return tuple(
            Knock(n, caller.hello.name) for n, caller in self._outside.items() if caller.hello
        )

    def keys(self) -> Iterator[bytes]:
        yield self.secret
        tokens = {self.hosts_token, *(place.token for place in self.room.places.values())}
        yield from (bytes.fromhex(token) for token in tokens if token)

    def admit(self, peer: Peer, key: bytes | None) -> "Caller":
        """`key` is the one that they have proved. With none, they are knocking."""
        caller = Caller(self, peer, key, next(self._numbers))
        knocking = [other.peer.address[0] for other in self._outside.values() if not other.key]
        if not key and (peer.address[0] in self._barred or len(knocking) >= MOST_KNOCKS):
            say_goodbye(peer, Farewell.TURNED_AWAY)
        else:
            self._outside[caller.number] = caller
        return caller

    def greet(self, caller: "Caller", hello: Hello) -> None:
        if caller.number not in self._outside:
            return
        if caller.key is None:
            caller.hello, caller.deadline = hello, self.room.now + KNOCK_ANSWERED_WITHIN
        elif caller.key in (self.secret, bytes.fromhex(hello.token)) and caller.key in self.keys():
            place = self.room.place_for(hello, caller.peer, caller.key == self.secret)
            self._let_in(caller, hello, place)
        else:
            self.turn_away(caller, Farewell.TURNED_AWAY)

    def answer_a_knock(self, number: int, is_welcome: bool) -> None:
        if (caller := self._outside.get(number)) and (hello := caller.hello):
            if is_welcome:
                place = self.room.place_for(hello, caller.peer, may_go_by_name=True)
                self._let_in(caller, hello, place)
            else:
                self.turn_away(caller, Farewell.TURNED_AWAY)

    def remove(self, number: int) -> None:
        """They know the invitation, so it changes. The others have their tokens."""
        if (place := self.room.places.get(number)) and not place.guest.is_host:
            self._barred.append(place.peer.address[0] if place.peer else place.address)
            self.room.remove(place, Farewell.REMOVED)
            self.secret = new_secret()

    def turn_away(self, caller: "Caller", why: Farewell | None) -> None:
        if self._outside.pop(caller.number, None):
            say_goodbye(caller.peer, why)

    def tick(self) -> None:
        for caller in [c for c in self._outside.values() if c.deadline < self.room.now]:
            self.turn_away(caller, Farewell.UNANSWERED if caller.hello else None)

    def close(self) -> None:
        for caller in list(self._outside.values()):
            self.turn_away(caller, Farewell.CLOSED)

    def _let_in(self, caller: "Caller", hello: Hello, place: GuestPlace | None) -> None:
        del self._outside[caller.number]
        is_host = hello.token == self.hosts_token
        caller.place = self.room.let_in(caller.peer, hello, place, is_host)


class Caller:
    """Handles one connection, before and after it is let in."""

    def __init__(self, door: Door, peer: Peer, key: bytes | None, number: int) -> None:
        self.peer, self.key, self.number = peer, key, number
        self.hello: Hello | None = None
        """While they are knocking."""
        self.place: GuestPlace | None = None
        self.deadline = door.room.now + HELLO_WITHIN
        self._door, self._room = door, door.room

    @property
    def _own_place(self) -> GuestPlace | None:
        """A later connection may have taken it over."""
        return self.place if self.place and self.place.peer is self.peer else None

    def on_message(self, data: bytes) -> None:
        try:
            message = read_from_a_guest(data)
        except BadMessageError:
            message = None
        if place := self._own_place:
            if isinstance(message, Ask):
                self._room.handle_request(place, message)
            else:
                is_polite = isinstance(message, Leaving)
                self._room.remove(place, None if is_polite else Farewell.MISBEHAVED)
        elif isinstance(message, Hello) and not self.hello:
            self._door.greet(self, message)
        else:
            self._door.turn_away(
                self, None if isinstance(message, Leaving) else Farewell.MISBEHAVED
            )

    def on_datagram(self, data: bytes) -> None:
        if place := self._own_place:
            self._room.relay.hear(place.member.number, data)

    def on_closed(self) -> None:
        if place := self._own_place:
            self._room.mark_away(place)
        self._door.turn_away(self, None)

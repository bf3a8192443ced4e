"""The bar of a room, with a place for each guest. It is handed its time, and opens no socket."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import count

from billiards_vr.bar.bar import Bar
from billiards_vr.bar.lineup import is_named_for
from billiards_vr.bar.members import COMPUTER, Guest, Member
from billiards_vr.bar.messages import GuestChange
from billiards_vr.bar.requests import (
    Bring,
    Drag,
    HoldTheBowlingBall,
    Hover,
    Request,
    StandAt,
    StepBack,
    TableCommand,
    TableRequest,
)
from billiards_vr.model.figures import FigureLook
from billiards_vr.model.moves import Move
from billiards_vr.model.online import MOST_GUESTS, SEAT_HELD_FOR
from billiards_vr.model.players import LONGEST_NAME
from billiards_vr.model.presence import CarriedBall, Presence
from billiards_vr.model.refusals import Cause, Refusal
from billiards_vr.net.checks import is_a_valid_game
from billiards_vr.net.codec import LARGEST_INTEGER, write_for_a_guest
from billiards_vr.net.messages import Ask, BallMove, Bye, Farewell, GameCopy, Hello, Welcome
from billiards_vr.net.presence import pack
from billiards_vr.net.room.allowance import RequestAllowance
from billiards_vr.net.room.feed import MemberFeed, SharedFeed
from billiards_vr.net.room.relay import Relay
from billiards_vr.net.room.room_file import KeptGuest
from billiards_vr.net.room.store import RoomStore
from billiards_vr.net.transport import Peer
from billiards_vr.storage.scenes.scene import Scene

_LONGEST_TICK = 0.25  # seconds; the table does not race to catch up after the machine has slept
_STANDING_EVERY = 0.3  # seconds between telling the computer where people stand
_REFUSED_SILENTLY = Hover | Drag | StepBack | HoldTheBowlingBall  # the player did not ask


@dataclass
class GuestPlace:
    """A guest's membership of the room. It outlasts a dropped link, when `peer` is None."""

    guest: Guest
    token: str
    feed: MemberFeed
    allowance: RequestAllowance
    peer: Peer | None = None
    held_until: float = math.inf
    address: str = ""
    """The one that they last played from."""

    @property
    def member(self) -> Member:
        return self.guest.member


class OnlineRoom:
    def __init__(self, game: Scene | GameCopy, store: RoomStore, now: float) -> None:
        """A scene is a game that has yet to begin."""
        scene = _for_a_room(game if isinstance(game, Scene) else game.scene)
        self.bar = Bar(scene, store, is_online=True)
        store.table = self.bar.table
        if isinstance(game, GameCopy):
            self.bar.table.bring(Bring(scene, game.sheet))
            store.share(game)
        self._store = store
        self.places: dict[int, GuestPlace] = {}
        """By their members' numbers."""
        self.relay = Relay()
        self.shared_feed = SharedFeed(self.bar, store)
        self.now = self._standing_due = now
        self._last_number = 0

    def close(self) -> None:
        self.bar.close()

    def disconnect_everyone(self) -> None:
        for place in self.places.values():
            self._disconnect(place, Farewell.CLOSED)

    @property
    def game(self) -> GameCopy | None:
        """What is left to play, if the table is still. A drill is not kept."""
        table = self.bar.table
        scene = table.match.unfinished() if not table.drill else None
        return GameCopy(scene, table.autosave.scorer.sheet) if scene else None

    def place_for(self, hello: Hello, peer: Peer, may_go_by_name: bool) -> GuestPlace | None:
        """Their own; or, for a game that has been started again, the one held in their name.

        It must come from the same address, or any namesake could take it.
        """
        places = self.places.values()
        own = next((place for place in places if place.token == hello.token), None)
        held = {place.member.name: place for place in places if place.guest.is_away}
        here = (place.member.name for place in places if not place.guest.is_away)
        named = held.get(_unique(hello.name, here))  # a second Ann had been Ann 2
        is_theirs = may_go_by_name and named and named.address == peer.address[0]
        return own or (named if is_theirs else None)

    def hold_places(self, guests: Iterable[KeptGuest]) -> None:
        """For those who were here when the room last ran. Its players are the first to sit."""
        names = self.bar.table.match.scene.players

        def is_an_onlooker(guest: KeptGuest) -> bool:
            return not any(is_named_for(name, guest.member) for name in names)

        for guest in sorted(guests, key=is_an_onlooker):
            self._last_number = max(self._last_number, guest.member.number)
            place = self._new_place(Guest(guest.member, guest.look), guest.token)
            place.address = guest.address
            self.mark_away(place)

    def let_in(
        self, peer: Peer, hello: Hello, place: GuestPlace | None, is_host: bool = False
    ) -> GuestPlace | None:
        """None if the room is full, as they have then been told."""
        if place:
            self._disconnect(place, Farewell.REPLACED)
            self.bar.table.return_held_balls(place.member)
            place.guest, place.token = place.guest._replace(is_away=False), hello.token
            place.feed.begin_again()
            self.bar.admit(place.guest)
        elif len(self.places) < MOST_GUESTS:
            self._last_number += 1
            name = _unique(hello.name, (place.member.name for place in self.places.values()))
            guest = Guest(Member(self._last_number, name), self._look_for(hello), is_host)
            place = self._new_place(guest, hello.token)
        else:
            say_goodbye(peer, Farewell.FULL)
            return None
        place.peer, place.held_until, place.address = peer, math.inf, peer.address[0]
        self.relay.forget(place.member.number)  # their clock may have begun again
        peer.send(write_for_a_guest(Welcome(place.member)))
        return place

    def mark_away(self, place: GuestPlace) -> None:
        """Their link has dropped. The place is held for a while."""
        place.address = place.peer.address[0] if place.peer else place.address
        place.peer, place.held_until = None, self.now + SEAT_HELD_FOR
        place.guest = place.guest._replace(is_away=True)
        self.bar.admit(place.guest)

    def remove(self, place: GuestPlace, why: Farewell | None = None) -> None:
        self._disconnect(place, why)
        del self.places[place.member.number]
        self.relay.forget(place.member.number)
        is_removed = why is Farewell.REMOVED
        self.bar.leave(place.member, GuestChange.REMOVED if is_removed else GuestChange.LEFT)

    def handle_request(self, place: GuestPlace, ask: Ask) -> None:
        feed, request = place.feed, ask.request
        is_allowed = place.allowance.spend(request, self.now)
        if place.allowance.is_flooding:
            self.remove(place, Farewell.MISBEHAVED)
        elif ask.serial > feed.handled:
            feed.handled = ask.serial
            refusal = (
                self._carry_out(place, ask) if is_allowed else Refusal(Cause.TOO_MANY_REQUESTS)
            )
            if refusal:
                is_quiet = isinstance(request, _REFUSED_SILENTLY) or request is TableCommand.REVIEW
                feed.refuse(None if is_quiet else refusal, isinstance(request, BallMove))

    def tick(self, now: float) -> None:
        seconds, self.now = min(_LONGEST_TICK, now - self.now), now
        for place in [place for place in self.places.values() if place.held_until < now]:
            self.remove(place)
        self.bar.advance(seconds)
        self._show_the_computer()
        self.shared_feed.gather()
        for place in self.places.values():
            if (update := place.feed.take(now, not place.peer)) and place.peer:
                place.peer.send(write_for_a_guest(update))
        self.relay.send({number: p.peer for number, p in self.places.items() if p.peer})

    def _look_for(self, hello: Hello) -> FigureLook:
        """Friends who have not chosen would all be the same student."""
        worn = {place.guest.look for place in self.places.values()}
        others = (look for look in FigureLook if look not in worn)
        return next(others) if hello.look is FigureLook.STUDENT else hello.look

    def _new_place(self, guest: Guest, token: str) -> GuestPlace:
        self.bar.admit(guest)
        place = GuestPlace(
            guest, token, MemberFeed(self.shared_feed, guest.member), RequestAllowance(self.now)
        )
        self.places[guest.member.number] = place
        return place

    def _disconnect(self, place: GuestPlace, why: Farewell | None) -> None:
        peer, place.peer = place.peer, None
        if peer:
            say_goodbye(peer, why)

    def _carry_out(self, place: GuestPlace, ask: Ask) -> Refusal | None:
        request: Request
        if isinstance(ask.request, GameCopy):
            if not is_a_valid_game(ask.request):
                return Refusal(Cause.BAD_VALUE, value="the saved game")
            request = Bring(_for_a_room(ask.request.scene), ask.request.sheet)
        elif ask.request is TableCommand.EXPORT:  # a guest does that on their own disk
            return Refusal(Cause.BAD_VALUE, value="the command")
        else:
            request = ask.request
        if isinstance(request, TableRequest) and self._is_stale(ask, request):
            return Refusal(Cause.OUT_OF_DATE)
        log = self.shared_feed.log
        log.asking = (place.member, ask.serial) if isinstance(request, BallMove) else None
        try:
            refusal = self.bar.submit(place.member, request)
        finally:
            log.asking = None
        if isinstance(ask.request, GameCopy) and not refusal:
            self._store.share(ask.request)
        return refusal

    def _is_stale(self, ask: Ask, request: TableRequest) -> bool:
        """With no referee anyone may move a ball at any time, so only a new game counts."""
        table = self.bar.table
        table.match.finish_tick()
        match = table.match.state
        is_refereed = match.rules.has_referee and isinstance(request, Move)
        return ask.game != table.games_started or (
            is_refereed and ask.ruling != match.ruling_number
        )

    def _show_the_computer(self) -> None:
        computer = self.bar.table.computer
        if not (figure := computer.state.figure):
            self.relay.forget(COMPUTER.number)
            return
        ball = self.bar.table.match.state.cue_ball
        carried = (CarriedBall(ball, computer.carried),) if computer.carried else ()
        self.relay.show(COMPUTER.number, pack(Presence(figure, carried), self.now))
        if self.now >= self._standing_due:
            self._standing_due = self.now + _STANDING_EVERY
            for number, place in self.places.items():
                if head := self.relay.head_of(number):
                    self.bar.submit(place.member, StandAt(head.plan))


def say_goodbye(peer: Peer, why: Farewell | None) -> None:
    if why:
        peer.send(write_for_a_guest(Bye(why)))
    peer.close()


def _for_a_room(scene: Scene) -> Scene:
    """A scene's seed may be longer than a message's numbers."""
    seed = scene.seed if abs(scene.seed) <= LARGEST_INTEGER else scene.seed % LARGEST_INTEGER
    return replace(scene, moves=(), drill=None, seed=seed)


def _unique(name: str, others: Iterable[str]) -> str:
    """A second Ann is Ann 2, and a second Player 1 is Player 2."""
    taken = {other.casefold() for other in others}
    stem = re.sub(r" \d+$", "", name)[: LONGEST_NAME - 2].rstrip()
    numbered = (f"{stem} {number}" for number in count(2))
    return (
        name
        if name.casefold() not in taken
        else next(n for n in numbered if n.casefold() not in taken)
    )

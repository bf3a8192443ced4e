"""Keeps a guest connected to a room, through any dropped link."""

import asyncio
from collections.abc import Callable

from billiards_vr.errors import UserError
from billiards_vr.model.online import MOST_GUESTS, SEAT_HELD_FOR
from billiards_vr.net.codec import BadMessageError, read_from_the_room, write_for_the_room
from billiards_vr.net.datagrams import DatagramPiece, PieceKind, from_a_guest, unbundled
from billiards_vr.net.guest.options import JoinOptions, LinkEvent
from billiards_vr.net.join_errors import NoAnswerError, RefusedError, RemovedError, not_understood
from billiards_vr.net.messages import Ask, Bye, Farewell, Leaving, Update, Welcome
from billiards_vr.net.transport import Peer, dial

_BETWEEN_TRIES = 0.5  # seconds

_FAREWELLS = {
    Farewell.CLOSED: "the host has closed the room",
    Farewell.FULL: f"the room is full: it holds {MOST_GUESTS} people",
    Farewell.TURNED_AWAY: "the host did not let you in",
    Farewell.UNANSWERED: "the host did not answer",
    Farewell.REMOVED: "the host has removed you from the room",
    Farewell.REPLACED: "you have joined the room from somewhere else",
    Farewell.MISBEHAVED: "the room closed the link, since it was sent more than it allows",
}


class RoomLink:
    def __init__(
        self,
        options: JoinOptions,
        on_event: Callable[[Welcome | Update | LinkEvent], None],
        on_piece: Callable[[DatagramPiece], None],
    ) -> None:
        self._options, self._on_event, self._on_piece = options, on_event, on_piece
        self._peer: Peer | None = None
        self._is_in = self._has_been_in = False
        self._closed = asyncio.Event()
        self._ending: UserError | None = None
        self._poses = 0

    async def run(self) -> None:
        """Until it is cancelled. Raises UserError if it cannot get in, or the visit is ended."""
        self._peer = await self._dial(self._options.key)
        if not self._options.key:
            self._on_event(LinkEvent.KNOCKING)
        while True:
            self._peer.send(write_for_the_room(self._options.hello))
            await self._closed.wait()
            if self._ending or not self._has_been_in:
                raise self._ending or UserError("the room stopped answering")
            self._on_event(LinkEvent.DROPPED)
            self._peer = await self._dial_again()

    async def close(self, is_for_good: bool) -> None:
        """Unless it is for good, the room holds their place, as after a crash."""
        if peer := self._peer:
            if is_for_good:
                peer.send(write_for_the_room(Leaving()))
            peer.close()
            await peer.wait_closed()

    def ask(self, ask: Ask) -> None:
        if self._peer and self._is_in:
            self._peer.send(write_for_the_room(ask))

    def send_a_piece(self, kind: PieceKind, data: bytes) -> None:
        """Poses go at half the rate while the line is full."""
        if self._peer and self._is_in:
            self._poses += kind is PieceKind.PRESENCE
            if not (kind is PieceKind.PRESENCE and self._poses % 2 and self._peer.is_congested):
                self._peer.send_datagram(from_a_guest(kind, data))

    def on_message(self, data: bytes) -> None:
        if self._ending:
            return
        try:
            message = read_from_the_room(data)
        except BadMessageError as error:
            self._end(not_understood(str(error).partition("\n")[0]))
            return
        if isinstance(message, Bye):
            kind = RemovedError if message.why is Farewell.REMOVED else UserError
            self._end(kind(_FAREWELLS[message.why]))
        elif self._is_in or isinstance(message, Welcome):
            self._is_in = self._has_been_in = True
            self._on_event(message)

    def on_datagram(self, data: bytes) -> None:
        for piece in unbundled(data) if self._is_in else ():
            self._on_piece(piece)

    def on_closed(self) -> None:
        self._peer, self._is_in = None, False
        self._closed.set()

    def _end(self, error: UserError) -> None:
        self._ending = error
        self._closed.set()

    async def _dial(self, key: bytes | None) -> Peer:
        self._closed.clear()
        return await dial(self._options.address, key, self, self._options.fingerprint)

    async def _dial_again(self) -> Peer:
        """By the token, which outlasts a change of invitation; else as a newcomer."""
        loop, options = asyncio.get_running_loop(), self._options
        key, deadline = bytes.fromhex(options.hello.token), loop.time() + SEAT_HELD_FOR
        while loop.time() < deadline:
            try:
                return await self._dial(key)
            except NoAnswerError:
                await asyncio.sleep(_BETWEEN_TRIES)
            except RefusedError:
                if not options.key or key == options.key:
                    raise UserError("the room no longer has a place for you") from None
                key = options.key
        raise UserError(f"the room has not answered for {SEAT_HELD_FOR / 60:g} minutes")

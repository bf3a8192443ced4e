"""Runs a room on a port, in real time."""

import asyncio
import errno
import tempfile
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, closing, suppress
from ipaddress import ip_address
from pathlib import Path

from billiards_vr.errors import UserError
from billiards_vr.garbage import give_back_large_blocks
from billiards_vr.model.online import (
    AnswerKnock,
    NearbyRoom,
    OnlineCommand,
    OnlineRequest,
    RemoveGuest,
)
from billiards_vr.net.certificate import RoomCertificate
from billiards_vr.net.invitation import Invitation, new_secret
from billiards_vr.net.local_networks import local_address
from billiards_vr.net.messages import GameCopy
from billiards_vr.net.nearby import Beacon
from billiards_vr.net.room.door import Door
from billiards_vr.net.room.options import EVERY_ADDRESS, RoomOptions, RoomStatus
from billiards_vr.net.room.room import OnlineRoom
from billiards_vr.net.room.room_file import KeptGuest, KeptRoom, RoomFile
from billiards_vr.net.room.store import RoomStore
from billiards_vr.net.router import PortMapping
from billiards_vr.net.transport import Listener
from billiards_vr.storage.crash_reports import scene_for_crash_report
from billiards_vr.storage.scenes.scene import Scene

TICK = 0.02  # seconds: one Opus frame
_EMPTY_TICK = 0.25


class RoomServer:
    """`report` is given each new status, and each line of trouble with a file."""

    def __init__(self, options: RoomOptions, report: Callable[[RoomStatus | str], None]) -> None:
        self._options, self._report = options, report
        self._is_closing = False
        self._door: Door | None = None
        self._file: RoomFile | None = None
        self._game: GameCopy | None = None  # as it last lay still
        self._router_task: asyncio.Task[None] | None = None
        self._mapping: PortMapping | None = None
        self._resources = AsyncExitStack()

    def handle(self, request: OnlineRequest | None) -> None:
        """A request from the host. None closes the room."""
        if request is None:
            self._is_closing = True
        elif not self._door:
            return
        elif isinstance(request, AnswerKnock):
            self._door.answer_a_knock(request.number, request.is_welcome)
        elif isinstance(request, RemoveGuest):
            self._door.remove(request.number)
        elif request is OnlineCommand.ASK_THE_ROUTER and not self._router_task:
            self._router_task = asyncio.create_task(self._ask_the_router())

    async def run(self) -> None:
        """Until it is closed. Raises UserError if it cannot open."""
        give_back_large_blocks()
        async with self._resources:
            door = self._door = self._open()
            reported, due = None, time.perf_counter()
            with scene_for_crash_report(lambda: door.room.bar.table.match.history.scene):
                while not self._is_closing:
                    self._listener.read_now(then_pause=bool(door.room.places))
                    door.room.tick(now := time.perf_counter())
                    door.tick()
                    self._save(door)
                    if (status := self._status(door)) != reported:
                        self._report(reported := status)
                    self._pass_on_trouble()
                    due = max(due + (TICK if door.room.places else _EMPTY_TICK), now)
                    await asyncio.sleep(due - time.perf_counter())
            if self._router_task:
                self._router_task.cancel()
                with suppress(asyncio.CancelledError):
                    await self._router_task
            # A dedicated room may be back, so its guests are left to keep trying.
            if self._options.host or not self._file:
                door.close()
                door.room.disconnect_everyone()

    def _open(self) -> Door:
        options, resources = self._options, self._resources
        folder = self._folder()
        kept = None
        if not options.host and options.bind[1]:
            self._file = resources.enter_context(closing(RoomFile(folder)))
            kept = self._file.kept
        self._store = resources.enter_context(closing(RoomStore(folder)))
        game = kept.game if kept and kept.game and self._suits(kept.game.scene) else options.game
        room = resources.enter_context(closing(OnlineRoom(game, self._store, time.perf_counter())))
        room.hold_places(kept.guests if kept else ())
        self._game = room.game
        secret = bytes.fromhex(kept.secret) if kept else new_secret()
        self._certificate = (
            RoomCertificate.from_text(kept.certificate) if kept else RoomCertificate.new()
        )
        door = Door(room, secret, options.host[1] if options.host else None)
        self._listen(door)
        return door

    def _folder(self) -> Path:
        """A room on any free port could not be found again, so it keeps nothing."""
        options = self._options
        if options.host or options.bind[1]:
            return options.home / ("hosted" if options.host else str(options.bind[1]))
        return Path(self._resources.enter_context(tempfile.TemporaryDirectory()))

    def _suits(self, kept: Scene) -> bool:
        rules, table = self._options.named_rules, self._options.named_table
        return rules in (None, kept.rules.name) and table in (None, kept.table.name)

    def _listen(self, door: Door) -> None:
        (address, usual), host = self._options.bind, self._options.host
        for port in (usual, 0):  # a player's room takes any, if the usual is in use
            try:
                listener = Listener(
                    (address, port), self._certificate, door.keys, door.admit, bool(host)
                )
                break
            except OSError as error:
                if not (host and port):
                    raise UserError(_why_it_cannot_listen(error, address, port)) from None
        self._resources.push_async_callback(listener.wait_closed)  # for the goodbyes to be heard
        self._resources.callback(listener.close)
        self._resources.callback(listener.read_now, then_pause=False)
        self._listener = listener
        self._port = listener.address[1]
        self._address = local_address() if address == EVERY_ADDRESS else address
        if host and not ip_address(self._address).is_loopback:
            here, fingerprint = (self._address, self._port), self._certificate.fingerprint
            beacon = Beacon(lambda: NearbyRoom(host[0], len(door.room.places), here, fingerprint))
            self._resources.callback(beacon.close)

    async def _ask_the_router(self) -> None:
        if not self._mapping:
            self._mapping = PortMapping(self._port)
            self._resources.push_async_callback(self._mapping.close)
        try:
            await self._mapping.open()
        finally:
            self._router_task = None

    def _status(self, door: Door) -> RoomStatus:
        bound, outside = self._options.bind[0], self._options.outside_address
        router = self._mapping.answer if self._mapping else None
        far = (outside, self._port) if outside else router and router.address
        return RoomStatus(
            ("127.0.0.1" if bound == EVERY_ADDRESS else bound, self._port),
            Invitation((self._address, self._port), door.secret),
            Invitation(far, door.secret) if far else None,
            door.room.shared_feed.view.guests,
            door.knocks,
            self._router_task is not None,
            router,
        )

    def _save(self, door: Door) -> None:
        if not self._file:
            return
        room = door.room
        if room.shared_feed.changes and room.bar.table.match.state.is_at_rest:
            self._game = room.game
        guests = tuple(
            KeptGuest(p.member, p.guest.look, p.token, p.address) for p in room.places.values()
        )
        certificate = self._certificate.to_text()
        self._file.keep(KeptRoom(1, door.secret.hex(), certificate, guests, self._game))

    def _pass_on_trouble(self) -> None:
        for messages in (self._store.messages, *([self._file.messages] if self._file else [])):
            while messages:
                self._report(messages.popleft())


def _why_it_cannot_listen(error: OSError, address: str, port: int) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"UDP port {port} is in use; choose another with --port"
    if error.errno == errno.EADDRNOTAVAIL:
        return f"{address} is not one of this machine's addresses"
    return f"the room cannot listen on {address}, port {port}: {error.strerror or error}"

"""The `serve` command."""

import argparse
import asyncio
import json
import os
import signal
import sys
import threading
from contextlib import suppress

from billiards_vr.cli.output import print_line
from billiards_vr.errors import UserError
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.online import RemoveGuest
from billiards_vr.net.room.options import EVERY_ADDRESS, RoomOptions, RoomStatus
from billiards_vr.net.room.server import RoomServer
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.terminal import say


def serve_a_room(options: argparse.Namespace, scene: Scene) -> None:
    if scene.table != TABLES.get(scene.table.name):
        raise UserError(f"a room's table must be one that the bar can draw: {', '.join(TABLES)}")
    orders = RoomOptions(
        scene,
        data_folder() / "rooms",
        (options.bind or EVERY_ADDRESS, options.port),
        options.address,
        named_rules=scene.rules.name if options.rules or options.scene else None,
        named_table=scene.table.name if options.table or options.scene else None,
    )
    asyncio.run(_Console(orders, options.json).run())


class _Console:
    """Prints the invitation and who is in, and reads `remove NAME` from standard input."""

    def __init__(self, orders: RoomOptions, is_json: bool) -> None:
        self._server, self._is_json = RoomServer(orders, self._tell), is_json
        self._status: RoomStatus | None = None
        self._printed: dict[str, object] = {"people": [], "away": []}

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        if sys.platform != "win32":
            loop.add_signal_handler(signal.SIGTERM, self._server.handle, None)
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would stop a background job
        threading.Thread(target=self._read_commands, args=(loop,), daemon=True).start()
        await self._server.run()

    def _read_commands(self, loop: asyncio.AbstractEventLoop) -> None:
        """Unbuffered, since a thread that holds `sys.stdin`'s lock would abort the exit."""
        with (
            suppress(OSError, RuntimeError, ValueError),
            os.fdopen(0, "rb", 0, closefd=False) as lines,
        ):
            for line in lines:
                loop.call_soon_threadsafe(self._handle, line.decode(errors="replace"))

    def _handle(self, line: str) -> None:
        command, _, name = " ".join(line.split()).partition(" ")
        guests = self._status.guests if self._status else ()
        named = [g.member for g in guests if g.member.name.casefold() == name.casefold()]
        if command.casefold() == "remove" and named:
            self._server.handle(RemoveGuest(named[0].number))
        elif command.casefold() == "remove":
            say(f"nobody here is called {name!r}")
        elif command:
            say("the only command is: remove NAME")

    def _tell(self, status: RoomStatus | str) -> None:
        if isinstance(status, str):
            say(status)
            return
        self._status, invitation = status, str(status.far_invitation or status.invitation)
        self._print({"invitation": invitation}, f"Invitation: {invitation}")
        here = [guest.member.name for guest in status.guests if not guest.is_away]
        away = [guest.member.name for guest in status.guests if guest.is_away]
        held = f"; places are held for {', '.join(away)}" if away else ""
        self._print({"people": here, "away": away}, f"Here: {', '.join(here) or 'nobody'}{held}")

    def _print(self, keys: dict[str, object], words: str) -> None:
        if any(self._printed.get(key) != value for key, value in keys.items()):
            self._printed |= keys
            with suppress(BrokenPipeError):  # a reader that wanted only the invitation
                print_line(json.dumps(keys) if self._is_json else words)

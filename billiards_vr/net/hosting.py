"""A player's own room, from the game's side."""

from collections.abc import Callable

from billiards_vr.errors import UserError
from billiards_vr.model.online import USUAL_PORT, OnlineRequest
from billiards_vr.net.child import ChildProcess
from billiards_vr.net.guest.options import JoinOptions
from billiards_vr.net.messages import GameCopy, Hello
from billiards_vr.net.room.options import EVERY_ADDRESS, RoomOptions, RoomStatus
from billiards_vr.storage.saves import data_folder


class Hosting:
    def __init__(self, game: GameCopy, hello: Hello, outside_address: str | None) -> None:
        self.status: RoomStatus | None = None
        """Once the room is open."""
        self._hello = hello
        options = RoomOptions(
            game,
            data_folder() / "rooms",
            (EVERY_ADDRESS, USUAL_PORT),
            outside_address,
            (hello.name, hello.token),
        )
        self._room = ChildProcess("billiards_vr.net.room.worker", options)

    def close(self) -> None:
        self._room.close()

    @property
    def join_options(self) -> JoinOptions | None:
        """The host joins as any guest does, by their own token."""
        key = bytes.fromhex(self._hello.token)
        return JoinOptions(self.status.address, key, self._hello) if self.status else None

    def handle(self, request: OnlineRequest) -> None:
        self._room.send(request)

    def poll(self, report: Callable[[str], None]) -> None:
        """Raises UserError when the room has ended."""
        for message in self._room.receive():
            if isinstance(message, UserError):
                raise message
            if isinstance(message, RoomStatus):
                self.status = message
            else:
                report(message)
        if self._room.has_ended:
            raise UserError("the room's process has stopped")

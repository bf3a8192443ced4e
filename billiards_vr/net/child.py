"""The game's end of the pipe to a link or a room. Nothing here makes a frame wait."""

import pickle
import select
import sys
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from billiards_vr.errors import UserError
from billiards_vr.worker_process import Connection, WorkerProcess

_LONGEST_GOODBYE = 6.0  # seconds


class ChildProcess:
    def __init__(self, module: str, options: object) -> None:
        try:
            self._worker = WorkerProcess(module)
        except OSError as error:
            raise UserError(f"a process cannot start: {error.strerror}") from None
        self.has_ended = False
        self._can_read = _read_check_for(self._worker.connection)
        self.send(options)

    @property
    def pid(self) -> int:
        return self._worker.pid

    def send(self, message: object) -> None:
        try:  # noqa: SIM105, since most frames send
            self._worker.connection.send_bytes(pickle.dumps(message))
        except OSError:  # `receive` finds that it has ended
            pass

    def receive(self) -> list[Any]:
        """The messages that have arrived."""
        connection, messages = self._worker.connection, []
        try:
            while self._can_read():
                messages.append(pickle.loads(connection.recv_bytes()))
        except (EOFError, OSError):
            self.has_ended = True
        return messages

    def close(self) -> None:
        """It is given a moment to say goodbye, on a thread that the game's exit waits for."""
        self.send(None)
        threading.Thread(target=self._worker.close, args=(_LONGEST_GOODBYE,)).start()


def _read_check_for(connection: Connection) -> Callable[[], object]:
    """Outside Windows, a connection's own `poll` builds a selector for each call."""
    if sys.platform == "win32":
        return connection.poll
    else:  # noqa: RET505, for mypy's sake
        poller = select.poll()
        poller.register(connection, select.POLLIN)
        return partial(poller.poll, 0)

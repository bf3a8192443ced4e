"""A worker's end of the pipe to the game, for a worker that runs an event loop."""

import asyncio
import sys
import threading
from collections.abc import Callable, Coroutine
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from billiards_vr.errors import UserError
from billiards_vr.net.join_errors import RemovedError
from billiards_vr.storage.crash_reports import report
from billiards_vr.storage.saves import data_folder
from billiards_vr.worker_process import Connection

_CLOSING = 2.0  # seconds


class ParentPipe:
    """Threads do the waiting, so a game that has stalled does not stall the worker."""

    def __init__(self) -> None:
        self._connection = Connection(int(sys.argv[1]))
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._sender = threading.Thread(target=self._send_all, daemon=True)
        self._sender.start()

    @property
    def backlog(self) -> int:
        return self._outbox.qsize()

    def receive_first(self) -> Any:
        """What the worker is to do. Raises EOFError if the game has already gone."""
        return self._connection.recv()

    def listen(self, on_message: Callable[[Any], None]) -> None:
        """`on_message` is called in the running loop, and with None once the game has gone."""
        loop = asyncio.get_running_loop()

        def receive_all() -> None:
            with suppress(RuntimeError):  # the loop has ended
                with suppress(EOFError, OSError):
                    while True:
                        loop.call_soon_threadsafe(on_message, self._connection.recv())
                loop.call_soon_threadsafe(on_message, None)

        threading.Thread(target=receive_all, daemon=True).start()

    def send(self, message: object) -> None:
        self._outbox.put(message)

    def close(self) -> None:
        """Waits until all has been sent, but not for long if the game is not reading."""
        self._outbox.put(None)
        self._sender.join(_CLOSING)

    def _send_all(self) -> None:
        with suppress(OSError):
            while (message := self._outbox.get()) is not None:
                self._connection.send(message)


def run_a_worker(work: Callable[[ParentPipe], Coroutine[Any, Any, None]], name: str) -> None:
    """Whatever stops it is sent to the game as a UserError."""
    pipe = ParentPipe()
    try:
        asyncio.run(work(pipe))
    except EOFError:
        pass
    except UserError as error:
        pipe.send(error if isinstance(error, RemovedError) else UserError(str(error)))
    except Exception as error:
        pipe.send(UserError(f"{name} met {report(error, data_folder())}"))
    pipe.close()

"""Starts a module in a new interpreter, with a `multiprocessing` connection to it.

`multiprocessing.Process` would run the user's script again in the worker, which fails unless the
script has a `__main__` guard. On Linux and macOS it would also start a third process.
"""

import os
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import Pipe
from queue import SimpleQueue
from typing import NoReturn

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

__all__ = ["Connection", "WorkerProcess", "serve"]


class WorkerProcess:
    """It has this interpreter's path, is out of Ctrl-C's reach, and cannot print on stdout."""

    def __init__(self, module: str) -> None:
        """The module calls `serve`. Raises OSError if Python cannot start."""
        self.connection, workers_end = Pipe()
        with workers_end:  # once this copy is closed, the worker's death ends any wait for it
            self._process = _start([sys.executable, "-P", "-m", module], workers_end.fileno())

    @property
    def pid(self) -> int:
        return self._process.pid

    def kill(self) -> None:
        """Safe while another thread is using the connection, which then gets an error."""
        with suppress(OSError):
            self._process.kill()

    def close(self, patience: float = 0.0) -> None:
        """It is killed unless it ends by itself within so many seconds."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(patience)
        self.kill()
        self._process.wait()
        self.connection.close()


def serve(answer: Callable[..., object]) -> NoReturn:
    """In the worker: call `answer` with each tuple that the parent sends, and send that back."""
    parent = Connection(int(sys.argv[1]))
    requests: SimpleQueue[tuple[object, ...]] = SimpleQueue()

    def listen() -> None:
        """On a thread of its own, so that the parent's end is noticed even during a search."""
        try:
            while True:
                requests.put(parent.recv())
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    try:
        while True:
            parent.send(answer(*requests.get()))
    except ConnectionError:  # the parent has ended
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)


def _start(command: list[str], handle: int) -> subprocess.Popen[bytes]:
    """The last argument is the number by which the worker knows `handle`."""
    variables = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    if sys.platform == "win32":
        os.set_handle_inheritable(handle, True)
        return subprocess.Popen(
            [*command, str(handle)],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env=variables,
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": [handle]}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
        )
    # As stdin. In a game with no console `handle` may be 1, which `pass_fds` would lose to stdout.
    return subprocess.Popen(
        [*command, "0"], stdin=handle, stdout=subprocess.DEVNULL, env=variables, process_group=0
    )

"""The system's clipboard. Nothing here makes a frame wait."""

import threading
import weakref
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from billiards_vr.worker_process import WorkerProcess

_PATIENCE = 4.0  # seconds


class Clipboard:
    """It has a process of its own, from its first use.

    On X11 a paste waits for the program that copied, and copykitten holds Python's lock meanwhile.
    """

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._worker: WorkerProcess | None = None
        self._is_closed = False
        self._start_lock = threading.Lock()  # so that no worker starts after `close`

    def copy(self, text: str) -> Future[str | None]:
        """The result is the text, or None if it could not be copied."""
        return self._thread.submit(self._ask, text)

    def paste(self) -> Future[str | None]:
        """The result is None if no text could be read."""
        return self._thread.submit(self._ask, None)

    def close(self) -> None:
        with self._start_lock:
            self._is_closed = True
            if worker := self._worker:
                worker.kill()
        self._thread.shutdown(cancel_futures=True)
        self._discard_worker()

    def _ask(self, text: str | None) -> str | None:
        with suppress(OSError, EOFError):
            if worker := self._running_worker():
                worker.connection.send((text,))
                if worker.connection.poll(_PATIENCE):
                    answer: str | None = worker.connection.recv()
                    return answer
        self._discard_worker()
        return None

    def _running_worker(self) -> "WorkerProcess | None":
        # Here, since the launch does not need `multiprocessing`.
        from billiards_vr.worker_process import WorkerProcess

        with self._start_lock:
            if not (self._worker or self._is_closed):
                self._worker = WorkerProcess("billiards_vr.ui.clipboard_worker")
                # This also runs if the clipboard is dropped and never closed.
                self._close_worker = weakref.finalize(self, self._worker.close)
            return self._worker

    def _discard_worker(self) -> None:
        if self._worker:
            self._worker = None
            self._close_worker()

"""The game's end of the worker process. Nothing here makes a frame wait."""

import os
import pickle
import subprocess
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any

from billiards_vr.model.players import Level
from billiards_vr.opponent.plans import Advice, Decision
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.terminal import say

_LIVES = 3  # workers for one question


class PlanningError(Exception):
    """No worker could answer. The message is a cause, worded to follow a colon."""


class PlannerProcess:
    """The worker starts with the first question. One that dies is replaced, and asked again."""

    def __init__(self) -> None:
        self._courier = ThreadPoolExecutor(max_workers=1)
        self._worker: subprocess.Popen[bytes] | None = None
        self._burial: Callable[[], object] = lambda: None
        self._is_closed = False
        self._last_said = ""
        self._starting = threading.Lock()  # so that none starts behind the back of `close`

    @property
    def worker_id(self) -> int | None:
        """The process's, while there is one."""
        return worker.pid if (worker := self._worker) else None

    def decide(self, table: Scene, level: Level) -> Future[Decision]:
        return self._courier.submit(self._ask, table, level)

    def advise(self, table: Scene) -> Future[Advice]:
        return self._courier.submit(self._ask, table, None)

    def close(self) -> None:
        """At once, even in mid-thought."""
        with self._starting:
            self._is_closed = True
            if worker := self._worker:
                worker.kill()
        self._courier.shutdown(cancel_futures=True)
        self._bury()

    def _ask(self, table: Scene, level: Level | None) -> Any:
        for _ in range(_LIVES):
            worker = self._living_worker()
            assert worker.stdin is not None
            assert worker.stdout is not None
            try:
                pickle.dump((table, level), worker.stdin)
                worker.stdin.flush()
                answer = pickle.load(worker.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self._bury()
                continue
            if not isinstance(answer, PlanningError):
                return answer
            self._bury()  # its world may be left in any state
            if str(answer) != self._last_said:
                self._last_said = str(answer)
                say(f"the computer met {answer}")
            raise answer
        raise PlanningError(f"its process stopped {_LIVES} times")

    def _living_worker(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._is_closed:
                raise PlanningError("the game is over")
            if not self._worker:
                self._worker = _start_a_worker()
                self._burial = weakref.finalize(self, _end, self._worker)  # even if never closed
            return self._worker

    def _bury(self) -> None:
        self._worker = None
        self._burial()


def _end(worker: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), worker:  # which closes the pipes, and waits
        worker.kill()


def _start_a_worker() -> subprocess.Popen[bytes]:
    """A new interpreter, as Windows needs, on this one's path and out of the reach of Ctrl-C."""
    try:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "billiards_vr.opponent.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=None if sys.platform == "win32" else 0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    except OSError as error:
        raise PlanningError(f"its process cannot start: {error.strerror}") from None

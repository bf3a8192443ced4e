"""Runs the planner in a worker process. Nothing here makes a frame wait."""

import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TYPE_CHECKING, Any

from billiards_vr.model.moves import StrikeMove
from billiards_vr.model.players import Computer
from billiards_vr.opponent.plans import Advice, Decision
from billiards_vr.opponent.review import ShotReview
from billiards_vr.storage.scenes.scene import Bot, Scene
from billiards_vr.terminal import say

if TYPE_CHECKING:
    from billiards_vr.worker_process import WorkerProcess

Question = Computer | Bot | StrikeMove | None
"""A player who is to decide; a stroke to review; or None, for the coach's advice."""

_ATTEMPTS = 3  # for one request, each with a new worker


class PlanningError(Exception):
    """No worker could answer. The message is a cause, worded to follow a colon."""


class PlannerProcess:
    """The worker starts with the first request. One that dies is replaced, and asked again."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._worker: WorkerProcess | None = None
        self._close_worker: Callable[[], object] = lambda: None
        self._is_closed = False
        self._last_error = ""
        self._start_lock = threading.Lock()  # so that no worker starts after `close`

    @property
    def worker_id(self) -> int | None:
        """The worker's process id, while there is a worker."""
        return worker.pid if (worker := self._worker) else None

    def decide(self, scene: Scene, level: Computer | Bot) -> Future[Decision]:
        return self._thread.submit(self._ask, scene, level)

    def advise(self, scene: Scene) -> Future[Advice]:
        return self._thread.submit(self._ask, scene, None)

    def review(self, scene: Scene, played: StrikeMove) -> Future[ShotReview]:
        return self._thread.submit(self._ask, scene, played)

    def close(self) -> None:
        """At once, even during a search."""
        with self._start_lock:
            self._is_closed = True
            if worker := self._worker:
                worker.kill()
        self._thread.shutdown(cancel_futures=True)
        self._discard_worker()

    def _ask(self, scene: Scene, question: Question) -> Any:
        for _ in range(_ATTEMPTS):
            connection = self._running_worker().connection
            try:
                connection.send((scene, question))
                answer = connection.recv()
            except (OSError, EOFError):
                self._discard_worker()
                continue
            if not isinstance(answer, PlanningError):
                return answer
            self._discard_worker()  # its world may be in any state, and a bot may be mended
            if str(answer) != self._last_error:
                self._last_error = str(answer)
                is_a_bots = not isinstance(question, Computer | StrikeMove | None)
                say(str(answer) if is_a_bots else f"the computer met {answer}")
            raise answer
        raise PlanningError(f"its process stopped {_ATTEMPTS} times")

    def _running_worker(self) -> "WorkerProcess":
        # Here, since the launch does not need `multiprocessing`.
        from billiards_vr.worker_process import WorkerProcess

        with self._start_lock:
            if self._is_closed:
                raise PlanningError("the game is over")
            if not self._worker:
                try:
                    self._worker = WorkerProcess("billiards_vr.opponent.worker")
                except OSError as error:
                    raise PlanningError(f"its process cannot start: {error.strerror}") from None
                # This also runs if the planner is dropped and never closed.
                self._close_worker = weakref.finalize(self, self._worker.close)
            return self._worker

    def _discard_worker(self) -> None:
        self._worker = None
        self._close_worker()

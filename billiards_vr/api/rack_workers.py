"""Plays a match's racks in several processes. Each of them runs this module as its program."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import count, islice
from multiprocessing.connection import wait

from billiards_vr.api.bots import BotError
from billiards_vr.api.self_play import Contestants, PlayedRack, play_a_rack
from billiards_vr.api.spares import match_for
from billiards_vr.errors import ReportedError, UserError
from billiards_vr.model.players import Computer
from billiards_vr.opponent.planner import Planner
from billiards_vr.storage.crash_reports import report
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.worker_process import WorkerProcess, serve

_Result = PlayedRack | Exception


def racks_in_workers(
    players: Contestants, openings: Iterator[Scene], seed: int, jobs: int
) -> Iterator[PlayedRack]:
    """Yield the racks in order. A failure is raised after the racks before it, as on one core."""
    numbered = enumerate(openings)
    playing: dict[WorkerProcess, tuple[int, Scene]] = {}
    results: dict[int, _Result] = {}

    def give_a_rack(worker: WorkerProcess) -> None:
        for number, opening in islice(numbered, 1):
            playing[worker] = number, opening
            with suppress(OSError):  # a dead worker is noticed when its result is read
                worker.connection.send((players, opening, seed))

    with ExitStack() as workers:
        for _ in range(jobs):
            give_a_rack(workers.enter_context(closing(_start())))
        for due in count():
            while due not in results and playing:
                ready = wait([worker.connection for worker in playing])
                for worker in [worker for worker in playing if worker.connection in ready]:
                    number, opening = playing.pop(worker)
                    results[number] = _result(worker, players, opening)
                    if not any(isinstance(result, Exception) for result in results.values()):
                        give_a_rack(worker)
            if due not in results:
                return
            if isinstance(result := results.pop(due), Exception):
                raise result
            yield result


def _start() -> WorkerProcess:
    try:
        return WorkerProcess(__name__)
    except OSError as error:
        raise UserError(f"a process cannot start: {error.strerror}; try fewer --jobs") from None


def _result(worker: WorkerProcess, players: Contestants, opening: Scene) -> _Result:
    try:
        result: _Result = worker.connection.recv()
    except (OSError, EOFError):
        bots = " and ".join(dict.fromkeys(str(b) for b in players if not isinstance(b, Computer)))
        result = BotError(f"the process that played {bots or 'the rack'} stopped")
        result.rack = opening
    return result


def _play(planner: Planner, players: Contestants, opening: Scene, seed: int) -> _Result:
    try:
        with match_for(opening) as match:
            return play_a_rack(match, planner, players, opening, seed)
    except BotError as error:
        return error
    except Exception as error:
        return ReportedError(report(error, data_folder()))


if __name__ == "__main__":
    serve(partial(_play, Planner()))

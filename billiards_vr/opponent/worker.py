"""The worker process. It receives a table and a level, and sends back the planner's answer."""

import os
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import NoReturn

from billiards_vr.model.players import Level
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.planner_process import PlanningError
from billiards_vr.opponent.plans import Advice, Decision
from billiards_vr.opponent.worker_process import connect_to_parent
from billiards_vr.storage.crash_reports import repeated_by, report
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.scenes.scene import Scene

_Requests = SimpleQueue[tuple[Scene, Level | None]]  # with no level, it is for the coach
_Answer = Decision | Advice | PlanningError


def main() -> NoReturn:
    """This thread only listens, so the game's end is noticed even during a search."""
    game = connect_to_parent()
    requests: _Requests = SimpleQueue()
    threading.Thread(target=_serve, args=(requests, game.send)).start()
    try:
        while True:
            requests.put(game.recv())
    finally:
        os._exit(0)


def _serve(requests: _Requests, send: Callable[[_Answer], None]) -> NoReturn:
    try:
        planner = Planner()
        while True:
            send(_answer(planner, *requests.get()))
    except ConnectionError:  # the game has ended
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)


def _answer(planner: Planner, table: Scene, level: Level | None) -> _Answer:
    try:
        with repeated_by(table, f"In the worker, thinking as the {level or 'coach'}"):
            return planner.decide(table, level) if level else planner.advise(table)
    except Exception as error:
        return PlanningError(report(error, data_folder()))


if __name__ == "__main__":
    main()

"""The process that thinks. It reads pickled questions, and writes a pickled answer to each."""

import os
import pickle
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from billiards_vr.model.players import Level
from billiards_vr.opponent.planner import Planner
from billiards_vr.opponent.planner_process import PlanningError
from billiards_vr.opponent.plans import Advice, Decision
from billiards_vr.storage.crash_reports import repeated_by, report
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.scenes.scene import Scene

_Questions = SimpleQueue[tuple[Scene, Level | None]]  # with no level, it is for the coach


def main() -> NoReturn:
    """The game's end closes the pipe, however it comes, and that ends this even in mid-thought."""
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # PyBullet may print there
    questions: _Questions = SimpleQueue()
    threading.Thread(target=_answer, args=(questions, answers)).start()
    try:
        while True:
            questions.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(questions: _Questions, answers: BinaryIO) -> NoReturn:
    try:
        planner = Planner()
        while True:
            table, level = questions.get()
            pickle.dump(_thought(planner, table, level), answers)
            answers.flush()
    except BrokenPipeError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)


def _thought(
    planner: Planner, table: Scene, level: Level | None
) -> Decision | Advice | PlanningError:
    try:
        with repeated_by(table, f"In the worker, thinking as the {level or 'coach'}"):
            return planner.decide(table, level) if level else planner.advise(table)
    except Exception as error:
        return PlanningError(report(error, data_folder()))


if __name__ == "__main__":
    main()

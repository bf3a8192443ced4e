"""The process that thinks. It reads pickled questions, and writes a pickled answer to each."""

import os
import pickle
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from billiards_vr.opponent.answers import Advice, Decision
from billiards_vr.opponent.mind import Mind
from billiards_vr.opponent.thinker import ThinkingError
from billiards_vr.saves.incidents import repeated_by, report
from billiards_vr.saves.shelf import data_folder
from billiards_vr.scene.players import Level
from billiards_vr.scene.scenes import Scene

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
        mind = Mind()
        while True:
            table, level = questions.get()
            pickle.dump(_thought(mind, table, level), answers)
            answers.flush()
    except BrokenPipeError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)


def _thought(mind: Mind, table: Scene, level: Level | None) -> Decision | Advice | ThinkingError:
    try:
        with repeated_by(table, f"In the worker, thinking as the {level or 'coach'}"):
            return mind.decide(table, level) if level else mind.advise(table)
    except Exception as error:
        return ThinkingError(report(error, data_folder()))


if __name__ == "__main__":
    main()

"""The process that thinks. It reads pickled questions, and writes a pickled answer to each."""

import os
import pickle
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import BinaryIO, NoReturn

from billiards_vr.opponent.mind import Mind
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
            pickle.dump(mind.decide(table, level) if level else mind.advise(table), answers)
            answers.flush()
    except BrokenPipeError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(1)


if __name__ == "__main__":
    main()

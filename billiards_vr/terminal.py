"""Lines for the user on standard error, which may itself be closed or on a full disk."""

import os
import sys
from contextlib import suppress

from billiards_vr.quiet import STDERR_LOCK


def say(line: str) -> None:
    show(" ".join(["billiards-vr:", *line.splitlines()]))


def show(text: str) -> None:
    if sys.stderr is None:  # started with no console
        return
    try:
        with STDERR_LOCK:
            print(text, file=sys.stderr, flush=True)
    except OSError:
        with suppress(OSError):  # or each later flush fails too, and the one on exiting
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())

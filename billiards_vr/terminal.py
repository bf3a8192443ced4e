"""Lines for the user on standard error, which may itself be closed or on a full disk."""

import os
import sys
from contextlib import suppress

from billiards_vr.printable import printable_lines, printable_message
from billiards_vr.quiet import STDERR_LOCK


def say(line: str) -> None:
    """Print one line, after the program's name."""
    show(f"billiards-vr: {printable_message(line)}")


def show(text: str) -> None:
    """Print any number of lines. A failure to write is ignored."""
    if sys.stderr is None:  # started with no console
        return
    try:
        with STDERR_LOCK:
            print(printable_lines(text), file=sys.stderr, flush=True)
    except OSError:
        with suppress(OSError):  # or each later flush fails too, and the one on exiting
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())

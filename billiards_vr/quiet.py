"""Keeps the engines' own output off the terminal."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STDERR = 2

STDERR_LOCK = threading.RLock()
"""Standard error is shared by every thread, so each holds this to mute it or to write to it."""


@contextmanager
def muted_stderr() -> Iterator[None]:
    """Discard standard error for a while, including what C libraries write to it."""
    with STDERR_LOCK:
        if (original := _copy_of_stderr()) is None:
            yield
            return
        try:
            with Path(os.devnull).open("wb") as sink:
                os.dup2(sink.fileno(), _STDERR)
            yield
        finally:
            os.dup2(original, _STDERR)
            os.close(original)


def _copy_of_stderr() -> int | None:
    """None if there is no console, as under pythonw, where IDLE still sets `sys.stderr`."""
    if sys.stderr is None:
        return None
    sys.stderr.flush()
    try:
        return os.dup(_STDERR)
    except OSError:
        return None

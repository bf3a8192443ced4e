"""Keeps the engines' own chatter off the terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STDERR = 2


@contextmanager
def muted_stderr() -> Iterator[None]:
    """Discard standard error for a while, including what C libraries write to it."""
    if sys.stderr is None:  # started with no console
        yield
        return
    sys.stderr.flush()
    original = os.dup(_STDERR)
    try:
        with Path(os.devnull).open("wb") as sink:
            os.dup2(sink.fileno(), _STDERR)
        yield
    finally:
        os.dup2(original, _STDERR)
        os.close(original)

"""Keeps Python's garbage collector out of the frame."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


def keep_what_is_loaded() -> None:
    """No collection then looks through it again, so even a full one is short."""
    gc.freeze()


@contextmanager
def no_collection() -> Iterator[None]:
    """Garbage can wait until the picture is on its way, when the game is idle."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()

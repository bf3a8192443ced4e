"""Keeps garbage collection from delaying a frame, and returns freed memory to the system."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager

_M_MMAP_THRESHOLD, _LARGE = -3, 128 * 1024  # see mallopt(3)
LARGE_IN_PLAY = 16 * 1024
"""For use once drawing begins, which fragments the heap. Any earlier, it slows the launch."""


def give_back_large_blocks(size: int = _LARGE) -> None:
    """Fix the size from which glibc returns a freed block to the system.

    By default that size grows once a large block, such as a picture, has been freed.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, size)


def give_back_free_pages() -> None:
    """Return the free pages that loading and compiling shaders leave all through glibc's heap."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def freeze_loaded_objects() -> None:
    """Exempt every object so far from garbage collection, so that even a full one is short."""
    gc.freeze()
    give_back_free_pages()


@contextmanager
def no_collection() -> Iterator[None]:
    """Put off garbage collection until the frame has been sent, when the game is idle."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()

"""Ctrl-C and the garbage collector while libraries load."""

import gc
import os
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130  # as a shell reports SIGINT


@contextmanager
def loading() -> Iterator[None]:
    """Wrap slow imports in this, before anything is open. Ctrl-C then ends the process at once.

    A library that gets KeyboardInterrupt as it loads may print it, drop it, or raise another error.
    """
    is_ours = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_ours or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
    gc.disable()  # loading makes next to no garbage, and looking for it takes a tenth of the time
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
        signal.signal(signal.SIGINT, signal.default_int_handler)

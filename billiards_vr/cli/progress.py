"""A progress bar on standard error. It is drawn only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from rich import progress
from rich.console import Console

_Thing = TypeVar("_Thing")

_AN_HOUR = 3600.0  # s of history behind the time that is left


def counted(things: Iterator[_Thing], total: int, title: str) -> Iterator[_Thing]:
    """Yield `total` items under a progress bar, which is hidden while the caller has each one."""
    bar = _bar(title)
    task = bar.add_task(title, total=total)
    for _ in range(total):
        try:  # and not `with`, or Ctrl-C as it starts would leave the cursor hidden
            bar.start()
            thing = next(things)
        finally:
            bar.stop()
        bar.advance(task)
        yield thing


@contextmanager
def progress_bar(total: int, title: str) -> Iterator[Callable[[], None]]:
    """Show a bar during work that prints nothing. Yields a function to call after each step."""
    bar = _bar(title)
    task = bar.add_task(title, total=total)
    try:
        bar.start()
        yield partial(bar.advance, task)
    finally:
        bar.stop()


def _bar(title: str) -> progress.Progress:
    console = Console(stderr=True)
    return progress.Progress(
        progress.TextColumn(title),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeElapsedColumn(),
        progress.TimeRemainingColumn(),
        console=console,
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=_AN_HOUR,
        disable=not console.is_interactive,
    )

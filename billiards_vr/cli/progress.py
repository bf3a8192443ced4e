"""A progress bar on standard error. It is drawn only on a terminal."""

from collections.abc import Iterator
from typing import TypeVar

from rich import progress
from rich.console import Console

_Thing = TypeVar("_Thing")

_AN_HOUR = 3600.0  # s of history behind the time that is left


def counted(things: Iterator[_Thing], total: int, title: str) -> Iterator[_Thing]:
    """So many of the things. The bar shows while each is made, and is wiped while it is used."""
    console = Console(stderr=True)
    bar = progress.Progress(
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
    task = bar.add_task(title, total=total)
    for _ in range(total):
        try:  # and not `with`, or Ctrl-C as it starts would leave the cursor hidden
            bar.start()
            thing = next(things)
        finally:
            bar.stop()
        bar.advance(task)
        yield thing

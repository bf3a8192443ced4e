"""Writes files on a thread, in order, since a disk can take longer than a frame."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from billiards_vr.storage.crash_reports import report
from billiards_vr.storage.files import UnusableFileError

Write = Callable[[], str | None]
"""A function that changes one file. It may return a message for the player."""


class BackgroundWriter:
    """No failure is raised. Each becomes a message, and an unexpected error also leaves a log."""

    def __init__(self, home: Path, failed: str, recovered: str) -> None:
        """Logs go under `home`. `failed` and `recovered` say that saving stopped, and resumed."""
        self.messages: deque[str] = deque()
        """Lines for the player. Whoever reads one removes it."""
        self._home, self._failed, self._recovered = home, failed, recovered
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._unwritten: dict[Path, tuple[Write, Path | None]] = {}
        self._cause: str | None = None

    @property
    def is_failing(self) -> bool:
        """Whether some file is waiting to be tried again."""
        return self._cause is not None

    def save(self, path: Path, write: Write, after: Path | None = None) -> None:
        """Queue a write. If it fails, it is tried again with each later save, and on closing.

        A later save of the same path replaces it. It waits until any save of `after` succeeds.
        """
        self._thread.submit(self._save, path, write, after)

    def try_once(self, path: Path, write: Write, failed: str) -> None:
        """Queue a write. If it fails, it is dropped, and the player is told `failed` and why."""
        self._thread.submit(self._try_once, path, write, failed)

    def close(self) -> None:
        """Waits until all is written."""
        self._thread.shutdown()
        self._catch_up()

    def _save(self, path: Path, write: Write, after: Path | None) -> None:
        if after:  # to the end of the queue, behind what it waits for
            self._unwritten.pop(path, None)
        self._unwritten[path] = write, after
        self._catch_up()

    def _try_once(self, path: Path, write: Write, failed: str) -> None:
        if cause := self._attempt(path, write):
            self.messages.append(f"{failed} {cause}")

    def _catch_up(self) -> None:
        first_cause = None
        for path, (write, after) in list(self._unwritten.items()):
            if after in self._unwritten:
                continue
            if cause := self._attempt(path, write):
                first_cause = first_cause or cause
            else:
                del self._unwritten[path]
        if first_cause != self._cause:
            self.messages.append(
                f"{self._failed} {first_cause}" if first_cause else self._recovered
            )
        self._cause = first_cause

    def _attempt(self, path: Path, write: Write) -> str | None:
        """Returns why it failed."""
        try:
            if message := write():
                self.messages.append(message)
        except OSError as error:
            return f"{path}: {error.strerror}"
        except UnusableFileError as error:
            return str(error)
        except Exception as error:  # on this thread, it would pass unseen
            return f"There was {report(error, self._home)}"
        return None

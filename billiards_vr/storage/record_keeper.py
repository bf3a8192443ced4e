"""Keeps the record up to date on a thread of its own, where SQLite is first imported too."""

import os
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from billiards_vr.storage.crash_reports import report
from billiards_vr.storage.files import UnusableFileError
from billiards_vr.storage.record.summary import RecordSummary
from billiards_vr.storage.record.waiting import DATABASE, WAITING


class RecordKeeper:
    """No failure is raised. Each becomes a line in `messages`, once for as long as it lasts."""

    def __init__(self, home: Path, messages: deque[str]) -> None:
        self.summary: RecordSummary | str | None = None
        """Text if the record cannot be read, which says why. None until the first refresh."""
        self._home, self._messages = home, messages
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._is_due = False
        self._troubles: list[str] = []

    def refresh(self) -> None:
        """Queue adding any waiting results, and reading the summary again. It is thread-safe."""
        if not self._is_due:
            self._is_due = True
            with suppress(RuntimeError):  # the game is ending, and they can wait for the next
                self._thread.submit(self._refresh)

    def close(self) -> None:
        self._thread.shutdown()

    def _refresh(self) -> None:
        self._is_due, troubles = False, list[str]()
        summary: RecordSummary | str
        try:
            summary = self._file_and_read(troubles)
        except UnusableFileError as error:
            summary = str(error)
            if not troubles:
                troubles.append(f"Your record cannot be read. {error}")
        except Exception as error:  # on this thread, it would pass unseen
            summary = f"There was {report(error, self._home)}"
            troubles.append(f"Your record cannot be read. {summary}")
        self._messages.extend(line for line in troubles if line not in self._troubles)
        self.summary, self._troubles = summary, troubles

    def _file_and_read(self, troubles: list[str]) -> RecordSummary:
        if not any(os.path.lexists(self._home / name) for name in (DATABASE, WAITING)):
            return RecordSummary()
        from billiards_vr.storage.record.filing import RecordFiles
        from billiards_vr.storage.record.queries import read_summary

        files = RecordFiles(self._home, troubles.append)
        files.file_results()
        return files.read(read_summary) or RecordSummary()

"""Saves the settings as they change, on a thread, since a disk can take longer than a frame."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from billiards_vr.storage.files import UnusableFileError
from billiards_vr.storage.settings.file import save_settings
from billiards_vr.storage.settings.values import Settings


class SettingsWriter:
    """A change that could not be saved is tried again with the next, and on closing."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self._path = path
        self._latest = self._saved = settings
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writes: deque[Future[str | None]] = deque()
        self._last_trouble: str | None = None

    def keep(self, settings: Settings) -> str | None:
        """Call it every frame. Returns a line when there is new trouble with the file."""
        if settings is not self._latest:
            self._writes.append(self._writer.submit(self._save, settings))
            self._latest = settings
        while self._writes and self._writes[0].done():
            before, self._last_trouble = self._last_trouble, self._writes.popleft().result()
            if self._last_trouble and self._last_trouble != before:
                return self._last_trouble
        return None

    def close(self) -> None:
        self._writer.shutdown()
        if self._saved is not self._latest:
            self._save(self._latest)

    def _save(self, settings: Settings) -> str | None:
        try:
            news = save_settings(self._path, self._saved, settings)
        except UnusableFileError as error:
            return f"The settings were not saved. {error}"
        self._saved = settings
        return news

"""Saves the settings as they change, on a thread, since a disk can take longer than a frame."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from billiards_vr.settings.store import save_settings
from billiards_vr.settings.values import Settings


class Keeper:
    def __init__(self, path: Path, settings: Settings) -> None:
        self._path = path
        self._saved = settings
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writes: deque[Future[str | None]] = deque()
        self._last_trouble: str | None = None

    def keep(self, settings: Settings) -> str | None:
        """Call it every frame. Returns a line when there is new trouble with the file."""
        if settings is not self._saved:
            self._writes.append(
                self._writer.submit(save_settings, self._path, self._saved, settings)
            )
            self._saved = settings
        while self._writes and self._writes[0].done():
            if (trouble := self._writes.popleft().result()) and trouble != self._last_trouble:
                self._last_trouble = trouble
                return trouble
        return None

    def close(self) -> None:
        self._writer.shutdown()

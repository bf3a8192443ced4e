"""Saves the settings as they change."""

from functools import partial
from pathlib import Path

from billiards_vr.storage.background_writer import BackgroundWriter
from billiards_vr.storage.saves import data_folder
from billiards_vr.storage.settings.file import save_settings
from billiards_vr.storage.settings.values import Settings


class SettingsWriter:
    """A change that could not be saved is tried again with the next, and on closing."""

    def __init__(self, path: Path, settings: Settings) -> None:
        self._path = path
        self._latest = self._saved = settings
        self._writer = BackgroundWriter(
            data_folder(), "The settings were not saved.", "The settings are being saved again."
        )

    def keep(self, settings: Settings) -> str | None:
        """Call it every frame. Returns the next message about the file, if there is one."""
        if settings is not self._latest:
            self._writer.save(self._path, partial(self._write, settings))
            self._latest = settings
        return self._writer.messages.popleft() if self._writer.messages else None

    def close(self) -> None:
        """Waits until all is written."""
        self._writer.close()

    def _write(self, settings: Settings) -> str | None:
        message = save_settings(self._path, self._saved, settings)
        self._saved = settings
        return message

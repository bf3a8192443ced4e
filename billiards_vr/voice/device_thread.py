"""Keeps a device open while it is wanted, on a thread, since opening or closing one can be slow."""

import atexit
import threading
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from billiards_vr.voice.devices import SoundDevice, SoundStream

_CHECK_EVERY = 1.0  # seconds
_WAIT_AT_EXIT = 2.0


class DeviceThread(ABC):
    """A device that fails is tried again, so one that is plugged back in works by itself."""

    def __init__(self, no_library: str, no_device: str) -> None:
        """The messages for the two failures. `no_library` has a `{}` for the cause."""
        self.trouble = ""
        self._no_library, self._no_device = no_library, no_device
        self._stream: SoundStream | None = None
        self._device: SoundDevice | None = None
        self._is_closed = False
        self._changed = threading.Event()
        self._thread = threading.Thread(target=self._run, name=type(self).__name__, daemon=True)
        atexit.register(self._finish)  # a device must not call into a Python that is ending
        self._thread.start()

    @property
    def is_working(self) -> bool:
        return (stream := self._stream) is not None and not self._is_closed and stream.is_working

    def close(self) -> None:
        """It does not wait."""
        self._is_closed = True
        self._changed.set()

    @abstractmethod
    def _is_wanted(self) -> bool: ...

    @abstractmethod
    def _load(self) -> None:
        """Import the libraries, if that has not been done."""

    @abstractmethod
    def _choose(self) -> "SoundDevice | None": ...

    @abstractmethod
    def _open(self, device: "SoundDevice | None") -> "SoundStream": ...

    def _run(self) -> None:
        try:
            while not self._is_closed:
                self.trouble = self._check()
                self._changed.wait(_CHECK_EVERY)
                self._changed.clear()
        finally:
            self._close_stream()
            atexit.unregister(self._finish)

    def _check(self) -> str:
        if not self._is_wanted():
            self._close_stream()
            return ""
        try:
            self._load()
        except Exception as error:  # each library has errors of its own for a missing binary
            return self._no_library.format(" ".join(str(error).split()) or type(error).__name__)
        try:
            device = self._choose()
            if device != self._device or not self.is_working:
                self._close_stream()
                if self._is_wanted() and not self._is_closed:
                    self._stream, self._device = self._open(device), device
        except OSError:
            self._close_stream()
            return self._no_device
        return ""

    def _close_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream:
            stream.close()

    def _finish(self) -> None:
        self.close()
        self._thread.join(_WAIT_AT_EXIT)

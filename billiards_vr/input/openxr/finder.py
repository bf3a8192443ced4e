"""Asks for a headset, as often as it takes."""

import sys
from typing import TYPE_CHECKING

from billiards_vr.errors import NoHeadsetError
from billiards_vr.input.openxr import find_runtime
from billiards_vr.input.openxr.steamvr import is_steamvr_shut
from billiards_vr.quiet import muted_stderr

if TYPE_CHECKING:
    from billiards_vr.input.openxr.runtime import Headset, Runtime


class HeadsetFinder:
    """It stays connected to a runtime that has no headset, as the specification suggests."""

    def __init__(self) -> None:
        self._runtime: Runtime | None = None

    @property
    def has_openxr(self) -> bool:
        """Whether the first try could load pyopenxr. If not, no later try can succeed."""
        return "billiards_vr.input.openxr.runtime" in sys.modules

    def find(self) -> "Headset":
        """Raises NoHeadsetError, with the cause and the fix."""
        self._runtime = self._runtime or find_runtime()
        from billiards_vr.input.openxr.runtime import UnpluggedError

        try:
            with muted_stderr():
                return self._runtime.find_headset()
        except NoHeadsetError as error:
            if not isinstance(error, UnpluggedError):
                self.close()
            raise

    def look(self) -> "Headset | None":
        """As `find`, unasked by the player: it starts no runtime, and returns None on failure."""
        if is_steamvr_shut():
            self.close()
            return None
        try:
            return self.find()
        except NoHeadsetError:
            return None

    def close(self) -> None:
        """Disconnect, so that the next try connects anew."""
        if self._runtime:
            self._runtime.close()
        self._runtime = None

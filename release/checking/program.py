"""A program that a check has started."""

import os
import select
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Self, TypeVar

from release.project import ReleaseError

TIMEOUT = 300.0  # seconds

_Found = TypeVar("_Found")


@dataclass(frozen=True)
class Outcome:
    status: int
    output: str
    errors: str


class Program:
    """It is killed at the end of a `with` block. All three streams are pipes, as Wine 8 needs."""

    def __init__(self, command: Sequence[str], folder: Path, variables: Mapping[str, str]) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, cwd=folder, env=variables, stdin=pipe, stdout=pipe, stderr=pipe
        )
        self._output, self._errors = bytearray(), bytearray()
        streams = ((self.process.stdout, self._output), (self.process.stderr, self._errors))
        self._readers = [threading.Thread(target=self._read, args=stream) for stream in streams]
        for reader in self._readers:
            reader.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self.process:
            self.process.terminate()  # first, so that the launcher can pass it on
            try:
                self.process.wait(10)
            finally:
                self.process.kill()
                self.finish()

    @property
    def output(self) -> str:
        """So far."""
        return _text(self._output)

    @property
    def errors(self) -> str:
        return _text(self._errors)

    def wait_for(
        self, condition: Callable[[], _Found | None], what: str, at_most: float = TIMEOUT
    ) -> _Found:
        """What `condition` returns, once that is true."""
        deadline = time.monotonic() + at_most
        while not (found := condition()):
            if self.process.poll() is not None:
                raise ReleaseError(f"it ended before {what}: {self.finish()}")
            if time.monotonic() > deadline:
                raise ReleaseError(f"{at_most:.0f} s passed before {what}: {self.errors}")
            time.sleep(0.1)
        return found

    def finish(self, at_most: float = TIMEOUT) -> Outcome:
        try:
            status = self.process.wait(at_most)
        except subprocess.TimeoutExpired:
            said = (self.output + self.errors)[-2000:]
            raise ReleaseError(f"{self.process.args!r} ran for {at_most:.0f} s: {said}") from None
        for reader in self._readers:
            reader.join()
        return Outcome(status, self.output, self.errors)

    def _read(self, pipe: IO[bytes], kept: bytearray) -> None:
        """Not until the pipe closes, since a service of Wine's may have inherited it."""
        while True:
            has_ended = self.process.poll() is not None
            if select.select([pipe], [], [], 0.1)[0]:
                if not (more := os.read(pipe.fileno(), 65536)):
                    return
                kept += more
            elif has_ended:
                return


def _text(printed: bytearray) -> str:
    return printed.decode(errors="replace").replace("\r\n", "\n")

"""Launches a program on a virtual screen, and measures it from outside."""

import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from PIL.Image import Image

from benchmarks.virtual_screen import VirtualScreen, virtual_screen

_TIMEOUT = 300.0  # seconds; pooltool's very first launch compiles for over a minute
_LEAST_SECONDS, _LEAST_FRAMES = 3.0, 3  # to settle in a view, and again to measure it
_VARIABLES = {
    "USER": "player",  # FooBillard++ crashes without this, or without a PATH
    "PATH": os.defpath,
    "LIBGL_ALWAYS_SOFTWARE": "1",
    "GALLIUM_DRIVER": "llvmpipe",
    "ALSOFT_DRIVERS": "null",
    "SDL_AUDIODRIVER": "dummy",
}


@dataclass(frozen=True)
class ViewCost:
    cpu: float  # seconds a frame, over all threads
    picture: Image


class RunningProgram:
    def __init__(self, process: subprocess.Popen[bytes], screen: VirtualScreen, log: Path) -> None:
        self._process, self.screen, self._log = process, screen, log
        self._start = self._last_frame = time.monotonic()

    def wait_for(self, is_shown: Callable[[Image], bool]) -> float:
        """The seconds from the launch to the first frame whose picture passes that test."""
        self._next_frames()
        while not is_shown(self.screen.picture()):
            self._next_frames()
        return self._last_frame - self._start

    def send_keys(self, *keys: str) -> None:
        """Through xdotool. The time since the last frame is not counted in the launch."""
        self.screen.xdotool(*keys)
        self._start += time.monotonic() - self._last_frame

    def measure_view(self) -> ViewCost:
        self.count_frames()  # while the camera comes to rest and the shaders compile
        before = self._cpu()
        frames = self.count_frames()
        return ViewCost((self._cpu() - before) / frames, self.screen.picture())

    def peak_memory(self) -> int:
        """The most bytes that have been resident."""
        return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", self._read_proc("status"))[0])

    def count_frames(self) -> int:
        """Count frames for a while, and return just as one is shown."""
        frames, end = 0, time.monotonic() + _LEAST_SECONDS
        while frames < _LEAST_FRAMES or self._last_frame < end:
            frames += self._next_frames()
        return frames

    def _next_frames(self) -> int:
        while self._process.poll() is None and time.monotonic() < self._start + _TIMEOUT:
            if frames := self.screen.new_frames(timeout=1.0):
                self._last_frame = time.monotonic()
                return frames
        status = self._process.poll()
        trouble = "never showed the view" if status is None else f"stopped with status {status}"
        raise SystemExit(f"{self._log.read_text()[-2000:]}{self._process.args!r} {trouble}")

    def _cpu(self) -> float:
        fields = self._read_proc("stat").rpartition(")")[2].split()  # see proc_pid_stat(5)
        user, system = fields[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def _read_proc(self, name: str) -> str:
        return Path(f"/proc/{self._process.pid}/{name}").read_text()


@contextmanager
def launched(
    command: Sequence[str | Path], home: Path, folder: Path | None = None
) -> Iterator[RunningProgram]:
    """It runs in `folder`. With no XDG variables, its settings and caches go in `home`."""
    log = home / "output.txt"
    with virtual_screen() as screen, log.open("w") as output:
        variables = {**_VARIABLES, "HOME": str(home), "DISPLAY": screen.display}
        variables["MESA_SHADER_CACHE_DIR"] = str(home)  # Mesa does not go by HOME
        with subprocess.Popen(
            command, cwd=folder, env=variables, stdout=output, stderr=output
        ) as process:
            try:
                yield RunningProgram(process, screen, log)
            finally:
                process.kill()

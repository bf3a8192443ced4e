"""Looks at a virtual screen, and works its mouse and keyboard."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from PIL import Image, ImageGrab

from release.project import NAME


@dataclass(frozen=True)
class XDisplay:
    display: str
    results_folder: Path
    """Where pictures are kept, for a person to look at."""

    def picture(self) -> Image.Image:
        return ImageGrab.grab(xdisplay=self.display).convert("RGB")

    def keep_picture(self, name: str) -> None:
        self.picture().save(self.results_folder / f"{name}.png")

    def xdotool(self, *words: str | float) -> str:
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, env={"DISPLAY": self.display}, capture_output=True)
        return done.stdout.decode()

    def window(self) -> str | None:
        """The one that has the game's name: its own, or a message box."""
        return next(
            iter(self.xdotool("search", "--onlyvisible", "--name", f"^{NAME}$").split()), None
        )

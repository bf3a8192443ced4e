"""The step that fails in each way after a double click, and reads the box that appears."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import psutil

from release.checking.download import Download
from release.checking.program import Program
from release.project import NAME, VERSION, System
from release.tools import empty_folder

# Prints the text of the game's message box, and presses its button.
_READ_AND_DISMISS = f"""
import ctypes
user32, text = ctypes.windll.user32, ctypes.create_unicode_buffer(4096)
box = user32.FindWindowW("#32770", "{NAME}")
label = 0
while label := user32.FindWindowExW(box, label, "Static", None):
    user32.SendMessageW(label, 0x000D, len(text), text)  # WM_GETTEXT
    print(text.value)
user32.PostMessageW(box, 0x0010, 0, 0)  # WM_CLOSE
"""


def boxes(download: Download) -> None:
    with download.double_click(MESA_GL_VERSION_OVERRIDE="2.1") as game:
        _expect(download, game, "no-opengl", "No usable OpenGL", status=2)

    module = download.folder / download.system.packages / "pydantic/__init__.py"
    with (
        _rewritten(module, "raise ImportError('held by a scanner')"),
        download.double_click() as game,
    ):
        _expect(download, game, "damaged", "held by a scanner", status=1)
    crash = "import faulthandler; faulthandler._read_null()"
    with _rewritten(module, crash), download.double_click() as game:
        _expect(download, game, "crash", "The game crashed")

    if download.system is System.WINDOWS:
        with download.double_click("--version") as game:
            _expect(download, game, "output", VERSION, status=0)
        alone = replace(download, folder=empty_folder(download.home / "inside the zip"))
        shutil.copy(download.folder / f"{NAME}.exe", alone.folder)
        with alone.double_click() as game:
            _expect(download, game, "not-extracted", "Extract the whole zip file", status=1)


def _expect(
    download: Download, game: Program, name: str, words: str, status: int | None = None
) -> None:
    """With no status, any that means failure."""
    screen = download.screen
    if download.system is System.WINDOWS:
        game.wait_for(lambda: screen.picture().getbbox(), "a box")

        def read() -> str:
            screen.keep_picture(f"box-{name}")
            with download.python("-X", "utf8", "-c", _READ_AND_DISMISS) as reader:
                return reader.finish().output.strip()

        text = game.wait_for(read, "the box was read")
    else:
        [box] = game.wait_for(lambda: _children_called("xmessage", game), "a box")
        text, window = box.cmdline()[-1], game.wait_for(screen.window, "the box was drawn")
        screen.xdotool("mousemove", "--window", window, 20, 10, "sleep", 1)
        screen.keep_picture(f"box-{name}")
        screen.xdotool("key", "Return")
    assert words in " ".join(text.split()), text
    outcome = game.finish()
    assert outcome.status != 0 if status is None else outcome.status == status, outcome


def _children_called(name: str, game: Program) -> list[psutil.Process]:
    children = psutil.Process(game.process.pid).children(recursive=True)
    return [child for child in children if child.name() == name]


@contextmanager
def _rewritten(module: Path, code: str) -> Iterator[None]:
    original = module.read_bytes()
    module.write_text(code, "utf-8")
    try:
        yield
    finally:
        module.write_bytes(original)

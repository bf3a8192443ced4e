"""Steps that play a download in its real window, with the mouse and the keyboard."""

import psutil

from billiards_vr.model.turns import Turn
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.scenes.scene import Scene
from release.checking.download import Download
from release.checking.program import Program
from release.checking.x_display import XDisplay
from release.project import System
from release.tools import run
from tests.support import pictures
from tests.support.xserver import ask_to_close

_TIP_GAUGE = (0x24, 0x58, 0xA8)  # its colour, which shows once the cue is up
_ICONS_CLOTH = 0xFF1F8A55
_WORKER = "billiards_vr.opponent.worker"
_PULL = 400  # pixels, for a full break
_COMPUTER = 2  # its number as a player
_MOST_SHOTS = 10  # of the player's, before one of them misses


def double_click(download: Download) -> None:
    with download.double_click() as game:
        _wait_for_the_bar(game, download.screen)
        download.screen.keep_picture("double-click")
        assert not _has_a_console(download)
        assert download.system is System.LINUX or _has_the_games_icon(download.screen)
        ask_to_close(download.screen.display)
        assert game.finish().status == 0
    if download.system is System.WINDOWS:
        _show_that_a_console_is_noticed(download)


def break_and_reply(download: Download) -> None:
    """Under a PYTHONHOME that would stop the computer's worker, if it were passed on."""
    screen = download.screen
    match = ("--desktop", "--rules", "eight-ball", "--opponent", "beginner", "--seed", "1")
    with download.double_click(*match, PYTHONHOME="nowhere") as game:
        _wait_for_the_bar(game, screen)
        screen.xdotool("windowfocus", screen.window() or "", "sleep", 1, "key", "c")
        game.wait_for(lambda: len(pictures.where(screen.picture(), _TIP_GAUGE)[0]) > 10, "the cue")
        screen.keep_picture("before-the-break")
        _pull_and_let_go(screen)
        table = game.wait_for(lambda: _saved(download), "the break was saved")
        screen.keep_picture("after-the-break")
        assert not _turn(table).is_break, "the break was not legal"

        for _ in range(_MOST_SHOTS):
            if _turn(table).player != _COMPUTER:
                screen.xdotool("sleep", 2, "key", "space")
                table = _next_table(game, download, table)
        assert _turn(table).player == _COMPUTER, "the player never missed"
        _next_table(game, download, table)
        screen.keep_picture("after-the-reply")

        [worker] = [process for process, words in _commands(download).items() if _WORKER in words]
        assert not _has_a_console(download)
        ask_to_close(screen.display)
        outcome = game.finish()
    assert (outcome.status, outcome.output, outcome.errors) == (0, "", ""), outcome
    assert not psutil.wait_procs([worker], timeout=30)[1], "the worker outlived the game"


def _wait_for_the_bar(game: Program, screen: XDisplay) -> None:
    game.wait_for(lambda: pictures.board_corners(screen.picture()), "the scoreboard was drawn")


def _pull_and_let_go(screen: XDisplay) -> None:
    """In short moves, since the game brings the pointer back to the middle between frames."""
    screen.xdotool("mousedown", 1, "sleep", 2)
    for _ in range(_PULL // 50):
        screen.xdotool("mousemove_relative", 0, 50, "sleep", 1)
    screen.xdotool("sleep", 1, "mouseup", 1)


def _saved(download: Download) -> Scene | None:
    """The game saves itself whenever a shot has come to rest."""
    return next(map(load_scene, download.data.glob("saves/*.toml")), None)


def _turn(table: Scene) -> Turn:
    assert table.turn, "the saved game is not a match"
    return table.turn


def _next_table(game: Program, download: Download, last: Scene) -> Scene:
    def moved() -> Scene | None:
        return table if (table := _saved(download)) and table.balls != last.balls else None

    return game.wait_for(moved, f"player {_turn(last).player} played")


def _commands(download: Download) -> dict[psutil.Process, list[str]]:
    """Wine's programs are not the children of their parents, so they are known by their home."""
    return {
        process: process.info["cmdline"]
        for process in psutil.process_iter(["environ", "cmdline"])
        if (process.info["environ"] or {}).get("HOME") == download.variables["HOME"]
        and process.info["cmdline"]
    }


def _has_a_console(download: Download) -> bool:
    """Wine, like Windows, starts conhost.exe for each."""
    return any(words[0].endswith("conhost.exe") for words in _commands(download).values())


def _show_that_a_console_is_noticed(download: Download) -> None:
    """By the mistake that the launcher avoids: python.exe, started by a program with no console."""
    python = download.folder / "python"
    parent = (python / "pythonw.exe", "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])")
    child = (python / "python.exe", "-c", "import time; time.sleep(5)")
    with download.start("start", "/wait", *parent, *child) as mistake:
        mistake.wait_for(lambda: _has_a_console(download), "a console opened")
        mistake.finish()


def _has_the_games_icon(screen: XDisplay) -> bool:
    """Wine hands a window's icon on to X11, as pixels in decimal."""
    ask = ("-display", screen.display, "-id", screen.window() or "", "32c", "_NET_WM_ICON")
    return str(_ICONS_CLOTH) in run("xprop", *ask)

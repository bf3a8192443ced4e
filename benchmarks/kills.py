"""Kills a process 100 times while it saves games, a room and the settings, and records results.

Run it with `python -m benchmarks.kills`, on Linux. It exits 1 if a save does not open or is older
than the last, if unfinished files pile up, or if a result is lost or counted twice.

Each save holds a number that only rises. A process is killed up to 20 ms after it has written every
file once, and the files are then opened by the code that starts the game. A match is recorded
before each save, under that save's number. Each process also repeats one of the last's results.
"""

import multiprocessing
import random
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from benchmarks.figures import judge
from benchmarks.record import made_up_match
from billiards_vr.arcade.cards.screen import GoFishScreen
from billiards_vr.arcade.screen import Screen, ScreenButton
from billiards_vr.arcade.tenpin.screen import BowlingScreen
from billiards_vr.match.setting_out import next_rack
from billiards_vr.model.turns import Turn
from billiards_vr.net.certificate import RoomCertificate
from billiards_vr.net.messages import GameCopy
from billiards_vr.net.room.room_file import KeptRoom, RoomFile
from billiards_vr.rules.games import GAMES
from billiards_vr.storage.record.results import GameResult
from billiards_vr.storage.record.summary import RecordSummary, added
from billiards_vr.storage.record.waiting import DATABASE, WAITING, waiting_paths
from billiards_vr.storage.saves import SaveStore
from billiards_vr.storage.scenes.reading import load_scene
from billiards_vr.storage.scenes.scene import Scene
from billiards_vr.storage.settings.file import load_settings
from billiards_vr.storage.settings.writer import SettingsWriter

KILLS = 100

_WRITERS = 3  # threads, each of which can leave one file unfinished
_FILES = (
    "saves/game.toml",
    "screens/bowling.json",
    "screens/go-fish.json",
    "settings.toml",
    "room/room.json",
)


@dataclass
class KillResults:
    faults: list[str] = field(default_factory=list)
    left: list[int] = field(default_factory=list)
    """Unfinished files, after each kill."""
    left_at_last: int = 0
    """After one more start."""
    in_a_transaction: int = 0
    recorded: int = 0


def kill_often(kills: int) -> KillResults:
    results, rng = KillResults(), random.Random(1)
    saved: list[int] = []
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        for first in range(10**6, 10**6 * (kills + 1), 10**6):
            saver = multiprocessing.get_context("fork").Process(target=_save, args=(home, first))
            saver.start()
            try:
                while saver.is_alive() and not _has_written_all(home, first):
                    time.sleep(0.002)
                time.sleep(rng.uniform(0.0, 0.02))
            finally:
                saver.kill()
                saver.join()
            results.left.append(_count_unfinished(home))
            results.in_a_transaction += (home / f"{DATABASE}-journal").exists()
            numbers, problems, summary = _open_the_saves(home)
            results.faults += problems or (
                [f"{numbers} are before {first}"] * (min(numbers) < first)
            )
            if isinstance(summary, RecordSummary):
                saved += range(first, numbers[-1] + 1)
                results.faults += _faults_of_the_record(home, summary, saved)
                results.recorded = len(saved)
        results.left_at_last = _count_unfinished(home)
    return results


def _save(home: Path, first: int) -> None:
    settings, saves = load_settings(home / "settings.toml")[0], SaveStore(home)
    writer, screens = SettingsWriter(home / "settings.toml", settings), _screens()
    balls, _ = next_rack(Scene(), first, Turn())
    room, certificate = RoomFile(home / "room"), RoomCertificate.new().to_text()
    for screen in screens:
        screen.draft = list(screen.seats)
        screen.press(ScreenButton.START)
    saves.keep_result(_result(first - 10**6))
    for number in count(first):
        saves.keep_result(_result(number))
        saves.keep("game", Scene(seed=number, balls=balls))
        game = GameCopy(Scene(rules=GAMES["eight-ball"], players=(str(number), "Bob")))
        room.keep(KeptRoom(1, "0" * 20, certificate, (), game))
        writer.keep(settings.changed(players=(str(number), "Bob")))
        for screen in screens:
            screen.seats[-1] = screen.seats[-1].model_copy(update={"name": str(number)})
            saves.keep_screen_game(screen.name, screen.saved())
        time.sleep(0.002)


def _result(number: int) -> GameResult:
    return made_up_match(str(number), random.Random(number), 1400, datetime.now(UTC))


def _faults_of_the_record(home: Path, summary: RecordSummary, saved: list[int]) -> list[str]:
    with closing(sqlite3.connect(home / DATABASE)) as database:
        ids = [int(row[0]) for row in database.execute("SELECT id FROM results")]
        [check] = database.execute("PRAGMA integrity_check").fetchone()
    totals, lost = added(summary.totals), set(saved).difference(ids)
    faults = {
        f"the record is damaged: {check}": check != "ok",
        f"{len(lost)} results are lost": bool(lost),
        "a result is counted twice": totals.played + totals.assisted != len(set(ids)),
        "a result still waits": bool(waiting_paths(home)),
    }
    return [fault for fault, is_so in faults.items() if is_so]


def _screens() -> list[Screen]:
    return [BowlingScreen(("Ann", "Bob"), 1), GoFishScreen(("Ann", "Bob"), 1)]


def _has_written_all(home: Path, first: int) -> bool:
    """Whether this process has written each file. Unlike a start, it deletes nothing."""
    if not all((home / name).exists() for name in _FILES):
        return False
    texts = [(home / name).read_text("utf-8") for name in _FILES[1:]]
    mark = re.compile(f'"{first // 10**6}[0-9]{{6}}"')
    return load_scene(home / _FILES[0]).seed >= first and all(map(mark.search, texts))


def _open_the_saves(home: Path) -> tuple[list[int], list[str], object]:
    settings, trouble = load_settings(home / "settings.toml")
    with closing(SaveStore(home)) as saves:
        for screen in (screens := _screens()):
            saves.open_screen_game(screen.name, screen.resume)
        saves.record.refresh()
    with closing(RoomFile(home / "room")) as room:
        host = room.kept.game.scene.players[0] if room.kept and room.kept.game else ""
    names = settings.players[0], host, *(screen.seats[-1].name for screen in screens)
    numbers = [int(name) if name.isdigit() else 0 for name in names]
    numbers.append(saves.games[0].scene.seed if saves.games else 0)
    return (
        numbers,
        [*saves.messages, *room.messages, *filter(None, [trouble])],
        saves.record.summary,
    )


def _count_unfinished(home: Path) -> int:
    """SQLite's journal does not count: SQLite clears it up."""
    whole = (*_FILES, DATABASE, f"{DATABASE}-journal", f"{WAITING}/lock")
    files = {path for path in home.rglob("*") if path.is_file()}
    return len(files.difference(waiting_paths(home), (home / name for name in whole)))


def main() -> int:
    results = kill_often(KILLS)
    faults, most, in_a_write = len(results.faults), max(results.left), sum(map(bool, results.left))
    in_sqlite = results.in_a_transaction
    for fault in results.faults:
        print(fault)
    return judge(
        {
            f"Kills in the middle of a write: {in_a_write} of {KILLS}; target 25": in_a_write >= 25,
            f"Kills while SQLite wrote: {in_sqlite}; target 10": in_sqlite >= 10,
            f"Saves that did not open or were old, and faults in a record of "
            f"{results.recorded} results: {faults}; target 0": not faults,
            f"Most unfinished files after a kill: {most}; target {_WRITERS}": most <= _WRITERS,
            f"After the next start: {results.left_at_last}; target 0": not results.left_at_last,
        }
    )


if __name__ == "__main__":
    sys.exit(main())

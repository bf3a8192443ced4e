import shutil
import sqlite3
from collections import deque
from contextlib import closing
from pathlib import Path

from billiards_vr.storage.record.database import connected, result_of
from billiards_vr.storage.record.results import GameResult, Participant
from billiards_vr.storage.record.waiting import DATABASE, new_waiting_path, write_waiting
from billiards_vr.storage.record_keeper import RecordKeeper
from billiards_vr.ui.record_page import record_rows

SAMPLE = Path(__file__).parent / "format-1.sqlite"


def a_match(number, won=1, lost=0, name="Casual", **changes):
    you = Participant(1, "Ann", "you", None, None, "won" if won > lost else "lost", won)
    players = (
        you._replace(shots=10, pots=6, fouls=1, best_run=3),
        Participant(2, name, "computer", "casual", 1288, "lost" if won > lost else "won", lost),
    )
    ended = f"2030-01-01T{10 + number // 3600}:{number // 60 % 60:02}:{number % 60:02}+01:00"
    return GameResult(f"m{number}", ended, "match", "eight-ball", players)._replace(**changes)


def refresh(home, *results):
    """As a game would, with these results. Returns the summary and the messages."""
    if results:
        write_waiting(new_waiting_path(home), results)
    with closing(RecordKeeper(home, messages := deque())) as keeper:
        keeper.refresh()
    return keeper.summary, list(messages)


def recorded(home):
    if not (home / DATABASE).exists():
        return []
    with connected(home / DATABASE) as database:
        return [result_of(database, row) for row in database.execute("SELECT * FROM results")]


def execute(home, statement):
    with closing(sqlite3.connect(home / DATABASE)) as database, database:
        return database.execute(statement).fetchall()


def with_the_sample(home):
    home.mkdir(parents=True, exist_ok=True)
    return shutil.copyfile(SAMPLE, home / DATABASE)


def words_of(record):
    return [" | ".join(cell.words for cell in row) for row in record_rows(record)]

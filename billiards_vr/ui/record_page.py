"""The menu's page "Your record"."""

from collections.abc import Iterator
from functools import lru_cache

from billiards_vr.model.panels import Cell, Look, Row
from billiards_vr.model.players import COMPUTERS, Regular
from billiards_vr.printable import printable_message
from billiards_vr.storage.record.rating import LEVEL_RATINGS
from billiards_vr.storage.record.results import ResultKind
from billiards_vr.storage.record.summary import RecordSummary, ResultTotals, added
from billiards_vr.ui.record_words import (
    NOTHING_YET,
    average,
    best_run_in_words,
    game_title,
    in_order,
    is_for_points,
    rating_in_words,
)


def record_rows(record: RecordSummary | str | None) -> tuple[Row, ...]:
    """`record` is `Menu.record`. The caller adds the row for going back."""
    if record is None:
        return ((Cell("Opening your record."),),)
    if isinstance(record, str):
        cause = printable_message(record).rpartition(": ")[2]  # a whole path would be too small
        return (Cell("Your record cannot be read, and is left as it is:"),), (Cell(cause),)
    if not record.totals:
        return ((Cell(NOTHING_YET),),)
    return _rows(record._replace(latest=()))  # which cannot be hashed


@lru_cache(maxsize=1)  # an open page is asked for in every frame
def _rows(summary: RecordSummary) -> tuple[Row, ...]:
    matches = in_order(summary.of(ResultKind.MATCH))
    rows = [
        (Cell(rating_in_words(summary)),),
        *_matches([totals for totals in matches if not is_for_points(totals.game)]),
        *_games_of_points([totals for totals in matches if is_for_points(totals.game)]),
    ]
    drills, bowling, go_fish = (
        added(summary.of(kind))
        for kind in (ResultKind.DRILL, ResultKind.BOWLING, ResultKind.GO_FISH)
    )
    lines = []
    if drills.played:
        lines.append(f"Drills: made {drills.won:,} of {drills.played:,}")
    if games := bowling.played:
        average = f"average {bowling.score / games:.0f} over {games:,} games"
        lines.append(f"Bowling: best {bowling.best_score}" + f", {average}" * (games > 1))
    if go_fish.played:
        lines.append(f"Go Fish: won {go_fish.won:,} of {go_fish.played:,}")
    if assisted := added(summary.totals).assisted:
        lines.append(f"Assisted, and not counted here: {assisted:,}")
    return (*rows, *((Cell(line),) for line in lines))


def _matches(totals: list[ResultTotals]) -> Iterator[Row]:
    against = {
        f"{level.capitalize()} ({points})": added(t for t in totals if t.opponent == level)
        for level, points in LEVEL_RATINGS.items()
    }
    against["The regulars"] = added(t for t in totals if t.opponent in [*Regular])
    against["Others"] = added(t for t in totals if t.opponent not in COMPUTERS)
    if any(sums.played for sums in against.values()):
        yield _row("Against (rating)", "Won", "Pots", "Fouls", "Best run", look=Look.HEADING)
    for name, sums in against.items():
        if sums.played:
            pots, fouls = (f"{n / max(1, sums.shots):.0%}" for n in (sums.pots, sums.fouls))
            yield _row(name, f"{sums.won:,} of {sums.played:,}", pots, fouls, str(sums.best_run))


def _games_of_points(totals: list[ResultTotals]) -> Iterator[Row]:
    for game in dict.fromkeys(each.game for each in totals if each.played):
        sums = added(each for each in totals if each.game == game)
        best = f"{best_run_in_words(game)} {sums.best_run:,}"
        won = f"won {sums.won:,} of {sums.played:,}"
        yield (Cell(f"{game_title(game)}: {won}, {best}, average {average(sums)}"),)


def _row(*words: str, look: Look | None = None) -> Row:
    shares = (1.9, 1.6, 0.9, 0.9, 1.1)
    return tuple(
        Cell(word, share=share, look=look) for word, share in zip(words, shares, strict=True)
    )

"""What `billiards-vr record` prints: tables for a person, or a line of JSON."""

import json
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len

from billiards_vr.printable import printable
from billiards_vr.storage.record.rating import LEVEL_RATINGS
from billiards_vr.storage.record.results import RECORD_FORMAT, ResultKind
from billiards_vr.storage.record.summary import RatedResult, RecordSummary, ResultTotals, added
from billiards_vr.ui.record_words import (
    NOTHING_YET,
    average,
    drill_title,
    game_title,
    in_order,
    is_for_points,
    opponent_title,
    rating_in_words,
    share,
)

if TYPE_CHECKING:
    from billiards_vr.storage.record.queries import RatingPoint

_Row = Sequence[str | int]


def record_as_text(summary: RecordSummary) -> str:
    if not summary.totals:
        return NOTHING_YET
    levels = ", ".join(f"{level} {points}" for level, points in LEVEL_RATINGS.items())
    parts = [f"{rating_in_words(summary)}\nThe computer's levels: {levels}.", *_tables(summary)]
    if added(summary.totals).assisted:
        parts.append("Assisted games are in no other figure, and do not move the rating.")
    return "\n\n".join(parts)


def record_as_json(summary: RecordSummary, ratings: Sequence["RatingPoint"]) -> str:
    def listed(kind: ResultKind, **keys: str) -> list[dict[str, Any]]:
        rows = in_order(summary.of(kind))
        return [{key: getattr(row, field) for key, field in keys.items()} for row in rows]

    counts = {key: key for key in ("game", "played", "won")}
    figures = {
        key: key for key in ("shots", "pots", "fouls", "best_run", "points", "innings", "assisted")
    }
    rating = summary.rating
    return json.dumps(
        {
            "format": RECORD_FORMAT,
            "rating": rating and round(rating.points, 1),
            "deviation": rating and round(rating.deviation, 1),
            "levels": LEVEL_RATINGS,
            "matches": listed(
                ResultKind.MATCH, **counts, opponent="opponent", racks_won="score", **figures
            ),
            "drills": listed(
                ResultKind.DRILL, drill="game", tries="played", made="won", assisted="assisted"
            ),
            "bowling": listed(ResultKind.BOWLING, **counts, pins="score", best="best_score"),
            "go_fish": listed(ResultKind.GO_FISH, **counts, sets="score", best="best_score"),
            "latest": [
                result.tables() | {"rating": None if points is None else round(points, 1)}
                for result, points in summary.latest
            ],
            "ratings": [[point.when.isoformat(), round(point.points, 1)] for point in ratings],
        }
    )


def _tables(summary: RecordSummary) -> Iterator[str]:
    every_match = in_order(summary.of(ResultKind.MATCH))
    if matches := [match for match in every_match if not is_for_points(match.game)]:
        rows = [(game_title(m.game), opponent_title(m.opponent), *_figures(m)) for m in matches]
        every = [("In all", "", *_figures(added(matches)))] * (len(matches) > 1)
        figures = "Played", "Won", "Shots", "Pots", "Fouls", "Best run", "Assisted"
        yield _table(("Matches", "Against", *figures), [*rows, *every], words=2)
    if scored := [_points_row(match) for match in every_match if is_for_points(match.game)]:
        columns = "Played", "Won", "Points", "Innings", "Average", "Best run", "Fouls", "Assisted"
        yield _table(("For points", "Against", *columns), scored, words=2)
    if summary.latest:
        heading = "Latest", "Game", "Against", "Result", "Rating"
        yield _table(heading, [*map(_match_row, summary.latest)], words=5)
    if drills := in_order(summary.of(ResultKind.DRILL)):
        tries = [
            (drill_title(d.game), d.played, share(d.won, d.played), d.assisted) for d in drills
        ]
        yield _table(("Drills", "Tries", "Made", "Assisted"), tries)
    for kind, title in ((ResultKind.BOWLING, "Bowling"), (ResultKind.GO_FISH, "Go Fish")):
        if games := [
            (game_title(g.game), g.played, g.won, f"{g.score / g.played:.1f}", g.best_score)
            for g in summary.of(kind)
            if g.played
        ]:
            yield _table((title, "Played", "Won", "Average", "Best"), games)


def _figures(totals: ResultTotals) -> _Row:
    pots, fouls = share(totals.pots, totals.shots), share(totals.fouls, totals.shots)
    return totals.played, totals.won, totals.shots, pots, fouls, totals.best_run, totals.assisted


def _points_row(totals: ResultTotals) -> _Row:
    return (
        *(game_title(totals.game), opponent_title(totals.opponent), totals.played, totals.won),
        *(totals.points, totals.innings, average(totals), totals.best_run),
        *(share(totals.fouls, totals.shots), totals.assisted),
    )


def _match_row(rated: RatedResult) -> _Row:
    result, rating = rated
    you = result.you or result.players[0]
    others = [player for player in result.players if player.side != you.side]
    sides = {player.side: player for player in (you, *others)}.values()
    score = "-".join(str(side.score) for side in sides)
    finals = [side.details.get("final_points") for side in sides]
    if sum(side.score or 0 for side in sides) == 1 and all(type(n) is int for n in finals):
        score = " to ".join(map(str, finals))  # which may be below zero
    note = f"assisted: {', '.join(result.assists)}" if result.assists else ""
    return (
        f"{datetime.fromisoformat(result.ended):%Y-%m-%d %H:%M}",
        game_title(result.game),
        ", ".join(player.name for player in others),
        f"{(you.standing or '').capitalize()} {score}",
        note if rating is None else f"{rating:.0f}",
    )


def _table(heading: _Row, rows: Sequence[_Row], words: int = 1) -> str:
    """The first `words` columns are aligned left, and the rest right."""
    cells = [
        [f"{cell:,}" if isinstance(cell, int) else printable(cell) for cell in row]
        for row in (heading, *rows)
    ]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(column: int, cell: str) -> str:
        gap = " " * (widths[column] - cell_len(cell))
        return cell + gap if column < words else gap + cell

    return "\n".join("  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in cells)

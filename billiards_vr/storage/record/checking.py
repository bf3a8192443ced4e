"""Validates results as they are read from a file, which may have been damaged."""

import json
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from billiards_vr.errors import SceneError
from billiards_vr.storage.files import UnusableFileError
from billiards_vr.storage.record.results import RECORD_FORMAT, GameResult, Participant
from billiards_vr.storage.schema import Number, Section, Whole, shown, validate


def _time(text: str) -> str:
    when = datetime.fromisoformat(text)
    if when.tzinfo is None or not 1900 < when.year < 9000:
        raise ValueError("is not a time with an offset from UTC")
    return text


_Text = Annotated[str, Field(strict=True, max_length=1000)]
_Count = Annotated[Whole, Field(ge=0, lt=2**31)]
_Rating = Annotated[Number, Field(ge=-1e5, le=1e5)]


class _Player(Section):
    side: _Count
    name: _Text
    role: _Text
    identity: _Text | None
    rating: _Rating | None
    standing: _Text | None
    score: Annotated[_Count, Field(le=10**6)] | None
    points: Annotated[Whole, Field(gt=-(2**31), lt=2**31)] | None
    shots: _Count | None
    pots: _Count | None
    fouls: _Count | None
    best_run: _Count | None
    details: dict[str, Any]


class _Result(Section):
    id: _Text
    ended: Annotated[_Text, AfterValidator(_time)]
    kind: _Text
    game: _Text
    players: Annotated[tuple[_Player, ...], Field(min_length=1)]
    assists: tuple[_Text, ...]
    ending: _Text
    details: dict[str, Any]

    def value(self) -> GameResult:
        players = tuple(Participant(**vars(player)) for player in self.players)
        return GameResult(**vars(self))._replace(players=players)


class _Waiting(Section):
    format: Annotated[Whole, Field(ge=1)]
    results: list[_Result]


def result_from(tables: dict[str, Any], source: str) -> GameResult:
    """Build a result from its JSON object. Raises SceneError if that is invalid."""
    return validate(_Result, tables, source).value()


def read_waiting(path: Path) -> list[GameResult]:
    """Raises SceneError if it is damaged. It may hold a whole record, so has no size limit."""
    try:
        tables = json.loads(path.read_bytes())
    except OSError as error:
        raise UnusableFileError(f"{path}: cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise SceneError(f"{path}: is not valid JSON") from None
    version = tables.get("format") if isinstance(tables, dict) else None
    if isinstance(version, int) and version > RECORD_FORMAT:
        raise UnusableFileError(f"{path}: is from a newer billiards-vr (format {shown(version)})")
    return [result.value() for result in validate(_Waiting, tables, str(path)).results]

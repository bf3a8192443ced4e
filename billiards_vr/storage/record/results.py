"""A finished game, as the record holds it.

Kinds, roles and assists are stored as text, so a later version may add some in the same format.
"""

import secrets
from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from types import MappingProxyType
from typing import Any, NamedTuple

RECORD_FORMAT = 1

_NOTHING: Mapping[str, Any] = MappingProxyType({})


class ResultKind(StrEnum):
    MATCH = "match"
    DRILL = "drill"
    BOWLING = "bowling"
    GO_FISH = "go-fish"


class Role(StrEnum):
    YOU = "you"  # whose record it is
    PERSON = "person"
    COMPUTER = "computer"
    BOT = "bot"


class Standing(StrEnum):
    WON = "won"
    LOST = "lost"
    TIED = "tied"


class Assist(StrEnum):
    """Why a result does not count as the player's own work."""

    COACH = "coach"
    UNDO = "undo"
    DEMONSTRATION = "demonstration"  # the stroke that a drill had shown
    SET_UP = "set-up"  # the balls, the score, the table or its physics were not the game's own
    DOUBLES = "doubles"
    SUBSTITUTE = "substitute"  # a side changed hands in mid-match
    UNKNOWN = "unknown"  # it was saved by a version that kept no track


class Participant(NamedTuple):
    side: int
    """From 1. Partners share one."""
    name: str
    role: str
    identity: str | None = None
    """For the computer: its level or the regular, whatever name it played under."""
    rating: float | None = None
    """An opponent's, at the time."""
    standing: str | None = None
    """None in a game that is played alone."""
    score: int | None = None
    """Its side's racks, pins or sets."""
    points: int | None = None
    """What its own strokes scored, in a game of points. `details` then has its `innings`."""
    shots: int | None = None
    pots: int | None = None
    fouls: int | None = None
    best_run: int | None = None
    details: Mapping[str, Any] = _NOTHING


class GameResult(NamedTuple):
    id: str
    """Given to the game at its start. The record takes only the first result with each id."""
    ended: str
    """In ISO 8601, with the player's offset from UTC."""
    kind: str
    game: str
    """The rules, the drill or the variant."""
    players: tuple[Participant, ...]
    assists: tuple[str, ...] = ()
    ending: str = "played"
    details: Mapping[str, Any] = _NOTHING

    @property
    def you(self) -> Participant | None:
        return next((player for player in self.players if player.role == Role.YOU), None)

    def tables(self) -> dict[str, Any]:
        """The result as plain dictionaries and lists, for JSON."""
        players = [player._asdict() | {"details": dict(player.details)} for player in self.players]
        return self._asdict() | {"players": players, "details": dict(self.details)}


def new_id() -> str:
    return secrets.token_hex(12)


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="milliseconds")

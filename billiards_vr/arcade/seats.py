"""Who plays at a screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from billiards_vr.storage.players import Name
from billiards_vr.storage.schema import Section, named
from gofish.names import folded, numbered

SEATS = 4
LETTERS = 0.028

_TURNING_MARKS = dict.fromkeys((*range(0x202A, 0x202F), *range(0x2066, 0x206A)))
"""They turn text round, and `gofish` refuses a name that has one."""


class Sitter(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    NOBODY = "nobody"


class Seat(Section):
    name: Name
    """The person's, which is kept while the seat is someone else's."""
    sitter: Annotated[Sitter, named(Sitter, "sitter")]

    @property
    def is_computer(self) -> bool:
        return self.sitter is Sitter.COMPUTER

    @property
    def label(self) -> str:
        return "Computer" if self.is_computer else self.name


@dataclass(frozen=True)
class Sit:
    seat: int
    sitter: Sitter


@dataclass(frozen=True)
class NameSeat:
    seat: int


def first_seats(names: Sequence[str], *sitters: Sitter) -> list[Seat]:
    everyone = [*names, *(f"Player {seat + 1}" for seat in range(len(names), SEATS))]
    return [
        Seat(name=name, sitter=sitters[seat] if seat < len(sitters) else Sitter.NOBODY)
        for seat, name in enumerate(everyone)
    ]


def taken(seats: Sequence[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.sitter is not Sitter.NOBODY]


def names_of(players: Sequence[Seat]) -> list[str]:
    """The players' names, with namesakes numbered."""
    return list(_told_apart(tuple(player.label for player in players)))


@lru_cache(maxsize=8)  # online, every member's form asks
def _told_apart(labels: tuple[str, ...]) -> tuple[str, ...]:
    plain = (label.translate(_TURNING_MARKS) for label in labels)
    given = [label if folded(label) else "Player" for label in plain]
    uses, names = Counter(map(folded, given)), list[str]()
    for name in given:
        names.append(next(numbered(name, [*given, *names])) if uses[folded(name)] > 1 else name)
    return tuple(names)

"""Who plays: their names, the computer's levels, and the pub's regulars."""

import unicodedata
from enum import StrEnum

Names = tuple[str, ...]
"""One for each side."""

NAMELESS: Names = ("Player 1", "Player 2")
MOST_SIDES = 3
LONGEST_NAME = 20
LONGEST_RACE = 99


class Level(StrEnum):
    """How well the computer plays, from the weakest up."""

    BEGINNER = "beginner"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"


class Regular(StrEnum):
    """The pub's ladder, from the lowest rung up."""

    FRESHER = "fresher"
    DABS = "dabs"
    TRACTOR = "tractor"
    DUCHESS = "duchess"
    SKIPPER = "skipper"
    ROCKET = "rocket"
    PROF = "prof"
    ACE = "ace"


Computer = Level | Regular
"""Any player that the computer can be."""

COMPUTERS: dict[str, Computer] = {each.value: each for each in (*Level, *Regular)}


def next_above(opponent: Computer) -> Computer | None:
    ranks: list[Computer] = list(type(opponent))
    return next(iter(ranks[ranks.index(opponent) + 1 :]), None)


def is_writable(character: str) -> bool:
    """Whether it is neither a control character, a line break nor half of a surrogate pair."""
    return unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")


def is_a_name(name: str) -> bool:
    return 1 <= len(name) <= LONGEST_NAME and not name.isspace() and all(map(is_writable, name))


def for_sides(names: Names, sides: int) -> Names:
    """A name for each side, and never fewer than two. A missing one is "Player N"."""
    numbers = range(1, max(sides, len(NAMELESS)) + 1)
    return tuple(names[n - 1] if n <= len(names) else f"Player {n}" for n in numbers)


def told_apart(names: Names) -> Names:
    """Add its side's number to each name that is shared, or to all if two would still match."""
    folded = [name.casefold() for name in names]
    numbered = tuple(f"{name} {side}" for side, name in enumerate(names, 1))
    shown = tuple(
        with_number if folded.count(name.casefold()) > 1 else name
        for name, with_number in zip(names, numbered, strict=True)
    )
    return shown if len({name.casefold() for name in shown}) == len(shown) else numbered

"""Who plays: their names, and the computer's levels."""

import unicodedata
from enum import StrEnum

Names = tuple[str, str]
"""Of each side."""

NAMELESS: Names = ("Player 1", "Player 2")
LONGEST_NAME = 20
LONGEST_RACE = 99


class Level(StrEnum):
    """How well the computer plays, from the weakest up."""

    BEGINNER = "beginner"
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"


def is_writable(character: str) -> bool:
    """Whether it is neither a control character, a line break nor half of a surrogate pair."""
    return unicodedata.category(character) not in ("Cc", "Cs", "Zl", "Zp")


def is_a_name(name: str) -> bool:
    return 1 <= len(name) <= LONGEST_NAME and not name.isspace() and all(map(is_writable, name))


def told_apart(names: Names) -> Names:
    """Two players of one name are numbered."""
    first, second = names
    return (f"{first} 1", f"{second} 2") if first.casefold() == second.casefold() else names

"""Who plays, and the length of their race, as scenes and settings both hold them."""

import unicodedata
from enum import StrEnum
from typing import Annotated

from pydantic import AfterValidator, Field

from billiards_vr.model.turns import Names
from billiards_vr.storage.schema import Whole, listing, named, shown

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


def _name(given: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", given).split())
    if not 1 <= len(name) <= LONGEST_NAME or not all(map(is_writable, name)):
        raise ValueError(f"a name is 1 to {LONGEST_NAME} printable characters, not {shown(given)}")
    return name


Name = Annotated[str, Field(strict=True), AfterValidator(_name)]
Players = Annotated[tuple[Name, Name], listing('"a name"', '"another name"')]
LevelName = Annotated[Level, named(Level, "level")]
Race = Annotated[Whole, Field(ge=1, le=LONGEST_RACE)]


def told_apart(names: Names) -> Names:
    """Two players of one name are numbered."""
    first, second = names
    return (f"{first} 1", f"{second} 2") if first.casefold() == second.casefold() else names

"""Who plays, and the length of their race, as scenes and settings both hold them."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from billiards_vr.model.players import LONGEST_NAME, LONGEST_RACE, Computer, Level, is_a_name
from billiards_vr.storage.names import computer_named
from billiards_vr.storage.schema import Whole, listing, named, shown


def checked_name(given: str) -> str:
    # Composing takes quadratic time, and joins at most four characters into one.
    name = unicodedata.normalize("NFC", " ".join(given.split())[: 5 * LONGEST_NAME])
    if not is_a_name(name):
        raise ValueError(f"a name is 1 to {LONGEST_NAME} printable characters, not {shown(given)}")
    return name


Name = Annotated[str, Field(strict=True), AfterValidator(checked_name)]
Players = Annotated[tuple[Name, ...], listing('"a name"', '"another name"')]
Sides = Annotated[tuple[Name, ...], listing('"a name"', '"another name"', or_more=True)]
LevelName = Annotated[Level, named(Level, "level")]
ComputerName = Annotated[Computer, BeforeValidator(computer_named)]
Race = Annotated[Whole, Field(ge=1, le=LONGEST_RACE)]

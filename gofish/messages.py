"""A request and its response, as values and as JSON."""

import json
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from gofish.cards import Card, Rank
from gofish.errors import GoFishError, quoted
from gofish.names import check_name

LONGEST_MESSAGE = 10_000  # characters; ten times what the longest names take, escaped


@dataclass(frozen=True, slots=True, init=False)
class Request:
    """The fisher asks the target for a rank, given as a `Rank`, a `Card` or a name of either."""

    card: Rank
    fisher: str
    target: str

    def __init__(self, card: Rank | Card | str, fisher: str, target: str) -> None:
        object.__setattr__(self, "card", _rank(card))
        for key, name in (("fisher", fisher), ("target", target)):
            if not isinstance(name, str):  # any text may stand: the validator knows the players
                raise GoFishError(f"{key}: a name must be text, not {quoted(name)}")
            object.__setattr__(self, key, name)

    def to_json(self) -> str:
        return json.dumps({"fisher": self.fisher, "target": self.target, "card": self.card})

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        return cls(**_read(text, cls))


@dataclass(frozen=True, slots=True)
class Response:
    card: Rank
    fisher: str
    target: str
    had_card: bool

    def __post_init__(self) -> None:
        object.__setattr__(self, "card", _rank(self.card))
        for key in ("fisher", "target"):
            try:
                check_name(getattr(self, key))
            except GoFishError as error:
                raise GoFishError(f"{key}: {error}") from None
        if self.fisher == self.target:
            raise GoFishError("target: the fisher cannot also be the target")
        if not isinstance(self.had_card, bool):
            raise GoFishError(f"had_card: must be true or false, not {quoted(self.had_card)}")

    def to_json(self) -> str:
        return json.dumps({"fisher": self.fisher, "target": self.target} | asdict(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        return cls(**_read(text, cls))


def _rank(card: Card | str) -> Rank:
    try:
        return Rank.parse(card)
    except GoFishError as error:
        raise GoFishError(f"card: {error}") from None


def _read(text: object, message: type[Request | Response]) -> dict[str, Any]:
    """Unknown keys are passed over, so that a later version may add some."""
    kind = message.__name__.lower()
    if not isinstance(text, str | bytes | bytearray):
        raise GoFishError(f"a {kind} must be JSON text, not {quoted(text)}")
    if len(text) > LONGEST_MESSAGE:
        raise GoFishError(f"the {kind} is over {LONGEST_MESSAGE:,} characters long")
    try:
        found = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except RecursionError:
        raise GoFishError(f"the {kind} is nested too deeply") from None
    except (json.JSONDecodeError, UnicodeError) as error:
        raise GoFishError(f"the {kind} is not valid JSON: {error}") from None
    except ValueError:
        raise GoFishError(f"the {kind} is not valid JSON: a number is too long") from None
    if not isinstance(found, dict):
        raise GoFishError(f"a {kind} must be a JSON object, not {quoted(found)}")
    keys = [field.name for field in fields(message)]
    if missing := [key for key in keys if key not in found]:
        raise GoFishError(f"the {kind} has no {', '.join(missing)}")
    return {key: found[key] for key in keys}

"""What the file formats share: forgiving names, strict numbers, and errors in plain words."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Mapping
from enum import Enum
from functools import cache, lru_cache
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from billiards_vr.errors import SceneError
from billiards_vr.model.space import Vec3
from billiards_vr.storage.punctuation import plain

FORMAT = 1

_LONGEST_WORD = 60  # characters of a key or a keyword that are looked at
_MOST_LISTED = 30  # names, in an error that must stay one readable line


class UnknownKeyError(ValueError):
    """A key that its section lacks. It may belong in another section."""

    def __init__(self, key: str, cause: ValueError) -> None:
        super().__init__(str(cause))
        self.key = key


def shown(value: object) -> str:
    """A user's value, short enough for an error's one line."""
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


def folded(name: str) -> str:
    """A name in lower case, with one hyphen for each run of spaces, hyphens or underscores."""
    return _folded(name) if len(name) <= _LONGEST_WORD else _folded.__wrapped__(name)


@lru_cache(maxsize=512)  # the same few names come in every scene
def _folded(name: str) -> str:
    name = re.sub(r"[\s_-]+", "-", plain(name).strip())[:_LONGEST_WORD]
    return unicodedata.normalize("NFKC", name).lower()


def lookup(word: str, names: Collection[str], what: str) -> str:
    """The name that a word spells, in any letter case and with any of space, - or _ in it."""
    by_spelling = {folded(name): name for name in names}
    if name := by_spelling.get(folded(word)):
        return name
    near = difflib.get_close_matches(folded(word)[:40], by_spelling, n=1)
    listed = f"use {', '.join(names)}" if len(names) <= _MOST_LISTED else "the manual lists them"
    advice = f"did you mean {by_spelling[near[0]]!r}?" if near else listed
    raise ValueError(f"unknown {what} {shown(word)}; {advice}")


def named(kind: type[Enum], what: str) -> BeforeValidator:
    """Reads a member of an enum by its value."""
    return BeforeValidator(lambda word: lookup(str(word), [m.value for m in kind], what))


def listing(*labels: str, or_more: bool = False) -> BeforeValidator:
    """Requires a list: of one value for each label, if any are given."""
    shape = f"[{', '.join(labels)}]" if labels else "a list of names"

    def check(value: object) -> object:
        is_open = or_more or not labels
        if (
            not isinstance(value, list)
            or len(value) < len(labels)
            or (len(value) > len(labels) and not is_open)
        ):
            raise ValueError(f"must be {shape}, not {shown(value)}")
        return value

    return BeforeValidator(check)


def _known_format(version: int) -> int:
    if version != FORMAT:
        raise ValueError(
            f"this version of billiards-vr reads format {FORMAT}, not {shown(version)}"
        )
    return version


Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Whole = Annotated[
    int,
    Field(strict=True),
    BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n),
]
Flag = Annotated[bool, Field(strict=True)]
Format = Annotated[Whole, AfterValidator(_known_format)]
Pair = Annotated[tuple[Number, Number], listing("x", "y")]
Triple = Annotated[
    tuple[Number, Number, Number], listing("x", "y", "z"), AfterValidator(Vec3._make)
]


class Section(BaseModel):
    """A TOML table with fixed keys."""

    model_config = ConfigDict(frozen=True, defer_build=True)  # most are only parts of others
    other_keys: ClassVar[Mapping[str, str]] = {}
    """Aliases of keys, spelt as `folded` spells them."""

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys, values = keys_of(cls), {}
        if keys.keys() >= given.keys():
            return given
        for word, value in given.items():
            try:
                key = lookup(cls.other_keys.get(folded(word), word), keys, "key")
            except ValueError as error:
                raise UnknownKeyError(word, error) from None
            if key in values:
                raise ValueError(f"{key!r} is given twice")
            values[key] = value
        return values


_Section = TypeVar("_Section", bound=Section)


@cache
def keys_of(section: type[Section]) -> Mapping[str, None]:
    """A section's keys as a file spells them, in order."""
    return dict.fromkeys(field.alias or name for name, field in section.model_fields.items())


def validate(
    section: type[_Section],
    tables: dict[str, Any],
    name: str,
    context: object = None,
    places: Mapping[str, type[Section]] | None = None,
) -> _Section:
    """`places` names the file's sections, to say where a misplaced key belongs."""
    try:
        return section.model_validate(tables, context=context)
    except ValidationError as failure:
        error = failure.errors()[0]
        cause = _misplaced(error, places or {}) or _cause(error)
        raise SceneError(": ".join([name, *_where(error["loc"]), cause])) from None


_EXPECTED = {
    "float_type": "a number",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "string_too_long": "at most {max_length} characters",
    "finite_number": "a finite number",
    "model_type": "a table of keys and values",
    "dict_type": "a table of keys and values",
    "less_than_equal": "at most {le:g}",
    "greater_than_equal": "at least {ge:g}",
    "greater_than": "more than {gt:g}",
}


def _where(location: tuple[int | str, ...]) -> list[str]:
    """("moves", 2, "drop", "at", 0) becomes "move 3", "drop.at"."""
    if len(location) > 1 and location[0] == "moves" and isinstance(location[1], int):
        return [f"move {location[1] + 1}", *_where(location[2:])]
    keys = ".".join(key for key in location if isinstance(key, str))
    return [keys] if keys else []


def _misplaced(error: ErrorDetails, places: Mapping[str, type[Section]]) -> str | None:
    if not isinstance(unknown := error.get("ctx", {}).get("error"), UnknownKeyError):
        return None
    key = folded(unknown.key)
    homes = [place for place, section in places.items() if key in map(folded, keys_of(section))]
    if not homes:
        return None
    guess = re.search(r"did you mean .*", str(unknown))
    or_else = f"; or {guess[0]}" if guess else ""
    return f"{shown(unknown.key)} belongs {' or '.join(homes)}{or_else}"


def _cause(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(context["error"])
        case "missing":
            return "is missing"
        case "tuple_type" | "list_type":
            return f"must be a list; head each entry with [[{error['loc'][-1]}]]"
        case kind if kind in _EXPECTED:
            return f"must be {_EXPECTED[kind].format(**context)}, not {shown(error['input'])}"
    return error["msg"]

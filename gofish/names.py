"""Players' names: what one may hold, and how namesakes are told apart."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from gofish.errors import GoFishError, quoted

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
LONGEST_NAME = 40  # characters

_CONTROLS = {"Cc", "Cs", "Zl", "Zp"}  # controls, undecodable bytes, line and paragraph breaks
_TURNS_TEXT_ROUND = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def check_count(players: int) -> None:
    if not FEWEST_PLAYERS <= players <= MOST_PLAYERS:
        raise GoFishError(f"a game needs two to four players, not {quoted(players)}")


def check_name(name: object) -> str:
    """Refused here, an escape sequence cannot reach anything that shows a name."""
    if not isinstance(name, str):
        raise GoFishError(f"a name must be text, not {quoted(name)}")
    if len(name) > LONGEST_NAME:
        raise GoFishError(f"the name {quoted(name)} is over {LONGEST_NAME} characters long")
    if any(map(_is_control, name)):
        raise GoFishError(f"the name {quoted(name)} has a control or undecodable character")
    if not folded(name):
        raise GoFishError("a name cannot be blank")
    return name


def folded(name: str) -> str:
    """Equal for names that differ only in letter case, spacing or unseen characters."""
    seen = "".join(letter for letter in name if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", seen).casefold().split())


def told_apart(names: Iterable[str]) -> tuple[str, ...]:
    """The names for a game's seats, with namesakes numbered."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        raise GoFishError(f"the players must be a list of names, not {quoted(names)}")
    given = list(names)
    check_count(len(given))
    given = [" ".join(check_name(name).split()) for name in given]
    uses = Counter(map(folded, given))
    seated: list[str] = []
    for name in given:
        is_shared = uses[folded(name)] > 1
        seated.append(next(numbered(name, [*given, *seated])) if is_shared else name)
    return tuple(seated)


def numbered(name: str, taken: Iterable[str]) -> Iterator[str]:
    """The name with 1, 2, 3 and so on after it, leaving out any that is taken."""
    clashes = set(map(folded, taken))
    for number in count(1):
        suffix = f" {number}"
        candidate = name[: LONGEST_NAME - len(suffix)].rstrip() + suffix
        if folded(candidate) not in clashes:
            yield candidate


def _is_control(letter: str) -> bool:
    return (
        unicodedata.category(letter) in _CONTROLS
        or unicodedata.bidirectional(letter) in _TURNS_TEXT_ROUND
    )

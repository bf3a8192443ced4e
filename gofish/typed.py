"""Reads a request as people type one: "queens from sam", "Q 2", "Sam, any tens?"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum, auto

from gofish.cards import Rank, Suit
from gofish.errors import GoFishError, quoted
from gofish.messages import Request
from gofish.names import folded
from gofish.view import View

# A seat, a card such as 10h or 7s, a number, a word, or a symbol that is not mere punctuation.
_WORD = re.compile(r"""#\d+|\d+[cdhs]\b|\d+|[^\W\d_]+|[^\s,.?!:;"@()_♣♦♥♠-]""")
_BEFORE_A_RANK = {"any", "for", "got", "have", "your"}
_FILLERS = _BEFORE_A_RANK | {"all", "ask", "do", "from", "give", "hey", "i", "me", "of", "off"}
_FILLERS |= {"an", "player", "please", "seat", "some", "the", "to", "want", "you"}


class _Match(IntEnum):
    """How words point to a player, the surest first."""

    NAME = auto()
    SEAT = auto()
    START_OF_NAME = auto()


@dataclass(frozen=True, slots=True)
class _Reading:
    rank: Rank
    target: int
    doubt: tuple[bool, _Match, int]  # the reading with the least is the one meant


def read_request(line: str, view: View) -> Request:
    """What the view's player means; the validator has yet to judge it."""
    words = _words(line)
    readings = list(_readings(words, view))
    if not readings:
        return view.request(_rank_alone(words, line, view), view.targets[0])
    least = min(reading.doubt for reading in readings)
    meant = [reading for reading in readings if reading.doubt == least]
    if len({reading.target for reading in meant}) > 1:
        raise GoFishError(f"that fits more than one player: give a seat, as in {example(view)}")
    return view.request(meant[0].rank, meant[0].target)


def example(view: View) -> str:
    """A valid request, as it may be typed."""
    return f'"{view.ranks[0].plural} from #{view.targets[0] + 1}"'


def _words(text: str) -> list[str]:
    return _WORD.findall(re.sub("['\u2019]", "", folded(text)))


def _readings(words: list[str], view: View) -> Iterator[_Reading]:
    """A name may be a rank too, as "Jack" and "2" are, so every way to split the line is tried."""
    for seat, name in enumerate(view.names):
        for match, start, end in _mentions(words, seat, _words(name)):
            rank = _rank(words[:start] + words[end:])
            follows_any = start > 0 and words[start - 1] in _BEFORE_A_RANK
            if rank and not (follows_any and _rank(words[start:end])):
                # All else equal the player comes last, so "2 3" is twos from the third seat.
                yield _Reading(rank, seat, (seat == view.seat, match, -end))


def _mentions(words: list[str], seat: int, name: list[str]) -> Iterator[tuple[_Match, int, int]]:
    possessive = "".join(name) + "s"
    for start, word in enumerate(words):
        if word == f"#{seat + 1}" or word == str(seat + 1):
            yield _Match.SEAT, start, start + 1
        elif possessive.startswith(word) and word not in _FILLERS and not _rank([word]):
            yield _Match.START_OF_NAME, start, start + 1
        # "#2" is always the seat, so that every player can be asked whatever the names are.
        is_seat = len(name) == 1 and word.startswith("#")
        if name and words[start : start + len(name)] == name and not is_seat:
            yield _Match.NAME, start, start + len(name)


def _rank(words: list[str]) -> Rank | None:
    words = [word for word in words if word not in _FILLERS]
    if len(words) > 1 and words[0] == "a" and words[1] not in list(Suit):
        del words[0]  # the article, not an ace
    try:
        return Rank.parse(" of ".join(words))
    except GoFishError:
        return None


def _rank_alone(words: list[str], line: str, view: View) -> Rank:
    """No player was named, which will do if there is only one to ask."""
    if rank := _rank(words):
        if len(view.targets) == 1:
            return rank
        raise GoFishError(f"say whom you ask, as in {example(view)}")
    ranks = [word for word in words if _rank([word])]
    fault = "one rank and one player of this game" if ranks else "a rank"
    raise GoFishError(f"{quoted(line.strip())} does not name {fault}: try {example(view)}")

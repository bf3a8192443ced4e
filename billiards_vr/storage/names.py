"""Understands the names of games, tables, opponents and balls as players type them."""

import difflib
import re
from collections.abc import Callable, Collection, Iterable, Mapping

from billiards_vr.model.balls import Ball, BallSet
from billiards_vr.model.equipment import TABLES
from billiards_vr.model.players import COMPUTERS, Computer
from billiards_vr.model.table import TableSpec
from billiards_vr.rules.games import GAMES
from billiards_vr.rules.protocol import Rules
from billiards_vr.storage.schema import folded, lookup, shown

_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_NUMBERS = {str(number): word for number, word in enumerate(_WORDS.split(), 1)}
_PADDING = re.compile(r"(pool|billiards?|rules|game|table|footer|foot|feet|ft|s)+$")
_BALL = re.compile(r"(?:the-)?(?P<word>[a-z]*?)-?#?0*(?P<number>\d*)(?:-?ball)?")

_OTHER_GAME_NAMES = {
    "straight-pool": ("14.1", "14.1 continuous"),
    "blackball": ("english", "british", "uk", "english 8-ball", "british 8-ball", "uk 8-ball"),
    "snooker": ("15 reds",),
    "six-red": ("6 reds snooker",),
    "three-cushion": ("carom", "3c", "3-cushion carom", "3-rail"),
}
_OTHER_TABLE_NAMES = {
    "7ft": ("bar box",),
    "english": ("british", "uk", "blackball"),
    "snooker": ("12ft", "full size"),
    "carom": ("three-cushion",),
}


def game_named(given: object) -> Rules:
    """By its name or its title: "8-ball", "Eight Ball", "8ball pool" or "house rules"."""
    if re.fullmatch("(english|british|uk)-?billiards?", folded(str(given))):
        raise ValueError(
            f"unknown rule set {shown(given)}; the game of reds and yellows is blackball"
        )
    others = {name: (g.title, *_OTHER_GAME_NAMES.get(name, ())) for name, g in GAMES.items()}
    return GAMES[name_as_typed(given, GAMES, "rule set", others)]


def table_named(given: object) -> TableSpec:
    """As players write it: "7ft", "7 ft", "seven-foot" or 7."""
    return TABLES[name_as_typed(given, TABLES, "table", _OTHER_TABLE_NAMES)]


def computer_named(given: object) -> Computer:
    """A level or a regular, in any letter case."""
    return COMPUTERS[lookup(str(given), COMPUTERS, "level")]


def games_that(test: Callable[[Rules], bool]) -> str:
    """The names of the games that pass the test, worded for an error."""
    return _alternatives(f'"{rules}"' for rules in GAMES.values() if test(rules))


def ball_as_typed(given: object, balls: BallSet) -> Ball:
    """From 3, "red 3", "Red3" or "the blue". The one cue ball of a set is also "white"."""
    is_whole = isinstance(given, float) and given.is_integer()
    name = f"{given:.0f}" if is_whole else folded(str(given))
    if name not in balls and name[:1] != "-" and (parts := _BALL.fullmatch(name)):
        name = "-".join(filter(None, parts.groups()))
    if name == "white" and name not in balls:
        name = "cue"
    if name in balls:
        return Ball(name)
    raise ValueError(f"unknown ball {shown(given)}; a ball is {_kinds_in(balls)}")


def _kinds_in(balls: BallSet) -> str:
    """A set's names in brief, for an error. At pool: "cue" or 1 to 15."""
    kinds: dict[str, list[str]] = {}
    for ball in balls:
        kind, written = ("", str(ball)) if ball.number else (ball.noun, f'"{ball}"')
        kinds.setdefault(kind, []).append(written)
    return _alternatives(" to ".join(dict.fromkeys((k[0], k[-1]))) for k in kinds.values())


def _alternatives(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last


def name_as_typed(
    given: object,
    names: Collection[str],
    what: str,
    others: Mapping[str, Collection[str]] | None = None,
) -> str:
    """The name that is meant, or a ValueError that suggests some. `others` has their aliases."""
    by_spelling, spelling = {_spelling(name): name for name in names}, _spelling(str(given))
    if spelling in by_spelling:
        return by_spelling[spelling]
    for name, also in (others or {}).items():
        if spelling in map(_spelling, also):
            return name
    # "7-ball" is another game, and no misspelling of "ten-ball".
    numbers = re.findall("|".join([*_NUMBERS.values(), r"\d+"]), spelling)
    alike = [known for known in by_spelling if all(number in known for number in numbers)]
    near = difflib.get_close_matches(spelling, alike, n=1)
    advice = f"did you mean {by_spelling[near[0]]!r}?" if near else f"use {', '.join(names)}"
    raise ValueError(f"unknown {what} {shown(given)}; {advice}")


def _spelling(name: str) -> str:
    """Its letters alone, with numbers as words, and no ending that adds nothing."""
    name = re.sub(r"\d+", lambda digits: _NUMBERS.get(digits[0], digits[0]), folded(name))
    letters = "".join(filter(str.isalnum, name))
    return _PADDING.sub("", letters) or letters

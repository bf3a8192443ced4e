"""Balls: their names, and the set that a table is played with."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar

_NUMERALS = (
    "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT",
    "NINE", "TEN", "ELEVEN", "TWELVE", "THIRTEEN", "FOURTEEN", "FIFTEEN",
)  # fmt: skip


class Group(Enum):
    SOLIDS = "solids"
    STRIPES = "stripes"
    REDS = "reds"
    YELLOWS = "yellows"

    @property
    def other(self) -> "Group":
        return _OTHER_GROUP[self]


_OTHER_GROUP = {
    Group.SOLIDS: Group.STRIPES,
    Group.STRIPES: Group.SOLIDS,
    Group.REDS: Group.YELLOWS,
    Group.YELLOWS: Group.REDS,
}
_BY_COLOUR = {"red-": Group.REDS, "yellow-": Group.YELLOWS}


class Ball(str):
    """A ball's name, such as "cue", "3" or "red-1". Each name has one object, so `is` works.

    Public reports hold these. So `name`, `value` and the repr stay those of an enum's member.
    """

    number: int
    """The one that is printed on it, or 0."""
    group: Group | None
    """The 8, and a ball that is alone in its colour, are in none."""
    _made: ClassVar[dict[str, "Ball"]] = {}

    def __new__(cls, name: str | int) -> "Ball":
        if (ball := cls._made.get(name := str(name))) is not None:
            return ball
        ball = super().__new__(cls, name)
        ball.number = number = int(name) if name.isdecimal() else 0
        if number:
            ball.group = None if number == 8 else Group.SOLIDS if number < 8 else Group.STRIPES
        else:
            ball.group = _BY_COLOUR.get(name.rstrip("0123456789"))
        return cls._made.setdefault(name, ball)

    def __reduce__(self) -> tuple[type["Ball"], tuple[str]]:
        return Ball, (self.value,)

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> Any:
        """Accept only a name that some table has, since a new one would stay interned for ever."""
        from pydantic_core import core_schema

        def known(name: str) -> "Ball":
            if name not in cls._made:
                raise ValueError("there is no such ball")
            return cls._made[name]

        return core_schema.no_info_after_validator_function(known, core_schema.str_schema())

    def __repr__(self) -> str:
        return f"<Ball.{self.name}: {self.value!r}>"

    @property
    def name(self) -> str:
        return _NUMERALS[self.number - 1] if 0 < self.number <= len(_NUMERALS) else self.upper()

    @property
    def value(self) -> str:
        return str(self)

    @property
    def noun(self) -> str:
        """What players call it: "cue ball", "3", "blue"; and "red", for any of the reds."""
        return "cue ball" if self == "cue" else self.value.partition("-")[0]

    @property
    def is_one_of_many(self) -> bool:
        """Whether others look just like it, so that only files tell them apart."""
        return "-" in self

    @property
    def phrase(self) -> str:
        """As a sentence names it to players: "the cue ball", "the 3", "the blue", "a red"."""
        return f"{'a' if self.is_one_of_many else 'the'} {self.noun}"

    @property
    def exact_phrase(self) -> str:
        """For reports and errors, which must say which red: "the 3", "red-3"."""
        return self.value if self.is_one_of_many else self.phrase


@dataclass(frozen=True, slots=True)
class BallSpec:
    ball: Ball
    colour: str
    """As sRGB, "#rrggbb"."""
    radius: float
    mass: float  # kg


@dataclass(frozen=True)
class BallSet:
    """A table's balls. They are always iterated in one order, so that results repeat."""

    specs: tuple[BallSpec, ...]
    cue_balls: tuple[Ball, ...]
    """The balls that a player may strike. Carom has two."""

    def __iter__(self) -> Iterator[Ball]:
        return iter(self._specs)

    def __len__(self) -> int:
        return len(self.specs)

    def __contains__(self, name: object) -> bool:
        return name in self._specs

    def __getitem__(self, ball: Ball) -> BallSpec:
        return self._specs[ball]

    @cached_property
    def radius(self) -> float:
        """Of the largest ball."""
        return max(spec.radius for spec in self.specs)

    @cached_property
    def diameter(self) -> float:
        return 2 * self.radius

    @cached_property
    def object_balls(self) -> tuple[Ball, ...]:
        return tuple(ball for ball in self if ball not in self.cue_balls)

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        return tuple(dict.fromkeys(ball.group for ball in self if ball.group))

    def index(self, ball: Ball) -> int:
        return list(self).index(ball)

    def in_order(self, balls: Iterable[Ball]) -> list[Ball]:
        wanted = set(balls)
        return [ball for ball in self._specs if ball in wanted]

    def object_balls_in(self, balls: Container[Ball]) -> list[Ball]:
        """In order: at pool, the lowest first."""
        return [ball for ball in self.object_balls if ball in balls]

    def of_group(self, group: Group) -> list[Ball]:
        return [ball for ball in self if ball.group is group]

    @cached_property
    def _specs(self) -> dict[Ball, BallSpec]:
        return {spec.ball: spec for spec in self.specs}

"""The sixteen balls."""

from enum import Enum, StrEnum


class Group(Enum):
    SOLIDS = "solids"
    STRIPES = "stripes"

    @property
    def other(self) -> "Group":
        return Group.STRIPES if self is Group.SOLIDS else Group.SOLIDS


class Ball(StrEnum):
    CUE = "cue"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    ELEVEN = "11"
    TWELVE = "12"
    THIRTEEN = "13"
    FOURTEEN = "14"
    FIFTEEN = "15"

    @property
    def number(self) -> int:
        """The number on the ball; 0 for the cue ball."""
        return 0 if self is Ball.CUE else int(self)

    @property
    def group(self) -> Group | None:
        """Solids or stripes. The cue ball and the 8 are in neither."""
        if self in (Ball.CUE, Ball.EIGHT):
            return None
        return Group.SOLIDS if self.number < 8 else Group.STRIPES

    @property
    def phrase(self) -> str:
        """The ball as a sentence names it: "the cue ball", "the 3"."""
        return "the cue ball" if self is Ball.CUE else f"the {self}"

    @property
    def colour(self) -> str:
        """The regulation colour, as sRGB. A stripe shares it with the solid eight below."""
        return _COLOURS[self.number - 8 if self.group is Group.STRIPES else self.number]


_COLOURS = (
    "#f4efe0",  # white
    "#eeb010",  # yellow
    "#1846b8",  # blue
    "#d2221c",  # red
    "#5c2a8c",  # purple
    "#f06a14",  # orange
    "#10783c",  # green
    "#7c1c22",  # maroon
    "#121214",  # black
)


def balls_of(group: Group) -> list[Ball]:
    return [ball for ball in Ball if ball.group is group]
